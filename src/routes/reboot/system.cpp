#include "routes/reboot/system.h"

#include <fmt/format.h>

#include <ctime>

#include "host/identity.h"
#include "host/machine.h"
#include "host/process.h"
#include "host/programs.h"
#include "host/sockets.h"
#include "model/errors.h"
#include "protection/state.h"
#include "resume_unit.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr const char* unit_name = "mitsuite-resume.service";

// Upkeep that fires soon after a boot, and is heavy enough to show in a trial.
constexpr std::array maintenance_units = {
    "apt-daily",        "apt-daily-upgrade",     "dnf-makecache",
    "dnf-automatic",    "dnf-automatic-install", "man-db",
    "fstrim",           "e2scrub_all",           "plocate-updatedb",
    "mlocate-updatedb", "fwupd-refresh"};

class SystemdSystem : public System {
 public:
  explicit SystemdSystem(HostPaths paths) : paths_(std::move(paths)) {}

  State state() override { return read_running_state(); }
  std::string boot_id() override { return mitsuite::boot_id(); }
  std::int64_t unix_time() override { return std::time(nullptr); }
  std::unique_ptr<Loader> loader(LoaderKind kind) override { return make_loader(kind, paths_); }

  bool is_shutting_down() override {
    const IgnoreInterrupts asking;  // A shutdown's own SIGTERM is the usual reason to ask.
    return ask("systemctl", {"is-system-running"}) == "stopping";
  }

  void check_program_starts(const fs::path& program) override {
    try {
      run("systemd-run", {"--wait", "--collect", "/usr/bin/env", program, "--version"});
    } catch (const Failure& error) {
      throw InputError(fmt::format(
          "systemd cannot start {}, which would go on after each boot. A noexec mount, SELinux or "
          "a library outside the system's folders can cause that. {}",
          program.string(), error.what()));
    }
  }

  void install_unit(std::chrono::seconds time_limit) override {
    fs::create_directories(unit_link().parent_path());
    replace_file(unit_file(),
                 fmt::format("{}\n[Service]\nRuntimeMaxSec={}\n", resume_unit, time_limit.count()),
                 0644);
    if (!unit_is_installed()) {
      fs::remove(unit_link());
      fs::create_symlink(unit_file(), unit_link());
    }
    sync_folder(unit_link().parent_path());
    // Ubuntu restarts each service whose libraries an update has replaced.
    if (is_folder(needrestart_file().parent_path()))
      replace_file(needrestart_file(), "$nrconf{override_rc}{qr(^mitsuite-resume)} = 0;\n", 0644);
  }

  void remove_unit() override {
    fs::remove(unit_link());
    fs::remove(unit_file());
    fs::remove(needrestart_file());
  }

  bool unit_is_installed() override { return is_file(unit_link()); }

  bool unit_is_running() override {
    const std::string activity = ask("systemctl", {"is-active", unit_name});
    return activity != "inactive" && activity != "failed";
  }

  void start_unit() override {
    run("systemctl", {"daemon-reload"});
    run("systemctl", {"--no-block", "start", unit_name});
  }

  // The unit need not be loaded, so failure means nothing.
  void stop_unit() override { ask("systemctl", {"stop", unit_name}, 600s); }

  void settle(const std::string& search_path) override {
    ::setenv("PATH", search_path.c_str(), 1);
    ask("systemctl", {"is-system-running", "--wait"}, 300s);
  }

  bool is_between_boots() const {
    const std::string state = ask("systemctl", {"is-system-running"});
    return state == "initializing" || state == "starting" || state == "stopping";
  }

  // From the firmware's start, where that is known, to the end of the start-up; 0 before that end.
  double boot_seconds() const {
    const auto microseconds = [&](const std::string& property) {
      return to_number(ask("systemctl", {"show", "--value", "--property", property})).value_or(0);
    };
    const double finished = microseconds("FinishTimestampMonotonic");
    return finished > 0 ? (microseconds("FirmwareTimestampMonotonic") + finished) / 1e6 : 0;
  }

  void lock_machine() override { machine_lock_.emplace(); }

  std::vector<std::string> hold_maintenance() override {
    std::vector<std::string> stop = active_maintenance(".timer");
    if (!stop.empty()) {
      stop.insert(stop.begin(), "stop");
      run("systemctl", stop);
    }
    return active_maintenance(".service");
  }

