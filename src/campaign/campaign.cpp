#include "campaign/campaign.h"

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <ranges>

#include "campaign/budget.h"
#include "campaign/load_planning.h"
#include "campaign/passes.h"
#include "campaign/probe.h"
#include "campaign/time_estimate.h"
#include "host/identity.h"
#include "merge/clashes.h"
#include "merge/combine.h"
#include "pooling/environment.h"
#include "runners/registry.h"
#include "text/text.h"
#include "visit/owed_teardowns.h"
#include "visit/preparation.h"
#include "visit/requirements.h"

namespace mitsuite {
namespace {

// What a new visit must be checked against: one visit of each kind, and those outside rounds,
// which may be of this very boot. The memory of a long history is given back before anything is
// measured.
Result visits_to_check_against(const ResultFolder& folder) {
  Result known;
  {
    const Result stored = folder.load();
    known = {.title = stored.title, .visits = ClashFinder(stored.visits).examples()};
    std::ranges::copy_if(stored.visits, std::back_inserter(known.visits),
                         [](const Visit& visit) { return visit.round == 0; });
  }
  ::malloc_trim(0);
  return known;
}

TextMap facts_of_jobs(const std::vector<Job>& jobs) {
  TextMap facts = tool_versions(jobs);
  facts.merge(load_facts(jobs));
  return facts;
}

// The mean own time of a side's latest trials of a job; 0 if it has had none.
double usual_trial_seconds(const Journal& journal, const std::string& configuration,
                           std::size_t job) {
  constexpr int most_trials = 6;
  double seconds = 0;
  int trials = 0;
  for (const auto& trial : journal.trials | std::views::reverse) {
    if (trials == most_trials) break;
    if (trial.job != job || !trial.error.empty()) continue;
    const auto visits = journal.visits | std::views::reverse;
    if (std::ranges::find(visits, trial.visit, &Visit::id)->configuration != configuration)
      continue;
    seconds += trial.seconds;
    ++trials;
  }
  return trials == 0 ? 0 : seconds / trials;
}

// As long as the reboot that has just ended, unless the machine was away for some other reason.
double seconds_for_the_way_back(const Plan& plan, const Journal& journal, double clock) {
  const double last_trial =
      journal.trials.empty() ? plan.preparing_seconds : journal.trials.back().clock;
  return std::clamp(clock - last_trial, 0.0, 2 * closing_seconds(plan));
}

// The first error is the one to report. The journal holds every trial, whatever happens here.
void save_after_error(ResultWriter& folder, bool close, CampaignObserver& observer) {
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

Campaign::Campaign(ResultWriter& folder, const Plan& plan, Route& route, Ledger& ledger,
                   CampaignObserver& observer, PreparedData prepared, TimeBefore time_before)
    : folder_(folder),
      plan_(plan),
      route_(route),
      ledger_(ledger),
      observer_(observer),
      prepared_(std::move(prepared)),
      journal_(folder.journal(plan)),
      known_(visits_to_check_against(folder)),
      job_facts_(facts_of_jobs(plan.jobs)),
      work_(latest_work(plan, journal_.trials)),
      steppers_(plan.jobs.size()),
      turn_checks_(plan.jobs.size()),
      turn_seconds_(turn_seconds_in_use(plan)),
      meter_(plan, journal_, estimated_seconds(plan)),
      clock_at_start_(std::max(time_before.since_start,
                               time_before.since_last_trial +
                                   (journal_.trials.empty() ? 0 : journal_.trials.back().clock))),
      closing_seconds_(seconds_for_the_way_back(plan, journal_, clock_at_start_)) {}

std::vector<PendingVisit> Campaign::next_visits() const {
  return mitsuite::next_visits(plan_, journal_);
}

std::size_t Campaign::failed_trials() const {
  return std::ranges::count_if(journal_.trials,
                               [](const Trial& trial) { return !trial.error.empty(); });
}

void Campaign::report_spent_budget() {
  if (!ended_for_want_of_time(plan_, journal_)) return;
  const auto shortfall = budget_shortfall(plan_, journal_);
  observer_.notice(shortfall ? "There is no interval: " + *shortfall + "."
                             : "The budget is spent, so the run ends with this round.");
}

std::optional<double> Campaign::seconds_left(double needed) {
  if (plan_.budget_seconds <= 0) return std::nullopt;
  const double left =
      plan_.budget_seconds - closing_seconds_ - clock_at_start_ - running_.seconds();
  if (left <= needed && !std::exchange(journal_.budget_is_spent, true))
    folder_.record(BudgetSpent{});
  return journal_.budget_is_spent ? 0 : left;
}

void Campaign::run_visits(const std::vector<PendingVisit>& pending) {
  throw_if_interrupted();
  run_owed_teardowns();
  const int round = pending.front().round;
  meter_.enter(round);
  const OpenVisits visits = open_visits(pending);
  try {
    if (visits.size() > 1 && measures_in_guest(plan_)) {
      check_clocks(visits);
      fit_turn_to_pause(visits);
    }
    for (const auto& visit : visits) record_visit(visit.live->visit(), visits.size() > 1);
    run_jobs(visits);
    for (const auto& visit : visits) visit.live->close();
  } catch (const VisitLost&) {
    for (const auto& visit : visits) visit.live->close();
    run_owed_teardowns();
    constexpr int most_losses = 3;
    ++losses_;
    if (losses_ == most_losses) throw;
  }
  save_if_cheap();
  if (round == 1 && plan_.rounds > 1) report_stopped_jobs();
  report_finished_round(round);
}

void Campaign::report_stopped_jobs() {
  const auto next = next_visit(plan_, journal_);
  if (next && next->round == 1) return;
  for (std::size_t job = 0; job < plan_.jobs.size(); ++job) {
    if (!has_only_failed(journal_, job)) continue;
    observer_.notice(plan_.jobs[job].name +
                     ": every trial of the first round failed, so it stops here.");
  }
}

// Boot at most two guests at a time, or they miss their boot deadline.
Campaign::OpenVisits Campaign::open_visits(const std::vector<PendingVisit>& pending) {
  OpenVisits visits;
  std::size_t arrived = 0;
  for (const auto& one : pending) {
    const std::string& name = plan_.configurations[one.configuration].name;
    const auto report = [this, name](const Event& event) { take(event, name); };
    const VisitRequest request = request_for(one, pending.size() > 1);
    visits.push_back({.pending = one, .live = route_.open_visit(plan_, request, ledger_, report)});
    const bool batch_is_full = visits.size() - arrived == 2 || visits.size() == pending.size();
    for (; batch_is_full && arrived < visits.size(); ++arrived) {
      visits[arrived].live->wait();
      visits[arrived].live->pause();
    }
  }
  return visits;
}

// Workloads in a guest time themselves, which is right in turns only if the guest's clock stops.
void Campaign::check_clocks(const OpenVisits& visits) {
  if (turn_seconds_ == 0) return;
  for (const auto& [pending, live] : visits) {
    live->resume();
    const bool clock_stops = live->clock_stops_while_paused();
    live->pause();
    if (clock_stops) continue;
    turn_seconds_ = 0;
    observer_.notice(fmt::format(
        "The clock of the guest for '{}' runs on while it is stopped, so the guests alternate "
        "whole trials in place of turns, and intervals will be wider.",
        live->visit().configuration));
    return;
  }
}

// Under KVM a guest's clock runs on while QEMU stops and starts its devices. Turns that are long
// beside that keep it a small share of a trial. An emulator stops the clock first.
void Campaign::fit_turn_to_pause(const OpenVisits& visits) {
  if (turn_seconds_ == 0 || plan_.turns.asked_for || plan_.guest.emulated()) return;
  std::vector<double> pauses(7);
  for (double& seconds : pauses) {
    const Stopwatch pause;
    visits.front().live->resume();
    visits.front().live->pause();
    seconds = pause.seconds();
  }
  constexpr double turn_in_pauses = 10;
  constexpr double longest_turn = 1;
  const double wanted = std::round(1000 * turn_in_pauses * median_of(pauses)) / 1000;
  turn_seconds_ = std::clamp(wanted, plan_.turns.seconds, longest_turn);
}

VisitRequest Campaign::request_for(const PendingVisit& pending, bool takes_turns) const {
  const Configuration& configuration = plan_.configurations[pending.configuration];
  return {.visit = {.id = random_hex(8),
                    .machine = plan_.machine,
                    .configuration = configuration.name,
                    .campaign = plan_.campaign,
                    .round = pending.round,
                    .route = name_of(plan_.route),
                    .emulated = is_emulated(plan_),
                    .facts = job_facts_,
                    .lone_switch = configuration.lone_switch,
                    .first_stage = plan_.precision_percent > 0 ? plan_.rounds : 0,
                    .seed = plan_.seed,
                    .pair = pending.pair},
          .configuration = configuration,
          .configuration_index = pending.configuration,
          .default_state = plan_.default_state,
          .explain = plan_.explain && pending.round <= 1,
          .timeout_seconds = plan_.timeout_seconds,
          .data_folder = prepared_.folder,
          .scratch = plan_.scratch,
          .teardown_folder = has_a_teardown(plan_) ? folder_.path() : fs::path(),
          .takes_turns = takes_turns,
          .uid = plan_.uid,
          .gid = plan_.gid};
}

void Campaign::record_visit(Visit visit, bool takes_turns) {
  visit.sequence = static_cast<int>(journal_.visits.size()) + 1;
  visit.turn_seconds = takes_turns ? turn_seconds_ : 0;
  require_poolable(known_, visit);
  require_no_update(visit);
  folder_.record(visit);
  journal_.visits.push_back(visit);
  known_.visits.push_back(visit);
  if (visit.dropped) {
    observer_.notice(fmt::format("'{}' changed no state, and is dropped.", visit.configuration));
  }
}

// A later campaign may follow an update, but the rounds of one are pooled.
void Campaign::require_no_update(const Visit& visit) const {
  std::vector<Difference> differences;
  const auto same_side =
      std::ranges::find(journal_.visits, visit.configuration, &Visit::configuration);
  if (same_side != journal_.visits.end()) differences = pooling_differences(*same_side, visit);
  // Of any side, since an update may come between the first two. Another kernel may bring its own
  // microcode.
  const auto same_kernel = std::ranges::find(journal_.visits, visit.state.kernel,
                                             [](const Visit& other) { return other.state.kernel; });
  if (differences.empty() && same_kernel != journal_.visits.end())
    differences = environment_differences(*same_kernel, visit, {Aspect::version});
  if (differences.empty()) return;
  throw InputError(fmt::format(
      "since this run began, '{}' has changed in {}. Trials from before and after cannot be "
      "combined: keep these "
      "with `mitsuite abort {}`, and run again",
      visit.label(), describe(differences), shell_quote(folder_.path().filename().string())));
}

void Campaign::run_jobs(const OpenVisits& visits) {
  const auto is_noop_switch = [](const OpenVisit& visit) {
    return visit.pending.pair > 0 && visit.live->visit().dropped;
  };
  if (std::ranges::any_of(visits, is_noop_switch)) return;
  if (visits.size() == 1) return run_alone(visits.front());
  for (std::size_t job = 0; job < plan_.jobs.size(); ++job) {
    const std::vector<JobSide> sides = sides_of_job(visits, job);
    if (sides.empty()) continue;
    const Pacing pacing = pacing_for(plan_, runner_for(plan_.jobs[job]).needs(plan_.jobs[job]));
    if (pacing == Pacing::one_at_a_time) {
      for (const auto& side : sides) step_job(job, {side}, false);
    } else {
      const bool is_unfit = journal_.turns_given_up.contains(job) ||
                            std::ranges::count(plan_.turns.unfit_jobs, job) > 0;
      step_job(job, sides, pacing == Pacing::turns && !is_unfit);
    }
  }
}

// The side that moves first changes with each job.
std::vector<JobSide> Campaign::sides_of_job(const OpenVisits& visits, std::size_t job) const {
  std::vector<JobSide> sides;
  for (const auto& [pending, live] : visits) {
    const auto share = std::ranges::find(pending.jobs, job, &PendingJob::index);
    if (share == pending.jobs.end() || live->visit().dropped) continue;
    sides.push_back(
        {.visit = live.get(),
         .trial_numbers = share->trial_numbers,
         .usual_seconds = usual_trial_seconds(journal_, live->visit().configuration, job)});
  }
  if (job % 2 == 1) std::ranges::reverse(sides);
  return sides;
}

void Campaign::run_alone(const OpenVisit& visit) {
  if (visit.live->visit().dropped) return;
  for (const auto& group : pass_groups(plan_, visit.pending.jobs, room_for_jobs(plan_.scratch))) {
    // Each job gets a process of its own, so that its servers can be paused while the others run.
    std::vector<std::unique_ptr<LiveVisit>> siblings;
    while (group.size() > 1 && siblings.size() < group.size()) {
      auto sibling = visit.live->open_sibling();
      if (!sibling) break;
      siblings.push_back(std::move(sibling));
    }
    if (!siblings.empty()) {
      run_in_passes(group, siblings);
      continue;
    }
    for (const auto& job : group)
      step_job(job.index, {{.visit = visit.live.get(), .trial_numbers = job.trial_numbers}}, false);
  }
}

void Campaign::run_in_passes(const std::vector<PendingJob>& group,
                             const std::vector<std::unique_ptr<LiveVisit>>& siblings) {
  for (std::size_t i = 0; i < group.size(); ++i) {
    siblings[i]->wait();
    start_stepper(group[i].index,
                  {{.visit = siblings[i].get(), .trial_numbers = group[i].trial_numbers}}, false);
  }
  for (const auto& [member, number] : pass_order(group)) {
    const PendingJob& job = group[member];
    const bool is_last = number == job.trial_numbers.back();
    drive_stepper(job.index, [&, trial = number](JobStepper& stepper) {
      stepper.run_trial(trial);
      if (is_last) stepper.stop();
    });
    siblings[member]->pause();
    if (is_last) siblings[member]->close();
    // Or the kernel would write this job's data during the next one's trial.
    sync_filesystem(plan_.scratch);
  }
}

void Campaign::start_stepper(std::size_t job, std::vector<JobSide> sides, bool in_turns) {
  JobStepper::Settings settings{.job_index = job,
                                .prepared = prepared_.jobs.at(job),
                                .round = sides.front().visit->visit().round,
                                .turn_seconds = in_turns ? turn_seconds_ : 0,
                                .known_work = work_.at(job),
                                .result_name = folder_.path().filename()};
  for (const auto& side : sides)
    settings.trials = std::max(settings.trials, side.trial_numbers.back());
  Listener& listener = *this;
  steppers_.at(job) = std::make_unique<JobStepper>(plan_, settings, std::move(sides),
                                                   turn_checks_.at(job), listener);
}

void Campaign::drive_stepper(std::size_t job, const std::function<void(JobStepper&)>& action) {
  JobStepper& stepper = *steppers_.at(job);
  try {
    action(stepper);
  } catch (const VisitLost& loss) {
    for (const auto& side : stepper.sides()) {
      if (side.visit->visit().id == loss.visit_id()) fail_the_rest(job, side, loss.what());
    }
    throw;
  }
}

void Campaign::step_job(std::size_t job, std::vector<JobSide> sides, bool in_turns) {
  start_stepper(job, std::move(sides), in_turns);
  drive_stepper(job, &JobStepper::run);
}

void Campaign::give_up_turns(std::size_t job, const std::string& reason) {
  const TurnsGivenUp event{job};
  folder_.record(event);
  journal_.add(event);
  std::string text = fmt::format("{}: whole trials alternate from now on, since {}.",
                                 plan_.jobs[job].name, reason);
  if (const int discarded = journal_.turns_given_up.at(job); discarded > 0) {
    text += fmt::format(" Its {} in turns are discarded{}.", counted(discarded, "trial"),
                        plan_.budget_seconds > 0 ? "" : ", and will be measured again");
  }
  observer_.notice(text);
}

// So that a job which brings the machine down is not met again and again. No other job is blamed.
void Campaign::fail_the_rest(std::size_t job, const JobSide& side, const std::string& reason) {
  if (side.trial_numbers.empty()) {
    observer_.notice(fmt::format("{}: its trials are kept, but while it was being stopped, {}",
                                 plan_.jobs[job].name, reason));
  }
  for (const int number : side.trial_numbers) {
    record_trial({.visit = side.visit->visit().id,
                  .job = job,
                  .number = number,
                  .error = valid_text(reason)});
  }
}

void Campaign::take(const Event& event, const std::string& configuration) {
  if (const auto* trial = std::get_if<Trial>(&event)) {
    if (trial->job >= steppers_.size() || !steppers_[trial->job])
      throw Failure("a trial came from no job of this run");
    steppers_[trial->job]->take(*trial);
  } else if (const auto* notice = std::get_if<Notice>(&event)) {
    observer_.notice(notice->text);
  } else if (const auto* step = std::get_if<Step>(&event)) {
    observer_.progress(meter_.at(configuration, step->text));
  }
}

void Campaign::record_trial(Trial trial) {
  trial.clock = clock_at_start_ + running_.seconds();
  work_.at(trial.job).insert(trial.work.begin(), trial.work.end());
  // From the end, since the trial's visit is among the last that were opened.
  const auto visit = std::find_if(journal_.visits.rbegin(), journal_.visits.rend(),
                                  [&](const Visit& other) { return other.id == trial.visit; });
  if (visit == journal_.visits.rend())
    throw Failure("a trial came from no measurement of this run");
  const fs::path log = folder_.record(trial, plan_, *visit);
  trial.log = std::string();
  trial.log.shrink_to_fit();
  journal_.add(trial);
  observer_.trial_done(plan_.jobs.at(trial.job), trial, meter_.at(visit->configuration, ""));
  if (!trial.error.empty()) observer_.notice("  Its log: " + log.string());
}

void Campaign::run_owed_teardowns() {
  mitsuite::run_owed_teardowns(folder_.path(), &plan_, ledger_,
                               [this](const std::string& text) { observer_.notice(text); });
}

// The journal holds every trial, and the XML is a second copy. It is not worth rewriting a long
// history for that, nor a short one after each of many short visits.
void Campaign::save_if_cheap() {
  constexpr double work_between_saves = 20;  // As a multiple of the time that saving takes.
  if (!folder_.is_quick_to_rewrite()) return;
  if (since_saving_.seconds() < work_between_saves * saving_seconds_) return;
  const Stopwatch saving;
  folder_.save();
  saving_seconds_ = saving.seconds();
  since_saving_ = Stopwatch();
}

// The last round needs no report of its own. Comparing takes longer as the result grows, so past
// the first rounds it is done less and less often.
void Campaign::report_finished_round(int round) {
  constexpr int rounds_always_reported = 20;
  if (plan_.configurations.size() < 2 || round % (1 + round / rounds_always_reported) != 0) return;
  const auto next = next_visit(plan_, journal_);
  if (!next || next->round == round) return;
  const Result result = result_of_campaign(plan_, journal_);
  observer_.round_done(round, compare(result, {.baseline = plan_.configurations.front().name,
                                               .machine = plan_.machine}));
}

std::size_t run_campaign(ResultWriter& folder, Plan& plan, Route& route, Ledger& ledger,
                         CampaignObserver& observer) {
  std::size_t failed_trials = 0;
  try {
    const Stopwatch preparing;
    PreparedData prepared;
    if (const Journal journal = folder.journal(plan); next_visit(plan, journal)) {
      prepared = prepare_data(plan, make_data_folder(plan, ledger), ledger, observer);
      if (fills_budget(plan) && journal.visits.empty())
        size_by_probe(folder, plan, {route, prepared, ledger, observer}, preparing);
    }
    Campaign campaign(folder, plan, route, ledger, observer, std::move(prepared),
                      {.since_last_trial = preparing.seconds()});
    for (auto next = campaign.next_visits(); !next.empty(); next = campaign.next_visits()) {
      campaign.run_visits(next);
    }
    campaign.run_owed_teardowns();
    campaign.report_spent_budget();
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
