#include "protection/switches.h"

#include <algorithm>
#include <set>

#include "model/text.h"
#include "protection/assessment.h"
#include "protection/command_line.h"

namespace mitsuite {
namespace {

struct SwitchEntry {
  const char* name;
  std::vector<std::string>
      parameters;  // It is active if one of the mitigations that these govern is on.
  const char* within = "";
  std::vector<const char*>
      signs;  // For a field of the spectre_v2 line: one of these shows that it is on.
};

std::vector<SwitchEntry> switch_table(const std::string& architecture) {
  if (architecture == "aarch64")
    return {{"pti", {"kpti=0"}}, {"spectre-v2", {"nospectre_v2"}}, {"ssbd", {"ssbd=force-off"}}};
  if (architecture == "s390x") return {{"spectre-v2", {"nospectre_v2"}}};
  return {{"pti", {"nopti"}},
          {"spectre-v1", {"nospectre_v1"}},
          {"spectre-v2", {"nospectre_v2"}},
          {"ibpb-stibp",
           {"spectre_v2_user=off"},
           "spectre-v2",
           {"IBPB: conditional", "IBPB: always-on"}},
          {"bhi", {"spectre_bhi=off"}, "spectre-v2", {"BHI: SW loop", "BHI: BHI_DIS_S"}},
          {"its", {"indirect_target_selection=off"}, "spectre-v2"},
          {"ssbd", {"spec_store_bypass_disable=off"}},
          {"l1tf", {"l1tf=off"}},
          {"verw",
           {"mds=off", "tsx_async_abort=off", "mmio_stale_data=off", "reg_file_data_sampling=off"}},
          {"return-thunks", {"retbleed=off", "spec_rstack_overflow=off"}},
          {"srbds", {"srbds=off"}},
          {"gds", {"gather_data_sampling=off"}},
          {"tsa", {"tsa=off"}},
          {"vmscape", {"vmscape=off"}}};
}

}  // namespace

std::vector<Configuration> all_on_but_one(const State& state, const std::string& architecture) {
  const auto on = assess(state).on;
  TextMap reported = state.vulnerabilities;
  std::vector<Configuration> configurations;
  for (const auto& entry : switch_table(architecture)) {
    const auto is_on = [&](const std::string& parameter) {
      return std::ranges::count(on, mitigation_governed_by(parameter)->file) > 0;
    };
    const auto shown = [&](const char* sign) { return contains(reported["spectre_v2"], sign); };
    if (std::ranges::none_of(entry.parameters, is_on) ||
        (!entry.signs.empty() && std::ranges::none_of(entry.signs, shown)))
      continue;
    LoneSwitch lone{entry.name, entry.within};
    // Intel covers Retbleed with IBRS, which belongs to Spectre v2.
    if (lone.name == "return-thunks" && contains(reported["retbleed"], "IBRS"))
      lone.within = "spectre-v2";
    configurations.push_back({"no-" + lone.name, entry.parameters, "", lone});
  }
  return configurations;
}

std::vector<std::string> cves_opened(const Configuration& configuration, const State& state) {
  std::set<std::string> cves;
  for (const auto& [file, line] : state.vulnerabilities) {
    const Mitigation* mitigation = find_mitigation(file);
    if (mitigation == nullptr || status_of(line) == Status::not_affected) continue;
    const bool opened =
        std::ranges::any_of(configuration.parameters, [&](const std::string& parameter) {
          if (parameter.starts_with("mitigations="))
            return contains(parameter, "off") || contains(parameter, "no_");
          const Mitigation* governed = mitigation_governed_by(parameter);
          const bool follows = governed != nullptr && governed->file == "spectre_v2" &&
                               (file == "indirect_target_selection" || file == "retbleed");
          return turns_off(parameter) && (governed == mitigation || follows);
        });
    // Another kernel may lack any of them.
    if (opened || !configuration.kernel.empty())
      cves.insert(mitigation->cves.begin(), mitigation->cves.end());
  }
  return {cves.begin(), cves.end()};
}

}  // namespace mitsuite
