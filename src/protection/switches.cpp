#include "protection/switches.h"

#include <algorithm>
#include <set>

#include "protection/assessment.h"
#include "protection/command_line.h"
#include "text/text.h"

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
  if (architecture == "aarch64") {
    return {{"pti", {"kpti=0"}},
            {"spectre-v2", {"nospectre_v2", "nospectre_bhb"}},
            {"bhb", {"nospectre_bhb"}, "spectre-v2", {", BHB"}},
            {"ssbd", {"ssbd=force-off"}}};
  }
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

std::vector<Configuration> single_switches(const std::string& architecture) {
  std::vector<Configuration> configurations;
  for (const auto& entry : switch_table(architecture))
    configurations.push_back({std::string("no-") + entry.name, entry.parameters});
  return configurations;
}

std::optional<std::string> why_meaningless_in_guest(const std::string& parameter) {
  if (asks_for_nosmt(parameter) || parameter.starts_with("l1tf=full"))
    return "a guest's processors are threads of the host, and no SMT siblings";
  const Mitigation* governed = mitigation_governed_by(parameter);
  const std::set<std::string> for_hosts = {"gather_data_sampling", "itlb_multihit", "srbds",
                                           "vmscape"};
  if (governed == nullptr || !for_hosts.contains(governed->file)) return std::nullopt;
  return "only the host can switch the protection against " + governed->title;
}

}  // namespace mitsuite
