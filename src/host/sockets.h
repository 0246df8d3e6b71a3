#pragma once

#include <string>

#include "host/descriptor.h"

namespace mitsuite {

// A free loopback port. It stays bound but not listening, so that the kernel hands it to nobody
// else while a server that sets SO_REUSEADDR can still take it.
class ReservedPort {
 public:
  ReservedPort();
  int number() const { return number_; }

 private:
  Descriptor socket_;
  int number_ = 0;
};

// Whether a server listens on this TCP port.
bool accepts_connections(int port, const std::string& host = "127.0.0.1");

// Lets one run measure at a time, whoever started it. It is an abstract socket, so it leaves no
// file and ends with its process. Throws InputError that names the holder.
class MachineLock {
 public:
  MachineLock();
  static bool is_held();

 private:
  Descriptor socket_;
};

}  // namespace mitsuite
