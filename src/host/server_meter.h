#pragma once

#include <map>
#include <optional>
#include <vector>

#include "host/perf_counter.h"
#include "host/process_table.h"
#include "model/command.h"

namespace mitsuite {

// The processor time that one server used.
struct ServerUse {
  std::string name;
  double cpu_seconds = 0;
  pid_t busiest_thread = 0;  // Of those that still live; 0 if none ran.
  double busiest_thread_seconds = 0;
  bool is_existing = false;  // See ServerProcesses.
};

// Measures the processor time of servers, with all their threads and children, from its making to
// read(). No load may be alive at either moment: any other descendant of ours is taken for a daemon
// that a server or a setup left, and those come last, as one more server.
class ServerMeter {
 public:
  explicit ServerMeter(std::vector<ServerProcesses> servers);

  // Empty if there is no server, or if the time of one cannot be known.
  std::vector<ServerUse> read() const;

 private:
  struct Totals {
    std::vector<ProcessEntry> members;
    double seconds = 0;
    std::map<pid_t, double> thread_seconds;
  };

  std::vector<std::vector<ProcessEntry>> find_members() const;
  std::vector<Totals> read_totals() const;
  void wait_for_ending_processes() const;
  void count_ignored_children(std::size_t server);

  std::vector<ServerProcesses> servers_;
  std::vector<Totals> at_start_;
  std::map<std::size_t, std::vector<PerfCounter>> task_clocks_;  // By server, where it needs them.
  bool is_blind_ = false;
};

}  // namespace mitsuite
