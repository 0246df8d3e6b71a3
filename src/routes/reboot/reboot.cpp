#include "routes/reboot/reboot.h"

#include <fmt/format.h>
#include <pwd.h>

#include "host/locations.h"
#include "host/programs.h"
#include "protection/assessment.h"
#include "protection/state.h"
#include "protection/switches.h"
#include "routes/guest/guest.h"
#include "routes/host_visit.h"
#include "routes/reboot/ownership.h"
#include "routes/reboot/preflight.h"
#include "routes/reboot/staging.h"
#include "routes/reboot/system.h"
#include "runners/support.h"
#include "text/text.h"
#include "visit/requirements.h"

namespace mitsuite {
namespace {

// Under sudo, the user who typed it.
Account asking_account() {
  const auto uid = to_integer(environment_value("SUDO_UID"));
  const auto gid = to_integer(environment_value("SUDO_GID"));
  return uid && gid ? Account{static_cast<uid_t>(*uid), static_cast<gid_t>(*gid)} : Account();
}

fs::path destination_for(const ResultFolder& result, const Account& owner) {
  if (owner.uid == 0 || !environment_value("MITSUITE_HOME").empty()) return result.path();
  const passwd* user = ::getpwuid(owner.uid);
  if (user == nullptr) return result.path();
  return fs::path(user->pw_dir) / ".local/share/mitsuite/results" / result.path().filename();
}

std::string trusted_search_path() {
  auto folders = split_list(search_path(), ":");
  std::erase_if(folders,
                [](const std::string& folder) { return writable_by_others(folder).has_value(); });
  return join(folders, ":");
}

void require_fit_for_reboots() {
  if (const auto obstacle = why_it_cannot_reboot_itself()) throw Unavailable(*obstacle);
  if (::geteuid() != 0) throw Unavailable("the reboot route needs root");
  if (const std::string name = Staging().campaign_name(); !name.empty()) {
    throw Unavailable(
        fmt::format("the run '{}' is still rebooting this machine; `mitsuite abort {}` ends it",
                    name, shell_quote(name)));
  }
  // Such a reboot skips the boot loader, and would keep the command line of an unprotected boot.
  const std::string kexec_defaults = read_if_present("/etc/default/kexec");
  for (const auto line : lines(kexec_defaults)) {
    if (line.starts_with("LOAD_KEXEC=") && contains(line, "true")) {
      throw Unavailable(
          "/etc/default/kexec turns every reboot into a kexec; set LOAD_KEXEC=false there");
    }
  }
}

void require_tools_that_root_can_trust(const Plan& plan) {
  for (const auto& tool : tools_for(plan.jobs)) {
    if (const auto weak = writable_by_others(installed_program(tool))) {
      throw Unavailable(fmt::format("root would resume with {}, but others can write {}",
                                    installed_program(tool), weak->string()));
    }
  }
}

class RebootRoute : public Route {
 public:
  void check(const Plan& plan) const override {
    require_fit_for_reboots();
    const HostPaths paths;
    const State state = read_running_state();
    const auto loader = make_loader(plan.loader ? *plan.loader : loader_in_use(paths), paths);
    checked_boot_entries(plan, state, *loader, paths);
    const auto not_default = label_mismatch({.name = "default"}, state);
    if (plan.needs_default_state() && not_default) {
      throw InputError(fmt::format(
          "{} must start from a default boot, to see which protections are active; but {}",
          plan.each_setting ? "--each-setting" : "--each-mitigation", *not_default));
    }
    require_tools_that_root_can_trust(plan);
    if (plan.in_guest) guest_->check(plan);
  }

  std::vector<std::string> risks(const Plan& plan) const override {
    return reboot_risks(plan, read_running_state());
  }

  void probe(Plan& plan, const Notify& notify) override {
    plan.boot_seconds = reboot_seconds_like_the_last({});
    if (plan.in_guest) guest_->probe(plan, notify);
  }

  void resolve_defaults(Plan& plan, Ledger& ledger, const Notify& notify) override {
    if (!plan.loader) plan.loader = loader_in_use({});
    plan.uid = asking_account().uid;
    plan.gid = asking_account().gid;
    if (!plan.in_guest) return;
    guest_->resolve_defaults(plan, ledger, notify);
    if (const auto weak = writable_by_others(plan.guest.kernel))
      throw InputError("others than root can write " + weak->string());
  }

  std::unique_ptr<LiveVisit> open_visit(const Plan& plan, VisitRequest request, Ledger& ledger,
                                        EventSink report) override {
    if (!plan.in_guest) return open_host_visit(std::move(request), ledger, report);
    if (const auto mismatch = label_mismatch(request.configuration, read_running_state())) {
      throw Failure(fmt::format("the host is not in '{}', because {}", request.configuration.name,
                                *mismatch));
    }
    std::erase_if(request.configuration.parameters, [](const std::string& parameter) {
      return why_meaningless_in_guest(parameter).has_value();
    });
    return guest_->open_visit(plan, std::move(request), ledger, std::move(report));
  }

 private:
  std::unique_ptr<Route> guest_ = make_guest_route();
};

}  // namespace

std::optional<std::string> why_it_cannot_reboot_itself() {
  if (!fs::is_directory("/run/systemd/system"))
    return "the reboot route needs a machine that runs systemd";
  if (fs::exists("/run/systemd/container")) return "the reboot route cannot work in a container";
  if (contains(read_if_present("/proc/xen/capabilities"), "control_d"))
    return "the reboot route cannot boot Xen's hypervisor";
  return std::nullopt;
}

std::unique_ptr<Route> make_reboot_route() { return std::make_unique<RebootRoute>(); }

RebootRecord new_reboot_record(const ResultFolder& result, const Plan& plan) {
  const Account owner{.uid = plan.uid, .gid = plan.gid};
  return {.name = result.path().filename(),
          .destination = destination_for(result, owner),
          .owner = owner,
          .search_path = trusted_search_path(),
          .program = own_program()};
}

}  // namespace mitsuite
