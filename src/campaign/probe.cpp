#include "campaign/probe.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "campaign/budget.h"
#include "campaign/pacing.h"
#include "host/identity.h"
#include "protection/assessment.h"
#include "protection/state.h"
#include "text/text.h"
#include "visit/owed_teardowns.h"

namespace mitsuite {
namespace {

// Far enough from the usual that noise never makes one night's tests differ from the next one's.
bool is_far_too_slow(const Job& job) {
  return job.probed_seconds > std::max(2.0, 4 * job.expected_seconds);
}

// That makes it another test, as any other option would.
void give_less_work(Job& job) {
  for (const auto& [id, value] : std::exchange(job.smaller_options, {})) {
    job.arguments = replace_all(job.arguments, id + "=" + job.option(id), id + "=" + value);
    job.options[id] = value;
  }
}

class Prober {
 public:
  Prober(const Plan& plan, const ProbeSetting& setting, const fs::path& result_folder)
      : plan_(plan), setting_(setting) {
    const Configuration configuration =
        traits_of(plan.route).reboots
            ? Configuration{.name = assess(read_running_state()).configuration}
            : plan.configurations.front();
    const VisitRequest request{.visit = {.id = random_hex(8),
                                         .configuration = configuration.name,
                                         .emulated = is_emulated(plan)},
                               .configuration = configuration,
                               .timeout_seconds = plan.timeout_seconds,
                               .data_folder = setting.prepared.folder,
                               .scratch = plan.scratch,
                               .teardown_folder = has_a_teardown(plan) ? result_folder : fs::path(),
                               .uid = plan.uid,
                               .gid = plan.gid};
    visit_ = setting.route.open_visit(plan, request, setting.ledger, [this](const Event& event) {
      if (const auto* trial = std::get_if<Trial>(&event)) error_ = trial->error;
    });
    visit_->wait();
  }

  // Gives the reason if the trial fails.
  std::string time_trial(Job& job, std::size_t index, std::optional<double> most_warm_up_seconds) {
    // With more than this for one job, two rounds could not fit.
    const double most_seconds =
        plan_.budget_seconds / static_cast<double>(1 + 2 * plan_.configurations.size());
    const auto seconds_left = most_seconds > 0 ? std::optional(most_seconds) : std::nullopt;
    job.probed_seconds = 0;
    const double starting = seconds_for(PrepareTrial{.job_index = index,
                                                     .job = job,
                                                     .prepared = setting_.prepared.jobs.at(index),
                                                     .number = 1,
                                                     .trials = 1,
                                                     .most_warm_up_seconds = most_warm_up_seconds,
                                                     .seconds_left = seconds_left});
    job.probed_seconds = seconds_for(RunTrial{});
    job.probed_start_seconds = starting + seconds_for(StopJob{});
    // A quick failure says nothing of the job's length.
    if (!error_.empty() && starting + job.probed_seconds < most_seconds / 2) job.probed_seconds = 0;
    return error_;
  }

  void close() { visit_->close(); }

 private:
  double seconds_for(const Order& order) {
    const Stopwatch watch;
    visit_->send(order);
    visit_->wait();
    return watch.seconds();
  }

  const Plan& plan_;
  const ProbeSetting& setting_;
  std::string error_;  // Of the last trial.
  std::unique_ptr<LiveVisit> visit_;
};

std::string failure_line(const Job& job, const std::string& error) {
  return fmt::format("  {}: {}", job.name, error);
}

void refuse_to_reboot_for(const std::vector<std::string>& failures) {
  if (failures.empty()) return;
  throw Unavailable(fmt::format(
      "no reboot was made, since {} cannot run here:\n{}\nFix that, or leave a job out with --skip "
      "and a part of its name.",
      counted(failures.size(), "job"), join(failures, "\n")));
}

// Gives a line for each job that fails.
std::vector<std::string> probe_jobs(Plan& plan, const ProbeSetting& setting,
                                    const fs::path& folder) {
  Prober prober(plan, setting, folder);
  std::set<std::string> slow_profiles;
  std::vector<std::string> failures;
  for (std::size_t index = 0; index < plan.jobs.size(); ++index) {
    Job& job = plan.jobs[index];
    if (slow_profiles.contains(job.profile)) give_less_work(job);
    std::string error = prober.time_trial(job, index, 0);
    if (is_far_too_slow(job) && !job.smaller_options.empty()) {
      slow_profiles.insert(job.profile);
      give_less_work(job);
      error = prober.time_trial(job, index, 0);
    }
    // A server may fail only while it is cold.
    if (!error.empty() && traits_of(plan.route).reboots)
      error = prober.time_trial(job, index, most_warm_up_seconds(plan, job));
    if (!error.empty()) failures.push_back(failure_line(job, error));
  }
  prober.close();
  if (!slow_profiles.empty()) {
    setting.observer.notice(fmt::format("This machine is slow, so a trial of {} does less work.",
                                        join({slow_profiles.begin(), slow_profiles.end()})));
  }
  return failures;
}

}  // namespace

void require_tools_work(const ResultFolder& folder, const Plan& plan, const ProbeSetting& setting) {
  setting.observer.progress({.step = "Trying each workload once"});
  Prober prober(plan, setting, folder.path());
  std::set<std::string> tried_profiles;
  std::vector<std::string> failures;
  for (std::size_t index = 0; index < plan.jobs.size(); ++index) {
    Job job = plan.jobs[index];
    if (!tried_profiles.insert(job.profile).second) continue;
    std::string error = prober.time_trial(job, index, 0);
    if (!error.empty()) error = prober.time_trial(job, index, most_warm_up_seconds(plan, job));
    if (!error.empty()) failures.push_back(failure_line(job, error));
  }
  prober.close();
  refuse_to_reboot_for(failures);
}

void size_by_probe(ResultWriter& folder, Plan& plan, const ProbeSetting& setting,
                   const Stopwatch& since_start) {
  setting.observer.progress(
      {.step = "Timing one trial of each job", .seconds_left = plan.budget_seconds});
  const std::vector<std::string> failures = probe_jobs(plan, setting, folder.path());
  if (traits_of(plan.route).reboots) refuse_to_reboot_for(failures);
  plan.preparing_seconds = since_start.seconds();
  const int rounds = size_first_round(plan);
  setting.observer.notice(fmt::format("The budget should hold {}{}.", counted(rounds, "round"),
                                      rounds < 4 ? ", so intervals will be wide" : ""));
  folder.open_campaign(plan);
}

}  // namespace mitsuite
