#include "upload/endpoint.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include "host/files.h"
#include "host/waiting.h"
#include "input/file.h"
#include "model/errors.h"
#include "model/text.h"

namespace mitsuite {

bool is_url(const std::string& text) {
  return lower(text).starts_with("http://") || lower(text).starts_with("https://");
}

void Endpoint::check() const {
  const std::string_view rest = after(url, "://").value_or("");
  const std::string_view authority = rest.substr(0, rest.find_first_of("/?#"));
  if (!is_url(url) || authority.empty())
    throw InputError("a URL must start with http:// or https://, and name a host");
  if (contains(authority, "@"))
    throw InputError("a password in a URL can be read by other users; use --token-file");
  if (valid_text(token) != token || token.find_first_of("\r\n") != std::string::npos)
    throw InputError("the token must be one line of text");
  const std::string_view host =
      authority.starts_with("[::1]") ? "localhost" : before(authority, ":");
  const bool loopback =
      host == "localhost" ||
      (host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string::npos);
  if (!token.empty() && !lower(url).starts_with("https:") && !loopback)
    throw InputError("a token is sent only over https");
}

std::string Endpoint::shown() const { return std::string(before(url, "?")); }

HttpRequest Endpoint::request() const {
  HttpRequest request{.url = url, .seconds = seconds, .ca_file = ca_file};
  const bool has_scheme = token.starts_with("Basic ") || token.starts_with("Bearer ");
  if (!token.empty())
    request.headers.push_back(
        fmt::format("Authorization: {}{}", has_scheme ? "" : "Bearer ", token));
  return request;
}

HttpReply Endpoint::exchange(const HttpRequest& request, const Notify& notify) const {
  constexpr int most_attempts = 3;
  for (int attempt = 1;; ++attempt) {
    HttpReply reply = http(request);
    if (reply.succeeded()) return reply;
    // A server may echo what it was sent.
    const std::string said = replace_all(replace_all(reply.body, token, "[token]"),
                                         after(url, "?").value_or(""), "[query]");
    const std::string problem =
        fmt::format("{}: {}{}", shown(), reply.problem(),
                    said.empty() || !reply.error.empty() ? "" : "; it said: " + output_tail(said));
    const bool repeatable = request.method != "POST" || !reply.sent;
    if (!reply.transient || !repeatable || attempt == most_attempts) throw Failure(problem);
    notify(problem + "; trying again");
    wait_for_activity({}, 0.25 * attempt * attempt);
    throw_if_interrupted();
  }
}

std::string download_input(const Endpoint& endpoint, const Notify& notify) {
  endpoint.check();
  HttpRequest request = endpoint.request();
  request.most_bytes = input_limit;
  request.follow_redirects = true;  // libcurl gives a token to no other host.
  const Descriptor file(::memfd_create("input", MFD_CLOEXEC));
  try {
    write_all(file, endpoint.exchange(request, notify).body, endpoint.shown());
  } catch (const Failure& error) {
    throw InputError(std::string("cannot read ") + error.what());
  }
  const std::string path = fmt::format("/proc/self/fd/{}", file.get());
  try {
    return read_bytes(path);
  } catch (const InputError& error) {
    throw InputError(replace_all(error.what(), path, endpoint.shown()));
  }
}

}  // namespace mitsuite
