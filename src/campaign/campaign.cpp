#include "campaign/campaign.h"

#include <fmt/core.h>

#include <algorithm>

#include "campaign/schedule.h"
#include "host/identity.h"
#include "host/machine.h"
#include "host/waiting.h"
#include "store/combine.h"
#include "visit/requirements.h"
#include "visit/visit.h"

namespace mitsuite {
namespace {

class CampaignRun {
 public:
  CampaignRun(ResultFolder& folder, const Plan& plan, Route& route, Ledger& ledger,
              CampaignObserver& observer)
      : folder_(folder),
        plan_(plan),
        route_(route),
        ledger_(ledger),
        observer_(observer),
        journal_(folder.journal(plan)),
        rounds_(rounds_by_job(plan, journal_)),
        share_at_start_(share_done(plan, journal_, rounds_)),
        clock_at_start_((journal_.trials.empty() ? 0 : journal_.trials.back().clock) +
                        (plan.route == "reboot" ? uptime_seconds() : 0)) {}

  CampaignEnd run() {
    try {
      if (make_visits() == Arrival::after_reboot) return {Arrival::after_reboot};
    } catch (const Interrupted&) {
      wind_down("it was interrupted", !route_.can_pause());
      throw;
    } catch (const std::exception& error) {
      wind_down(error.what(), !route_.can_pause() || journal_.trials.empty());
      throw;
    }
    if (next_visit(without_budget(), journal_))
      observer_.notice("The budget is spent, so the campaign ends with this round.");
    const Arrival arrival = route_.restore("");
    if (arrival == Arrival::there) route_.close(folder_);
    const auto failed = std::ranges::count_if(
        journal_.trials, [](const Trial& trial) { return !trial.error.empty(); });
    return {arrival, static_cast<std::size_t>(failed)};
  }

 private:
  Plan without_budget() const {
    Plan plan = plan_;
    plan.budget_seconds = 0;
    return plan;
  }

  Arrival make_visits() {
    while (const auto pending = next_visit(plan_, journal_)) {
      throw_if_interrupted();
      const Configuration& configuration = plan_.configurations[pending->configuration];
      if (route_.enter(plan_, configuration, pending->round) == Arrival::after_reboot)
        return Arrival::after_reboot;
      if (scratch_.empty()) prepare();
      if (pending->round > plan_.rounds) rounds_ = rounds_by_job(plan_, journal_);
      place_ = pending->round == 0 ? configuration.name
                                   : fmt::format("round {} of {}, {}", pending->round,
                                                 std::ranges::max(rounds_), configuration.name);
      try {
        route_.visit(plan_, request_for(*pending), ledger_,
                     [&](const Event& event) { take(event); });
      } catch (const VisitLost& loss) {
        record_loss(*pending, loss.what());
        constexpr int most_losses = 3;
        if (++losses_ == most_losses) throw;
      }
      // Rewriting a large result after each of many short visits would take longer than they do.
      if (since_saving_.seconds() >= 20 * saving_seconds_) {
        const Stopwatch saving;
        folder_.save();
        saving_seconds_ = saving.seconds();
        since_saving_ = Stopwatch();
      }
    }
    return Arrival::there;
  }

  // The first error is the one to report; the journal holds every trial whatever happens here.
  void wind_down(const std::string& trouble, bool close) {
    const HoldInterrupts tidying;
    try {
      if (route_.restore(trouble) == Arrival::there && close) return route_.close(folder_);
      folder_.save();
    } catch (const std::runtime_error& error) {
      observer_.notice(std::string("While stopping: ") + error.what());
    }
  }

  void prepare() {
    known_ = folder_.load();
    known_.tests = std::vector<Test>();
    scratch_ = ledger_.make_folder(plan_.scratch);
    fs::permissions(scratch_, fs::perms::others_exec | fs::perms::group_exec,
                    fs::perm_options::add);
    prepared_ =
        prepare_jobs(plan_.jobs, scratch_, ledger_, [&](const Event& event) { take(event); });
    tools_ = tool_versions(plan_.jobs);
    measuring_ = Stopwatch();
  }

