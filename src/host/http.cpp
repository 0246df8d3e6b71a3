#include "host/http.h"

#include <curl/curl.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <exception>
#include <memory>

#include "host/files.h"
#include "host/locations.h"
#include "host/url.h"
#include "host/waiting.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Exceptions must not pass through libcurl, so its callbacks leave them here.
struct Transfer {
  const HttpRequest& request;
  HttpReply reply;
  std::uint64_t received = 0;
  std::exception_ptr thrown;
};

std::size_t on_received(char* data, std::size_t /*one*/, std::size_t size, void* context) {
  auto& transfer = *static_cast<Transfer*>(context);
  transfer.received += size;
  if (transfer.received > transfer.request.most_bytes) return 0;
  try {
    if (transfer.request.receive) {
      transfer.request.receive({data, size});
    } else {
      transfer.reply.body.append(data, size);
    }
    return size;
  } catch (...) {
    transfer.thrown = std::current_exception();
    return 0;
  }
}

int on_progress(void* context, curl_off_t /*total*/, curl_off_t /*done*/, curl_off_t /*to_send*/,
                curl_off_t /*sent*/) {
  try {
    throw_if_interrupted();
    return 0;
  } catch (...) {
    static_cast<Transfer*>(context)->thrown = std::current_exception();
    return 1;
  }
}

// A redirect never leads from https to plain http. libcurl 7.85 replaced the bit masks by names.
void restrict_protocols(CURL* curl, const HttpRequest& request) {
  const bool secure = parse_url(request.url).value_or(Url()).scheme == "https";
#if CURL_AT_LEAST_VERSION(7, 85, 0)
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR,
                   request.download ? "http,https,ftp,file" : "http,https");
  curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, secure ? "https" : "http,https");
#else
  constexpr long web = CURLPROTO_HTTP | CURLPROTO_HTTPS;
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS,
                   request.download ? web | CURLPROTO_FTP | CURLPROTO_FILE : web);
  curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS, secure ? long{CURLPROTO_HTTPS} : web);
#endif
}

// The bundle's libcurl cannot know where a distribution keeps the certificates that it trusts.
void trust_system_certificates(CURL* curl) {
  for (const char* file :
       {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
        "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem", "/etc/ssl/ca-bundle.pem"}) {
    if (is_file(file)) curl_easy_setopt(curl, CURLOPT_CAINFO, file);
  }
}

void configure_request(CURL* curl, const HttpRequest& request) {
  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  restrict_protocols(curl, request);
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, request.follow_redirects ? 1L : 0L);
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 10L);
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "mitsuite/" MITSUITE_VERSION);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, std::max(1L, std::lround(request.seconds * 1000)));
  if (request.download) {
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 30L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, 60L);
  }
  if (request.direct) curl_easy_setopt(curl, CURLOPT_PROXY, "");
  if (is_folder(bundled_libraries())) trust_system_certificates(curl);
  if (!request.ca_file.empty()) curl_easy_setopt(curl, CURLOPT_CAINFO, request.ca_file.c_str());
  if (request.body) {
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.method.c_str());
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE,
                     static_cast<curl_off_t>(request.body->size()));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body->data());
  }
}

}  // namespace

HttpReply http(const HttpRequest& request) {
  const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(nullptr, curl_slist_free_all);
  for (const auto& header : request.headers)
    headers.reset(curl_slist_append(headers.release(), header.c_str()));
  Transfer transfer{request};
  std::array<char, CURL_ERROR_SIZE> detail{};
  configure_request(curl.get(), request);
  curl_easy_setopt(curl.get(), CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl.get(), CURLOPT_ERRORBUFFER, detail.data());
  curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, on_received);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl.get(), CURLOPT_XFERINFOFUNCTION, on_progress);
  curl_easy_setopt(curl.get(), CURLOPT_XFERINFODATA, &transfer);
  curl_easy_setopt(curl.get(), CURLOPT_NOPROGRESS, 0L);
  const CURLcode code = curl_easy_perform(curl.get());
  if (transfer.thrown) std::rethrow_exception(transfer.thrown);

  HttpReply& reply = transfer.reply;
  long request_bytes = 0;
  curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &reply.status);
  curl_easy_getinfo(curl.get(), CURLINFO_REQUEST_SIZE, &request_bytes);
  reply.sent = request_bytes > 0;
  curl_off_t retry_after = 0;  // libcurl turns a date into seconds from now.
  curl_easy_getinfo(curl.get(), CURLINFO_RETRY_AFTER, &retry_after);
  reply.retry_after_seconds = std::max(0.0, static_cast<double>(retry_after));
  if (transfer.received > request.most_bytes) {
    reply.error = "the reply is larger than the limit of " + describe_bytes(request.most_bytes);
  } else if (code != CURLE_OK) {
    reply.error = detail[0] == '\0' ? curl_easy_strerror(code) : detail.data();
  }
  reply.transient = code == CURLE_COULDNT_CONNECT || code == CURLE_SEND_ERROR ||
                    code == CURLE_RECV_ERROR || code == CURLE_GOT_NOTHING || reply.status == 429 ||
                    (reply.status >= 502 && reply.status <= 504);
  return std::move(reply);
}

std::string form_encoded(std::string_view text) {
  // libcurl takes a few megabytes at a time.
  constexpr std::size_t piece = std::size_t{1} << 19U;
  std::string encoded;
  for (std::size_t at = 0; at < text.size(); at += piece) {
    const std::string_view part = text.substr(at, piece);
    const std::unique_ptr<char, void (*)(void*)> escaped(
        curl_easy_escape(nullptr, part.data(), static_cast<int>(part.size())), curl_free);
    if (!escaped) throw std::bad_alloc();
    encoded += escaped.get();
  }
  return encoded;
}

}  // namespace mitsuite
