#include "protection/settings.h"

#include <algorithm>

#include "protection/command_line.h"
#include "protection/switches.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// `default` and `off` come first, so that others are said to equal them.
std::vector<Configuration> candidates(const State& state, const std::string& architecture,
                                      Reach reach) {
  std::vector<Configuration> all = built_in_configurations(reach, architecture);
  std::erase_if(all, [](const Configuration& one) { return one.name == "current"; });
  if (reach == Reach::runtime) return all;
  if (reads_opt_outs(state.kernel, architecture)) {
    all.push_back(choose_configurations({"trusted-users+no-guests"}, {}).front());
    return all;
  }
  std::erase_if(all, [](const Configuration& one) {
    return !opt_outs_in(join(one.parameters, " ")).empty();
  });
  for (const Configuration& single : single_switches(architecture)) {
    if (!predict_effects(single.parameters, state).is_empty()) all.push_back(single);
  }
  return all;
}

std::string why_parameter_is_idle(const std::string& parameter, const State& state) {
  if (parameter == "mitigations=off") return "this kernel has no protection to switch off here";
  if (const AttackVectors opt_outs = opt_outs_in(parameter); !opt_outs.empty()) {
    if (ignores_opt_outs(state)) return "this kernel ignores attack vectors";
    return "no protection of this processor depends on " + join(opt_out_names(opt_outs)) + " alone";
  }
  if (parameter.ends_with("=auto")) return parameter + " is the default";
  const Mitigation* governed = mitigation_governed_by(parameter);
  if (governed == nullptr) {
    return smt_is_on(state) ? "no bug of this processor makes the kernel turn SMT off"
                            : "SMT is not on to begin with";
  }
  if (!is_affected(state, governed->file))
    return "this processor is not affected by " + governed->title;
  if (turns_off(parameter))
    return "that protection against " + governed->title + " is not on to begin with";
  return "this machine cannot protect any more strictly against " + governed->title;
}

}  // namespace

std::vector<Setting> offered_settings(const State& state, const std::string& architecture,
                                      Reach reach) {
  std::vector<Setting> settings;
  for (const Configuration& configuration : candidates(state, architecture, reach)) {
    const Effects effects = predict_effects(configuration.parameters, state);
    const auto same = std::ranges::find(settings, effects, &Setting::effects);
    settings.push_back({.configuration = configuration,
                        .effects = effects,
                        .same_as = same == settings.end() ? "" : same->configuration.name,
                        .is_as_open_as_off = is_as_open_as_off(effects, state)});
  }
  // Of equals, `off` comes last.
  std::ranges::stable_partition(settings,
                                [](const Setting& one) { return one.configuration.name != "off"; });
  std::ranges::stable_sort(settings, is_stricter, &Setting::effects);
  return settings;
}

bool is_as_open_as_off(const Effects& effects, const State& state) {
  return !effects.weakenings.empty() &&
         std::ranges::includes(effects.cves(), predict_effects({"mitigations=off"}, state).cves());
}

std::optional<std::string> predict_no_effect(const Configuration& configuration,
                                             const State& state) {
  // On arm64 the kernel's log alone tells whether KPTI runs, and it may have been overwritten.
  const bool may_drop_kpti = std::ranges::count(configuration.parameters, "kpti=0") > 0 &&
                             !state.switches.contains(kpti_switch);
  if (configuration.parameters.empty() || !configuration.kernel.empty() || may_drop_kpti ||
      state.vulnerabilities.empty() || !predict_effects(configuration.parameters, state).is_empty())
    return std::nullopt;
  std::vector<std::string> reasons;
  reasons.reserve(configuration.parameters.size());
  for (const auto& parameter : configuration.parameters)
    reasons.push_back(why_parameter_is_idle(parameter, state));
  return join(reasons, "; ");
}

}  // namespace mitsuite
