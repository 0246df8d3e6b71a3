#include <thread>

#include "campaign/campaign.h"
#include "campaign/pacing.h"
#include "report/finding_text.h"
#include "store/recovery.h"
#include "tests/support/testing.h"

// Whole campaigns on guests that only pretend to work, so that every pause can be seen.
namespace mitsuite {
namespace {

struct FakeHost {
  bool clocks_stop = true;
  bool guests_get_lost = false;  // In every trial.
  std::chrono::milliseconds pause_time{0};
  int interrupted_round = 0;      // If not 0.
  int first_flattered_round = 0;  // From which on trials in turns score twice as high, if not 0.
  int visits = 0;
  int visits_before_new_microcode = 0;  // If not 0.
  int running = 0;                      // Guests that are not paused.
  int overlaps = 0;                     // Times that a trial advanced while another guest ran.
  std::string trial_steps;  // The initial of each side, each time that its trial advances.
};

class FakeGuest : public LiveVisit {
 public:
  static constexpr int steps_in_a_trial = 6;

  FakeGuest(FakeHost& host, Visit visit, EventSink report)
      : host_(host), visit_(std::move(visit)), report_(std::move(report)) {
    ++host_.running;
    ++host_.visits;
    const bool is_updated =
        host_.visits_before_new_microcode > 0 && host_.visits > host_.visits_before_new_microcode;
    visit_.facts[fact::microcode] = is_updated ? "0x2" : "0x1";
  }

  const Visit& visit() const override { return visit_; }

  void send(const Order& order) override {
    EXPECT_FALSE(paused_) << "a paused guest cannot take an order";
    if (const auto* trial = std::get_if<PrepareTrial>(&order)) prepared_ = *trial;
    const auto* run = std::get_if<RunTrial>(&order);
    if (run != nullptr || std::holds_alternative<RunUnpaused>(order))
      steps_left_ = steps_in_a_trial;
    is_flattered_ = run != nullptr && run->in_turns && has_reached(host_.first_flattered_round);
    if (has_reached(host_.interrupted_round)) throw Interrupted();
  }

  bool wait_for(double /*seconds*/) override {
    EXPECT_FALSE(paused_) << "waiting for a paused guest would use up its deadline";
    if (steps_left_ == 0) return true;
    if (host_.guests_get_lost) throw VisitLost("the guest hung", visit_.id);
    std::this_thread::sleep_for(2ms);  // Longer than any turn, so that a turn is one step.
    host_.overlaps += host_.running > 1 ? 1 : 0;
    host_.trial_steps += visit_.configuration.front();
    --steps_left_;
    if (steps_left_ > 0) return false;
    report_(Trial{.visit = visit_.id,
                  .job = prepared_.job_index,
                  .number = prepared_.number,
                  .readings = {{.value = is_flattered_ ? 2.0 : 1.0, .unit = "s"}},
                  .seconds = 1});
    return true;
  }

  void pause() override {
    std::this_thread::sleep_for(host_.pause_time);
    set_paused(true);
  }
  void resume() override { set_paused(false); }
  bool clock_stops_while_paused() override { return host_.clocks_stop; }
  std::optional<std::string> take_frozen_program() override { return std::nullopt; }
  void close() override { set_paused(true); }

 private:
  bool has_reached(int round) const { return round > 0 && visit_.round >= round; }

  void set_paused(bool paused) {
    if (paused != paused_) host_.running += paused ? -1 : 1;
    paused_ = paused;
  }

  FakeHost& host_;
  Visit visit_;
  EventSink report_;
  PrepareTrial prepared_;
  int steps_left_ = 0;
  bool paused_ = false;
  bool is_flattered_ = false;
};

class FakeGuests : public ::testing::Test, public Route, public CampaignObserver {
 protected:
  void check(const Plan& /*plan*/) const override {}
  std::unique_ptr<LiveVisit> open_visit(const Plan& /*plan*/, VisitRequest request,
                                        Ledger& /*ledger*/, EventSink report) override {
    return std::make_unique<FakeGuest>(host, request.visit, report);
  }

