#include <cctype>
#include <set>

#include "tests/support/testing.h"

namespace mitsuite {
namespace {

std::string shell_blocks(const std::string& page) {
  const std::string text = read_if_present(SOURCE_DIR "/docs/guide/" + page);
  std::string script;
  for (const auto part : split(text, "```")) {
    if (part.starts_with("sh\n")) script += part.substr(3);
  }
  EXPECT_THAT(script, Not(IsEmpty())) << page;
  return script;
}

class Guide : public Program {
 protected:
  // In what looks like a clone. OtherRelease.* runs its scripts for real, on a fresh system.
  Output follow_pages(const Words& pages) {
    fs::create_directory_symlink(SOURCE_DIR "/examples", folder / "examples");
    for (const auto& script : folder_entries(SOURCE_DIR "/scripts"))
      folder.write("scripts/" + script.filename().string(), "#!/bin/sh\n");
    std::string script = "source " + shell_quote(SOURCE_DIR "/tests/manual/stand-ins.sh") + "\n";
    for (const auto& page : pages) script += shell_blocks(page);
    Command shell = command({});
    shell.argv = {"bash", "-exc", script};
    shell.environment["PROGRAM"] = program;
    return run_program(shell, 800);
  }
};

TEST_F(Guide, ItsCommandsWorkInTheOrderOfItsPages) {
  const Words pages = {"first-look.md",    "real-number.md", "own-service.md", "report.md",
                       "which-setting.md", "nightly.md",     "sharing.md"};
  for (const auto& file : folder_entries(SOURCE_DIR "/docs/guide")) {
    if (file.extension() != ".md") continue;
    EXPECT_THAT(pages, Contains(file.filename()));
  }
  const Output output = follow_pages(pages);
  ASSERT_EQ(output.exit_status, 0) << output.err;
  EXPECT_THAT(output.out, HasSubstr("my service, p99 latency"));
  EXPECT_THAT(read_if_present(folder / "real.html"),
              AllOf(HasSubstr("spare database server"), HasSubstr("PostgreSQL")));
  EXPECT_THAT(read_if_present(folder / "machines.html"), HasSubstr("aws"));
  EXPECT_THAT(read_if_present(folder / "mitsuite.prom"), HasSubstr("mitsuite_history_"));
  EXPECT_THAT(read_if_present(folder / "team.html"), HasSubstr("aws"));
  EXPECT_EQ(read_if_present(folder / "cost.svg"), read_if_present(folder / "charts/summary.svg"));
  EXPECT_THAT(read_if_present(folder / "cost.svg"), HasSubstr("Redis GET"));
  expect_valid_result_xml(folder / "team/real.xml");
  expect_nothing_left();
}

TEST_F(Guide, SlowItsExampleServiceRunsInGuests) {
  environment["GUESTS"] = "1";
  const Output output = follow_pages({"own-service.md"});
  ASSERT_EQ(output.exit_status, 0) << output.err;
  EXPECT_THAT(output.out, HasSubstr("default against off"));
  expect_nothing_left();
}

// As GitHub makes them.
std::set<std::string> anchors_in(const fs::path& page) {
  std::set<std::string> anchors;
  const std::string text = read_if_present(page);
  for (const auto line : lines(text)) {
    if (!line.starts_with('#')) continue;
    std::string anchor = replace_all(lower(after(line, " ").value_or("")), " ", "-");
    std::erase_if(anchor,
                  [](unsigned char sign) { return std::isalnum(sign) == 0 && sign != '-'; });
    anchors.insert(anchor);
  }
  return anchors;
}

TEST(Manual, EveryLinkLeadsSomewhereAndEveryPageIsInTheReadme) {
  const std::string readme = read_if_present(SOURCE_DIR "/README.md");
  std::vector<fs::path> pages = {SOURCE_DIR "/README.md", SOURCE_DIR "/CHANGELOG.md"};
  for (const auto& entry : fs::recursive_directory_iterator(SOURCE_DIR "/docs")) {
    if (entry.path().extension() != ".md") continue;
    pages.push_back(entry.path());
    EXPECT_THAT(readme, HasSubstr(entry.path().lexically_relative(SOURCE_DIR).string()));
  }
  for (const auto& page : pages) {
    const std::string text = read_if_present(page);
    const auto parts = split(text, "](");
    for (std::size_t i = 1; i < parts.size(); ++i) {
      const std::string_view link = before(parts[i], ")");
      if (link.starts_with("https://")) continue;
      const fs::path target = link.starts_with('#') ? page : page.parent_path() / before(link, "#");
      EXPECT_TRUE(fs::exists(target)) << page << ": " << link;
      const auto anchor = after(link, "#");
      EXPECT_TRUE(!anchor || anchors_in(target).contains(std::string(*anchor)))
          << page << ": " << link;
    }
  }
}

}  // namespace
}  // namespace mitsuite
