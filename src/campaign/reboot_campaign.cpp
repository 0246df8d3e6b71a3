#include "campaign/reboot_campaign.h"

#include <fmt/format.h>

#include <algorithm>

#include "campaign/budget.h"
#include "campaign/probe.h"
#include "host/machine.h"
#include "routes/reboot/caps.h"
#include "routes/reboot/kernel_updates.h"
#include "routes/reboot/lasting_folder.h"
#include "routes/reboot/preflight.h"
#include "text/text.h"
#include "visit/owed_teardowns.h"

namespace mitsuite {
namespace {

// How long to wait for an inhibitor lock or for upkeep, and how often to look.
constexpr std::chrono::minutes reboot_patience = 10min;
constexpr std::chrono::seconds reboot_poll = 5s;

Plan staged_plan(const ResultFolder& folder) {
  // The journal's copy of the plan lacks the values of --env, so it cannot stand in.
  if (folder.plan_is_damaged()) throw Failure("its plan is damaged");
  const auto plan = folder.open_plan();
  if (!plan) throw Failure("its plan is missing from " + folder.path().string());
  return *plan;
}

void add_trouble(RebootRecord& record, const std::string& text) {
  if (!record.trouble.empty()) record.trouble += "; ";
  record.trouble += text;
}

}  // namespace

RebootCampaign::RebootCampaign(System& system, Staging& staging, Route& route,
                               CampaignObserver& observer)
    : system_(system), staging_(staging), route_(route), observer_(observer) {}

RebootOutcome RebootCampaign::start(RebootRecord record, Plan plan, Ledger& ledger) {
  if (staging_.has_campaign()) throw InputError("another run with --via reboot is under way");
  record_ = std::move(record);
  record_.started = system_.unix_time();
  record_.loader = plan.loader.value();
  record_.original = system_.state();
  record_.entries = checked_boot_entries(plan, record_.original, *system_.loader(record_.loader),
                                         staging_.paths());
  for (auto& configuration : plan.configurations) {
    // A guest may run another kernel. The host's is checked by next_action all the same.
    if (!plan.in_guest) configuration.release = record_.entries.at(configuration.name).release;
  }
  try {
    set_up(plan, ledger);
  } catch (const std::exception&) {
    const HoldInterrupts tidying;
    attempt("remove the prepared data", [&] { remove_lasting_folder(staging_); });
    attempt("remove the unit", [&] { system_.remove_unit(); });
    staging_.remove();
    throw;
  }
  return drive();
}

void RebootCampaign::set_up(Plan& plan, Ledger& ledger) {
  const Stopwatch preparing;
  staging_.stage(record_, plan);
  lock_ = staging_.try_lock();
  staging_.write_record(record_);
  system_.check_program_starts(staging_.program());
  observer_.can_be_followed();

  // The unit comes first, so that it clears up after a power cut during the long preparation.
  system_.install_unit(time_to_end);
  const fs::path data = make_lasting_folder(staging_, plan.scratch);
  record_.prepared = prepare_data(plan, data, ledger, observer_);
  const ProbeSetting probe{route_, record_.prepared, ledger, observer_};
  if (fills_budget(plan)) {
    ResultWriter folder(staging_.result(record_.name));
    size_by_probe(folder, plan, probe, preparing);
  } else {
    require_tools_work(staging_.result(record_.name), plan, probe);
  }
  sync_filesystem(data);

  record_.most_boots = boot_limit(plan);
  record_.deadline = system_.unix_time() + time_limit(plan).count();
}

RebootOutcome RebootCampaign::go_on() {
  try {
    record_ = staging_.trusted_record();
  } catch (const std::runtime_error& error) {
    const std::string refusal = fmt::format(
        "the run is refused: {}. Its boot set-up is undone, and its trials are in {}. "
        "`mitsuite abort {}` closes it and keeps them",
        error.what(), staging_.result(staging_.campaign_name()).path().string(),
        shell_quote(staging_.campaign_name()));
    undo_without_record();
    if (in_campaign_boot()) reboot(RebootMethod::firmware);
    throw InputError(refusal);
  }
  lock_ = staging_.try_lock();
  if (!lock_) throw InputError("another mitsuite is at work on the run");
  return drive([&] {
    if (!system_.unit_is_installed()) throw Failure("mitsuite-resume.service was removed");
    system_.loader(record_.loader)->disarm();
    const bool only_leaving = record_.ending && in_campaign_boot();
    if (!only_leaving) system_.settle(record_.search_path);
  });
}

RebootOutcome RebootCampaign::abort() {
  aborting_ = true;
  attempt("note the request", [&] { staging_.request_abort(); });
  try {
    system_.stop_unit();
  } catch (const Interrupted&) {
    if (!system_.is_shutting_down()) throw;
  }
  const bool unit_closed_it = !staging_.has_campaign() && !in_campaign_boot();
  if (unit_closed_it) return {};

  lock_ = staging_.try_lock();
  if (!lock_ && !in_campaign_boot()) {
    throw Failure(
        "`mitsuite run` is still setting the run up. It will end it without a reboot; Ctrl-C "
        "there ends it at once");
  }
  try {
    record_ = staging_.trusted_record();
  } catch (const std::runtime_error& error) {
    undo_without_record();
    report_owed_teardowns(staging_.result(staging_.campaign_name()).path(),
                          [&](const std::string& text) { observer_.notice(text); });
    RebootOutcome outcome{.rebooting = in_campaign_boot(), .trouble = error.what()};
    attempt("set the run's files aside", [&] { outcome.result = staging_.set_aside(); });
    if (outcome.rebooting) reboot(RebootMethod::firmware);
    return outcome;
  }
  return drive();
}

RebootOutcome RebootCampaign::drive(const std::function<void()>& first) {
  std::string error;
  try {
    if (first) first();
    while (true) {
      throw_if_interrupted();
      if (const auto outcome = step("")) return *outcome;
    }
  } catch (const Interrupted&) {
    error = "it was interrupted";
  } catch (const std::exception& failure) {
    error = *failure.what() == '\0' ? "an unknown error" : failure.what();
  }
  // After an error, next_action gives only actions that have an outcome.
  const HoldInterrupts ending;
  return step(error).value();
}

BootObservation RebootCampaign::observe(const std::string& error) {
  BootObservation seen{.state = system_.state(),
                       .boot_id = system_.boot_id(),
                       .now = system_.unix_time(),
                       .shutting_down = system_.is_shutting_down(),
                       .abort_requested = aborting_ || staging_.abort_is_requested(),
                       .error = error};
  // Ending needs neither the plan nor the journal, which may be what is damaged.
  if (record_.ending || seen.abort_requested || !error.empty()) return seen;
  const ResultFolder folder = staging_.result(record_.name);
  const Plan plan = staged_plan(folder);
  if (const auto pending = next_visit(plan, folder.journal(plan))) {
    seen.next = {.round = pending->round,
                 .configuration = plan.configurations.at(pending->configuration).name};
  }
  return seen;
}

// Gives nothing if there is more to do in this boot.
std::optional<RebootOutcome> RebootCampaign::step(const std::string& error) {
  const BootObservation seen = observe(error);
  const RebootDecision decision = next_action(record_, seen);
  const bool ends_early_now =
      !record_.ending && decision.record.ending && !decision.record.trouble.empty();
  if (ends_early_now) observer_.notice("The run ends early: " + decision.record.trouble);
  record_ = decision.record;
  if (record_.ending || decision.action == RebootAction::stand_by) {
    // A full disk must not keep the machine unprotected.
    attempt("store the record", [&] { staging_.write_record(record_); });
  } else {
    staging_.write_record(record_);
  }

  switch (decision.action) {
    case RebootAction::measure:
      measure();
      return std::nullopt;
    case RebootAction::finish:
      return finish(seen.state);
    case RebootAction::boot_configuration:
      boot_configuration(*seen.next);
      break;
    case RebootAction::boot_usual:
      attempt("disarm the boot loader", [&] { system_.loader(record_.loader)->disarm(); });
      observer_.notice("The next boot is the usual one.");
      reboot(RebootMethod::firmware);
      break;
    case RebootAction::stand_by:
      break;
  }
  return RebootOutcome{.rebooting = true, .trouble = record_.trouble};
}

void RebootCampaign::measure() {
  ResultWriter folder(staging_.result(record_.name));
  const Plan plan = staged_plan(folder);
  system_.loader(record_.loader)->check_arrival(system_.state());
  system_.lock_machine();
  sweep_up(staging_.ledger_folder());
  check_lasting_folder(staging_);
  restore_scratch_folder(plan, staging_.paths());
  wait_for_maintenance();
  for (const auto& source : system_.noise_sources(plan.scratch))
    observer_.notice("Noise: " + source);

  Ledger ledger(staging_.ledger_folder());
  // Only the calendar's clock takes in the shutdown and the firmware.
  const auto since_start = record_.started > 0 ? system_.unix_time() - record_.started : 0;
  Campaign campaign(
      folder, plan, route_, ledger, observer_, record_.prepared,
      {.since_start = static_cast<double>(since_start), .since_last_trial = uptime_seconds()});
  campaign.run_visits({campaign.next_visits().at(0)});
  campaign.report_spent_budget();
}

void RebootCampaign::wait_for_maintenance() {
  auto running = system_.hold_maintenance();
  for (auto waited = 0s; !running.empty() && waited < reboot_patience; waited += reboot_poll) {
    if (waited == 0s) observer_.notice("Waiting for " + join(running));
    system_.sleep(reboot_poll);
    running = system_.hold_maintenance();
  }
  if (!running.empty())
    observer_.notice("Noise: still running during the trials: " + join(running));
}

void RebootCampaign::boot_configuration(const PlannedBoot& boot) {
  const BootEntry& entry = record_.entries.at(boot.configuration);
  if (!is_file(entry.kernel)) throw Failure("the kernel " + entry.kernel + " has been removed");
  const std::chrono::seconds time_left(record_.deadline - system_.unix_time());
  system_.install_unit(std::max(time_left, 0s) + time_to_end);
  supply_kernel_command_line(record_.original, staging_.paths());
  std::vector<BootEntry> entries;
  entries.reserve(record_.entries.size());
  for (const auto& [name, one] : record_.entries)
    entries.push_back(with_boot_token(one, boot_token_for(name)));
  const auto loader = system_.loader(record_.loader);
  loader->install(entries);
  loader->arm(with_boot_token(entry, record_.token));
  throw_if_interrupted();
  observer_.notice(fmt::format("The next boot is into '{}'.", boot.configuration));
  reboot(record_.loader == LoaderKind::kexec ? RebootMethod::kexec : RebootMethod::firmware);
}

// A refusal is waited out. At last a boot of the campaign is left by force, since it may be
// unprotected; the usual boot is not, and the campaign ends instead.
void RebootCampaign::reboot(RebootMethod method) {
  auto refusal = system_.request_reboot(method);
  for (auto waited = 0s; refusal && waited < reboot_patience; waited += reboot_poll) {
    if (waited == 0s) observer_.notice("The reboot is refused, and will be retried: " + *refusal);
    system_.sleep(reboot_poll);
    if (!record_.ending && staging_.abort_is_requested()) throw Failure("it was aborted");
    refusal = system_.request_reboot(method);
  }
  if (!refusal) return;
  if (!in_campaign_boot()) throw Failure("the machine would not reboot: " + *refusal);
  observer_.notice("Forcing the reboot.");
  system_.force_reboot(method);
}

RebootOutcome RebootCampaign::finish(const State& state) {
  // Here only if reboots do not lead out of the campaign's boots. The unit would loop for ever.
  if (!boot_token(state).empty()) system_.remove_unit();
  // If this fails, the unit stays: an entry may be armed, and its boot needs the safety net.
  system_.loader(record_.loader)->uninstall();
  attempt("remove /etc/kernel/cmdline", [&] { withdraw_kernel_command_line(staging_.paths()); });

  RebootRecord ended = record_;
  if (const auto files = files_with_campaign_command_line(staging_.paths()); !files.empty()) {
    add_trouble(
        ended, fmt::format("A LATER BOOT MAY BE UNPROTECTED: an update has copied the command line "
                           "of one of the run's boots. Put the usual one, '{}', back in {}",
                           ended.original.command_line.value_or(""), join(files)));
  }
  if (const std::string change = unexpected_change(ended.original, state); !change.empty()) {
    add_trouble(ended, "THE MACHINE IS NOT AS IT WAS: " + change);
  } else if (state.kernel != ended.original.kernel) {
    observer_.notice(fmt::format("The usual entry now boots kernel {}; it was {}.", state.kernel,
                                 ended.original.kernel));
  }
  attempt("look at the rounds", [&] {
    if (!ended.trouble.empty()) return;
    const ResultFolder folder = staging_.result(ended.name);
    const std::optional<Plan> plan = folder.open_plan();
    if (const auto shortfall = plan ? budget_shortfall(*plan, folder.journal(*plan)) : std::nullopt)
      add_trouble(ended, *shortfall);
  });
  tidy_up_after_visits();
  return hand_back_and_close(ended);
}

RebootOutcome RebootCampaign::hand_back_and_close(RebootRecord ended) {
  bool damaged = false;
  try {
    damaged = staging_.result_is_damaged(ended.name);
    if (damaged) {
      add_trouble(ended, "trials may be missing, since files were damaged; they are kept under " +
                             staging_.folder().parent_path().string());
    }
    staging_.hand_back(ended);
  } catch (const std::runtime_error& error) {
    system_.remove_unit();
    const std::string problem =
        fmt::format("the result cannot be handed back to {}: {}", ended.destination, error.what());
    if (aborting_) return {.result = staging_.set_aside(), .trouble = problem};
    throw Failure(fmt::format(
        "{}. The only copy of its trials is in {}. `sudo mitsuite resume {}` tries again", problem,
        staging_.result(ended.name).path().string(), shell_quote(ended.name)));
  }
  system_.remove_unit();
  if (damaged) {
    staging_.set_aside();
  } else {
    staging_.remove();
  }
  return {.result = ended.destination, .trouble = ended.trouble};
}

void RebootCampaign::tidy_up_after_visits() {
  const ResultFolder folder = staging_.result(record_.name);
  attempt("clear away what a killed measurement left", [&] { sweep_up(staging_.ledger_folder()); });
  std::optional<Plan> plan;
  attempt("read the plan", [&] { plan = folder.open_plan(); });
  attempt("run the --teardown", [&] {
    Ledger ledger(staging_.ledger_folder());
    run_owed_teardowns(folder.path(), plan ? &*plan : nullptr, ledger,
                       [&](const std::string& text) { observer_.notice(text); });
  });
  attempt("remove the prepared data", [&] {
    if (!remove_lasting_folder(staging_)) throw Failure("some of it stayed");
  });
}

// The record cannot say which loader is armed, so all are disarmed.
void RebootCampaign::undo_without_record() {
  record_ = {.ending = true};
  try {
    for (const auto kind : all_values<LoaderKind>()) system_.loader(kind)->uninstall();
    withdraw_kernel_command_line(staging_.paths());
    system_.remove_unit();
    remove_lasting_folder(staging_);
  } catch (const std::runtime_error& error) {
    if (!in_campaign_boot()) throw;
    observer_.notice(std::string("Could not undo the boot set-up: ") + error.what());
  }
}

// For what must not stand in the way of ending the campaign.
void RebootCampaign::attempt(const std::string& what, const std::function<void()>& action) {
  try {
    action();
  } catch (const std::runtime_error& error) {
    observer_.notice(fmt::format("Could not {}: {}", what, error.what()));
  }
}

bool RebootCampaign::in_campaign_boot() { return !boot_token(system_.state()).empty(); }

}  // namespace mitsuite