  std::vector<std::string> noise_sources(const fs::path& scratch) override {
    return mitsuite::noise_sources(scratch);
  }

  void sleep(std::chrono::seconds time) override {
    sleep_unless_interrupted(static_cast<double>(time.count()));
  }

  std::optional<std::string> request_reboot(RebootMethod method) override {
    if (shutdown_is_inhibited())
      return "an inhibitor lock blocks it (`systemd-inhibit --list` shows whose)";
    return leave_this_boot({"--no-block", verb_for(method)});
  }

  // Starting the target goes past logind, and still stops every service in order. --force does not.
  void force_reboot(RebootMethod method) override {
    auto refusal = leave_this_boot(
        {"--no-block", "--job-mode=replace-irreversibly", "start", verb_for(method) + ".target"});
    if (refusal) refusal = leave_this_boot({"--force", "reboot"});
    if (refusal) throw Failure("cannot reboot: " + *refusal);
  }

 private:
  static std::string verb_for(RebootMethod method) {
    return method == RebootMethod::kexec ? "kexec" : "reboot";
  }

  fs::path unit_file() const { return paths_.file("/etc/systemd/system") / unit_name; }
  fs::path needrestart_file() const { return paths_.file("/etc/needrestart/conf.d/mitsuite.conf"); }
  fs::path unit_link() const {
    return paths_.file("/etc/systemd/system/multi-user.target.wants") / unit_name;
  }

  void run(const std::string& tool, std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), paths_.tool(tool));
    run_helper({.argv = arguments}, 120s);
  }

  // What the tool prints, whatever its exit status; empty if it cannot be run or does not end.
  std::string ask(const std::string& tool, std::vector<std::string> arguments,
                  std::chrono::seconds limit = 30s) const {
    arguments.insert(arguments.begin(), paths_.tool(tool));
    Output output;
    try {
      run_into(output, {.argv = arguments}, {}, Deadline(static_cast<double>(limit.count())));
    } catch (const Failure&) {
      return {};
    }
    return std::string(trim(output.out));
  }

  std::vector<std::string> active_maintenance(const char* suffix) const {
    std::vector<std::string> arguments = {"list-units", "--plain", "--no-legend",
                                          "--state=active,activating"};
    for (const char* name : maintenance_units) arguments.push_back(std::string(name) + suffix);
    const std::string listing = ask("systemctl", arguments);
    std::vector<std::string> units;
    for (const auto line : lines(listing)) {
      if (const auto fields = words(line); !fields.empty()) units.emplace_back(fields.front());
    }
    return units;
  }

  // Before systemd 257, root's reboot ignores these locks, and would cut off a package upgrade.
  bool shutdown_is_inhibited() const {
    return contains(
        ask("busctl", {"get-property", "org.freedesktop.login1", "/org/freedesktop/login1",
                       "org.freedesktop.login1.Manager", "BlockInhibited"}),
        "shutdown");
  }

  // Every reboot goes through here. It gives the reason if no shutdown began.
  std::optional<std::string> leave_this_boot(const std::vector<std::string>& arguments) {
    // The shutdown's SIGTERM must not end us before we have said why we reboot.
    catch_interrupts();
    bool accepted = false;
    try {
      run("systemctl", arguments);
      accepted = true;
      // logind first waits for delay locks. If we ended now, the unit's safety net would ask for a
      // second reboot, which need not be a kexec.
      const Deadline deadline(120);
      while (!is_shutting_down()) {
        if (deadline.passed()) return "systemd accepted the request, but no shutdown began";
        sleep(1s);
      }
    } catch (const Failure& error) {
      if (!is_shutting_down()) return error.what();
    } catch (const Interrupted&) {
      if (!accepted && !is_shutting_down()) throw;
    }
    return std::nullopt;
  }

  HostPaths paths_;
  std::optional<MachineLock> machine_lock_;
};

}  // namespace

std::unique_ptr<System> make_systemd_system(const HostPaths& paths) {
  return std::make_unique<SystemdSystem>(paths);
}

bool unit_is_under_way(const HostPaths& paths) {
  SystemdSystem system(paths);
  return system.unit_is_running() || system.is_between_boots();
}

double reboot_seconds_like_the_last(const HostPaths& paths) {
  constexpr double usual_shutdown_seconds = 10;
  const double boot = SystemdSystem(paths).boot_seconds();
  return boot > 0 ? usual_shutdown_seconds + boot : 0;
}

}  // namespace mitsuite