  void notice(const std::string& text) override { notices.push_back(text); }
  void progress(const Progress& /*progress*/) override {}
  void trial_done(const Job& /*job*/, const Trial& /*trial*/,
                  const Progress& /*progress*/) override {}
  void round_done(int round, const Comparison& /*so_far*/) override { reported.push_back(round); }

  Result run() {
    ResultWriter result(ResultFolder(folder / "result"));
    result.open_campaign(plan);
    Ledger ledger(folder / "ledgers");
    EXPECT_EQ(run_campaign(result, plan, *this, ledger, *this), 0U);
    return result.load();
  }

  TempFolder folder;
  FakeHost host;
  Plan plan{.campaign = "c",
            .machine = "m",
            .route = RouteKind::guest,
            .configurations = {{.name = "a"}, {.name = "b"}},
            .jobs = {{.name = "job", .runner = "syscall"}},
            .rounds = 2,
            .trials = 1,
            .scratch = folder.path(),
            .guest = {.accelerator = Accelerator::tcg},
            .turns = {.seconds = 0.001}};
  Words notices;
  std::vector<int> reported;
};

TEST_F(FakeGuests, TakeTurnsAndNeverRunTogetherDuringATrial) {
  const Result result = run();
  EXPECT_EQ(host.overlaps, 0);
  EXPECT_THAT(host.trial_steps, ::testing::StartsWith("ab"));
  EXPECT_THAT(host.trial_steps.substr(12), ::testing::StartsWith("ba"));
  EXPECT_THAT(result.visits, ::testing::Each(::testing::Field(&Visit::turn_seconds, 0.001)));
  EXPECT_THAT(notices, IsEmpty());
}

TEST_F(FakeGuests, AlternateWholeTrialsAndSaySoWhereAClockRunsOn) {
  host.clocks_stop = false;
  plan.trials = 2;
  plan.rounds = 1;
  const Result result = run();
  EXPECT_EQ(host.overlaps, 0);
  EXPECT_EQ(host.trial_steps, "aaaaaabbbbbbbbbbbbaaaaaa");
  EXPECT_THAT(result.visits, ::testing::Each(::testing::Field(&Visit::turn_seconds, 0)));
  EXPECT_THAT(notices, ElementsAre(HasSubstr("runs on while it is stopped")));
}

TEST_F(FakeGuests, GoOneAfterTheOtherAndSaySoWhereTwoDoNotFit) {
  plan.turns.most_open_visits = 1;
  run();
  EXPECT_EQ(host.trial_steps, "aaaaaabbbbbbbbbbbbaaaaaa");
  EXPECT_THAT(pacing_notes(plan), ElementsAre(HasSubstr("one after the other")));
}

TEST_F(FakeGuests, InPairsEachSideIsComparedWithItsOwnPartner) {
  plan.configurations.push_back({.name = "c"});
  plan.turns.most_open_visits = 2;
  EXPECT_THAT(pacing_notes(plan), ElementsAre(HasSubstr("only 2 of the 3 sides")));
  Result result = run();
  EXPECT_EQ(result.visits.size(), 8U);
  // The machine was half as fast while the second pair ran, and neither side costs anything.
  for (auto& sample : result.tests.at(0).samples) {
    sample.trials.at(0).value = result.visits[sample.visit].pair == 2 ? 50 : 100;
  }
  const Comparison comparison = compare(result, {.baseline = "a"});
  ASSERT_EQ(comparison.pairings.size(), 2U);
  for (const auto& pairing : comparison.pairings) {
    EXPECT_DOUBLE_EQ(pairing.rows.at(0).estimate.relative, 1);
    EXPECT_EQ(pairing.rows.at(0).estimate.replicates, 2);
  }
}

TEST_F(FakeGuests, TheSeedIsStoredAndGivesTheSameOrderAgain) {
  plan.rounds = 6;
  plan.seed = 12345;
  plan.turns = {};
  EXPECT_THAT(run().visits, ::testing::Each(::testing::Field(&Visit::seed, 12345)));
  const std::string first = std::exchange(host.trial_steps, "");
  plan.campaign = "again";
  run();
  EXPECT_EQ(host.trial_steps, first);
}

TEST_F(FakeGuests, EachRoundButTheLastIsReported) {
  plan.rounds = 3;
  run();
  EXPECT_THAT(reported, ElementsAre(1, 2));
}

TEST_F(FakeGuests, TheThirdLostGuestStopsTheCampaignAndResumeGoesOn) {
  host.guests_get_lost = true;
  plan.jobs.push_back(plan.jobs.front());  // The first one stops after its two losses.
  plan.jobs.back().name += " again";
  plan.rounds = 4;
  ResultWriter result(ResultFolder(folder / "result"));
  result.open_campaign(plan);
  Ledger ledger(folder / "ledgers");
  EXPECT_EQ(complaint<VisitLost>([&] { run_campaign(result, plan, *this, ledger, *this); }),
            "the guest hung");
  EXPECT_THAT(result.journal(plan).trials,
              AllOf(::testing::SizeIs(3),
                    ::testing::Each(::testing::Field(&Trial::error, "the guest hung"))));
  host.guests_get_lost = false;
  EXPECT_EQ(run_campaign(result, plan, *this, ledger, *this), 3U);
  EXPECT_FALSE(result.has_open_campaign());
}

class FalsifyingTurns : public FakeGuests {
 protected:
  FalsifyingTurns() {
    plan.jobs = {{.name = "job",
                  .runner = command_runner_name,
                  .folder = folder.path(),
                  .service = Service{.load = ":"}}};
    plan.rounds = 4;
    host.first_flattered_round = 2;
  }

