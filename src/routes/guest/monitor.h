#pragma once

#include <string>

#include "codec/json_codec.h"
#include "host/files.h"
#include "host/waiting.h"

namespace mitsuite {

// A connection to a running QEMU's machine protocol, QMP. Everything throws Failure.
class Monitor {
 public:
  explicit Monitor(const fs::path& socket);

  // Returns the command's answer, once QEMU has carried it out.
  Json execute(const std::string& command);

 private:
  std::string read_line(const Deadline& deadline);

  Descriptor socket_;
  std::string received_;
};

}  // namespace mitsuite
