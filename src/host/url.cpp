#include "host/url.h"

#include <arpa/inet.h>
#include <curl/curl.h>

#include <memory>

#include "text/text.h"

namespace mitsuite {
namespace {

std::optional<std::string> url_part(CURLU* url, CURLUPart part) {
  char* text = nullptr;
  if (curl_url_get(url, part, &text, 0) != CURLUE_OK) return std::nullopt;
  const std::unique_ptr<char, void (*)(void*)> owner(text, curl_free);
  return text;
}

}  // namespace

bool Url::is_loopback() const {
  if (lower(host) == "localhost") return true;
  if (host.starts_with('[')) {
    in6_addr address{};
    const bool valid =
        ::inet_pton(AF_INET6, host.substr(1, host.size() - 2).c_str(), &address) == 1;
    return valid && IN6_IS_ADDR_LOOPBACK(&address);
  }
  in_addr address{};
  const bool valid = ::inet_aton(host.c_str(), &address) == 1;
  return valid && ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

std::optional<Url> parse_url(const std::string& text) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> handle(curl_url(), curl_url_cleanup);
  CURLU* parsed = handle.get();
  if (parsed == nullptr) throw std::bad_alloc();
  if (curl_url_set(parsed, CURLUPART_URL, text.c_str(), 0) != CURLUE_OK) return std::nullopt;
  Url url{
      .scheme = lower(url_part(parsed, CURLUPART_SCHEME).value_or("")),
      .host = url_part(parsed, CURLUPART_HOST).value_or(""),
      .query = url_part(parsed, CURLUPART_QUERY).value_or(""),
      .has_credentials = url_part(parsed, CURLUPART_USER) || url_part(parsed, CURLUPART_PASSWORD)};
  curl_url_set(parsed, CURLUPART_QUERY, nullptr, 0);
  curl_url_set(parsed, CURLUPART_FRAGMENT, nullptr, 0);
  url.without_query = url_part(parsed, CURLUPART_URL).value_or("");
  return url;
}

}  // namespace mitsuite
