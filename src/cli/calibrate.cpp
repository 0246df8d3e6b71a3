#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "campaign/pacing.h"
#include "campaign/planning.h"
#include "cli/console.h"
#include "cli/measuring.h"
#include "cli/progress_display.h"
#include "cli/run_options.h"
#include "report/json_writer.h"
#include "report/page.h"
#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite {
namespace {

struct CalibrateArguments {
  RunOptions options;
  Format format = Format::table;
};

struct Calibration {
  std::string test;
  Estimate estimate;
};

std::vector<Calibration> calibrations_of(const Comparison& comparison) {
  std::vector<Calibration> all;
  for (const auto& pairing : comparison.pairings) {
    for (const auto& row : pairing.rows) {
      if (row.primary) all.push_back({comparison.test_names[row.test], row.estimate});
    }
    if (pairing.summary && all.size() > 1) all.push_back({"Summary", *pairing.summary});
  }
  std::erase_if(all, [](const Calibration& one) { return !one.estimate.replicated(); });
  return all;
}

void print_calibrations(const std::vector<Calibration>& all, const Plan& plan, bool as_json) {
  const bool emulated = is_emulated(plan);
  if (as_json) {
    print_data(json_document([&](JsonWriter& json) {
      json.field("machine", plan.machine)
          .field("emulated", emulated)
          .field("includes_boot_noise", measures_in_guest(plan));
      json.objects("rows", all, [&](const Calibration& one) {
        json.field("test", one.test)
            .field("rounds", one.estimate.replicates)
            .field("noise_percent", 100 * one.estimate.spread);
        json.field("detectable_cost_percent",
                   detectable_cost_percent(one.estimate.spread, default_rounds));
        json.field("rounds_needed", rounds_for_precision(one.estimate.spread, 1));
        json.field("relative", one.estimate.relative)
            .field("interval", one.estimate.interval)
            .field("verdict", name_of(one.estimate.verdict()));
      });
    }));
    return;
  }
  Table table{"lrrrrl",
              {"test", "noise", "detectable cost", "rounds for ±1%", "against itself", "verdict"}};
  for (const auto& [test, estimate] : all) {
    table.lines.push_back(
        {{test, fmt::format("{:.1f}%", 100 * estimate.spread),
          fmt::format("{:.1f}%", detectable_cost_percent(estimate.spread, default_rounds)),
          std::to_string(rounds_for_precision(estimate.spread, 1)), cost_text(estimate.relative),
          verdict_text(estimate)}});
  }
  print_page(
      {Heading{fmt::format("{}{}: one configuration against itself", plan.machine,
                           emulated ? " (emulated)" : "")},
       table,
       Bullets{"",
               {"Noise is the standard deviation of one round's ratio, itself estimated from these "
                "few rounds.",
                fmt::format("A default run of {} rounds would call the detectable cost slower four "
                            "times in five.",
                            default_rounds),
                measures_in_guest(plan) ? "This takes in the noise between boots of the guest."
                                        : "This is one boot; the noise between boots comes on top. "
                                          "--via guest takes it in."}}});
}

Exit calibrate_machine(const CalibrateArguments& arguments) {
  Plan plan = plan_calibration(arguments.options, print_message);
  const auto route = make_route(plan.route);
  require_machine_fits(plan);
  route->check(plan);
  Session session;
  route->resolve_defaults(plan, session.ledger(), print_message);
  for (const auto& note : pacing_notes(plan)) print_message(note);
  ResultWriter folder(ResultFolder(session.ledger().make_folder(plan.scratch) / "calibration"));
  folder.open_campaign(plan);
  std::size_t failed_trials = 0;
  {
    ProgressDisplay display;
    failed_trials = run_campaign(folder, plan, *route, session.ledger(), display);
  }
  const Result result = folder.load();
  const auto all = calibrations_of(compare(result, {"first"}));
  if (all.empty()) throw Failure("no test has two complete rounds");
  print_calibrations(all, plan, arguments.format == Format::json);
  return failed_trials == 0 ? Exit::done : Exit::failed;
}

Action declare_calibrate(CLI::App& parser) {
  const auto arguments = std::make_shared<CalibrateArguments>();
  add_choice<RouteKind>(
      parser,
      {"--via", "ROUTE", "current (default), or guest, which takes in the noise between boots"},
      arguments->options.route, {RouteKind::current, RouteKind::runtime, RouteKind::guest});
  add_job_options(parser, arguments->options);
  add_measuring_options(parser, arguments->options);
  add_format_option(parser, arguments->format);
  return [arguments] { return calibrate_machine(*arguments); };
}

}  // namespace

CommandSpec calibrate_command() {
  return {"calibrate", "Measure this machine's noise, by running one configuration against itself",
          declare_calibrate};
}

}  // namespace mitsuite
