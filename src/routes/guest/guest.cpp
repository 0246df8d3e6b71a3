#include "routes/guest/guest.h"

#include <fmt/core.h>

#include <algorithm>

#include "host/machine.h"
#include "host/process.h"
#include "host/programs.h"
#include "model/text.h"
#include "protection/configurations.h"
#include "protection/state.h"
#include "routes/guest/boot_files.h"
#include "routes/guest/qemu.h"
#include "store/messages.h"
#include "visit/requirements.h"

namespace mitsuite {
namespace {

constexpr std::uint64_t gibibyte = 1U << 30U;

std::uint64_t disk_size(const Plan& plan) {
  return (resources_for(plan.jobs).disk_bytes + gibibyte) / 4096 * 4096;
}

bool needs_default_kernel(const Plan& plan) {
  return plan.guest.kernel.empty() &&
         std::ranges::count(plan.configurations, "", &Configuration::kernel) > 0;
}

void require_guest_tools() {
  auto missing = missing_among(
      {{{qemu_program}, "qemu-system-x86"}, {{"mke2fs"}, "e2fsprogs"}, {{"modprobe"}, "kmod"}});
  if (!static_busybox()) missing.push_back({{"a static busybox"}, "busybox-static"});
  if (!missing.empty()) throw InputError("for the guest route, " + describe_missing(missing));
}

void require_known_cpu(const std::string& cpu) {
  const std::string help = run_helper({{qemu_program, "-cpu", "help"}}, 60).out;
  std::vector<std::string> models;
  for (const auto line : lines(before(help, "Recognized"))) {
    const auto fields = words(line);
    if (fields.size() > 1 || line.starts_with(' '))
      models.emplace_back(fields.at(fields.front() == "x86" ? 1 : 0));
  }
  const std::string model(before(cpu, ","));
  if (std::ranges::count(models, model) == 0) {
    throw InputError(
        fmt::format("QEMU has no processor model '{}'.{}", model, suggest(model, models)));
  }
}

// Reads the guest's lines. Each step announces its own deadline, so a silent guest is noticed
// without a heartbeat.
class GuestListener {
 public:
  GuestListener(const VisitRequest& request, const EventSink& report)
      : report_(report), deadline_(request.visit.emulated ? 600 : 120) {
    for (const auto& assignment : request.assignments)
      trials_left_ += assignment.last_trial - assignment.first_trial + 1;
  }

  void watch(const Boot& boot, Ledger& ledger) {
    Output output;
    try {
      run_into(output, qemu_command(boot), {.ledger = &ledger}, deadline_,
               [&] { take_lines(output.out); });
    } catch (const Timeout&) {
      give_up(fmt::format("the guest hung: nothing came for {}; {}",
                          describe_seconds(deadline_.allowed()), console_verdict(boot)));
    }
    if (arrived_ && trials_left_ == 0) return;
    give_up(output.succeeded() ? "the guest stopped early; " + console_verdict(boot)
                               : describe_ending("QEMU", output));
  }

 private:
  [[noreturn]] void give_up(const std::string& reason) const {
    if (arrived_) throw VisitLost(reason);
    throw Failure(reason);
  }

  Event decode(const std::string& line) const {
    try {
      return decode_event(line);
    } catch (const InputError& error) {
      give_up(fmt::format("the guest sent a damaged line: {}", error.what()));
    }
  }

  void take_lines(std::string& received) {
    for (auto end = received.find('\n'); end != std::string::npos; end = received.find('\n')) {
      const Event event = decode(received.substr(0, end));
      received.erase(0, end + 1);
      arrived_ = true;
      if (const auto* visit = std::get_if<Visit>(&event); visit != nullptr && visit->dropped)
        trials_left_ = 0;
      if (const auto* step = std::get_if<Step>(&event)) deadline_ = Deadline(step->limit_seconds);
      if (std::holds_alternative<Trial>(event)) --trials_left_;
      report_(event);
    }
  }

  const EventSink& report_;
  Deadline deadline_;
  bool arrived_ = false;
  int trials_left_ = 0;
};

class GuestRoute : public Route {
 public:
  void check(const Plan& plan) const override {
    if (architecture() != "x86_64") throw InputError("the guest route works only on x86-64");
    require_guest_tools();
    const GuestSettings& settings = plan.guest;
    if (!settings.kernel.empty()) inspect_kernel(settings.kernel);
    for (const auto& configuration : plan.configurations) {
      if (!configuration.kernel.empty()) inspect_kernel(configuration.kernel);
    }
    if (needs_default_kernel(plan) && !find_program("apt-get") && !available_kernel()) {
      throw InputError(
          "this machine's kernel is not readable or cannot boot a guest; name one with --kernel");
    }
    if (settings.cpu == "host" && settings.accelerator == "tcg")
      throw InputError("--cpu host needs KVM");
    if (!settings.cpu.empty()) require_known_cpu(settings.cpu);
    Resources resources = resources_for(plan.jobs);
    if (settings.memory_bytes != 0 &&
        settings.memory_bytes < gibibyte / 4 + resources.memory_bytes) {
      throw InputError(fmt::format("the jobs need --memory of at least {}",
                                   describe_bytes(gibibyte / 4 + resources.memory_bytes)));
    }
    resources = {resources.disk_bytes + disk_size(plan), settings.memory_bytes};
    if (const auto problems = shortages(resources, plan.scratch); !problems.empty())
      throw InputError(problems.front());
  }

