#include "campaign/campaign.h"

#include <fmt/core.h>

#include <algorithm>

#include "host/identity.h"
#include "model/text.h"
#include "store/combine.h"
#include "visit/owed_teardowns.h"
#include "visit/preparation.h"
#include "visit/requirements.h"

namespace mitsuite {
namespace {

Result visits_of(Result result) {
  result.tests = std::vector<Test>();
  return result;
}

// The first error is the one to report. The journal holds every trial, whatever happens here.
void save_after_error(ResultFolder& folder, bool close, CampaignObserver& observer) {
  try {
    if (close) {
      folder.close_campaign();
    } else {
      folder.save();
    }
  } catch (const std::runtime_error& error) {
    observer.notice(std::string("While stopping: ") + error.what());
  }
}

}  // namespace

fs::path make_data_folder(const Plan& plan, Ledger& ledger) {
  return ledger.make_passable_folder(plan.scratch);
}

PreparedData prepare_data(const Plan& plan, const fs::path& folder, Ledger& ledger,
                          CampaignObserver& observer) {
  return prepare_jobs(plan, folder, ledger, [&](const std::string& step) {
    observer.progress({.step = step, .seconds_left = estimated_seconds(plan)});
  });
}

Campaign::Campaign(ResultFolder& folder, const Plan& plan, Route& route, Ledger& ledger,
                   CampaignObserver& observer, PreparedData prepared, double seconds_before)
    : folder_(folder),
      plan_(plan),
      route_(route),
      ledger_(ledger),
      observer_(observer),
      prepared_(std::move(prepared)),
      journal_(folder.journal(plan)),
      known_(visits_of(folder.load())),
      tool_versions_(tool_versions(plan.jobs)),
      work_(latest_work(plan, journal_.trials)),
      meter_(plan, journal_),
      clock_at_start_(seconds_before +
                      (journal_.trials.empty() ? 0 : journal_.trials.back().clock)) {}

std::optional<PendingVisit> Campaign::next_visit() const {
  return mitsuite::next_visit(plan_, journal_);
}

std::size_t Campaign::failed_trials() const {
  return std::ranges::count_if(journal_.trials,
                               [](const Trial& trial) { return !trial.error.empty(); });
}

bool Campaign::budget_is_spent() const {
  Plan unlimited = plan_;
  unlimited.budget_seconds = 0;
  return !next_visit() && mitsuite::next_visit(unlimited, journal_);
}

void Campaign::run_visit(const PendingVisit& pending) {
  throw_if_interrupted();
  run_owed_teardowns();
  meter_.enter(pending);
  const auto live = route_.open_visit(plan_, request_for(pending), ledger_,
                                      [this](const Event& event) { take(event); });
  record_visit(live->visit());
  try {
    for (const auto& job : pending.jobs) {
      if (!live->visit().dropped) run_job(*live, job);
    }
    live->close();
  } catch (const VisitLost&) {
    live->close();
    run_owed_teardowns();
    constexpr int most_losses = 3;
    ++losses_;
    if (losses_ == most_losses) throw;
  }
  save_if_cheap();
}

VisitRequest Campaign::request_for(const PendingVisit& pending) const {
  const Configuration& configuration = plan_.configurations[pending.configuration];
  return {.visit = {.id = random_hex(8),
                    .machine = plan_.machine,
                    .configuration = configuration.name,
                    .campaign = plan_.campaign,
                    .round = pending.round,
                    .route = name_of(plan_.route),
                    .sequence = static_cast<int>(journal_.visits.size()) + 1,
                    .facts = tool_versions_,
                    .lone_switch = configuration.lone_switch,
                    .first_stage = plan_.precision_percent > 0 ? plan_.rounds : 0},
          .configuration = configuration,
          .default_state = plan_.default_state,
          .warm_up = plan_.warm_up,
          .explain = plan_.explain && pending.round <= 1,
          .timeout_seconds = plan_.timeout_seconds,
          .data_folder = prepared_.folder,
          .scratch = plan_.scratch,
          .teardown_folder = has_a_teardown(plan_) ? folder_.path() : fs::path(),
          .uid = plan_.uid,
          .gid = plan_.gid};
}

void Campaign::record_visit(const Visit& visit) {
  require_poolable(known_, visit);
  folder_.record(visit);
  journal_.visits.push_back(visit);
  known_.visits.push_back(visit);
  if (visit.dropped) {
    observer_.notice(fmt::format("'{}' changed no state, and is dropped.", visit.configuration));
  }
}

void Campaign::run_job(LiveVisit& live, const PendingJob& job) {
  watches_.erase(job.index);
  WorkWatch& watch = watches_.try_emplace(job.index, plan_.jobs[job.index]).first->second;
  const std::size_t trials_before = journal_.trials.size();
  try {
    for (const int number : job.trial_numbers) {
      live.prepare_trial({.job_index = job.index,
                          .job = plan_.jobs[job.index],
                          .prepared = prepared_.jobs.at(job.index),
                          .number = number,
                          .trials = plan_.trials});
      live.wait();
      watch.trial_is_prepared();
      live.start_trial();
      live.wait();
    }
    live.stop_job();
    live.wait();
  } catch (const VisitLost& loss) {
    fail_the_rest(live.visit(), job, journal_.trials.size() - trials_before, loss.what());
    throw;
  }
}

// So that a job which brings the machine down is not met again and again. No other job is blamed.
void Campaign::fail_the_rest(const Visit& visit, const PendingJob& job, std::size_t done,
                             const std::string& reason) {
  if (done == job.trial_numbers.size()) {
    observer_.notice(fmt::format("{}: its trials are kept, but while it was being stopped, {}",
                                 plan_.jobs[job.index].name, reason));
  }
  for (std::size_t i = done; i < job.trial_numbers.size(); ++i) {
    record_trial({.visit = visit.id,
                  .job = job.index,
                  .number = job.trial_numbers[i],
                  .error = valid_text(reason)});
  }
}

void Campaign::warn_of_changed_work(const Trial& trial) {
  const std::size_t job = trial.job;
  const auto changed = changed_parts(work_.at(job), trial.work);
  if (!changed.empty()) {
    observer_.notice(fmt::format(
        "Warning: {}: {} changed during the campaign, so its trials no longer do the same work.",
        plan_.jobs[job].name, describe_parts(changed)));
  }
  for (const auto& [part, digest] : trial.work) work_[job][part] = digest;
}

void Campaign::take(const Event& event) {
  if (const auto* trial = std::get_if<Trial>(&event)) {
    record_trial(*trial);
  } else if (const auto* notice = std::get_if<Notice>(&event)) {
    observer_.notice(notice->text);
  } else if (const auto* step = std::get_if<Step>(&event)) {
    observer_.progress(meter_.at(step->text));
  }
}

void Campaign::record_trial(Trial trial) {
  trial.clock = clock_at_start_ + running_.seconds();
  trial.work = watches_.at(trial.job).work_of_trial();
  warn_of_changed_work(trial);
  // From the end, since the trial's visit is among the last that were opened.
  const auto visit = std::find_if(journal_.visits.rbegin(), journal_.visits.rend(),
                                  [&](const Visit& other) { return other.id == trial.visit; });
  if (visit == journal_.visits.rend()) throw Failure("a trial came from no visit of this campaign");
  folder_.record(trial, plan_, *visit);
  trial.log = std::string();
  trial.log.shrink_to_fit();
  journal_.trials.push_back(trial);
  observer_.trial_done(plan_.jobs.at(trial.job), trial, meter_.at(""));
}

void Campaign::run_owed_teardowns() {
  mitsuite::run_owed_teardowns(folder_.path(), &plan_, ledger_,
                               [this](const std::string& text) { observer_.notice(text); });
}

// Rewriting a large result after each of many short visits would take longer than they do.
void Campaign::save_if_cheap() {
  constexpr double work_between_saves = 20;  // As a multiple of the time that saving takes.
  if (since_saving_.seconds() < work_between_saves * saving_seconds_) return;
  const Stopwatch saving;
  folder_.save();
  saving_seconds_ = saving.seconds();
  since_saving_ = Stopwatch();
}

std::size_t run_campaign(ResultFolder& folder, const Plan& plan, Route& route, Ledger& ledger,
                         CampaignObserver& observer) {
  std::size_t failed_trials = 0;
  try {
    PreparedData prepared;
    if (next_visit(plan, folder.journal(plan))) {
      prepared = prepare_data(plan, make_data_folder(plan, ledger), ledger, observer);
    }
    Campaign campaign(folder, plan, route, ledger, observer, std::move(prepared));
    while (const auto pending = campaign.next_visit()) campaign.run_visit(*pending);
    campaign.run_owed_teardowns();
    if (campaign.budget_is_spent()) {
      observer.notice("The budget is spent, so the campaign ends with this round.");
    }
    failed_trials = campaign.failed_trials();
  } catch (const Interrupted&) {
    save_after_error(folder, false, observer);
    throw;
  } catch (const std::exception&) {
    const bool nothing_to_lose = folder.journal(plan).trials.empty();
    save_after_error(folder, nothing_to_lose, observer);
    throw;
  }
  folder.close_campaign();
  return failed_trials;
}

}  // namespace mitsuite
