#include "routes/reboot/reboot.h"

#include <fmt/core.h>
#include <pwd.h>

#include <algorithm>
#include <ctime>

#include "host/identity.h"
#include "host/process.h"
#include "host/programs.h"
#include "model/likeness.h"
#include "model/text.h"
#include "protection/assessment.h"
#include "protection/command_line.h"
#include "protection/configurations.h"
#include "protection/state.h"
#include "protection/switches.h"
#include "routes/guest/guest.h"
#include "routes/host_visit.h"
#include "routes/reboot/loader.h"
#include "routes/reboot/staging.h"
#include "runners/support.h"
#include "visit/requirements.h"

namespace mitsuite {
namespace {

constexpr std::string_view boot_marker = "mitsuite.boot=";
// While this exists, `abort` is at work, and the unit that it stops leaves the machine to it.
constexpr const char* abort_flag = "/run/mitsuite-aborting";

std::string token_of_this_boot() {
  return std::string(
      before(after(read_if_present("/proc/cmdline"), boot_marker).value_or(""), " "));
}

std::string system_state(bool wait) {
  Output output;
  try {
    run_into(output, {{"systemctl", "is-system-running", wait ? "--wait" : "--no-pager"}}, {},
             Deadline(wait ? 300 : 30));
  } catch (const Failure&) {
    return "unknown";
  }
  return std::string(trim(output.out));
}

// The shutdown may send SIGTERM before systemctl has returned.
void leave_this_boot(const char* verb) {
  try {
    run_helper({{"systemctl", "--no-block", verb}}, 120);
  } catch (const Interrupted&) {
    return;
  }
}

// Under sudo, the user who typed it.
Account asking_account() {
  const auto uid = to_integer(environment_value("SUDO_UID"));
  const auto gid = to_integer(environment_value("SUDO_GID"));
  return uid && gid ? Account{static_cast<uid_t>(*uid), static_cast<gid_t>(*gid)} : Account();
}

fs::path destination_for(const ResultFolder& result, const Account& owner) {
  const passwd* user = owner.uid == 0 || !environment_value("MITSUITE_HOME").empty()
                           ? nullptr
                           : ::getpwuid(owner.uid);
  return user == nullptr
             ? result.path()
             : fs::path(user->pw_dir) / ".local/share/mitsuite/results" / result.path().filename();
}

std::string trusted_search_path() {
  auto folders = split_list(search_path(), ":");
  std::erase_if(folders,
                [](const std::string& folder) { return writable_by_others(folder).has_value(); });
  return join(folders, ":");
}

BootEntry entry_for(const Configuration& configuration, const State& original,
                    const std::string& token) {
  BootEntry entry = boot_entry_for(configuration.kernel);
  auto tokens = command_line_tokens(original.command_line.value_or(""));
  std::erase_if(tokens, [](const std::string& word) {
    return word.starts_with("BOOT_IMAGE=") || word.starts_with("initrd=") ||
           word.starts_with("panic=");
  });
  auto added = boot_parameters(configuration, entry.release);
  added.insert(added.end(), {"panic=10", std::string(boot_marker) + token});
  entry.command_line = with_protection_parameters(join(tokens, " "), added);
  return entry;
}

int planned_boots(const Plan& plan) {
  constexpr int precision_rounds = 100;
  return (plan.precision_percent > 0 ? std::max(plan.rounds, precision_rounds) : plan.rounds) *
         static_cast<int>(plan.configurations.size());
}

// Far above any honest run; it only has to end a campaign that has gone wrong.
double time_cap_seconds(const Plan& plan) {
  double visit = 1200;
  for (const auto& job : plan.jobs) {
    const double trial = plan.timeout_seconds > 0
                             ? plan.timeout_seconds
                             : (job.expected_seconds > 0 ? 20 + 4 * job.expected_seconds : 3600);
    visit += trial * (plan.trials + 2) * (plan.guest.emulated() ? 10 : 1);
  }
  const double whole = visit * planned_boots(plan);
  return plan.budget_seconds > 0
             ? std::min(whole, plan.budget_seconds +
                                   2 * visit * static_cast<double>(plan.configurations.size()))
             : whole;
}

void require_fit_for_reboots() {
  if (::geteuid() != 0) throw InputError("the reboot route needs root");
  if (!fs::is_directory("/run/systemd/system"))
    throw InputError("the reboot route needs a machine that runs systemd");
  if (fs::exists("/run/systemd/container"))
    throw InputError("the reboot route cannot work in a container");
  if (contains(read_if_present("/proc/xen/capabilities"), "control_d"))
    throw InputError("the reboot route cannot boot Xen's hypervisor");
  if (const std::string name = reboot_campaign_name(); !name.empty()) {
    throw InputError(fmt::format("the reboot campaign of '{}' is open; `mitsuite abort {}` ends it",
                                 name, shell_quote(name)));
  }
  if (!token_of_this_boot().empty())
    throw InputError("this boot belongs to an earlier campaign; reboot first");
  // Such a reboot skips the boot loader, and would keep the command line of an unprotected boot.
  const std::string kexec_defaults = read_if_present("/etc/default/kexec");
  for (const auto line : lines(kexec_defaults)) {
    if (line.starts_with("LOAD_KEXEC=") && contains(line, "true")) {
      throw InputError(
          "/etc/default/kexec turns every reboot into a kexec; set LOAD_KEXEC=false there");
    }
  }
}

class RebootRoute : public Route {
 public:
  void check(const Plan& plan) const override {
    require_fit_for_reboots();
    const State state = read_running_state();
    const auto loader = make_loader(plan.loader ? name_of(*plan.loader) : loader_in_use());
    for (const auto& configuration : plan.configurations)
      loader->check(entry_for(configuration, state, "check"));
    if (const auto mismatch = label_mismatch({"default"}, state);
        mismatch && plan.each_mitigation) {
      throw InputError(
          "--each-mitigation must start from a default boot, to see which switches are active; "
          "but " +
          *mismatch);
    }
    for (const auto& tool : tools_for(plan.jobs)) {
      if (const auto weak = writable_by_others(installed_program(tool))) {
        throw InputError(fmt::format("root would resume with {}, but others can write {}",
                                     installed_program(tool), weak->string()));
      }
    }
    if (plan.in_guest) guest_->check(plan);
  }

