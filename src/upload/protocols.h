#pragma once

#include <array>
#include <filesystem>
#include <memory>

#include "upload/endpoint.h"

namespace mitsuite {

struct Upload {
  std::string xml;
  std::string title;
  std::string system;   // The first system's identifier.
  std::string machine;  // What the uploading machine calls itself.
  std::string hardware;
  std::string software;
};

struct ProtocolOptions {
  std::string account;  // Phoromatic's.
  std::string method = "PUT";
  bool gzip = false;
  std::filesystem::path identity_folder;
};

// One way of handing a result to a server.
class Protocol {
 public:
  virtual ~Protocol() = default;
  // Does whatever must come first, such as asking the server for an id.
  virtual void introduce(const Endpoint& /*endpoint*/, const Notify& /*notify*/) {}
  // Sends nothing.
  virtual HttpRequest request(const Endpoint& endpoint, const Upload& upload) const = 0;
  // Where the result now is. Throws Failure unless the reply proves that it was stored.
  virtual std::string outcome(const HttpRequest& request, const HttpReply& reply) const = 0;
};

enum class ProtocolKind { http, phoromatic, openbenchmarking };
constexpr auto enum_names(ProtocolKind /*unused*/) {
  return std::array{"http", "phoromatic", "openbenchmarking"};
}

// Throws InputError.
std::unique_ptr<Protocol> make_protocol(ProtocolKind kind, const ProtocolOptions& options);

// Made at the first call and kept. It is never sent: ids and tags are derived from it.
std::string installation_secret(const std::filesystem::path& identity_folder);

}  // namespace mitsuite
