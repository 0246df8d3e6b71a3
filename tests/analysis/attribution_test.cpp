#include "analysis/comparison.h"
#include "formats/dumps/state_dump.h"
#include "protection/effects.h"
#include "protection/state.h"
#include "protection/switches.h"
#include "report/report.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

TEST(Attribution, EachSwitchIsDefaultAgainstAllButThatOne) {
  std::string rows;
  for (const auto& [side, score] : TextMap{{"off", "100"},
                                           {"default", "50"},
                                           {"no-pti", "80"},
                                           {"no-spectre-v2", "55"},
                                           {"no-its", "52"}}) {
    for (const char* round : {"1", "2"})
      rows += "m," + side + ",p,t," + score + ",higher," + round + "\n";
  }
  Result result = result_of(rows);
  for (auto& visit : result.visits) {
    visit.state.vulnerabilities["meltdown"] =
        visit.configuration == "no-pti" ? "Vulnerable" : "Mitigation: PTI";
    if (visit.configuration.starts_with("no-"))
      visit.lone_switch = {visit.configuration.substr(3),
                           visit.configuration == "no-its" ? "spectre-v2" : ""};
  }
  result.visits.push_back({.id = "x",
                           .machine = "m",
                           .configuration = "no-gds",
                           .lone_switch = LoneSwitch{"gds"},
                           .dropped = true});
  const Comparison comparison = compare(result);
  const Json parts = Json::parse(as_json(records_of(comparison)))["attribution"];
  ASSERT_EQ(parts.size(), 4U);
  EXPECT_EQ(parts[1]["switch"], "pti");
  EXPECT_NEAR(parts[1]["relative"], 50.0 / 80, 1e-12);
  EXPECT_NEAR(parts[1]["share"], std::log(50.0 / 80) / std::log(0.5), 1e-12);
  EXPECT_EQ(parts[1]["cves"], Json({"CVE-2017-5754"}));
  EXPECT_NEAR(parts[3]["relative"], 0.5 / (50.0 / 80 * 50 / 55), 1e-12)
      << "ITS is already within spectre-v2";
  EXPECT_EQ(parts[3]["basis"], "rounds");
  EXPECT_THAT(comparison_table(comparison), HasSubstr("no-gds: its switch changed no state"));
}

TEST(Attribution, OnlyActiveSwitchesAreTriedAndCoupledOnesTogether) {
  const State state = parse_state_dump(
      "meltdown:Not affected\nmds:Mitigation: Clear CPU buffers\nmmio_stale_data:Mitigation: Clear "
      "CPU buffers\n"
      "retbleed:Vulnerable\nl1tf:Mitigation: PTE Inversion",
      "dump");
  const auto configurations = all_on_but_one(state, "x86_64");
  ASSERT_EQ(configurations.size(), 1U);
  EXPECT_THAT(configurations[0].parameters,
              AllOf(Contains("mds=off"), Contains("mmio_stale_data=off")));
  EXPECT_THAT(predict_effects(configurations[0].parameters, state).cves(),
              AllOf(Contains("CVE-2022-21123"), Not(Contains("CVE-2017-5754"))));
}

TEST(Attribution, Arm64HasItsOwnSwitches) {
  const auto switches_for = [](const std::string& spectre_v2) {
    const State state = parse_state_dump(
        "meltdown:Mitigation: PTI\nspec_store_bypass:Mitigation: Speculative Store Bypass disabled "
        "via prctl\nspectre_v2:Mitigation: " +
            spectre_v2,
        "dump");
    Words parameters;
    for (const auto& configuration : all_on_but_one(state, "aarch64"))
      parameters.push_back(join(configuration.parameters, " "));
    return parameters;
  };
  EXPECT_THAT(switches_for("CSV2, BHB"), ElementsAre("kpti=0", "nospectre_v2 nospectre_bhb",
                                                     "nospectre_bhb", "ssbd=force-off"));
  EXPECT_THAT(switches_for("CSV2, but not BHB"), ElementsAre("kpti=0", "ssbd=force-off"));
}

}  // namespace
}  // namespace mitsuite