  void settle(Plan& plan, Ledger& ledger, const Notify& notify) override {
    GuestSettings& settings = plan.guest;
    if (needs_default_kernel(plan)) {
      const auto available = available_kernel();
      settings.kernel = available ? *available : fetch_debian_kernel(ledger, notify);
    }
    if (settings.memory_bytes == 0) {
      settings.memory_bytes = (resources_for(plan.jobs).memory_bytes / gibibyte + 2) * gibibyte;
    }
    if (settings.accelerator != "tcg") choose_accelerator(plan, ledger, notify);
    const bool emulated = settings.accelerator == "tcg";
    // Emulated, a processor from before 2018 shows the most protections at work.
    if (settings.cpu.empty() || (emulated && settings.cpu == "host"))
      settings.cpu = emulated ? "Haswell-v2" : "host";
    if (settings.cpus == 0) settings.cpus = std::min(usable_cores(), emulated ? 2 : 4);
    if (emulated)
      notify(
          "The processor is emulated. The numbers show the method at work, and are no hardware "
          "costs.");
    if (plan.each_mitigation && !plan.default_state)
      plan.default_state = boot_and_look(plan, ledger);
  }

  void visit(const Plan& plan, VisitRequest request, Ledger& ledger,
             const EventSink& report) override {
    Boot boot = boot_for(plan, request.configuration, request.scratch, ledger);
    request.visit.emulated = plan.guest.accelerator == "tcg";
    request.visit.host_state = read_running_state();
    request.visit.facts[fact::host_processor] = processor_name();
    request.visit.facts[fact::virtualization] = request.visit.emulated ? "QEMU" : "KVM";
    report(Step{"booting the guest"});
    replace_file(fs::path(request.scratch) / guest_request_name, encode_request(request), 0600);
    build_disk(boot.folder / "disk.img", request.scratch, disk_size(plan));
    GuestListener(request, report).watch(boot, ledger);
  }

 private:
  // The state of a default boot, from a visit with no jobs.
  State boot_and_look(const Plan& plan, Ledger& ledger) {
    State state;
    VisitRequest request{.configuration = {"default"}, .scratch = ledger.make_folder(plan.scratch)};
    visit(plan, request, ledger, [&](const Event& event) {
      if (const auto* seen = std::get_if<Visit>(&event)) state = seen->state;
    });
    return state;
  }

  Boot boot_for(const Plan& plan, const Configuration& configuration, const fs::path& scratch,
                Ledger& ledger) {
    if (folder_.empty()) folder_ = ledger.make_folder(plan.scratch);
    const GuestKernel kernel =
        inspect_kernel(configuration.kernel.empty() ? plan.guest.kernel : configuration.kernel);
    fs::path& initramfs = initramfs_[{kernel.image, scratch}];
    if (initramfs.empty()) initramfs = build_initramfs(kernel, scratch, folder_);
    Boot boot{plan.guest, folder_, kernel.image, initramfs,
              boot_parameters(configuration, kernel.release)};
    // Turning SMT off means nothing to a guest that has none.
    boot.with_smt = std::ranges::any_of(plan.configurations, [](const Configuration& other) {
      return contains(join(other.parameters), "nosmt") ||
             contains(join(other.parameters), "l1tf=full");
    });
    return boot;
  }

  void choose_accelerator(Plan& plan, Ledger& ledger, const Notify& notify) {
    Boot probe = boot_for(plan, plan.configurations.front(), "/", ledger);
    probe.settings.cpus = 1;
    if (probe.settings.cpu.empty()) probe.settings.cpu = "host";
    const std::string obstacle = kvm_obstacle(probe, ledger);
    if (!obstacle.empty() && plan.guest.accelerator == "kvm") {
      throw Failure(fmt::format("KVM does not work here ({}); --accel tcg emulates", obstacle));
    }
    if (!obstacle.empty()) notify(fmt::format("KVM does not work here ({}).", obstacle));
    plan.guest.accelerator = obstacle.empty() ? "kvm" : "tcg";
  }

  fs::path folder_;
  std::map<std::pair<fs::path, fs::path>, fs::path> initramfs_;  // By kernel and scratch folder.
};

}  // namespace

std::unique_ptr<Route> make_guest_route() { return std::make_unique<GuestRoute>(); }

}  // namespace mitsuite
