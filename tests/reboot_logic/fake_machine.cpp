#include "tests/reboot_logic/fake_machine.h"

#include <sys/stat.h>

#include "host/identity.h"
#include "protection/assessment.h"

namespace mitsuite {
namespace {

class FakeLoader : public Loader {
 public:
  explicit FakeLoader(FakeMachine& machine) : machine_(machine) {}

  void check(const BootEntry& /*entry*/) const override { machine_.step("check entry"); }

  void arm(const BootEntry& entry) override {
    machine_.step("arm");
    machine_.armed = entry;
    machine_.step("read back");
  }

  void disarm() override {
    machine_.step("disarm");
    machine_.armed.reset();
  }

 private:
  FakeMachine& machine_;
};

// The real staging folder, whose writes can be made to fail.
class FallibleStaging : public Staging {
 public:
  explicit FallibleStaging(FakeMachine& machine) : Staging(machine.paths), machine_(machine) {}

  void write_record(const RebootRecord& record) override {
    machine_.step("write record");
    Staging::write_record(record);
  }

  void hand_back(const RebootRecord& record) override {
    machine_.step("hand back");
    Staging::hand_back(record);
  }

 private:
  void copy_programs() override { machine_.step("copy programs"); }

  FakeMachine& machine_;
};

class FakeBootVisit : public LiveVisit {
 public:
  FakeBootVisit(FakeMachine& machine, Visit visit, EventSink report)
      : machine_(machine), visit_(std::move(visit)), report_(std::move(report)) {}

  const Visit& visit() const override { return visit_; }

  void send(const Order& order) override {
    if (const auto* trial = std::get_if<PrepareTrial>(&order)) number_ = trial->number;
    if (!std::holds_alternative<RunTrial>(order)) return;
    if (!machine_.in_campaign_boot()) return;  // The trial before the first reboot is not kept.
    machine_.step("trial");
    report_(Trial{.visit = visit_.id, .number = number_, .readings = {{.value = 1, .unit = "ns"}}});
    ++machine_.trials_made;
  }

  bool wait_for(double /*seconds*/) override { return true; }
  void pause() override {}
  void resume() override {}
  bool clock_stops_while_paused() override { return false; }
  std::optional<std::string> take_frozen_program() override { return std::nullopt; }
  void close() override { machine_.step("close visit"); }

