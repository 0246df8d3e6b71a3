#include "formats/dumps/state_dump.h"

#include "protection/state.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// "future_bug" stands for a file that a newer kernel adds.
TextMap dumped_files() {
  return {{"future_bug", "Mitigation: New thunks"},
          {"itlb_multihit", "KVM: Mitigation: VMX disabled"},
          {"mds", "Not affected"},
          {"spectre_v2", "Vulnerable; IBPB: disabled; BHI: Not affected"}};
}

// One copy of `pattern` for each file, with PATH, NAME, TITLE and VALUE filled in.
std::string each_file(const std::string& pattern) {
  std::string text;
  for (const auto& [name, value] : dumped_files()) {
    std::string title = replace_all(name, "_", " ");
    title[0] = static_cast<char>(title[0] - 'a' + 'A');
    std::string line = replace_all(pattern, "PATH", "/sys/devices/system/cpu/vulnerabilities/NAME");
    line = replace_all(replace_all(line, "NAME", name), "TITLE", title);
    line = replace_all(line, "PAD", std::string(20 - name.size(), ' '));
    text += replace_all(line, "VALUE", value) + "\n";
  }
  return text;
}

TEST(DumpForms, AllGiveTheSameState) {
  const std::string fields = each_file(R"({"field": "TITLE:", "data": "VALUE"},)");
  const std::vector<std::string> dumps = {
      each_file("PATH:VALUE"),
      each_file("PATH:1:VALUE"),
      each_file("PATH VALUE"),
      each_file("PATH\tVALUE"),
      each_file("PATH -> VALUE"),
      each_file("./NAME:VALUE"),
      each_file("NAME: VALUE"),
      each_file("NAMEPADVALUE"),
      each_file("| NAME | VALUE |"),
      each_file("==> PATH <==\nVALUE\n"),
      each_file("==> NAME <==\nVALUE\n"),
      each_file("::::::::::::::\nPATH\n::::::::::::::\nVALUE"),
      each_file("me@web1:~$ cat PATH\nVALUE"),
      each_file("> > PATH:VALUE"),
      each_file("# PATH:VALUE"),
      each_file("     7\tPATH:VALUE"),
      each_file("2025-03-01T10:00:00.123Z PATH:VALUE"),
      each_file("web1: PATH:VALUE"),
      each_file("10.0.0.7: Vulnerability TITLE:PADVALUE"),
      each_file("[web1] NAME:VALUE"),
      each_file("        \"PATH:VALUE\","),
      each_file("Vulnerability TITLE: VALUE"),
      each_file("Vulnérabilité TITLE :PADVALUE"),
      each_file("Podatność na TITLE:PADVALUE"),
      each_file("TITLE 취약점:PADVALUE"),
      each_file("脆弱性 TITLE：PADVALUE"),
      "BIOS Model name: Unknown\nVulnerabilities:\n" + each_file("  TITLE:PADVALUE"),
      "Hi,\n```\n[root@web1 ~]# lscpu\n" + each_file("Vulnerability TITLE:PADVALUE") +
          "[root@web1 ~]#\n```\nThanks",
      "  Security: " + each_file("    + NAME: VALUE").substr(5),
      "Security Details - " + replace_all(each_file("NAME: VALUE"), "\n", " + ") +
          "mds: Not affected",
      R"({"lscpu": [{"field": "Vulnerabilities:", "data": null, "children": [)" + fields + "{}]}]}",
      "$ lscpu -J\n{\"lscpu\": [" +
          each_file(R"({"field": "Vulnerability TITLE:", "data": "VALUE"},)") + "{}]}\n$"};
  for (const auto& dump : dumps) {
    SCOPED_TRACE(dump);
    const auto machines = read_state_dump(dump, "dump");
    ASSERT_EQ(machines.size(), 1U);
    EXPECT_EQ(machines[0].state.vulnerabilities, dumped_files());
    EXPECT_THAT(machines[0].unidentified, IsEmpty());
  }
}

