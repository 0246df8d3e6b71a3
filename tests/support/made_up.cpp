#include "tests/support/made_up.h"

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <random>

#include "pooling/result_editor.h"
#include "pooling/runs.h"
#include "text/text.h"

namespace mitsuite {
namespace {

Visit made_up_visit(const MadeUpRun& run, const std::string& side, int round) {
  Visit visit{.id = fmt::format("{}-{}-{}-{}", run.machine, run.date, side, round),
              .machine = run.machine,
              .configuration = side,
              .campaign = run.machine + run.date,
              .round = round,
              .route = "reboot",
              .started = fmt::format("{} 02:{:02}:00", run.date, round % 60),
              .state = {.kernel = run.kernel},
              .facts = {{fact::processor, "Xeon Gold 6130"}, {fact::microcode, run.microcode}}};
  const auto line = [&](const char* lone_side, const char* protection) {
    return side.starts_with("off") || side == lone_side ? "Vulnerable" : protection;
  };
  visit.state.vulnerabilities = {{"meltdown", line("no-pti", "Mitigation: PTI")},
                                 {"mds", line("no-verw", "Mitigation: Clear CPU buffers")}};
  if (side.starts_with("no-")) visit.lone_switch = {side.substr(3)};
  return visit;
}

// `noise` gives a fresh factor at each call.
void add_service_trial(ResultEditor& editor, const std::string& visit, const MadeUpService& service,
                       double share, const std::function<double()>& noise) {
  const auto speed = [&](double relative) { return std::pow(relative, share) * noise(); };
  const auto time = [&](const char* name, double relative, const char* unit) {
    return Reading{.name = name,
                   .value = 10 / speed(relative),
                   .unit = unit,
                   .direction = Direction::lower,
                   .primary = false};
  };
  Trial trial{.visit = visit, .seconds = 1, .counters = service.marks};
  trial.readings = {{.value = 1000 * speed(service.throughput), .unit = "requests/s"},
                    time("p99 latency", service.p99, "ms")};
  if (service.marks.contains(fixed_rate_mark))
    std::swap(trial.readings[0].primary, trial.readings[1].primary);
  if (service.server_cores > 0) {
    trial.readings.push_back(time(server_cpu_reading, service.server_cpu, "us"));
    if (service.cpu_noise != 1)
      trial.readings.back().value =
          10 / std::pow(service.server_cpu, share) / std::pow(noise(), service.cpu_noise);
    const double busy = 1 - share * service.idling;
    trial.counters.insert({{seconds_of_load, 1},
                           {server_cpu_seconds, busy * service.server_cores},
                           {busiest_thread_seconds, busy * std::min(1.0, service.server_cores)},
                           {load_cpu_seconds, busy * service.load_cores}});
  }
  const std::string title(before(service.name, " "));
  editor.add_trial({.profile = lower(title),
                    .title = title,
                    .name = service.name,
                    .runner = "made up",
                    .arguments = service.name,
                    .placement = {.layout = service.layout},
                    .checks = service.checks},
                   trial, "1");
}

void add_made_up_run(Result& result, ResultEditor& editor, const MadeUpRun& run) {
  const std::string identity = fmt::format("{} {} {}", run.machine, run.date, run.seed);
  std::seed_seq seeds(identity.begin(), identity.end());
  std::mt19937 random(seeds);
  for (int round = 1; round <= run.rounds; ++round) {
    for (const auto& [side, share] : run.sides) {
      const std::size_t visit = editor.add_visit(made_up_visit(run, side, round));
      const double shared_noise = nearly_normal(random);
      for (const auto& [name, relative] : run.tests) {
        const bool is_timed = name.ends_with("time");
        const double error = run.noise * (shared_noise + nearly_normal(random));
        const double speed = run.speed * std::pow(relative, share) * std::exp(error);
        const bool is_microbenchmark =
            name == "syscall" || name == "hackbench" || name == "osbench";
        const Job job{
            .profile = name,
            .title = name,
            .name = name,
            .kind = is_microbenchmark ? WorkloadKind::microbenchmark : WorkloadKind::application};
        const Reading reading{.unit = is_timed ? "s" : "req/s",
                              .direction = is_timed ? Direction::lower : Direction::higher};
        const std::size_t test = editor.add_test(make_test(job, reading));
        result.tests[test].samples.push_back(
            {.visit = visit,
             .trials = {
                 {.id = "1", .value = is_timed ? 10 / speed : 1000 * speed, .seconds = 10}}});
      }
      for (const MadeUpService& service : run.services) {
        add_service_trial(editor, result.visits[visit].id, service, share, [&] {
          return run.speed * std::exp(run.noise * (shared_noise + nearly_normal(random)));
        });
      }
    }
  }
}

}  // namespace

double nearly_normal(std::mt19937& random) {
  double sum = -6;
  for (int i = 0; i < 12; ++i)
    sum += static_cast<double>(random()) / static_cast<double>(std::mt19937::max());
  return sum;
}

Result made_up(const std::vector<MadeUpRun>& runs) {
  Result result{.title = "made up"};
  ResultEditor editor(result);
  for (const MadeUpRun& run : runs) add_made_up_run(result, editor, run);
  find_runs(result);
  return result;
}

SeparateInputs made_up_input(const std::vector<MadeUpRun>& runs, const std::string& source) {
  return {.result = made_up(runs), .sources = {source}};
}

}  // namespace mitsuite
