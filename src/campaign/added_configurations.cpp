#include "campaign/added_configurations.h"

#include <fmt/format.h>

#include <algorithm>

#include "campaign/load_planning.h"
#include "host/machine.h"
#include "protection/settings.h"
#include "protection/switches.h"
#include "routes/route.h"
#include "routes/runtime.h"
#include "text/text.h"

namespace mitsuite {
namespace {

void add_under_own_name(Plan& plan, const Configuration& configuration, const char* option) {
  if (std::ranges::count(plan.configurations, configuration.name, &Configuration::name) > 0) {
    throw InputError(fmt::format("{} needs the name '{}'; choose another for yours", option,
                                 configuration.name));
  }
  plan.configurations.push_back(configuration);
}

void add_lone_switches(Plan& plan, const State& default_state) {
  const auto lone = all_on_but_one(default_state, architecture());
  if (lone.empty())
    throw Unavailable("--each-mitigation finds no protection here that can be switched off");
  for (const auto& configuration : lone)
    add_under_own_name(plan, configuration, "--each-mitigation");
}

// Empty if it can.
std::string why_plan_cannot_measure(const Plan& plan, const Configuration& configuration,
                                    const State& default_state) {
  const RouteTraits route = traits_of(plan.route);
  const std::vector<Configuration> sides = {Configuration{"default"}, configuration};
  if (smt_is_on(default_state) && differ_in_sibling_threads(sides) &&
      std::ranges::any_of(plan.jobs, &Placement::is_on_one_core, &Job::placement))
    return "one core cannot show its cost";
  if (route.reach == Reach::runtime) return runtime_obstacle(configuration);
  for (const auto& parameter : configuration.parameters) {
    if (auto reason = route.boots_guests ? why_meaningless_in_guest(parameter) : std::nullopt)
      return *reason;
  }
  return {};
}

void add_distinct_settings(Plan& plan, const State& default_state, const Notify& notify) {
  const auto planned_equal_of = [&](const Effects& effects) {
    return std::ranges::find_if(plan.configurations, [&](const Configuration& planned) {
      return planned.kernel.empty() &&
             predict_effects(planned.parameters, default_state) == effects;
    });
  };
  std::vector<std::string> left_out;
  for (const Setting& setting :
       offered_settings(default_state, architecture(), traits_of(plan.route).reach)) {
    const std::string& name = setting.configuration.name;
    if (name == "off") continue;
    const auto equal = planned_equal_of(setting.effects);
    const std::string obstacle =
        why_plan_cannot_measure(plan, setting.configuration, default_state);
    if (equal != plan.configurations.end()) {
      if (equal->name != name)
        left_out.push_back(fmt::format("{} (the same as {})", name, equal->name));
    } else if (!obstacle.empty()) {
      left_out.push_back(fmt::format("{} ({})", name, obstacle));
    } else {
      add_under_own_name(plan, setting.configuration, "--each-setting");
    }
  }
  if (!left_out.empty()) notify("These settings are not measured: " + join(left_out) + ".");
  if (plan.configurations.size() < 2)
    throw Unavailable("--each-setting finds no setting here that differs from 'default'");
}

}  // namespace

void add_configurations_for_machine(Plan& plan, const Notify& notify) {
  if (!plan.default_state) return;
  const State default_state = *plan.default_state;
  if (plan.each_mitigation) add_lone_switches(plan, default_state);
  if (plan.each_setting) add_distinct_settings(plan, default_state, notify);
}

}  // namespace mitsuite
