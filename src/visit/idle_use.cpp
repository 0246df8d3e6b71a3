#include "visit/idle_use.h"

#include <numeric>
#include <utility>

#include "host/waiting.h"
#include "visit/load_meter.h"

namespace mitsuite {
namespace {

IdleCores watch_one_window(const std::vector<ServerProcesses>& servers) {
  const LoadMeter meter(servers);
  if (meter.read().servers.empty()) return {};
  for (const Deadline end(idle_window_seconds); !end.passed();) {
    throw_if_interrupted();
    wait_for_activity({}, end.left());
  }
  const LoadUse use = meter.read();
  IdleCores cores;
  for (const ServerUse& server : use.servers) cores.push_back(server.cpu_seconds / use.seconds);
  return cores;
}

double total_of(const IdleCores& cores) { return std::accumulate(cores.begin(), cores.end(), 0.0); }

}  // namespace

IdleCores measure_idle_cores(const std::vector<ServerProcesses>& servers) {
  constexpr double negligible_cores = 0.005;
  constexpr double steady_share = 0.8;
  IdleCores latest = watch_one_window(servers);
  for (int window = 2; window <= most_idle_windows && total_of(latest) > negligible_cores;
       ++window) {
    const IdleCores earlier = std::exchange(latest, watch_one_window(servers));
    if (latest.size() != earlier.size() || total_of(latest) < steady_share * total_of(earlier))
      continue;
    for (std::size_t i = 0; i < latest.size(); ++i)
      latest[i] = std::midpoint(latest[i], earlier[i]);
    break;
  }
  return latest;
}

}  // namespace mitsuite
