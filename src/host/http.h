#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mitsuite {

struct HttpRequest {
  std::string url;
  double seconds = 60;  // For the whole exchange.
  std::string method = "GET";
  std::vector<std::string> headers;
  std::optional<std::string> body;
  std::uint64_t most_bytes = 1U << 20U;  // Of the reply.
  bool follow_redirects = false;
  bool direct = false;                            // Past any proxy.
  bool download = false;                          // Also allows ftp: and file:.
  std::string ca_file;                            // Trusted in place of the system's authorities.
  std::function<void(std::string_view)> receive;  // Takes the reply in place of HttpReply::body.
};

struct HttpReply {
  long status = 0;
  std::string body;
  std::string error;               // Why the exchange did not complete.
  bool transient = false;          // The same request may work in a moment.
  bool sent = false;               // The server may have seen it.
  double retry_after_seconds = 0;  // The pause that the server asks for; 0 if it names none.

  // Other protocols have no status.
  bool succeeded() const { return error.empty() && status < 300; }
  std::string problem() const { return error.empty() ? "status " + std::to_string(status) : error; }
};

// One exchange, with TLS verified. Throws only Interrupted, and what `receive` throws.
HttpReply http(const HttpRequest& request);

// Percent-encoded, for a form.
std::string form_encoded(std::string_view text);

}  // namespace mitsuite
