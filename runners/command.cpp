#include "runners/command.h"

#include <algorithm>
#include <set>

#include "model/visit.h"
#include "runners/service/readings.h"
#include "runners/service/servers.h"
#include "runners/support.h"

namespace mitsuite {
namespace {

// These tools' main reading is a count of operations over the time on the wall.
bool counts_operations(const Service& service) {
  static const std::set<std::string> tools = {"ab", "pgbench", "sysbench", "wrk"};
  return tools.contains(service.parser);
}

class ServiceWorkload : public Workload {
 public:
  ServiceWorkload(const Job& job, Workspace& workspace)
      : job_(job),
        service_(service_of(job)),
        workspace_(workspace),
        shell_(job, workspace),
        servers_(job, shell_, workspace) {
    for (const auto& server : service_.servers) servers_.start(server);
    run_setup();
    if (service_.is_timed()) counters_[launch_seconds] = time_empty_line();
  }

  std::vector<Reading> trial() override { return run_and_read(1).second; }

  // The tool's rate is by the clock on the wall, of which this side had its share.
  std::vector<Reading> paused_trial(int sides) override {
    if (service_.is_timed()) return trial();
    auto [output, readings] = run_and_read(sides);
    readings.front().value *= output.wall_seconds / output.seconds;
    return readings;
  }

  Counters counters() const override { return counters_; }

  void finish() override {
    if (!service_.teardown.empty()) shell_.run("the teardown", shell_.command(service_.teardown));
  }

 private:
  void run_setup() const {
    if (service_.setup.empty()) return;
    Command setup = shell_.command(service_.setup);
    setup.leaves_daemons = true;
    shell_.run("the setup", setup);
  }

  // What a line that does nothing takes. The least of a few runs, since noise only adds.
  double time_empty_line() const {
    constexpr int runs = 3;
    const Command empty = shell_.command("");
    double least = workspace_.run(empty).seconds;
    for (int run = 1; run < runs; ++run) least = std::min(least, workspace_.run(empty).seconds);
    return least;
  }

  // Runs for as long as the trials of this many sides take together.
  Output run_load(int sides) const {
    Command load = shell_.command(service_.load);
    load.name = service_.has_file() ? "the load" : "the command";
    if (service_.has_file()) {
      load.environment["DURATION"] = std::to_string(sides * job_.number("seconds"));
    }
    servers_.require_alive();
    Output output = workspace_.run_load({load}).front();
    servers_.require_alive();  // A server's end explains more than the load's complaint.
    shell_.require_success(load.name, output);
    servers_.require_still_ready();
    return output;
  }

  std::pair<Output, std::vector<Reading>> run_and_read(int sides) {
    const Output output = run_load(sides);
    std::optional<Parsed> parsed;
    if (!service_.parser.empty()) {
      parsed = parse_load(job_, service_, output);
      counters_ = load_counters(*parsed);
    }
    return {output, service_readings(job_, service_, output, parsed)};
  }

  const Job& job_;
  Service service_;
  Workspace& workspace_;
  ServiceShell shell_;
  ServiceServers servers_;
  Counters counters_;
};

class CommandRunner : public Runner {
 public:
  Needs needs(const Job& job) const override {
    const Service service = service_of(job);
    const bool can_be_paused = service.is_timed() || counts_operations(service);
    Needs needs{.data = service.prepare.empty() ? "" : service.digest,
                .as_caller = true,
                .relocatable = service.relocatable,
                .pausing = can_be_paused ? Pausing::unproven : Pausing::unsound,
                .fixed_time = service.lasts_duration};
    constexpr int usual_timeout_seconds = 30;
    for (const auto& server : service.servers) {
      const int asked_for = server.timeout_seconds;
      needs.readiness_seconds += asked_for > 0 ? asked_for : usual_timeout_seconds;
    }
    return needs;
  }

  void prepare(const Job& job, Workspace& workspace) const override {
    const ServiceShell shell(job, workspace);
    shell.run("'prepare'", shell.command(service_of(job).prepare));
  }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    return std::make_unique<ServiceWorkload>(job, workspace);
  }
};

}  // namespace

std::optional<std::string> teardown_line(const Job& job) {
  if (job.runner != command_runner_name) return std::nullopt;
  const std::string line = service_of(job).teardown;
  return line.empty() ? std::nullopt : std::optional(line);
}

void run_teardown(const Job& job, Workspace& workspace) {
  const auto line = teardown_line(job);
  if (!line) return;
  const ServiceShell shell(job, workspace);
  shell.run("the teardown", shell.command(*line));
}

std::shared_ptr<Runner> make_command_runner() { return std::make_shared<CommandRunner>(); }

}  // namespace mitsuite