TEST(DumpForms, SeveralMachinesStayApart) {
  const std::string first = "meltdown:Mitigation: PTI\n";
  const std::string second = "meltdown:Vulnerable\n";
  const std::vector<std::pair<std::string, std::string>> headers = {
      {"web1: ", "web2: "},
      {"web1 | ", "web2 | "},
      {"[1] 10:00:01 [SUCCESS] web1\n", "[2] 10:00:02 [SUCCESS] web2\n"},
      {"web1 | CHANGED | rc=0 >>\n", "web2 | CHANGED | rc=0 >>\n"},
      {"web1 | CHANGED | rc=0 | (stdout) ", "web2 | CHANGED | rc=0 | (stdout) "},
      {"--------\nweb1\n--------\n", "--------\nweb2\n--------\n"},
      {"web1:\n    ", "web2:\n    "},
      {"=== web1 ===\n", "=== web2 ===\n"},
      {"me@web1:~$ grep . *\n", "[root@web2 vulnerabilities]# grep . *\n"}};
  for (const auto& [above_first, above_second] : headers) {
    const std::string dump = above_first + first + above_second + second;
    SCOPED_TRACE(dump);
    const auto machines = read_state_dump(dump, "dump");
    ASSERT_EQ(machines.size(), 2U);
    EXPECT_EQ(machines[0].host, "web1");
    EXPECT_EQ(machines[0].state.vulnerabilities, (TextMap{{"meltdown", "Mitigation: PTI"}}));
    EXPECT_EQ(machines[1].host, "web2");
    EXPECT_EQ(machines[1].state.vulnerabilities, (TextMap{{"meltdown", "Vulnerable"}}));
    EXPECT_THAT(complaint([&] { parse_state_dump(dump, "dump"); }), HasSubstr("2 machines"));
  }
}

TEST(DumpForms, AMissingFirstPromptDoesNotMakeASecondMachine) {
  const State state =
      parse_state_dump("mds:Not affected\nme@web1:~$ grep -H . l1tf\nl1tf:Not affected\n", "dump");
  EXPECT_EQ(state.vulnerabilities.size(), 2U);
}

TEST(DumpForms, WrappedLinesAreJoined) {
  const std::string start = "Vulnerability Spectre v1:        Mitigation; usercopy/swapgs barriers";
  const std::string column(33, ' ');
  for (const std::string& dump : {start + "\nand __user pointer sanitization\nThanks",
                                  start + " and __user\n pointer sanitization",
                                  start + " and __user\n" + column + " pointer sanitization",
                                  start + " and __us\n" + column + "er pointer sanitization"}) {
    EXPECT_EQ(parse_state_dump(dump, "dump").vulnerabilities.at("spectre_v1"),
              "Mitigation: usercopy/swapgs barriers and __user pointer sanitization");
  }
}

TEST(DumpForms, NoNameIsInvented) {
  const auto machines = read_state_dump(
      "mds:Not affected\nmeltdown:Mitigation: PTI\nStatus: Vulnerable\nmy server: Not affected\n"
      "grep: /sys/devices/system/cpu/vulnerabilities/l1tf: Permission denied\n",
      "dump");
  ASSERT_EQ(machines.size(), 1U);
  EXPECT_EQ(machines[0].state.vulnerabilities,
            (TextMap{{"mds", "Not affected"}, {"meltdown", "Mitigation: PTI"}}));
  EXPECT_EQ(machines[0].unidentified.size(), 3U);
  for (const char* nameless : {"Not affected\nMitigation: PTI\nKVM: Mitigation: VMX disabled\n",
                               "Status: Vulnerable\n", "I think meltdown is Vulnerable\n"}) {
    EXPECT_THAT(complaint([&] { read_state_dump(nameless, "dump"); }),
                HasSubstr("both a name and a state (line 1"));
  }
  EXPECT_THAT(complaint([] { read_state_dump(R"({"lscpu": [{"field": "Vulner)", "dump"); }),
              HasSubstr("not one whole JSON document"));
}

}  // namespace
}  // namespace mitsuite
