#pragma once

#include <set>

#include "campaign/reboot_campaign.h"
#include "tests/support/testing.h"

namespace mitsuite {

inline constexpr const char* usual_release = "6.1.0-59";
inline constexpr const char* old_release = "6.1.0-47";

// Thrown where the process dies. It is no std::exception, so the product cannot catch it.
struct ProcessKilled {};

// What a kernel reports on a processor that has Meltdown and Spectre v2.
State fake_kernel_state(const std::string& release, const std::string& command_line);

// A machine that boots in microseconds, with systemd, a boot loader and a workload. The driver, the
// campaign, the staging folder and the result are the real ones, in a folder in memory.
class FakeMachine : public System, public Route, public CampaignObserver {
 public:
  FakeMachine();
  FakeMachine(const FakeMachine&) = delete;
  FakeMachine& operator=(const FakeMachine&) = delete;
  ~FakeMachine() override;

  // One job, two trials a visit. "old" boots the older kernel.
  Plan plan(const Words& configurations, int rounds = 1) const;

  // The commands. Each is one process; what it throws goes to `errors`.
  void run(const Plan& plan);
  void abort();
  void resume();
  // Boots, and plays the unit, for as long as the machine keeps going down.
  void come_to_rest();
  void boot();

  // For on_step.
  [[noreturn]] void kill();
  [[noreturn]] void cut_power();
  [[noreturn]] void hang();  // Until systemd stops the unit.

  bool in_campaign_boot() const { return !boot_token(state_).empty(); }
  Result result() const { return ResultFolder(destination).load(); }
  // "CONFIGURATION RELEASE" for each stored visit, in the order of the boots.
  Words stored_visits() const;
  std::string early_end() const { return ResultFolder(destination).early_end(); }
  // Usual boot, nothing left, every trial stored, and each under the label that its boot earned.
  void expect_clean_end() const;

  // Every effect calls this first, and so does each trial.
  void step(const std::string& name);
  std::function<void(const std::string& step)> on_step;

  // What tests set.
  std::string usual_kernel = usual_release;
  std::string usual_command_line = "root=/dev/vda ro";
  std::function<void(State&)> alter_boot;
  int refusals = 0;  // Reboot requests that an inhibitor lock is still to refuse.
  int maintenance_polls = 0;
  bool entries_boot = true;
  bool going_down = false;

  // What tests look at.
  HostPaths paths;
  fs::path destination;
  std::unique_ptr<Staging> staging;
  std::optional<BootEntry> armed;
  std::optional<std::chrono::seconds> unit_limit;  // Set while the unit is installed.
  std::int64_t clock = 1'000'000;
  int boots = 0;
  int campaign_boots = 0;
  int safety_net_reboots = 0;
  int forced_reboots = 0;
  std::size_t trials_made = 0;
  std::set<std::string> data_folders;
  Words steps, errors, notices;
  RebootOutcome outcome;

  // System
  State state() override { return state_; }
  std::string boot_id() override { return std::to_string(boots); }
  std::int64_t unix_time() override { return clock; }
  bool is_shutting_down() override;
  std::unique_ptr<Loader> loader(LoaderKind kind) override;
  void check_program_starts(const fs::path& /*program*/) override { step("check program"); }
  void install_unit(std::chrono::seconds time_limit) override;
  void remove_unit() override;
  bool unit_is_installed() override { return unit_limit.has_value(); }
  bool unit_is_running() override { return false; }
  void start_unit() override { run_unit(); }
  void stop_unit() override { step("stop unit"); }
  void settle(const std::string& /*search_path*/) override { step("settle"); }
  void lock_machine() override { step("lock machine"); }
  Words hold_maintenance() override;
  Words noise_sources(const fs::path& /*scratch*/) override { return {}; }
  void sleep(std::chrono::seconds time) override { clock += time.count(); }
  std::optional<std::string> request_reboot(RebootMethod method) override;
  void force_reboot(RebootMethod method) override;

  // Route. Its visits check no label, so that the state machine has to get each one right.
  void check(const Plan& /*plan*/) const override {}
  std::unique_ptr<LiveVisit> open_visit(const Plan& plan, VisitRequest request, Ledger& ledger,
                                        EventSink report) override;

  // CampaignObserver
  void notice(const std::string& text) override { notices.push_back(text); }
  void progress(const Progress& /*progress*/) override {}
  void round_done(int /*round*/, const Comparison& /*so_far*/) override {}
  void trial_done(const Job& /*job*/, const Trial& /*trial*/,
                  const Progress& /*progress*/) override {}

 private:
  void run_process(const std::function<RebootOutcome(RebootCampaign&)>& command);
  void run_unit();

  State state_;
  bool killed_ = false;
  std::optional<std::int64_t> unit_stops_at_;
};

}  // namespace mitsuite
