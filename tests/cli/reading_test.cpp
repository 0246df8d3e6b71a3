#include "formats/text/file.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

std::string example(const std::string& name) { return SOURCE_DIR "/examples/" + name; }

TEST_F(Program, PerconaStudyGivesThePublishedRatios) {
  const std::string published = read_text(example("percona-2018-published.csv"));
  const Json rows = json({"compare", example("percona-2018.csv")})["rows"];
  ASSERT_EQ(rows.size(), 36U);
  for (const auto& row : rows) {
    const auto ratio =
        to_number(before(after(published, row["test"].get<std::string>() + ",").value(), "\n"));
    EXPECT_NEAR(row["slowdown"], ratio.value(), 0.00501) << row["test"];
    EXPECT_EQ(row["verdict"], "unreplicated");
    EXPECT_TRUE(row["interval"].is_null());
  }
}

TEST_F(Program, ImportedCloudLogsGiveThePublishedRatios) {
  for (const std::string cloud : {"aliyun", "aws", "azure", "azure"}) {
    for (const auto& [log, side] : TextMap{{"before", "off"}, {"after", "default"}}) {
      const std::string file = example("clouds-2018/" + cloud + "-" + log + ".txt");
      ASSERT_EQ(
          mitsuite({"import", "sysbench", file, "--name", "clouds", "--as", cloud + ": " + side})
              .exit_status,
          0);
    }
  }
  expect_valid_result_xml(result_path("clouds") / "composite.xml");
  for (const auto& input : {std::string("clouds"), example("clouds-2018.csv")}) {
    const Json summaries = json({"normalize", input})["summaries"];
    EXPECT_NEAR(summaries[0]["relative"], 1.042, 0.0005);
    EXPECT_NEAR(summaries[1]["relative"], 0.889, 0.0005);
    EXPECT_NEAR(summaries[2]["relative"], 0.784, 0.0005);
    EXPECT_EQ(summaries[2]["basis"], "none");
  }
}

TEST_F(Program, ABrokenFileImportsNothing) {
  const Output output = mitsuite({"import", "hackbench", folder.write("good", "Time: 1.5"),
                                  folder.write("bad", "Time: 0"), "--name", "r", "--as", "m: off"});
  EXPECT_EQ(output.exit_status, 1);
  EXPECT_THAT(output.err, HasSubstr("bad: hackbench"));
  EXPECT_FALSE(fs::exists(result_path("r")));
}

TEST_F(Program, ParsePrintsReadingsOrExitsWithOne) {
  const Json reading =
      json({"parse", "pgbench", folder.write("good", "tps = 13.06 (without)")})["readings"][0];
  EXPECT_EQ(reading["name"], "tps");
  EXPECT_EQ(reading["value"], 13.06);
  EXPECT_EQ(reading["unit"], "transactions/s");
  const Output broken =
      mitsuite({"parse", "wrk", folder.write("bad", "Socket errors: read 3\nRequests/sec: 5")});
  EXPECT_EQ(broken.exit_status, 1);
  EXPECT_EQ(broken.out, "");
}

TEST_F(Program, FailAboveSetsTheExitStatus) {
  const std::string file = folder.write(
      "r.csv",
      "machine,configuration,test,value,unit,round\nm,off,t,100,tps,1\nm,default,t,90,tps,1\n"
      "m,off,t,100,tps,2\nm,default,t,90.2,tps,2\n");
  EXPECT_EQ(mitsuite({"compare", file, "--fail-above", "15"}).exit_status, 0);
  EXPECT_EQ(mitsuite({"compare", file, "--fail-above", "5"}).exit_status, 3);
  EXPECT_EQ(mitsuite({"compare", file, "--fail-above", "10"}).exit_status, 4);
  EXPECT_EQ(mitsuite({"compare", example("clouds-2018.csv"), "--fail-above", "90"}).exit_status, 4);
}

TEST_F(Program, TheExtensionPicksTheFormat) {
  for (const auto& [name, start] :
       TextMap{{"r.html", "<!DOCTYPE"}, {"r.json", "{"}, {"r.csv", "machine,"}, {"r.md", "**"}}) {
    EXPECT_EQ(mitsuite({"compare", example("clouds-2018.csv"), "-o", name}).out, "");
    EXPECT_TRUE(read_text(folder / name).starts_with(start)) << name;
  }
  EXPECT_THAT(mitsuite({"show", "r.csv", "-o", "r.csv"}).err, HasSubstr("would overwrite"));
}

TEST_F(Program, MergeWritesValidXmlAlsoPacked) {
  const std::string xml =
      folder.write("a.xml", foreign_xml({{"off", "Xeon", "", 100}, {"Default", "Xeon", "", 80}}));
  ASSERT_EQ(mitsuite({"merge", xml, example("clouds-2018.csv"), "-o", "all.xml.gz"}).exit_status,
            0);
  expect_valid_result_xml(folder.write("all.xml", read_bytes(folder / "all.xml.gz")));
  EXPECT_EQ(json({"compare", "all.xml.gz", xml})["rows"],
            json({"compare", xml, example("clouds-2018.csv")})["rows"]);
}

TEST_F(Program, ReferenceResultsOpenAndMergeWithNoEntryLost) {
  REQUIRE_REFERENCE();
  Words merge = {"merge", "-o", "all.xml"};
  std::size_t total = 0;
  for (const auto& file : folder_entries(reference_folder() / "samples/phoronix")) {
    if (file.extension() != ".xml") continue;
    if (contains(file.string(), "-none")) {
      const Output refusal = mitsuite({"show", file});
      EXPECT_EQ(refusal.exit_status, 2);
      EXPECT_THAT(refusal.err,
                  HasSubstr(contains(file.string(), "v0.1") ? "before 3.0" : "no results"));
      continue;
    }
    const auto entries =
        std::stoul(run_program({{"xmllint", "--xpath", "count(//Entry)", file}}).out);
    EXPECT_EQ(json({"show", file})["rows"].size(), entries) << file;
    total += entries;
    merge.push_back(file);
  }
  ASSERT_EQ(mitsuite(merge).exit_status, 0);
  expect_valid_result_xml(folder / "all.xml");
  EXPECT_EQ(json({"show", "all.xml"})["rows"].size(), total);
}

TEST_F(Program, TheSyntheticStudyGivesItsKnownAnswersEitherWayRound) {
  REQUIRE_REFERENCE();
  const std::string study =
      run_program({{"python3", reference_folder() / "tools/make-study", "200"}}).out;
  std::string reversed = study;
  for (const std::string side : {"default", "off"}) {
    for (const char k : std::string("1234567"))
      reversed = replace_all(reversed, std::string(">m") + k + ": " + side, ">" + side + ": m" + k);
  }
  for (const auto& text : {study, reversed}) {
    const Json comparison =
        json({"compare", folder.write("study.xml", text), "--group-by", "vendor"});
    ASSERT_EQ(comparison["rows"].size(), 1400U);
    for (const auto& row : comparison["rows"]) {
      EXPECT_NEAR(row["relative"], 1 - 0.03 * (row["machine"].get<std::string>().back() - '0'),
                  1e-4);
    }
    EXPECT_EQ(comparison["groups"][0]["group"], "AMD");
    EXPECT_NEAR(comparison["groups"][0]["relative"], std::cbrt(0.97 * 0.94 * 0.91), 1e-4);
  }
}

}  // namespace
}  // namespace mitsuite