 private:
  FakeMachine& machine_;
  Visit visit_;
  EventSink report_;
  int number_ = 0;
};

}  // namespace

State fake_kernel_state(const std::string& release, const std::string& command_line) {
  const bool off = contains(command_line, "mitigations=off");
  return {.kernel = release,
          .command_line = command_line,
          .vulnerabilities = {{"meltdown", off ? "Vulnerable" : "Mitigation: PTI"},
                              {"spectre_v2", off ? "Vulnerable, IBPB: disabled, STIBP: disabled"
                                                 : "Mitigation: Retpolines"}}};
}

FakeMachine::FakeMachine()
    : paths{.root = fs::canonical("/dev/shm") / ("test-of-mitsuite-" + random_hex(6))},
      destination(paths.file("/home/results/r")),
      staging(std::make_unique<FallibleStaging>(*this)),
      state_(fake_kernel_state(usual_kernel, usual_command_line)) {
  ::umask(022);
  for (const char* folder : {"/boot", "/profile", "/var/tmp"})
    fs::create_directories(paths.file(folder));
  for (const std::string release : {usual_release, old_release})
    write_file(paths.file("/boot/vmlinuz-" + release), "");
}

FakeMachine::~FakeMachine() { remove_tree(paths.root); }

Plan FakeMachine::plan(const Words& configurations, int rounds) const {
  const Configuration old{.name = "old", .kernel = paths.file("/boot/vmlinuz-") += old_release};
  return {.campaign = "c1",
          .machine = "m",
          .route = RouteKind::reboot,
          .configurations = choose_configurations(configurations, {old}),
          .jobs = {{.profile = "syscall",
                    .version = "1.0.0",
                    .title = "System calls",
                    .name = "null",
                    .runner = "syscall",
                    .folder = paths.file("/profile"),
                    .unit = "ns",
                    .direction = Direction::lower,
                    .expected_seconds = 1}},
          .rounds = rounds,
          .trials = 2,
          .scratch = paths.file("/var/tmp"),
          .loader = LoaderKind::grub,
          .uid = ::geteuid(),
          .gid = ::getegid()};
}

void FakeMachine::run_process(const std::function<RebootOutcome(RebootCampaign&)>& command) {
  try {
    RebootCampaign campaign(*this, *staging, *this, *this);
    outcome = command(campaign);
  } catch (const std::exception& error) {
    errors.emplace_back(error.what());
  } catch (const ProcessKilled&) {
    killed_ = false;
  }
}

void FakeMachine::run(const Plan& plan) {
  Ledger ledger(paths.file("/home/running"));
  run_process([&](RebootCampaign& campaign) {
    return campaign.start({.name = "r", .destination = destination}, plan, ledger);
  });
}

void FakeMachine::abort() { run_process(&RebootCampaign::abort); }

void FakeMachine::resume() { run_process(&RebootCampaign::go_on); }

// What unit_test.cpp shows the real unit to do.
void FakeMachine::run_unit() {
  if (!unit_limit) return;
  unit_stops_at_ = clock + unit_limit->count();
  if (staging->has_campaign()) run_process(&RebootCampaign::go_on);
  unit_stops_at_.reset();
  if (going_down || !in_campaign_boot()) return;
  ++safety_net_reboots;
  going_down = true;
}

void FakeMachine::boot() {
  const auto entry = entries_boot ? armed : std::nullopt;
  armed.reset();
  state_ = entry ? fake_kernel_state(entry->release, entry->command_line)
                 : fake_kernel_state(usual_kernel, usual_command_line);
  if (alter_boot) alter_boot(state_);
  going_down = false;
  clock += 60;
  ++boots;
  if (in_campaign_boot()) ++campaign_boots;
}

void FakeMachine::come_to_rest() {
  while (going_down) {
    ASSERT_LT(boots, 60) << "the machine reboots for ever";
    boot();
    run_unit();
  }
}

void FakeMachine::step(const std::string& name) {
  if (killed_) throw ProcessKilled();
  steps.push_back(name);
  if (on_step) on_step(name);
}

void FakeMachine::kill() {
  killed_ = true;
  throw ProcessKilled();
}

void FakeMachine::cut_power() {
  going_down = true;
  kill();
}

void FakeMachine::hang() {
  clock = unit_stops_at_.value();
  kill();
}

bool FakeMachine::is_shutting_down() {
  step("observe");
  return going_down;
}

std::unique_ptr<Loader> FakeMachine::loader(LoaderKind /*kind*/) {
  return std::make_unique<FakeLoader>(*this);
}

void FakeMachine::install_unit(std::chrono::seconds time_limit) {
  step("install unit");
  unit_limit = time_limit;
}

void FakeMachine::remove_unit() {
  step("remove unit");
  unit_limit.reset();
}

Words FakeMachine::hold_maintenance() {
  step("hold maintenance");
  if (maintenance_polls == 0) return {};
  --maintenance_polls;
  return {"man-db.service"};
}

std::optional<std::string> FakeMachine::request_reboot(RebootMethod /*method*/) {
  step("reboot");
  if (refusals > 0) {
    --refusals;
    return "an inhibitor lock blocks it";
  }
  going_down = true;
  return std::nullopt;
}

void FakeMachine::force_reboot(RebootMethod /*method*/) {
  step("force reboot");
  ++forced_reboots;
  going_down = true;
}

std::unique_ptr<LiveVisit> FakeMachine::open_visit(const Plan& /*plan*/, VisitRequest request,
                                                   Ledger& /*ledger*/, EventSink report) {
  step("open visit");
  if (in_campaign_boot()) {
    EXPECT_EQ(request.configuration.release, state_.kernel);
  }
  data_folders.insert(request.data_folder);
  request.visit.facts["boot id"] = boot_id();
  request.visit.state = state_;
  return std::make_unique<FakeBootVisit>(*this, request.visit, std::move(report));
}

Words FakeMachine::stored_visits() const {
  auto visits = result().visits;
  std::ranges::sort(visits, {}, &Visit::sequence);
  Words found;
  for (const auto& visit : visits) found.push_back(visit.configuration + " " + visit.state.kernel);
  return found;
}

void FakeMachine::expect_clean_end() const {
  EXPECT_FALSE(in_campaign_boot());
  EXPECT_FALSE(armed);
  EXPECT_FALSE(unit_limit);
  EXPECT_THAT(folder_entries(paths.file("/var/lib")), IsEmpty());
  EXPECT_THAT(folder_entries(paths.file("/var/tmp")), IsEmpty());
  const Result stored = result();
  std::size_t trials = 0;
  for (const auto& test : stored.tests) {
    for (const auto& sample : test.samples) trials += sample.trials.size();
  }
  EXPECT_EQ(trials, trials_made);
  std::set<std::string> boot_ids;
  for (const auto& visit : stored.visits) {
    EXPECT_EQ(visit.state.kernel, visit.configuration == "old" ? old_release : usual_release);
    EXPECT_EQ(assess(visit.state).configuration, visit.configuration == "off" ? "off" : "default");
    boot_ids.insert(visit.fact("boot id"));
  }
  EXPECT_EQ(boot_ids.size(), stored.visits.size()) << "two visits shared a boot";
}

}  // namespace mitsuite