  VisitRequest request_for(const PendingVisit& pending) const {
    const Configuration& configuration = plan_.configurations[pending.configuration];
    const Visit visit{.id = random_hex(8),
                      .machine = plan_.machine,
                      .configuration = configuration.name,
                      .campaign = plan_.campaign,
                      .round = pending.round,
                      .route = plan_.route,
                      .sequence = static_cast<int>(journal_.visits.size()) + 1,
                      .facts = tools_,
                      .lone_switch = configuration.lone_switch,
                      .first_stage = plan_.precision_percent > 0 ? plan_.rounds : 0};
    VisitRequest request{visit,
                         configuration,
                         pending.assignments,
                         plan_.warm_up,
                         plan_.timeout_seconds,
                         scratch_,
                         plan_.uid,
                         plan_.gid,
                         plan_.explain && pending.round <= 1,
                         plan_.default_state};
    for (auto& assignment : request.assignments) {
      assignment.data = prepared_[assignment.index].data;
      assignment.failure = prepared_[assignment.index].failure;
    }
    return request;
  }

  void take(const Event& event) {
    if (const auto* visit = std::get_if<Visit>(&event)) {
      require_poolable(known_, *visit);
      folder_.record(*visit);
      journal_.visits.push_back(*visit);
      known_.visits.push_back(*visit);
      if (visit->dropped)
        observer_.notice(
            fmt::format("'{}' changed no state, and is dropped.", visit->configuration));
    } else if (std::holds_alternative<Trial>(event)) {
      Trial trial = std::get<Trial>(event);
      trial.clock = clock_at_start_ + running_.seconds();
      folder_.record(trial, plan_, journal_.visits.back());
      std::string().swap(trial.log);
      journal_.trials.push_back(trial);
      observer_.trial_done(plan_.jobs.at(trial.job), trial, progress(""));
    } else if (const auto& step = std::get<Step>(event); step.is_warning) {
      observer_.notice(step.text);
    } else {
      observer_.progress(progress(step.text));
    }
  }

  // The job that was under way fails, so that one which brings the machine down is not met again
  // and again.
  void record_loss(const PendingVisit& lost, const std::string& reason) {
    const auto pending = next_visit(plan_, journal_);
    if (!pending || pending->round != lost.round || pending->configuration != lost.configuration)
      return;
    const Assignment& job = pending->assignments.front();
    for (int number = job.first_trial; number <= job.last_trial; ++number) {
      take(Trial{
          .visit = journal_.visits.back().id, .job = job.index, .number = number, .error = reason});
    }
  }

  // The plan's estimate gives way to the pace seen so far.
  Progress progress(const std::string& step) const {
    const double share = share_done(plan_, journal_, rounds_);
    constexpr double prior_weight = 0.03;
    const double whole =
        ((scratch_.empty() ? 0 : measuring_.seconds()) + prior_weight * estimated_seconds(plan_)) /
        (share - share_at_start_ + prior_weight);
    return {place_, step, share, whole * (1 - share)};
  }

  ResultFolder& folder_;
  const Plan& plan_;
  Route& route_;
  Ledger& ledger_;
  CampaignObserver& observer_;
  Journal journal_;
  std::vector<int> rounds_;  // For each job; only for showing progress.
  double share_at_start_;
  double clock_at_start_;
  Stopwatch running_;
  Stopwatch since_saving_;
  double saving_seconds_ = 0;
  Stopwatch measuring_;
  Result known_;  // Only its visits.
  fs::path scratch_;
  std::vector<Assignment> prepared_;
  TextMap tools_;
  std::string place_;
  int losses_ = 0;
};

}  // namespace

CampaignEnd run_campaign(ResultFolder& folder, const Plan& plan, Route& route, Ledger& ledger,
                         CampaignObserver& observer) {
  return CampaignRun(folder, plan, route, ledger, observer).run();
}

}  // namespace mitsuite
