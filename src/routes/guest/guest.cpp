#include "routes/guest/guest.h"

#include <fmt/format.h>
#include <grp.h>
#include <sys/stat.h>

#include <algorithm>

#include "host/locations.h"
#include "host/machine.h"
#include "host/process.h"
#include "host/programs.h"
#include "host/topology.h"
#include "protection/configurations.h"
#include "protection/switches.h"
#include "routes/guest/boot_files.h"
#include "routes/guest/guest_visit.h"
#include "routes/guest/kernel_download.h"
#include "routes/guest/platform.h"
#include "text/text.h"
#include "visit/requirements.h"

namespace mitsuite {
namespace {

constexpr std::uint64_t gibibyte = 1U << 30U;

// How much a user's own preparation makes is known only afterwards. A visit copies it once more.
std::uint64_t disk_size(const Plan& plan, std::uint64_t prepared_bytes = 0) {
  constexpr std::uint64_t block = 4096;
  const std::uint64_t data = std::max(resources_for(plan.jobs).disk_bytes, prepared_bytes * 5 / 2);
  return (data + gibibyte) / block * block;
}

bool needs_default_kernel(const Plan& plan) {
  return plan.guest.kernel.empty() &&
         std::ranges::count(plan.configurations, "", &Configuration::kernel) > 0;
}

// Empty while the default kernel is still to be fetched.
fs::path kernel_for(const Plan& plan, const Configuration& configuration) {
  if (!configuration.kernel.empty()) return configuration.kernel;
  if (!plan.guest.kernel.empty()) return plan.guest.kernel;
  return available_kernel().value_or("");
}

// Each kernel must be able to boot a guest, and must understand its configuration.
void require_fit_kernels(const Plan& plan) {
  if (!plan.guest.kernel.empty()) inspect_kernel(plan.guest.kernel);
  for (const auto& configuration : plan.configurations) {
    const fs::path kernel = kernel_for(plan, configuration);
    if (!kernel.empty()) {
      boot_parameters(configuration, inspect_kernel(kernel).release);
    } else if (!find_program("apt-get")) {
      throw Unavailable(
          "this machine's kernel is not readable or cannot boot a guest; name one with --kernel");
    }
  }
}

void require_guest_tools() {
  auto missing = missing_among({guest_platform().qemu,
                                {.programs = {"mke2fs"}, .package = "e2fsprogs"},
                                {.programs = {"modprobe"}, .package = "kmod"}});
  if (!static_busybox()) {
    missing.push_back({.programs = {"a static busybox"}, .package = "busybox-static"});
  }
  if (offered_file_sharing().empty()) {
    missing.push_back({.programs = {"virtiofsd 1.13 or later"}, .package = "virtiofsd"});
  }
  if (!missing.empty()) throw Unavailable("for the guest route, " + describe_missing(missing));
}

void require_room_for_guest(const Plan& plan) {
  const Resources jobs = resources_for(plan.jobs);
  const std::uint64_t least_memory = gibibyte / 4 + jobs.memory_bytes;
  if (plan.guest.memory_bytes != 0 && plan.guest.memory_bytes < least_memory) {
    throw InputError("the jobs need --memory of at least " + describe_bytes(least_memory));
  }
  const Resources on_the_host{.disk_bytes = jobs.disk_bytes + disk_size(plan),
                              .memory_bytes = plan.guest.memory_bytes};
  const auto problems = shortages(on_the_host, plan.scratch);
  if (!problems.empty()) throw Unavailable(problems.front());
}

Resources needs_of_a_guest(const Plan& plan) {
  // QEMU's own share, most of which is an emulator's translated code.
  const std::uint64_t overhead = plan.guest.emulated() ? gibibyte / 2 : gibibyte / 8;
  return {.disk_bytes = disk_size(plan), .memory_bytes = plan.guest.memory_bytes + overhead};
}

void require_meaning_in_a_guest(const Configuration& configuration) {
  for (const auto& parameter : configuration.parameters) {
    const auto reason = why_meaningless_in_guest(parameter);
    if (!reason) continue;
    throw InputError(
        fmt::format("'{}' cannot be measured in a guest, since {}. --via reboot measures it on the "
                    "machine itself",
                    configuration.name, *reason));
  }
}

// Such a user is one step from real numbers, and must not get hours of emulation in their place.
void require_access_to_kvm() {
  struct stat device{};
  const bool is_denied = ::access("/dev/kvm", R_OK | W_OK) != 0 && errno == EACCES;
  if (!is_denied || ::stat("/dev/kvm", &device) != 0 || (device.st_mode & S_IWGRP) == 0) return;
  const group* owner = ::getgrgid(device.st_gid);
  throw Unavailable(fmt::format(
      "/dev/kvm is open only to the group '{0}'. Join it with `sudo usermod -aG {0} $USER`, and "
      "log "
      "in again. --accel tcg emulates instead, which does not show what real hardware pays",
      owner == nullptr ? std::to_string(device.st_gid) : owner->gr_name));
}

// `doctor` and a dry run make no home folder.
Ledger ledger_for_probing(const Plan& plan) {
  return Ledger(is_folder(ledger_folder()) ? ledger_folder() : fs::path(plan.scratch));
}

// By a real boot where there is a kernel for it. Else by the firmware alone, which proves less.
std::string try_kvm(const Plan& plan) {
  Ledger ledger = ledger_for_probing(plan);
  Boot boot{.settings = plan.guest, .folder = ledger.make_folder(plan.scratch)};
  boot.settings.cpus = 1;
  if (boot.settings.cpu.empty()) boot.settings.cpu = "host";
  boot.kernel = kernel_for(plan, plan.configurations.front());
  if (!boot.kernel.empty()) {
    boot.initramfs = build_initramfs(inspect_kernel(boot.kernel), "/", boot.folder);
  }
  return kvm_obstacle(boot, ledger);
}

// Nothing if it cannot be known before a kernel is fetched.
std::optional<Accelerator> choose_accelerator(const Plan& plan, const Notify& notify) {
  const std::string obstacle = try_kvm(plan);
  if (obstacle.empty() && kernel_for(plan, plan.configurations.front()).empty()) {
    notify("KVM can be tried in full only once a run has fetched a guest kernel.");
    return plan.guest.accelerator;
  }
  if (obstacle.empty()) return Accelerator::kvm;
  // Emulation takes hours for numbers that no machine pays, so only a first look falls back on it.
  if (plan.guest.accelerator == Accelerator::kvm || !plan.quick) {
    throw NoKvm(
        fmt::format("KVM does not work here ({}). --accel tcg emulates, which is slow and does not "
                    "show what real hardware pays",
                    obstacle));
  }
  notify(fmt::format("KVM does not work here ({}), so guests are emulated.", obstacle));
  return Accelerator::tcg;
}

class GuestRoute : public Route {
 public:
  void check(const Plan& plan) const override {
    // With --in-guest, it is the host that gets such a parameter.
    if (!plan.in_guest) std::ranges::for_each(plan.configurations, require_meaning_in_a_guest);
    if (!plan.guest.emulated()) require_access_to_kvm();
    require_guest_tools();
    require_fit_kernels(plan);
    const GuestSettings& settings = plan.guest;
    if (settings.cpu == "host" && settings.emulated()) throw InputError("--cpu host needs KVM");
    if (!settings.cpu.empty()) require_known_cpu(settings.cpu);
    require_room_for_guest(plan);
  }

