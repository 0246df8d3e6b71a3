#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class StatusCommand : public Program {
 protected:
  Json status_of_case(const std::string& file, const std::string& command_line = "") const {
    Words arguments = {"status", "--from", SOURCE_DIR "/tests/cases/states/" + file};
    if (!command_line.empty()) arguments.insert(arguments.end(), {"--cmdline", command_line});
    return json(arguments);
  }

  static Words names_in(const Json& status) {
    Words names;
    for (const auto& entry : status["vulnerabilities"]) names.push_back(entry["name"]);
    return names;
  }
};

TEST_F(StatusCommand, Arm64WithoutBhbSupportIsNotOff) {
  EXPECT_EQ(status_of_case("arm64-no-bhb-support.txt", "ro quiet")["configuration"], "default");
  EXPECT_EQ(status_of_case("arm64-no-bhb-support.txt")["configuration"], "unknown");
}

TEST_F(StatusCommand, AKernelBuiltWithoutGdsIsDefaultWithANote) {
  const Json status = status_of_case("built-without-gds.txt", "ro quiet");
  EXPECT_EQ(status["configuration"], "default");
  EXPECT_THAT(status["notes"].get<Words>(), ElementsAre(HasSubstr("gather_data_sampling")));
}

TEST_F(StatusCommand, AGrubSettingIsNoCommandLine) {
  EXPECT_EQ(
      mitsuite({"status", "--cmdline", R"(GRUB_CMDLINE_LINUX="mitigations=off")"}).exit_status, 2);
}

TEST_F(StatusCommand, OptOutsAreNamed) {
  const Json status =
      status_of_case("attack-vectors.txt", "mitigations=auto,no_guest_host,no_guest_guest");
  EXPECT_EQ(status["configuration"], "default");
  EXPECT_THAT(status["opt_outs"].get<Words>(), ElementsAre("no_guest_host", "no_guest_guest"));
  EXPECT_THAT(status["notes"].get<Words>(), ElementsAre(HasSubstr("no_guest_host")));
}

TEST_F(StatusCommand, WhatPowerFirmwareSetsDoesNotCountAsOn) {
  EXPECT_EQ(status_of_case("power9-off.txt", "ro mitigations=off")["configuration"], "off");
}

TEST_F(StatusCommand, ReadsDumpsAsPeopleSaveThem) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"lscpu-localized.txt", "default"},
      {"lscpu-json.json", "default"},
      {"sysfs-no-colon.txt", "off"},
      {"pasted-prefix.txt", "off"}};
  for (const auto& [file, label] : cases) {
    const Json status = status_of_case(file);
    EXPECT_EQ(status["configuration"], label) << file;
    EXPECT_THAT(names_in(status), ElementsAre("mds", "meltdown", "spectre_v1", "spectre_v2"));
  }
  const Json phoronix = status_of_case("pts-system-info.txt");
  EXPECT_EQ(phoronix["configuration"], "default");
  EXPECT_THAT(names_in(phoronix), ElementsAre("mds", "meltdown", "spectre_v2"));
}

TEST_F(StatusCommand, ShowsEachMachineAndWhatItLeftOut) {
  const std::string paste = folder.write(
      "fleet.txt",
      "web1: mds:Mitigation: Clear CPU buffers\nweb2: mds:Vulnerable\nweb2: Status: Vulnerable\n");
  const Json machines = json({"status", "--from", paste})["machines"];
  ASSERT_EQ(machines.size(), 2U);
  EXPECT_EQ(machines[0]["configuration"], "default");
  EXPECT_EQ(machines[1]["host"], "web2");
  EXPECT_EQ(machines[1]["configuration"], "off");
  EXPECT_THAT(machines[1]["notes"].get<Words>(), ElementsAre(HasSubstr("Line 3 is left out")));
}

}  // namespace
}  // namespace mitsuite
