#include "visit/owed_teardowns.h"

#include <fmt/format.h>

#include <algorithm>

#include "host/secrets.h"
#include "runners/command.h"
#include "text/text.h"
#include "visit/local_workspace.h"

namespace mitsuite {
namespace {

constexpr const char* note_extension = ".teardown-owed";

// "JOB.CONFIGURATION.teardown-owed", each by its place in the plan.
fs::path note_path(const VisitRequest& request, std::size_t job_index) {
  return fs::path(request.teardown_folder) /
         fmt::format("{}.{}{}", job_index, request.configuration_index, note_extension);
}

std::size_t place_in_plan(std::string_view text) {
  return static_cast<std::size_t>(to_integer(text).value_or(-1));
}

TextMap variables_of_note(const std::string& stem, const Plan& plan) {
  const std::size_t index = place_in_plan(after(stem, ".").value_or(""));
  if (index >= plan.configurations.size()) return {};
  return {{configuration_variable, plan.configurations[index].name}};
}

void run_noted_teardown(const fs::path& note, const Plan* plan, Ledger& ledger) {
  const std::string stem = note.stem();
  const std::size_t index = place_in_plan(before(stem, "."));
  if (plan == nullptr || index >= plan->jobs.size()) throw Failure("its plan cannot be read");
  const Job& job = plan->jobs[index];
  if (trim(teardown_line(job).value_or("")) != read_if_present(note))
    throw Failure("it belongs to an earlier run");
  // With a variable empty, a line such as `rm -r $WORK/*` would do something else.
  if (!plan->lost_variables.empty()) {
    throw Failure(
        fmt::format("the value of --env {} was lost with the plan", plan->lost_variables.front()));
  }
  const TimeLimits limits = time_limits(job, {}, plan->timeout_seconds, false);
  // In memory, since a full disk may be why the campaign is being ended.
  const fs::path parent = is_folder("/dev/shm") ? fs::path("/dev/shm") : fs::path(plan->scratch);
  Ledger own_folders(parent);
  const fs::path folder = own_folders.make_passable_folder(parent);
  LocalWorkspace workspace({.parent = folder,
                            .visit_folder = folder,
                            .account = {plan->uid, plan->gid},
                            .ledger = &ledger,
                            .limits = limits,
                            .secrets = secrets_of(job),
                            .environment = variables_of_note(stem, *plan)});
  workspace.allow(limits.stop);
  run_teardown(job, workspace);
}

}  // namespace

bool has_a_teardown(const Plan& plan) {
  return std::ranges::any_of(plan.jobs,
                             [](const Job& job) { return teardown_line(job).has_value(); });
}

void note_teardown_owed(const VisitRequest& request, std::size_t job_index, const Job& job) {
  const auto line = teardown_line(job);
  if (request.teardown_folder.empty() || !line) return;
  replace_file(note_path(request, job_index), *line, 0600);
}

void note_teardown_done(const VisitRequest& request, std::size_t job_index) {
  if (!request.teardown_folder.empty()) ::unlink(note_path(request, job_index).c_str());
}

void run_owed_teardowns(const fs::path& folder, const Plan* plan, Ledger& ledger,
                        const Notify& notify) {
  for (const auto& note : folder_entries(folder)) {
    if (note.extension() != note_extension || !is_file(note)) continue;
    const std::string line = read_if_present(note);
    try {
      run_noted_teardown(note, plan, ledger);
      notify("Ran the --teardown that was left undone: " + line);
    } catch (const std::runtime_error& error) {
      notify(
          fmt::format("Could not run the --teardown that was left undone: {}\nWhat its --setup "
                      "did may still be in place. The line was: {}",
                      error.what(), line));
    }
    ::unlink(note.c_str());
  }
}

void report_owed_teardowns(const fs::path& folder, const Notify& notify) {
  for (const auto& note : folder_entries(folder)) {
    if (note.extension() != note_extension || fs::is_symlink(note)) continue;
    notify("Could not run the --teardown that was left undone. The line was: " +
           read_if_present(note));
  }
}

}  // namespace mitsuite
