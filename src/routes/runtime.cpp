#include "routes/runtime.h"

#include <fmt/format.h>

#include <algorithm>

#include "protection/assessment.h"
#include "protection/effects.h"
#include "protection/runtime_settings.h"
#include "protection/state.h"
#include "routes/host_visit.h"
#include "text/text.h"
#include "visit/process_protections.h"
#include "visit/requirements.h"

namespace mitsuite {
namespace {

bool is_per_process(const RuntimeSetting& setting) { return setting.path.empty(); }

std::string setting_obstacle(const RuntimeSetting& setting) {
  if (is_per_process(setting)) return process_setting_obstacle(setting);
  const std::string value = read_if_present(setting.path);
  if (value.empty() && contains(setting.path, "/debug/")) {
    return setting.path +
           " cannot be read; only RHEL 6 and 7 have it, for root, with debugfs mounted";
  }
  if (value.empty()) return setting.path + " cannot be read";
  const bool can_be_restored = std::ranges::count(setting.values, value) > 0 || value == "auto";
  if (!can_be_restored) return fmt::format("{} reads '{}'", setting.path, value);
  return ::geteuid() == 0 ? "" : "it needs root";
}

void require_reachable(const Configuration& configuration) {
  if (configuration.name == "off" && configuration.parameters.empty()) {
    throw Unavailable(
        "this kernel cannot turn its protections off without a reboot. Use --via guest or --via "
        "reboot; or measure stricter settings, as in --configs default,ssbd,stibp");
  }
  if (configuration.name == "default") {
    if (const auto mismatch = label_mismatch(configuration, read_running_state())) {
      throw InputError(fmt::format(
          "this boot is not 'default', because {}. The configuration 'current' takes it as it is.",
          *mismatch));
    }
  }
  if (const std::string obstacle = runtime_obstacle(configuration); !obstacle.empty()) {
    throw Unavailable(
        fmt::format("'{}' is not available on this machine: {}", configuration.name, obstacle));
  }
}

bool weakens_the_machine(const std::string& token) {
  return token.ends_with("=0") || token.ends_with("=never") || token == "smt=on";
}

bool is_machine_wide(const Configuration& configuration) {
  return std::ranges::any_of(configuration.parameters, [](const std::string& token) {
    return !is_per_process(setting_of(token));
  });
}

class RuntimeRoute : public Route {
 public:
  void check(const Plan& plan) const override {
    for (const auto& configuration : plan.configurations) require_reachable(configuration);
  }

  std::vector<std::string> risks(const Plan& plan) const override {
    std::vector<std::string> found;
    for (const auto& configuration : plan.configurations) {
      if (std::ranges::none_of(configuration.parameters, weakens_the_machine)) continue;
      const Effects effects = predict_effects(configuration.parameters, read_running_state());
      found.push_back(
          fmt::format("While '{}' is measured, everything on this machine runs with {}.",
                      configuration.name, join(configuration.parameters, " ")));
      if (!effects.weakenings.empty())
        found.back() += fmt::format(" {} ({})", join(effects.opens(), " "), join(effects.cves()));
    }
    return found;
  }

  void probe(Plan& plan, const Notify& notify) override {
    if (plan.turns.seconds <= 0) return;
    const auto machine_wide = std::ranges::find_if(plan.configurations, is_machine_wide);
    if (machine_wide == plan.configurations.end()) {
      plan.turns.most_open_visits = copies_that_fit(resources_for(plan.jobs), plan.scratch);
      return;
    }
    plan.turns = {};
    notify(fmt::format("The sides run one after the other, since '{}' switches the whole machine.",
                       machine_wide->name));
  }

  std::unique_ptr<LiveVisit> open_visit(const Plan& plan, VisitRequest request, Ledger& ledger,
                                        EventSink report) override {
    request.compared_settings = per_process_settings(plan.configurations);
    TextMap kernel_settings;
    for (const auto& token : request.configuration.parameters) {
      const RuntimeSetting& setting = setting_of(token);
      if (is_per_process(setting)) {
        request.process_settings.push_back(token);
      } else {
        kernel_settings[setting.path] = after(token, "=").value_or("");
      }
    }
    // The visit would look for any parameters that are left on the kernel's command line.
    request.configuration.parameters.clear();
    return open_host_visit(std::move(request), ledger, report,
                           {.kernel_settings = kernel_settings});
  }
};

}  // namespace

std::string runtime_obstacle(const Configuration& configuration) {
  for (const auto& token : configuration.parameters) {
    if (std::string obstacle = setting_obstacle(setting_of(token)); !obstacle.empty())
      return obstacle;
  }
  return {};
}

std::unique_ptr<Route> make_runtime_route() { return std::make_unique<RuntimeRoute>(); }

}  // namespace mitsuite
