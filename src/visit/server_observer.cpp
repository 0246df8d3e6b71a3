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

// 0 if the load did not count them.
double request_count(const Trial& trial) {
  const auto counted = trial.counters.find(operation_count);
  return counted == trial.counters.end() ? 0 : counted->second;
}

// A load's own rate leaves out the time in which it connects and reports, and the server is idle.
double seconds_under_load(const Trial& trial, const LoadUse& use) {
  const auto rate = request_rate(trial);
  const double requests = request_count(trial);
  return rate && requests > 0 ? std::min(use.seconds, requests / *rate) : use.seconds;
}

// The processor time of one server, or of all, while the load ran.
struct ServerWork {
  double seconds = 0;
  double idle_seconds = 0;  // What it would have used anyway.
  bool polls = false;       // It keeps a core busy with no load, so its time tells nothing.

  double for_the_load() const { return seconds - idle_seconds; }
};

bool did_no_work(const ServerWork& work, const LoadUse& use, double requests) {
  // No server answers in a microsecond, and none for a thousandth of what asking takes.
  const double least = requests > 0 ? std::min(0.01 * use.load_cpu_seconds, 1e-6 * requests)
                                    : 0.001 * use.load_cpu_seconds;
  constexpr double idle_noise = 0.03;
  return !work.polls && work.for_the_load() <= least + idle_noise * work.idle_seconds;
}

class ServerObserver : public TrialObserver {
 public:
  ServerObserver(LocalWorkspace& workspace, std::vector<std::string> protections, IdleCores idle)
      : workspace_(workspace), protections_(std::move(protections)), idle_(std::move(idle)) {}

  void before_trial() override {
    workspace_.take_load_use();
    whole_trial_.emplace(workspace_.servers());
  }

  void after_trial(Trial& trial) override {
    const std::optional<LoadUse> of_load = workspace_.take_load_use();
    const LoadUse use = of_load ? *of_load : whole_trial_.value().read();
    if (use.servers.empty()) return;
    const double requests = request_count(trial);
    const ServerWork work = work_of_all(use, requests);
    // As with a `start` line that only waits, while the load goes to a server that was there.
    if (did_no_work(work, use, requests)) {
      if (protections_.empty() || (requests <= 0 && !request_rate(trial))) return;
      throw Failure("its servers stood idle, so the one that answered was not switched");
    }
    for (const ServerUse& server : use.servers) require_switched(server);
    // As with GIMP, which is started ahead of its trial but serves no load.
    if (!of_load && requests <= 0) return;
    record(trial, use, work);

    const bool is_taken =
        std::ranges::count(trial.readings, server_cpu_reading, &Reading::name) > 0;
    if (requests <= 0 || work.polls || is_taken) return;
    trial.readings.push_back({.name = server_cpu_reading,
                              .value = 1e6 * work.for_the_load() / requests,
                              .unit = "us",
                              .direction = Direction::lower,
                              .primary = false,
                              .role = ReadingRole::server_cpu});
  }

 private:
  ServerWork work_of_all(const LoadUse& use, double requests) const {
    constexpr double polling_cores = 0.85;
    ServerWork all;
    for (std::size_t i = 0; i < use.servers.size(); ++i) {
      const ServerUse& server = use.servers[i];
      const double idle_cores = i < idle_.size() ? idle_[i] : 0;
      const ServerWork work{.seconds = server.cpu_seconds,
                            .idle_seconds = idle_cores * use.seconds,
                            .polls = idle_cores >= polling_cores};
      if (server.is_existing && did_no_work(work, use, requests)) {
        throw Failure(
            fmt::format("the server {} did none of the work, so another process answered the load",
                        server.name));
      }
      all.seconds += work.seconds;
      all.idle_seconds += work.idle_seconds;
      all.polls = all.polls || work.polls;
    }
    return all;
  }

  void require_switched(const ServerUse& server) const {
    if (server.busiest_thread == 0) return;
    for (const auto& protection : protections_) {
      const auto difference = protection_difference(protection, server.busiest_thread);
      if (!difference) continue;
      throw Failure(fmt::format("the server {} was not switched: {}", server.name, *difference));
    }
  }

  static void record(Trial& trial, const LoadUse& use, const ServerWork& work) {
    Counters& counters = trial.counters;
    counters[seconds_of_load] = to_microsecond(seconds_under_load(trial, use));
    counters[load_cpu_seconds] = to_microsecond(use.load_cpu_seconds);
    counters[server_cpu_seconds] = to_microsecond(work.seconds);
    if (work.idle_seconds > 0) counters[idle_cpu_seconds] = to_microsecond(work.idle_seconds);
    const auto busiest = std::ranges::max(use.servers, {}, &ServerUse::busiest_thread_seconds);
    counters[busiest_thread_seconds] = to_microsecond(busiest.busiest_thread_seconds);
    if (use.servers.size() == 1) return;
    for (std::size_t i = 0; i < use.servers.size(); ++i)
      counters[cpu_seconds_of_server(i + 1)] = to_microsecond(use.servers[i].cpu_seconds);
  }

  LocalWorkspace& workspace_;
  std::vector<std::string> protections_;
  IdleCores idle_;
  std::optional<LoadMeter> whole_trial_;
};

}  // namespace

std::unique_ptr<TrialObserver> observe_servers(LocalWorkspace& workspace,
                                               std::vector<std::string> protections,
                                               IdleCores idle) {
  return std::make_unique<ServerObserver>(workspace, std::move(protections), std::move(idle));
}

}  // namespace mitsuite
