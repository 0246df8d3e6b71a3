#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "text/units.h"
#include "visit/observers.h"
#include "visit/process_protections.h"

namespace mitsuite {
namespace {

double to_microsecond(double seconds) { return std::round(1e6 * std::max(0.0, seconds)) / 1e6; }

// The main reading, if it is so many pieces of work in a second.
std::optional<double> request_rate(const Trial& trial) {
  const Reading& main = trial.readings.front();
  const bool is_rate =
      main.name.empty() && main.direction == Direction::higher && is_count_per_second(main.unit);
  return is_rate ? std::optional(main.value) : std::nullopt;
}

// 0 if unknown.
double request_count(const Trial& trial, double seconds) {
  const auto counted = trial.counters.find(operation_count);
  if (counted != trial.counters.end()) return counted->second;
  return request_rate(trial).value_or(0) * seconds;
}

// A load's own rate leaves out the time in which it connects and reports, and the server is idle.
double seconds_under_load(const Trial& trial, const LoadUse& use) {
  const auto rate = request_rate(trial);
  return rate ? std::min(use.seconds, request_count(trial, use.seconds) / *rate) : use.seconds;
}

class ServerObserver : public TrialObserver {
 public:
  ServerObserver(LocalWorkspace& workspace, std::vector<std::string> protections)
      : workspace_(workspace), protections_(std::move(protections)) {}

  void before_trial() override {
    workspace_.take_load_use();
    whole_trial_.emplace(workspace_.servers());
  }

  void after_trial(Trial& trial) override {
    const std::optional<LoadUse> of_load = workspace_.take_load_use();
    const LoadUse use = of_load ? *of_load : whole_trial_.value().read();
    if (use.servers.empty()) return;
    double seconds = 0;
    for (const ServerUse& server : use.servers) seconds += server.cpu_seconds;
    const double requests = request_count(trial, use.seconds);
    // As with a `start` line that only waits, while the load goes to a server that was there.
    const bool stood_idle = seconds < 0.01 * use.load_cpu_seconds && seconds < 1e-6 * requests;
    if (stood_idle && !protections_.empty()) {
      throw Failure("its servers stood idle, so the one that answered was not switched");
    }
    if (stood_idle) return;
    for (const ServerUse& server : use.servers) require_switched(server);
    // As with GIMP, which is started ahead of its trial but serves no load.
    if (!of_load && requests <= 0) return;
    record(trial, use, seconds);
    const bool is_taken =
        std::ranges::count(trial.readings, server_cpu_reading, &Reading::name) > 0;
    if (requests <= 0 || seconds <= 0 || is_taken) return;
    trial.readings.push_back({.name = server_cpu_reading,
                              .value = 1e6 * seconds / requests,
                              .unit = "us",
                              .direction = Direction::lower,
                              .primary = false,
                              .role = ReadingRole::server_cpu});
  }

 private:
  void require_switched(const ServerUse& server) const {
    if (server.busiest_thread == 0) return;
    for (const auto& protection : protections_) {
      const auto difference = protection_difference(protection, server.busiest_thread);
      if (!difference) continue;
      throw Failure(fmt::format("the server {} was not switched: {}", server.name, *difference));
    }
  }

  static void record(Trial& trial, const LoadUse& use, double server_seconds) {
    Counters& counters = trial.counters;
    counters[seconds_of_load] = to_microsecond(seconds_under_load(trial, use));
    counters[load_cpu_seconds] = to_microsecond(use.load_cpu_seconds);
    counters[server_cpu_seconds] = to_microsecond(server_seconds);
    const auto busiest = std::ranges::max(use.servers, {}, &ServerUse::busiest_thread_seconds);
    counters[busiest_thread_seconds] = to_microsecond(busiest.busiest_thread_seconds);
    if (use.servers.size() == 1) return;
    for (std::size_t i = 0; i < use.servers.size(); ++i)
      counters[cpu_seconds_of_server(i + 1)] = to_microsecond(use.servers[i].cpu_seconds);
  }

  LocalWorkspace& workspace_;
  std::vector<std::string> protections_;
  std::optional<LoadMeter> whole_trial_;
};

}  // namespace

std::unique_ptr<TrialObserver> observe_servers(LocalWorkspace& workspace,
                                               std::vector<std::string> protections) {
  return std::make_unique<ServerObserver>(workspace, std::move(protections));
}

}  // namespace mitsuite
