#pragma once

#include <array>
#include <optional>
#include <vector>

#include "analysis/samples.h"

// How busy a job's server and its load were, and what that shows to have limited the job's speed.
namespace mitsuite {

enum class Limit { server, load, rate };
constexpr auto enum_names(Limit /*unused*/) { return std::array{"server", "load", "rate"}; }

// How many cores were busy under a load.
struct BusyCores {
  double server = 0;
  double load = 0;
  std::vector<double> each_server;  // Empty where there is only one.
};

bool has_load_record(const Sample& sample);

// One side's trials of a job, added up.
class LoadRecord {
 public:
  LoadRecord(const Result& result, const Samples& samples, Layout layout);

  bool is_known() const { return sum_of(seconds_of_load) > 0; }
  double machine_cores() const { return machine_cores_; }
  BusyCores busy() const;
  // Whether mitsuite started both the server and the load, on this machine.
  bool is_all_ours() const { return !sums_.contains(outside_mark) && !is_remote(); }
  // Whether the server and the load together left their cores no time to spare.
  bool fills_shared_cores() const;

  // What limited the slower of two sides, which this is. Nothing if the record does not show it,
  // as where the server waits for a lock or the load for its next request.
  std::optional<Limit> limit_beside(const LoadRecord& faster) const;

 private:
  bool is_remote() const { return sums_.contains(remote_cpu_seconds); }
  double sum_of(const std::string& name) const { return sums_.contains(name) ? sums_.at(name) : 0; }
  double cores_for(const std::string& name) const { return sum_of(name) / sum_of(seconds_of_load); }
  double load_thread_share() const;
  double shared_cores_share() const;

  CompactMap<double> sums_;
  Layout layout_;
  int trials_ = 0;
  double machine_cores_ = 1;
};

}  // namespace mitsuite
