#pragma once

#include <optional>
#include <string>

namespace mitsuite {

// A URL's parts as libcurl reads them, so that a check holds for the host that it will contact.
struct Url {
  std::string scheme;  // In lower case.
  std::string host;    // An IPv6 address has its brackets.
  std::string query;
  std::string without_query;  // The whole URL up to the end of its path.
  bool has_credentials = false;

  bool is_loopback() const;
};

// Empty if the text is not a URL with a scheme.
std::optional<Url> parse_url(const std::string& text);

}  // namespace mitsuite
