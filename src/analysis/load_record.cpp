#include "analysis/load_record.h"

#include <algorithm>

#include "text/text.h"

namespace mitsuite {
namespace {

// A thread that is this busy has no more to give, and neither have cores that are this full.
constexpr double saturated_thread = 0.85;
constexpr double full_cores = 0.8;

bool recorded_its_load(const Outcome& trial) { return trial.counters.contains(seconds_of_load); }

// A side that is slower for its load's sake is no less busy for it. If it is, it waits for
// something.
bool is_as_busy(double slower_share, double faster_share) {
  constexpr double noise = 0.03;
  return slower_share >= (1 - noise) * faster_share;
}

}  // namespace

bool has_load_record(const Sample& sample) {
  return std::ranges::any_of(sample.trials, recorded_its_load);
}

LoadRecord::LoadRecord(const Result& result, const Samples& samples, Layout layout)
    : layout_(layout) {
  for (const Sample* sample : samples) {
    for (const Outcome& trial : sample->trials) {
      if (!recorded_its_load(trial)) continue;
      sums_ += trial.counters;
      ++trials_;
      machine_cores_ = to_number(result.visits[sample->visit].fact(fact::cores)).value_or(1);
    }
  }
}

BusyCores LoadRecord::busy() const {
  BusyCores busy{.server = cores_for(server_cpu_seconds),
                 .load = cores_for(is_remote() ? remote_cpu_seconds : load_cpu_seconds)};
  for (std::size_t number = 1; sums_.contains(cpu_seconds_of_server(number)); ++number)
    busy.each_server.push_back(cores_for(cpu_seconds_of_server(number)));
  return busy;
}

double LoadRecord::load_thread_share() const {
  return busy().load / std::max(1.0, sum_of(load_threads_count) / trials_);
}

// 0 if the two have cores of their own.
double LoadRecord::shared_cores_share() const {
  if (is_remote() || sums_.contains(pinned_mark)) return 0;
  const BusyCores cores = busy();
  return (cores.server + cores.load) / (layout_ == Layout::one_core ? 1 : machine_cores_);
}

bool LoadRecord::fills_shared_cores() const { return shared_cores_share() > full_cores; }

std::optional<Limit> LoadRecord::limit_beside(const LoadRecord& faster) const {
  if (sums_.contains(fixed_rate_mark)) return Limit::rate;
  const bool cores_stay_busy = is_as_busy(shared_cores_share(), faster.shared_cores_share());
  if (layout_ == Layout::one_core)
    return cores_stay_busy ? std::optional(Limit::load) : std::nullopt;

  const double server_thread = cores_for(busiest_thread_seconds);
  if (server_thread >= saturated_thread && server_thread > load_thread_share())
    return Limit::server;
  if (load_thread_share() >= saturated_thread &&
      is_as_busy(load_thread_share(), faster.load_thread_share()))
    return Limit::load;
  if (!fills_shared_cores()) return std::nullopt;
  // On full cores, whatever the load takes is taken from the server.
  const BusyCores cores = busy();
  if (cores.load <= (cores.server + cores.load) / 10) return Limit::server;
  return cores_stay_busy ? std::optional(Limit::load) : std::nullopt;
}

}  // namespace mitsuite
