#include <fmt/format.h>
#include <tinyxml2.h>

#include <set>

#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// What a reader sees of an SVG file.
struct Picture {
  explicit Picture(const fs::path& file) {
    tinyxml2::XMLDocument document;
    EXPECT_EQ(document.LoadFile(file.c_str()), tinyxml2::XML_SUCCESS) << file;
    const tinyxml2::XMLElement* root = document.RootElement();
    if (root == nullptr) return;
    EXPECT_STREQ(root->Attribute("xmlns"), "http://www.w3.org/2000/svg");
    for (const auto* part = root->FirstChildElement(); part != nullptr;
         part = part->NextSiblingElement()) {
      const std::string element = part->Name();
      elements.insert(element);
      if (element == "text") texts.emplace_back(part->GetText());
      if (element == "text" && part->FirstChildElement() != nullptr)
        texts.emplace_back(part->FirstChildElement()->GetText());
      constexpr double bar_thickness = 20;
      if (element == "rect" && part->DoubleAttribute("height") == bar_thickness) {
        bar_lengths.push_back(part->DoubleAttribute("width"));
        bar_colours.emplace_back(part->Attribute("fill"));
      }
    }
  }

  std::set<std::string> elements;
  Words texts;
  std::vector<double> bar_lengths;  // From the top.
  Words bar_colours;
};

// Machine k is k times as fast as the first, and loses 3k percent in each test.
std::string rows_of_machine(int k, const std::string& test) {
  const bool is_time = test == "build";
  std::string rows;
  const auto add_row = [&](const char* side, int round, double speed) {
    rows += fmt::format("m{0},{1} {0},{2},\"{3}\",{4},{5},{6}\n", k,
                        k > 3 ? "Intel Xeon" : "AMD EPYC", side, replace_all(test, "\"", "\"\""),
                        is_time ? "s" : "ops/s", round, is_time ? 1e4 / speed : speed);
  };
  for (int round = 1; round <= 4; ++round) {
    const double noise = round % 2 == 0 ? 1.002 : 1 / 1.002;
    add_row("off", round, 100 * k);
    add_row("default", round, 100 * k * (1 - 0.03 * k) * noise);
  }
  return rows;
}

std::string machines_sheet(int machines, const Words& tests = {"Redis GET", "build"}) {
  std::string rows = "machine,processor,configuration,test,unit,round,value\n";
  for (int k = 1; k <= machines; ++k) {
    for (const std::string& test : tests) rows += rows_of_machine(k, test);
  }
  return rows;
}

std::string nights_sheet(int first, int last) {
  std::string rows = "machine,date,configuration,test,unit,round,value\n";
  for (int night = first; night <= last; ++night) {
    for (int round = 1; round <= 4; ++round) {
      const auto lead = fmt::format("m,2026-01-{:02},SIDE,Redis GET,ops/s,{},", night, round);
      rows += replace_all(lead, "SIDE", "off") + fmt::format("{}\n", 1000 + round + night % 3);
      rows += replace_all(lead, "SIDE", "default") +
              fmt::format("{}\n", (night < 6 ? 900 : 800) + 2 * round + night % 2);
    }
  }
  return rows;
}

class Charts : public Program {
 protected:
  Charts() { folder.write("seven.csv", machines_sheet(7)); }

  void expect_done(const Words& arguments) const {
    const Output output = mitsuite(arguments);
    EXPECT_EQ(output.exit_status, 0) << output.err;
  }
  Words chart_files() const {
    Words names;
    for (const fs::path& file : folder_entries(folder / "charts")) names.push_back(file.filename());
    return names;
  }
};

TEST_F(Charts, UnlikeMachinesAreRankedByTheirOwnLossAndColouredByVendor) {
  expect_done({"compare", "seven.csv", "-o", "chart.svg"});
  const Picture chart(folder / "chart.svg");
  for (const char* text :
       {"What the protections cost on each machine", "m7", "Intel Xeon 7", "21%", "AMD EPYC 1",
        "3%", "Intel", "AMD", "Speed lost to the protections (less is better)"})
    EXPECT_THAT(chart.texts, Contains(text));
  ASSERT_EQ(chart.bar_lengths.size(), 7U);
  for (std::size_t i = 0; i < 7; ++i) {
    EXPECT_NEAR(chart.bar_lengths[i] / chart.bar_lengths.back(), static_cast<double>(7 - i), 0.05);
    EXPECT_EQ(chart.bar_colours[i] == chart.bar_colours.front(), i < 4);
  }
}

TEST_F(Charts, ATimeLeavesTheWorstMachineLookingWorst) {
  expect_done({"compare", "seven.csv", "--charts", "charts"});
  EXPECT_THAT(chart_files(), UnorderedElementsAre("summary.svg", "redis-get.svg", "build.svg"));
  const Picture time(folder / "charts/build.svg");
  EXPECT_EQ(time.bar_lengths, Picture(folder / "charts/redis-get.svg").bar_lengths);
  EXPECT_THAT(time.texts, AllOf(Contains("Speed lost to the protections (less is better)"),
                                Contains("14.29 → 18.08 s")));
}