  static void expect_whole_trials(const Result& result, std::size_t count) {
    ASSERT_EQ(result.visits.size(), count);
    for (const Sample& sample : result.tests.at(0).samples)
      EXPECT_FALSE(sample.trials.at(0).counters.contains(turn_count));
    EXPECT_THAT(warning_sentences(compare(result, {.baseline = "a"}), WarningDetail::all),
                Contains(HasSubstr("the paused trials were discarded")));
  }
};

TEST_F(FalsifyingTurns, EarlierTrialsAreMeasuredAgainAndResumeTakesNoTurns) {
  host.interrupted_round = 3;
  ResultWriter result(ResultFolder(folder / "result"));
  result.open_campaign(plan);
  Ledger ledger(folder / "ledgers");
  EXPECT_THROW(run_campaign(result, plan, *this, ledger, *this), Interrupted);
  EXPECT_THAT(notices, Contains(HasSubstr("Its 2 trials in turns are discarded")));
  host.interrupted_round = 0;
  host.first_flattered_round = 0;
  EXPECT_EQ(run_campaign(result, plan, *this, ledger, *this), 0U);
  expect_whole_trials(result.load(), 8);
  EXPECT_THAT(jobs_that_gave_up_turns(plan, result.load()), ElementsAre(0));
}

TEST_F(FalsifyingTurns, ABudgetLeavesNoTimeToMeasureThemAgain) {
  plan.budget_seconds = 3600;
  expect_whole_trials(run(), 6);
}

TEST_F(FakeGuests, NewMicrocodeStopsTheCampaignEvenBetweenItsFirstTwoVisits) {
  plan.turns.seconds = 0;
  host.visits_before_new_microcode = 1;
  EXPECT_THAT(complaint([&] { run(); }), HasSubstr("has changed in microcode '0x1' against '0x2'"));
}

TEST_F(FakeGuests, UnderKvmATurnIsLongBesideAPauseUnlessItsLengthWasGiven) {
  host.pause_time = 5ms;
  plan.guest.accelerator = Accelerator::kvm;
  plan.rounds = 1;
  EXPECT_GE(run().visits.back().turn_seconds, 0.05);
  plan.campaign = "again";
  plan.turns.asked_for = true;
  fs::remove_all(folder / "result");
  EXPECT_EQ(run().visits.back().turn_seconds, 0.001);
}

TEST_F(FakeGuests, AJobThatWaitsForADiskAlternatesWholeTrials) {
  plan.jobs = {{.name = "job", .runner = "compilebench", .options = {{"files", "1"}}}};
  EXPECT_THAT(pacing_notes(plan), ElementsAre(HasSubstr("alternate whole trials")));
}

}  // namespace
}  // namespace mitsuite
