#include "cli/reboot_commands.h"

#include <fmt/format.h>

#include "campaign/reboot_campaign.h"
#include "cli/console.h"
#include "cli/progress_display.h"
#include "host/identity.h"
#include "host/locations.h"
#include "host/programs.h"
#include "routes/reboot/reboot.h"
#include "text/text.h"

namespace mitsuite {
namespace {

class RebootDisplay : public ProgressDisplay {
 public:
  // Before the first reboot, which may cut this session off before a later line gets through.
  void can_be_followed() override {
    const std::string user = environment_value("SUDO_USER");
    notice(fmt::format(
        "To watch it through the reboots and bring the result home, run this on your own "
        "machine, with the address that you give to ssh:\n  mitsuite follow {}",
        shell_quote(fmt::format("{}@{}:{}", user.empty() ? "root" : user, host_name(),
                                Staging().campaign_name()))));
  }
};

RebootOutcome drive_this_machine(const std::function<RebootOutcome(RebootCampaign&)>& command) {
  catch_interrupts();
  const auto system = make_systemd_system({});
  const auto route = make_reboot_route();
  Staging staging;
  RebootDisplay display;
  RebootCampaign campaign(*system, staging, *route, display);
  return command(campaign);
}

void report_reboot_outcome(const RebootOutcome& outcome, const std::string& name) {
  if (!outcome.rebooting) {
    print_message(outcome.trouble.empty() ? "The run has ended."
                                          : "The run ended early: " + outcome.trouble);
  } else if (outcome.trouble.empty()) {
    print_message(fmt::format("Rebooting. The run goes on by itself; `mitsuite abort {}` ends it.",
                              shell_quote(name)));
  } else {
    print_message("Rebooting into the usual entry, since the run ends early: " + outcome.trouble);
  }
  if (!outcome.result.empty())
    print_message("Its finished trials are in " + outcome.result.string());
}

}  // namespace

Exit start_reboot_campaign(const ResultFolder& result, Plan plan, Session& session) {
  const RebootRecord record = new_reboot_record(result, plan);
  // Under sudo the result goes to the home of the user who asked, and not to root's.
  if (record.destination != result.path())
    require_result_takes(ResultFolder(record.destination), plan);
  const RebootOutcome outcome = drive_this_machine([&](RebootCampaign& campaign) {
    return campaign.start(record, std::move(plan), session.ledger());
  });
  report_reboot_outcome(outcome, record.name);
  return outcome.trouble.empty() ? Exit::done : Exit::failed;
}

bool is_reboot_campaign(const std::string& name) {
  return !name.empty() && Staging().campaign_name() == name;
}

std::optional<ResultFolder> staged_result() {
  const Staging staging;
  const auto record = staging.record();
  if (!record) return std::nullopt;
  const fs::path own = results_folder() / record->name;
  const bool has_a_namesake = own != record->destination && ResultFolder(own).exists();
  return has_a_namesake ? std::nullopt : std::optional(staging.result(record->name));
}

Exit continue_reboot_campaign() {
  const std::string name = Staging().campaign_name();
  report_reboot_outcome(drive_this_machine(&RebootCampaign::go_on), name);
  // An early end is noted in the result. A failed unit would leave the machine "degraded".
  return Exit::done;
}

Exit resume_reboot_campaign() {
  const Staging staging;
  const auto system = make_systemd_system({});
  const bool is_root = ::geteuid() == 0;
  if (system->unit_is_running() || (is_root && !staging.try_lock())) {
    throw InputError(fmt::format(
        "that run goes on by itself after each boot; `mitsuite follow {}` shows how far it is",
        shell_quote(staging.campaign_name())));
  }
  if (!is_root) {
    const std::string name = staging.campaign_name();
    throw Failure(fmt::format(
        "that run was stopped, and `journalctl -u mitsuite-resume` says why. The only copy of "
        "its trials is in {0}. `sudo mitsuite resume {1}` goes on, and `sudo mitsuite abort {1}` "
        "ends it and keeps them",
        staging.result(name).path().string(), shell_quote(name)));
  }
  // This can only end the campaign, or refuse it.
  if (!system->unit_is_installed() || staging.weakness()) return continue_reboot_campaign();
  // The unit runs the copy of the program that began the campaign, which may be of another release.
  system->start_unit();
  print_message(
      "The run goes on, and may reboot the machine now. See `journalctl -u mitsuite-resume`.");
  return Exit::done;
}

Exit abort_reboot_campaign() {
  if (::geteuid() != 0) throw InputError("only root can end a run with --via reboot");
  print_message(
      "Ending the run. If this is one of its boots, the machine now reboots into its usual "
      "state.");
  const std::string name = Staging().campaign_name();
  report_reboot_outcome(drive_this_machine(&RebootCampaign::abort), name);
  return Exit::done;
}

}  // namespace mitsuite