  std::vector<std::string> risks(const Plan& plan) const override {
    const int boots = plan.rounds * static_cast<int>(plan.configurations.size()) + 1;
    std::vector<std::string> found = {fmt::format(
        "This machine will reboot {} times{}, starting now, and is then back in its present state. "
        "Whatever happens, the "
        "campaign ends within {} boots and {}.",
        boots, plan.precision_percent > 0 ? " or more" : "", 2 * planned_boots(plan) + 3,
        describe_seconds(time_cap_seconds(plan)))};
    for (const auto& configuration : plan.configurations) {
      const auto cves = cves_opened(configuration, read_running_state());
      if (cves.empty()) continue;
      found.push_back(fmt::format(
          "During the boots into '{}', the machine's own services run unprotected against: {}",
          configuration.name, join(cves)));
    }
    return found;
  }

  void resolve_defaults(Plan& plan, Ledger& ledger, const Notify& notify) override {
    if (!plan.loader) plan.loader = from_name<LoaderKind>(loader_in_use());
    plan.uid = asking_account().uid;
    plan.gid = asking_account().gid;
    if (!plan.in_guest) return;
    guest_->resolve_defaults(plan, ledger, notify);
    if (const auto weak = writable_by_others(plan.guest.kernel))
      throw InputError("others than root can write " + weak->string());
  }

  std::unique_ptr<LiveVisit> open_visit(const Plan& plan, VisitRequest request, Ledger& ledger,
                                        EventSink report) override {
    if (!plan.in_guest) return open_host_visit(std::move(request), ledger, std::move(report));
    if (const auto mismatch = label_mismatch(request.configuration, read_running_state())) {
      throw Failure(fmt::format("the host is not in '{}', because {}", request.configuration.name,
                                *mismatch));
    }
    return guest_->open_visit(plan, std::move(request), ledger, std::move(report));
  }

