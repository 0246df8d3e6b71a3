#include "runners/command.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "host/running_servers.h"
#include "model/visit.h"
#include "runners/service/existing_server.h"
#include "runners/service/readings.h"
#include "runners/service/remote_load.h"
#include "runners/service/servers.h"
#include "runners/support.h"
#include "text/text.h"
#include "text/units.h"

namespace mitsuite {
namespace {

// Whether part of its work is done where a pause does not reach, or where two sides would meet.
bool reaches_beyond_its_processes(const Service& service) {
  const auto is_apart = [](const ServiceServer& server) {
    const auto is_named = [&](const std::string& engine) {
      return contains(server.start, engine + " ");
    };
    return server.is_existing() || std::ranges::any_of(container_engines(), is_named);
  };
  return !service.load_host.empty() || std::ranges::any_of(service.servers, is_apart);
}

// A timed line is a batch of work, for which one run is the usual warm-up.
std::optional<double> warm_up_limit_of(const Service& service) {
  constexpr double usual_seconds = 60;
  if (service.warm_up_limit) return *service.warm_up_limit;
  return service.servers.empty() || service.is_timed() ? std::nullopt
                                                       : std::optional(usual_seconds);
}

// A server that falls behind has a queue that grows, and its latency says only how long the trial
// was.
void require_rate_held(const Service& service, const Reading& main) {
  constexpr double tolerance = 0.1;
  if (service.rate == 0 || !is_count_per_second(main.unit)) return;
  if (std::abs(main.value / service.rate - 1) <= tolerance) return;
  throw Failure(fmt::format(
      "the load ran at {:.0f} {}, and its 'rate' is {}: {}", main.value, main.unit, service.rate,
      main.value < service.rate ? "lower that, or the server or the load falls behind"
                                : "pass $RATE to the load's tool"));
}

class ServiceWorkload : public Workload {
 public:
  ServiceWorkload(const Job& job, Workspace& workspace)
      : job_(job),
        service_(service_of(job)),
        workspace_(workspace),
        shell_(job, workspace),
        servers_(job, shell_, workspace) {
    servers_.start_all();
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
  Output run_load(int sides) {
    Command load = shell_.command(service_.load);
    load.name = service_.has_file() ? "the load" : "the command";
    if (service_.has_file()) {
      load.environment["DURATION"] = std::to_string(sides * job_.number("seconds"));
    }
    servers_.require_alive();
    Output output;
    if (service_.load_host.empty()) {
      output = workspace_.run_load({load}).front();
    } else {
      RemoteRun run = run_remote_load(job_, load, workspace_);
      output = std::move(run.output);
      counters_[remote_cpu_seconds] = run.cpu_seconds;
    }
    servers_.require_alive();  // A server's end explains more than the load's complaint.
    if (output.exit_status == traits_of_tool(service_.parser).exit_status_of_a_slow_run)
      output.exit_status = 0;
    shell_.require_success(load.name, output);
    servers_.require_still_ready();
    return output;
  }

  std::pair<Output, std::vector<Reading>> run_and_read(int sides) {
    if (!service_.is_timed()) counters_.clear();
    const Output output = run_load(sides);
    try {
      std::vector<Reading> readings = read(output);
      require_rate_held(service_, readings.front());
      return {output, readings};
    } catch (const Failure& error) {
      if (service_.rate == 0) throw;
      throw FellBehind(error.what());
    }
  }

  std::vector<Reading> read(const Output& output) {
    std::optional<Parsed> parsed;
    if (!service_.parser.empty()) {
      parsed = parse_load(job_, service_, output);
      if (service_.rate > 0) parsed->waiting.reset();
      counters_.merge(load_counters(*parsed));
    }
    if (service_.rate > 0) counters_[fixed_rate_mark] = 1;
    if (traits_of_tool(service_.parser).uses_all_cores && service_.load_host.empty())
      counters_[load_threads_count] = static_cast<double>(
          job_.placement.is_pinned() ? std::ssize(job_.placement.load_cpus) : planned_cores(job_));
    std::vector<Reading> readings = service_readings(job_, service_, output, parsed);
    if (const auto requests = stated_requests(job_, service_, output, readings.front()))
      counters_[operation_count] = *requests;
    return readings;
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
    const bool runs_alone = reaches_beyond_its_processes(service);
    const bool can_be_paused =
        (service.is_timed() || traits_of_tool(service.parser).counts_operations) &&
        service.rate == 0 && !runs_alone;
    Needs needs{.data = service.prepare.empty() ? "" : service.digest,
                .as_caller = true,
                .relocatable = service.relocatable,
                .pausing = can_be_paused ? Pausing::unproven : Pausing::unsound,
                .fixed_time = service.lasts_duration,
                .warm_up_limit = warm_up_limit_of(service),
                .runs_alone = runs_alone};
    if (!service.load_host.empty()) needs.tools.push_back({{"ssh"}, "openssh-client"});
    for (const auto& server : service.servers) needs.readiness_seconds += readiness_seconds(server);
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
