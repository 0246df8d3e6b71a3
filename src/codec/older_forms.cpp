#include "codec/older_forms.h"

#include "text/text.h"

namespace mitsuite {
namespace {

// Commit 359a092 stored a --command in its job's options.
Service service_from_options(const Job& job) {
  Service service{.setup = job.option_or("setup", ""),
                  .load = job.option_or("command", ""),
                  .teardown = job.option_or("teardown", "")};
  if (job.options.contains("metric")) {
    service.metrics.push_back({.pattern = job.option("metric"),
                               .unit = job.unit,
                               .direction = job.direction,
                               .primary = true});
  }
  return service;
}

// Before 0.3.0, only its made-up name showed that a visit came through `upload`.
bool has_an_uploads_name(const Visit& visit) {
  const std::string_view tag = after(visit.machine, "machine-").value_or("");
  return visit.machine.starts_with("machine-") && tag.size() == 8 &&
         tag.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace

void convert_older_plan(Plan& plan, const Json& stored) {
  for (Job& job : plan.jobs) {
    if (job.runner == command_runner_name && !job.service) job.service = service_from_options(job);
  }
  // Before 0.3.0, --quick was stored as the lack of a warm-up.
  if (stored.value("warm_up", Json()) == false) plan.quick = true;
  // 0.1.0 neither identified its work nor noted the teardowns that it owed.
  plan.notes_owed_teardowns = !plan.work.empty();
}

// Releases before 0.3.0 measured on the whole machine. 0.1.0 showed --quick only in the names of a
// profile's jobs, as in "nginx (quick)".
void convert_older_result(Result& result) {
  for (Visit& visit : result.visits) visit.uploaded = visit.uploaded || has_an_uploads_name(visit);
  for (Test& test : result.tests) {
    if (test.layout) continue;
    const bool is_quick = !test.is_users_own() && test.job.ends_with("quick)");
    for (const Sample& sample : test.samples) {
      Visit& visit = result.visits[sample.visit];
      if (!from_name<RouteKind>(visit.route)) continue;
      test.layout = Layout::whole_machine;
      visit.quick = visit.quick || is_quick;
    }
  }
}

Json convert_older_reboot_record(const Json& stored) {
  Json json = {{"entries", Json::object()},
               {"left_boots", Json::array()},
               {"prepared", nullptr},
               {"armed_in", ""},
               {"started", 0},
               {"program", ""}};
  json.update(stored);
  return json;
}

}  // namespace mitsuite