TEST_F(Charts, OneMachineShowsItsServicesAndEachTestsScores) {
  expect_done({"compare", "seven.csv", "--machine", "m7", "-o", "one.svg", "--charts", "charts"});
  EXPECT_THAT(Picture(folder / "one.svg").texts, AllOf(Contains("Redis GET"), Contains("build")));
  const Picture time(folder / "charts/build.svg");
  EXPECT_THAT(time.texts, Contains("s (lower is better)"));
  ASSERT_EQ(time.bar_lengths.size(), 2U);
  EXPECT_NEAR(time.bar_lengths[0] / time.bar_lengths[1], 0.79, 0.005);
}

TEST_F(Charts, ThePageHoldsTheSameChartsAsTheFiles) {
  expect_done({"compare", "seven.csv", "-o", "page.html", "--charts", "charts"});
  const std::string page = read_if_present(folder / "page.html");
  for (const std::string& name : chart_files())
    EXPECT_TRUE(contains(page, trim(read_if_present(folder / "charts" / name)))) << name;
}

TEST_F(Charts, UsersTextStaysTextInChartsAndFileNames) {
  const Words tests = {
      "</text><script>&\"",  "../../up", "-rf $(x)", "a b", "A/B", "summary", "???",
      std::string(400, 'x'), "日本語"};
  expect_done({"compare", folder.write("odd.csv", machines_sheet(2, tests)), "--charts", "charts"});
  EXPECT_THAT(chart_files(),
              UnorderedElementsAre("summary.svg", "text-script.svg", "up.svg", "rf-x.svg",
                                   "a-b.svg", "a-b-2.svg", "summary-2.svg", "test.svg",
                                   StartsWith("xxxx"), "日本語.svg"));
  const Picture chart(folder / "charts/text-script.svg");
  EXPECT_THAT(chart.texts, Contains(tests.front()));
  EXPECT_THAT(chart.elements, UnorderedElementsAre("title", "rect", "text", "path"));
}

TEST_F(Charts, DiffAndHistoryDrawToo) {
  folder.write("early.csv", nights_sheet(1, 1));
  folder.write("late.csv", nights_sheet(9, 9));
  folder.write("nights.csv", nights_sheet(1, 9));
  expect_done({"diff", "early.csv", "late.csv", "-o", "diff.svg"});
  const Picture diff(folder / "diff.svg");
  ASSERT_EQ(diff.bar_lengths.size(), 2U);
  EXPECT_NEAR(diff.bar_lengths[1] / diff.bar_lengths[0], 2, 0.1);
  expect_done({"history", "nights.csv", "-o", "history.svg", "--charts", "charts"});
  EXPECT_THAT(Picture(folder / "history.svg").texts, Contains(HasSubstr("2026-01-01")));
  EXPECT_THAT(chart_files(), Contains("summary.svg"));
}

TEST_F(Charts, PngAndPdfComeFromLibrsvg) {
  REQUIRE_PROGRAM("rsvg-convert");
  expect_done({"compare", "seven.csv", "-o", "chart.png"});
  EXPECT_THAT(read_if_present(folder / "chart.png"), StartsWith("\x89PNG"));
  expect_done({"compare", "seven.csv", "-o", "chart.pdf"});
  EXPECT_THAT(read_if_present(folder / "chart.pdf"), StartsWith("%PDF"));
}

TEST_F(Charts, WithoutLibrsvgItsPackageIsNamed) {
  REQUIRE_PROGRAM("rsvg-convert");
  REQUIRE_ROOT();
  Command hidden = command({"compare", "seven.csv", "-o", "chart.png"});
  hidden.argv.insert(hidden.argv.begin(), {"unshare", "--mount", "sh", "-c",
                                           R"(mount --bind /dev/null "$0" && exec "$@")",
                                           find_program("rsvg-convert").value()});
  const Output output = run_program(hidden);
  EXPECT_EQ(output.exit_status, 2);
  EXPECT_THAT(output.err, HasSubstr("librsvg2-bin"));
  EXPECT_FALSE(fs::exists(folder / "chart.png"));
}

class FolderOfResults : public Charts {};

TEST_F(FolderOfResults, GivesWhatItsFilesGive) {
  folder.write("team/sheet.CSV", machines_sheet(2));
  folder.write("team/README.md", "Our results");
  expect_done({"merge", SOURCE_DIR "/examples/percona-2018.csv", "-o", "team/percona.xml.gz"});
  EXPECT_EQ(json({"compare", "team"})["summaries"],
            json({"compare", "team/percona.xml.gz", "team/sheet.CSV"})["summaries"]);
}

TEST_F(FolderOfResults, IsOneSideOfADiff) {
  folder.write("before/m.csv", nights_sheet(1, 1));
  folder.write("after/m.csv", nights_sheet(9, 9));
  EXPECT_EQ(json({"diff", "before", "after"})["summaries"][0]["verdict"],
            json({"diff", "before/m.csv", "after/m.csv"})["summaries"][0]["verdict"]);
  EXPECT_THAT(mitsuite({"diff", "before"}).err, HasSubstr("Give BEFORE and AFTER"));
}

TEST_F(FolderOfResults, ThatHoldsNoneIsRefused) {
  folder.write("team/README.md", "Our results");
  const Output output = mitsuite({"compare", "team"});
  EXPECT_EQ(output.exit_status, 2);
  EXPECT_THAT(output.err, HasSubstr("team holds no result"));
}

}  // namespace
}  // namespace mitsuite
