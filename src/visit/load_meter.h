#pragma once

#include "host/server_meter.h"
#include "host/waiting.h"

namespace mitsuite {

// Who used the processors while a load ran.
struct LoadUse {
  double seconds = 0;
  double load_cpu_seconds = 0;
  std::vector<ServerUse> servers;
};

// Measures from its making to read(). The load is this process, and the programs that it collects
// meanwhile.
class LoadMeter {
 public:
  explicit LoadMeter(std::vector<ServerProcesses> servers) : servers_(std::move(servers)) {}

  LoadUse read() const {
    return {.seconds = watch_.seconds(),
            .load_cpu_seconds = cpu_seconds_of_self_and_ended() - cpu_seconds_at_start_,
            .servers = servers_.read()};
  }

 private:
  ServerMeter servers_;  // First, so that the time of reading them is no part of the load.
  double cpu_seconds_at_start_ = cpu_seconds_of_self_and_ended();
  Stopwatch watch_;
};

}  // namespace mitsuite
