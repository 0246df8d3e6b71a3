#include "routes/runtime.h"

#include <fmt/core.h>
#include <sys/prctl.h>

#include <algorithm>

#include "host/kernel_settings.h"
#include "model/text.h"
#include "protection/assessment.h"
#include "protection/runtime_settings.h"
#include "protection/state.h"
#include "visit/visit.h"

namespace mitsuite {
namespace {

int speculation_control(int feature) { return ::prctl(PR_GET_SPECULATION_CTRL, feature, 0, 0, 0); }

std::string setting_obstacle(const RuntimeSetting& setting) {
  if (setting.path.empty()) {
    const int control = speculation_control(setting.prctl_feature);
    if (control < 0) return "this kernel has no per-process control of it";
    if (control == PR_SPEC_NOT_AFFECTED) return "this processor is not affected";
    if ((control & PR_SPEC_ENABLE) == 0)
      return "it is already on for this process, so nothing would be switched";
    if ((control & PR_SPEC_PRCTL) == 0)
      return "the kernel offers no per-process control of it here; the processor, its microcode or "
             "the hypervisor "
             "lacks it, or it is off at boot";
    return {};
  }
  const std::string value = read_if_present(setting.path);
  if (value.empty()) {
    return fmt::format("{} cannot be read{}", setting.path,
                       contains(setting.path, "/debug/")
                           ? "; only RHEL 6 and 7 have it, for root, with debugfs mounted"
                           : "");
  }
  if (std::ranges::count(setting.values, value) == 0 && value != "auto")
    return fmt::format("{} reads '{}'", setting.path, value);
  return ::geteuid() == 0 ? "" : "it needs root";
}

// Turns protections on for this process, and so for every server and client that it starts.
class ProcessProtections {
 public:
  ProcessProtections() = default;
  ProcessProtections(const ProcessProtections&) = delete;
  ProcessProtections& operator=(const ProcessProtections&) = delete;
  ~ProcessProtections() {
    for (const int feature : features_)
      ::prctl(PR_SET_SPECULATION_CTRL, feature, PR_SPEC_ENABLE, 0, 0);
  }

  // To the kernel, disabling the speculation is the protection.
  void turn_on(const RuntimeSetting& setting) {
    if (::prctl(PR_SET_SPECULATION_CTRL, setting.prctl_feature, PR_SPEC_DISABLE, 0, 0) != 0)
      fail_with_errno("turn on " + setting.name);
    features_.push_back(setting.prctl_feature);
    if ((speculation_control(setting.prctl_feature) & PR_SPEC_DISABLE) == 0)
      throw Failure(setting.name + " did not come on");
  }

 private:
  std::vector<int> features_;
};

class RuntimeRoute : public Route {
 public:
  void check(const Plan& plan) const override {
    for (const auto& configuration : plan.configurations) {
      if (configuration.name == "off" && configuration.parameters.empty()) {
        throw InputError(
            "this kernel cannot turn its protections off without a reboot. Use --via guest or "
            "--via reboot; or measure "
            "stricter settings, as in --configs default,ssbd,stibp");
      }
      if (const auto mismatch = label_mismatch(configuration, read_running_state());
          mismatch && configuration.name == "default") {
        throw InputError(
            fmt::format("this boot is not 'default', because {}. The configuration 'current' takes "
                        "it as it is.",
                        *mismatch));
      }
      for (const auto& token : configuration.parameters) {
        if (const std::string obstacle = setting_obstacle(setting_of(token)); !obstacle.empty()) {
          throw InputError(
              fmt::format("'{}' cannot be had on this machine: {}", configuration.name, obstacle));
        }
      }
    }
  }

  std::vector<std::string> risks(const Plan& plan) const override {
    std::vector<std::string> found;
    for (const auto& configuration : plan.configurations) {
      const auto weakens = [](const std::string& token) {
        return token.ends_with("=0") || token.ends_with("=never") || token == "smt=on";
      };
      if (std::ranges::none_of(configuration.parameters, weakens)) continue;
      found.push_back(
          fmt::format("During the visits to '{}', everything on this machine runs with {}.",
                      configuration.name, join(configuration.parameters, " ")));
    }
    return found;
  }

  void visit(const Plan& /*plan*/, VisitRequest request, Ledger& ledger,
             const EventSink& report) override {
    ledger_ = &ledger;
    ProcessProtections protections;
    TextMap files;
    // They are no words of the command line, against which the visit would hold them.
    for (const auto& token : std::exchange(request.configuration.parameters, {})) {
      const RuntimeSetting& setting = setting_of(token);
      if (setting.path.empty()) {
        protections.turn_on(setting);
      } else {
        files[setting.path] = after(token, "=").value_or("");
      }
    }
    for (const auto& setting : runtime_settings()) {
      // One of Red Hat's switches can move the others, so all in a folder are remembered together.
      const auto beside = [&](const auto& file) {
        return fs::path(file.first).parent_path() == fs::path(setting.path).parent_path();
      };
      if (std::ranges::any_of(files, beside)) ledger.remember_setting(setting.path);
    }
    if (const std::string problem = apply_settings(files); !problem.empty())
      throw Failure("cannot set " + problem);
    run_visit(request, ledger, report);
    ledger.restore_settings();
  }

  Arrival restore(const std::string& /*trouble*/) override {
    if (ledger_ != nullptr) ledger_->restore_settings();
    return Arrival::there;
  }

 private:
  Ledger* ledger_ = nullptr;
};

}  // namespace

std::unique_ptr<Route> make_runtime_route() { return std::make_unique<RuntimeRoute>(); }

}  // namespace mitsuite
