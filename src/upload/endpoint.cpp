#include "upload/endpoint.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/text/file.h"
#include "host/waiting.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr int most_attempts = 3;
constexpr double longest_pause_seconds = 60;

// The server's own words are part of the message, and it may echo the secrets that it was sent.
std::string describe_problem(const Endpoint& endpoint, const HttpReply& reply) {
  std::string problem = fmt::format("{}: {}", endpoint.shown(), reply.problem());
  if (reply.body.empty() || !reply.error.empty()) return problem;
  const std::string_view credential = after(endpoint.token, " ").value_or(endpoint.token);
  std::string said = replace_all(reply.body, endpoint.token, "[token]");
  said = replace_all(said, credential, "[token]");
  said = replace_all(said, endpoint.parsed().query, "[query]");
  return problem + "; it said: " + output_tail(said);
}

void pause_for(double seconds) {
  const Deadline end(seconds);
  while (!end.passed()) {
    wait_for_activity({}, end.left());
    throw_if_interrupted();
  }
}

}  // namespace

bool is_url(const std::string& text) {
  return lower(text).starts_with("http://") || lower(text).starts_with("https://");
}

Url Endpoint::parsed() const {
  // With a third slash, as an empty $HOST leaves it, libcurl would take the path for the host.
  const bool lacks_host = after(url, "://").value_or("").starts_with('/');
  const std::optional<Url> parts = parse_url(url);
  if (!is_url(url) || lacks_host || !parts) {
    throw InputError(
        "a URL must start with http:// or https://, name a valid host and port, and have %20 in "
        "place of a space");
  }
  if (parts->has_credentials)
    throw InputError("a password in a URL can be read by other users; use --token-file");
  return *parts;
}

void Endpoint::check() const {
  const Url parts = parsed();
  if (valid_text(token) != token || token.find_first_of("\r\n") != std::string::npos)
    throw InputError("the token must be one line of text");
  if (!token.empty() && parts.scheme != "https" && !parts.is_loopback())
    throw InputError("a token is sent only over https");
}

std::string Endpoint::shown() const { return parsed().without_query; }

HttpRequest Endpoint::request() const {
  // A proxy would carry a request for loopback, and its token, off this machine.
  HttpRequest request{
      .url = url, .seconds = seconds, .direct = parsed().is_loopback(), .ca_file = ca_file};
  const bool has_scheme = token.starts_with("Basic ") || token.starts_with("Bearer ");
  if (!token.empty())
    request.headers.push_back(
        fmt::format("Authorization: {}{}", has_scheme ? "" : "Bearer ", token));
  return request;
}

HttpReply Endpoint::exchange(const HttpRequest& request, const Notify& notify) const {
  for (int attempt = 1;; ++attempt) {
    HttpReply reply = http(request);
    if (reply.succeeded()) return reply;
    std::string problem = describe_problem(*this, reply);
    if (reply.retry_after_seconds > 0)
      problem += "; it asks for a pause of " + describe_seconds(reply.retry_after_seconds);
    const bool may_be_stored = request.method == "POST" && reply.sent;
    const bool worth_repeating = reply.transient && !may_be_stored && attempt < most_attempts &&
                                 reply.retry_after_seconds <= longest_pause_seconds;
    if (!worth_repeating) throw Failure(problem);
    notify(problem + "; trying again");
    pause_for(std::max(0.25 * attempt * attempt, reply.retry_after_seconds));
  }
}

std::string download_input(const Endpoint& endpoint, const Notify& notify) {
  endpoint.check();
  HttpRequest request = endpoint.request();
  request.most_bytes = stream_limit;
  request.follow_redirects = true;  // libcurl gives a token to no other host.
  try {
    return unpack(endpoint.exchange(request, notify).body, endpoint.shown());
  } catch (const Failure& error) {
    throw InputError(std::string("cannot read ") + error.what());
  }
}

}  // namespace mitsuite