  void probe(Plan& plan, const Notify& notify) override {
    GuestSettings& settings = plan.guest;
    if (settings.memory_bytes == 0) {
      settings.memory_bytes = (resources_for(plan.jobs).memory_bytes / gibibyte + 2) * gibibyte;
    }
    if (!settings.emulated()) settings.accelerator = choose_accelerator(plan, notify);
    if (settings.cpus == 0) settings.cpus = std::min(usable_cores(), settings.emulated() ? 2 : 4);
    for (auto& job : plan.jobs) {
      if (job.placement.cores == 0) job.placement.cores = settings.cpus;
    }
    if (plan.turns.seconds > 0) {
      const std::uint64_t prepared_bytes = resources_for(plan.jobs).disk_bytes;
      plan.turns.most_open_visits =
          copies_that_fit(needs_of_a_guest(plan), plan.scratch, prepared_bytes);
    }
    if (settings.cpu.empty()) settings.cpu = "host";
    if (settings.emulated() && settings.cpu == "host") settings.cpu = guest_platform().emulated_cpu;
    const bool can_boot = !kernel_for(plan, {}).empty() && settings.accelerator;
    if (plan.needs_default_state() && !plan.default_state && can_boot)
      plan.default_state = state_of_default_boot(plan);
  }

  void resolve_defaults(Plan& plan, Ledger& ledger, const Notify& notify) override {
    GuestSettings& settings = plan.guest;
    if (needs_default_kernel(plan)) {
      const auto available = available_kernel();
      settings.kernel = available ? *available : fetch_generic_kernel(ledger, notify);
      require_fit_kernels(plan);
    }
    probe(plan, notify);
  }

  std::unique_ptr<LiveVisit> open_visit(const Plan& plan, VisitRequest request, Ledger& ledger,
                                        EventSink report) override {
    Boot boot = boot_for(plan, request.configuration, request.data_folder, ledger);
    const std::uint64_t disk_bytes = disk_size(plan, folder_bytes(request.data_folder));
    return open_guest_visit(std::move(boot), disk_bytes, std::move(request), ledger,
                            std::move(report));
  }

 private:
  static State state_of_default_boot(const Plan& plan) {
    Ledger ledger = ledger_for_probing(plan);
    GuestRoute route;
    const VisitRequest request{.configuration = {.name = "default"},
                               .data_folder = ledger.make_folder(plan.scratch)};
    const auto live = route.open_visit(plan, request, ledger, [](const Event& /*unused*/) {});
    live->wait();
    return live->visit().state;
  }

  Boot boot_for(const Plan& plan, const Configuration& configuration, const fs::path& data_folder,
                Ledger& ledger) {
    if (folder_.empty()) folder_ = ledger.make_folder(plan.scratch);
    const GuestKernel kernel = inspect_kernel(kernel_for(plan, configuration));
    fs::path& initramfs = initramfs_[{kernel.image, data_folder}];
    if (initramfs.empty()) initramfs = build_initramfs(kernel, data_folder, folder_);
    return {.settings = plan.guest,
            .folder = folder_,
            .kernel = kernel.image,
            .initramfs = initramfs,
            .parameters = boot_parameters(configuration, kernel.release),
            .sharing = kernel.sharing,
            // With cores to spare, each side would keep to its own, and the slower side, which gets
            // more turns, would make its cores clock higher.
            .host_cpus = cpus_on_one_node(usable_cpus(), plan.guest.cpus)};
  }

  fs::path folder_;
  std::map<std::pair<fs::path, fs::path>, fs::path> initramfs_;  // By kernel and data folder.
};

}  // namespace

void require_kvm_for(const Plan& plan) {
  if (plan.guest.emulated()) return;
  require_guest_tools();
  Plan small = plan;
  small.guest.memory_bytes = gibibyte;
  choose_accelerator(small, [](const std::string& /*note*/) {});
}

std::unique_ptr<Route> make_guest_route() { return std::make_unique<GuestRoute>(); }

}  // namespace mitsuite
