#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "model/enum_names.h"
#include "model/visit.h"

namespace mitsuite {

enum class RouteKind { current, guest, reboot, runtime };
constexpr auto enum_names(RouteKind /*unused*/) {
  return std::array{"current", "guest", "reboot", "runtime"};
}

// How the reboot route boots an entry once.
enum class LoaderKind { grub, systemd_boot, kexec };
constexpr auto enum_names(LoaderKind /*unused*/) {
  return std::array{"grub", "systemd-boot", "kexec"};
}

// QEMU's accelerators: the real processor, or emulation.
enum class Accelerator { kvm, tcg };
constexpr auto enum_names(Accelerator /*unused*/) { return std::array{"kvm", "tcg"}; }

// More would need an emulated IOMMU.
inline constexpr int most_guest_cpus = 255;

// Empty and zero fields are chosen by the guest route before the plan is stored.
struct GuestSettings {
  std::string kernel;
  std::optional<Accelerator> accelerator;
  std::string cpu;
  int cpus = 0;
  std::uint64_t memory_bytes = 0;

  bool emulated() const { return accelerator == Accelerator::tcg; }
};

// How the sides of a round share the machine.
struct TurnSettings {
  double seconds = 0;      // A turn's length. With 0, the sides run one after the other.
  bool asked_for = false;  // --turn was given, which lets a user's own workload run twice at once.
  int most_open_visits = 0;  // How many sides the machine can hold; 0 for any number.
  std::vector<std::size_t>
      unfit_jobs;  // Those that gave up turns in the campaign that this repeats.
};

// All that one `run` decided. It is stored, so that `resume` continues the very same campaign.
struct Plan {
  std::string campaign;
  std::string machine;
  RouteKind route = RouteKind::current;
  std::vector<Configuration> configurations;  // The first is the baseline.
  std::vector<Job> jobs;
  int rounds = 0;  // 0: a single visit, outside rounds.
  int trials = 0;
  bool quick = false;          // --quick: small jobs, and no warm-up.
  double timeout_seconds = 0;  // For a trial, a start-up or a step of preparing; 0 derives each.
  std::string scratch;         // The folder in which scratch folders are made.
  GuestSettings guest;
  bool host_is_emulated = false;
  std::string repeat_command;  // Shown to one who reboots by hand.
  // If not 0, `rounds` is a first stage, and tests whose interval is too wide get more.
  double precision_percent = 0;
  double budget_seconds = 0;  // If not 0, the campaign ends within it.
  // If the trials are chosen to fill the budget: each job's in the first round, in place of
  // `trials`. Later rounds get as many as their share of the time that is left.
  std::vector<int> first_round_trials;
  double preparing_seconds = 0;  // What came before the first round, once the probe has ended.
  double boot_seconds = 0;       // What a reboot is expected to take here; 0 if unknown.
  bool explain = false;
  bool each_mitigation = false;
  std::optional<State> default_state;  // See needs_default_state().
  std::optional<LoaderKind> loader;    // For the reboot route.
  bool in_guest = false;               // The reboot route measures in a guest.
  unsigned uid = 0;                    // Who asked: their own commands run as them.
  unsigned gid = 0;
  std::vector<WorkIdentity> work;  // For each job, when it was planned. Empty if unknown.
  TurnSettings turns;
  std::uint32_t seed = 0;  // Draws the order of the sides. With 0, they keep the order given.
  // Not stored: the --env variables whose values went with a damaged plan.json.
  std::vector<std::string> lost_variables;
  bool notes_owed_teardowns = true;  // Not stored.
  bool each_setting = false;

  // Whether some of its configurations are chosen by what a default boot shows.
  bool needs_default_state() const { return each_mitigation || each_setting; }
};

// Whether its trials run on an emulated processor, be that a guest's or this machine's own.
inline bool is_emulated(const Plan& plan) { return plan.guest.emulated() || plan.host_is_emulated; }

// Whether the budget decides the plan's trials.
inline bool fills_budget(const Plan& plan) { return !plan.first_round_trials.empty(); }

// How preparing went for one job.
struct PreparedJob {
  std::string data;     // Its folder within PreparedData::folder; empty if it needs none.
  std::string failure;  // Why it could not be prepared.
};

// The data that a campaign prepares once, and that each visit copies.
struct PreparedData {
  std::string folder;
  std::vector<PreparedJob> jobs;  // In step with Plan::jobs.
};

}  // namespace mitsuite
