#include "cli/plan_report.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "campaign/pacing.h"
#include "campaign/time_estimate.h"
#include "cli/console.h"
#include "report/json_writer.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::vector<std::string> configuration_names(const Plan& plan) {
  std::vector<std::string> names(plan.configurations.size());
  std::ranges::transform(plan.configurations, names.begin(), &Configuration::name);
  return names;
}

// With the numbers that "auto" stands for.
std::string sized_arguments(const Job& job) {
  std::string text = job.arguments;
  for (const auto& id : job.sized_options) {
    text = replace_all(text, id + "=" + automatic_size, id + "=" + job.option(id));
  }
  return text;
}

int first_trials(const Plan& plan, const Job& job) {
  return fills_budget(plan) ? plan.first_round_trials.at(&job - plan.jobs.data()) : plan.trials;
}

std::string time_phrase(const Plan& plan) {
  if (fills_budget(plan)) return "within " + describe_seconds(plan.budget_seconds);
  std::string time = "about " + describe_seconds(estimated_seconds(plan));
  const bool length_unknown = std::ranges::count(plan.jobs, 0.0, &Job::expected_seconds) > 0;
  if (length_unknown) time += " if your own workload takes a second";
  if (length_unknown && std::ranges::count(plan.jobs, "phoronix", &Job::runner) > 0)
    time += " (a trial of a Phoronix profile often takes minutes)";
  if (plan.precision_percent > 0) time += ", and then more rounds where they are needed";
  return time;
}

}  // namespace

std::string plan_sentence(const Plan& plan) {
  const std::string up_to = plan.budget_seconds > 0 ? "up to " : "";
  const std::string trials = fills_budget(plan) ? "as many short trials as fit"
                                                : counted(plan.trials, "trial") + " each" +
                                                      (plan.quick ? "" : " after a warm-up");
  const std::string visits =
      plan.rounds == 0 ? "one measurement of" : up_to + counted(plan.rounds, "round") + " of";
  const double turn = turn_seconds_in_use(plan);
  const std::string turns = turn > 0 ? fmt::format(", in turns of {:g} ms", 1000 * turn) : "";
  const int boots = planned_boots(plan);
  return fmt::format(
      "{}, {}, in {} {} via {}{}{}{}: {}.", counted(plan.jobs.size(), "job"), trials, visits,
      join(configuration_names(plan)), name_of(plan.route), plan.in_guest ? ", inside a guest" : "",
      turns, boots > 0 ? ", with " + up_to + counted(boots, "boot") : "", time_phrase(plan));
}

std::string dry_run_json(const DryRun& run) {
  const NamedPlan& named = run.named;
  const Plan& plan = named.plan;
  return json_document([&](JsonWriter& json) {
    json.field("name", named.name);
    json.field("machine", plan.machine);
    json.field("route", name_of(plan.route));
    json.field("configurations", configuration_names(plan));
    json.field("rounds", std::max(1, plan.rounds));
    json.field("trials", plan.trials);
    json.field("warm_up", !plan.quick);
    json.field("turn_seconds", turn_seconds_in_use(plan));
    json.field("emulated", is_emulated(plan));
    json.field("load_cores", plan.jobs.front().placement.cores);
    json.field("estimated_seconds", estimated_seconds(plan));
    json.field("boots", planned_boots(plan));
    json.field("risks", run.risks).field("obstacles", run.obstacles);
    json.objects("jobs", plan.jobs, [&](const Job& job) {
      json.field("profile", job.profile).field("name", job.name).field("options", job.options);
      json.field("trials", first_trials(plan, job)).field("layout", name_of(job.placement.layout));
    });
  });
}

std::string dry_run_table(const DryRun& run) {
  const Plan& plan = run.named.plan;
  Table jobs{"lrl", {"job", "trials", "options"}};
  for (const auto& job : plan.jobs)
    jobs.lines.push_back(
        {{job.name, std::to_string(first_trials(plan, job)), sized_arguments(job)}});
  const Heading heading{fmt::format("Result '{}', machine '{}'", run.named.name, plan.machine)};
  return as_terminal_text(
      {heading, jobs, Paragraph{plan_sentence(plan)}, Bullets{"You would agree to this", run.risks},
       Bullets{"This would stop it here", run.obstacles}},
      terminal_of(STDOUT_FILENO));
}

}  // namespace mitsuite