 private:
  std::unique_ptr<Route> guest_ = make_guest_route();
};

// Nothing in the staging folder can be believed, so every loader is disarmed.
[[noreturn]] void refuse_staging(const std::string& reason) {
  catch_interrupts();  // Or the reboot's SIGTERM could come before the reason is printed.
  remove_resume_unit();
  for (const char* name : {"grub", "systemd-boot"}) make_loader(name)->disarm();
  if (!token_of_this_boot().empty()) leave_this_boot("reboot");
  throw InputError(fmt::format(
      "the campaign is refused: {}. Its boot set-up is undone; look at {}, then remove it", reason,
      staging_folder));
}

RebootRecord trusted_record() {
  if (const auto weak = staging_weakness())
    refuse_staging("others than root can write " + weak->string());
  try {
    return read_record().value();
  } catch (const std::exception& error) {
    refuse_staging(error.what());
  }
}

}  // namespace

std::unique_ptr<Route> make_reboot_route() { return std::make_unique<RebootRoute>(); }

void open_reboot_campaign(const ResultFolder& result, Plan& plan) {
  const Account owner{plan.uid, plan.gid};
  const RebootRecord record{
      .name = result.path().filename(),
      .destination = destination_for(result, owner),
      .owner = owner,
      .loader = name_of(plan.loader.value()),
      .search_path = trusted_search_path(),
      .original = read_running_state(),
      .most_boots = 2 * planned_boots(plan) + 2,
      .deadline = std::time(nullptr) + static_cast<std::int64_t>(time_cap_seconds(plan))};
  try {
    stage(record, plan);
    write_record(record);
    install_resume_unit();
  } catch (const std::exception&) {
    remove_resume_unit();
    remove_staging();
    throw;
  }
}

Arrival enter_boot(const Configuration& configuration, int round, bool boot_used) {
  RebootRecord record = read_record().value();
  if (std::time(nullptr) > record.deadline) throw Failure("it passed its limit of time");
  const std::string wanted = fmt::format("{} {}", round, configuration.name);
  if (record.armed_for == wanted && record.token == token_of_this_boot() && !boot_used) {
    record.attempts = 0;
    write_record(record);
    return Arrival::there;
  }
  // Once may be a power cut during the boot.
  if (record.armed_for == wanted && record.attempts >= 2) {
    throw Failure(fmt::format(
        "the entry for '{}' did not boot, twice; the machine fell back to its default entry",
        configuration.name));
  }
  if (record.boots >= record.most_boots)
    throw Failure(fmt::format("it reached its limit of {} boots", record.most_boots));
  record.attempts = record.armed_for == wanted ? record.attempts + 1 : 1;
  record.armed_for = wanted;
  record.token = random_hex(4);
  ++record.boots;
  write_record(record);
  const auto loader = make_loader(record.loader);
  loader->arm(entry_for(configuration, record.original, record.token));
  throw_if_interrupted();
  leave_this_boot(loader->verb());
  return Arrival::after_reboot;
}

Arrival restore_usual_boot(const std::string& trouble) {
  auto record = read_record();
  // Someone is shutting the machine down. Its next boot is the usual one, and the campaign goes
  // on from there.
  if (!record || fs::exists(abort_flag) || (!trouble.empty() && system_state(false) == "stopping"))
    return Arrival::after_reboot;
  const bool in_our_boot = !token_of_this_boot().empty();
  const bool tried_before = record->armed_for == "the usual boot" && record->token != boot_id();
  if (!record->ending) record->trouble = trouble;
  record->ending = true;
  if (in_our_boot)
    std::tie(record->armed_for, record->token) = std::pair("the usual boot", boot_id());
  try {
    make_loader(record->loader)->disarm();
    write_record(*record);
  } catch (const std::runtime_error&) {
    // A full disk must not keep the machine unprotected.
    if (!in_our_boot) throw;
  }
  if (!in_our_boot || tried_before) return Arrival::there;
  leave_this_boot("reboot");
  return Arrival::after_reboot;
}

void close_reboot_campaign() {
  RebootRecord record = read_record().value();
  const Visit before{.state = record.original};
  const Visit now{.state = read_running_state()};
  if (const auto differences = pooling_differences(before, now); !differences.empty()) {
    record.trouble += (record.trouble.empty() ? "" : "; ") +
                      ("THE MACHINE IS NOT AS IT WAS: " + describe(differences));
  }
  remove_resume_unit();
  hand_back(record);
  remove_staging();
}

std::string reboot_campaign_name() { return read_record().value_or(RebootRecord()).name; }

ResultFolder reboot_campaign_folder() { return staged_result(read_record().value()); }

bool arrive_after_boot() {
  const RebootRecord record = trusted_record();
  make_loader(record.loader)->disarm();
  ::setenv("PATH", record.search_path.c_str(), 1);
  system_state(true);
  return !record.ending;
}

void stop_reboot_service() {
  write_file(abort_flag, "");
  Output ignored;  // The unit need not be loaded.
  run_into(ignored, {{"systemctl", "stop", "mitsuite-resume.service"}}, {}, Deadline(600));
  fs::remove(abort_flag);
  trusted_record();
}

}  // namespace mitsuite
