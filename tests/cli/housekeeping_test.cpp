#include "store/result_writer.h"
#include "tests/support/made_up.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class StoredNights : public Program {
 protected:
  StoredNights() {
    store("before", {.tests = {{"Redis", 0.92}, {"build time", 0.99}}});
    store("after", {.kernel = "6.1.0-21",
                    .date = "2026-12-01",
                    .tests = {{"Redis", 0.86}, {"build time", 0.99}}});
  }

  void store(const std::string& name, const MadeUpRun& run) const {
    Result result = made_up({run});
    result.title = name;
    ResultWriter(ResultFolder(result_path(name))).save(result);
  }
  int status_of(const Words& arguments) const { return mitsuite(arguments).exit_status; }
};

TEST_F(StoredNights, DiffGivesItsFieldsAndItsGate) {
  const Json found = json({"diff", "before", "after"});
  const Json& redis = found["rows"][0];
  EXPECT_EQ(redis["test"], "Redis");
  EXPECT_NEAR(redis["cost_before"], 8, 1);
  EXPECT_NEAR(redis["cost_after"], 14, 1);
  EXPECT_NEAR(redis["relative"], 0.86 / 0.92, 0.015);
  EXPECT_NEAR(redis["speed"], 0.86 / 0.92, 0.015);
  EXPECT_EQ(redis["verdict"], "slower");
  EXPECT_EQ(found["summaries"][0]["other_differences"][0]["after"], "6.1.0-21");
  EXPECT_EQ(found["warnings"], Json::array());
  EXPECT_EQ(status_of({"diff", "before", "after", "--fail-above", "1"}), 3);
  EXPECT_EQ(status_of({"diff", "after", "before", "--fail-above", "1"}), 0);
  EXPECT_EQ(status_of({"diff", "before"}), 2);
}

TEST_F(StoredNights, DiffRefusesInputsWithNoTestInCommon) {
  store("other", {.date = "2026-12-05", .tests = {{"nginx", 0.9}}});
  const Output output = mitsuite({"diff", "before", "other"});
  EXPECT_EQ(output.exit_status, 2);
  EXPECT_THAT(output.err, HasSubstr("no test has a cost both before and after"));
}

TEST_F(StoredNights, AMergedResultKeepsItsKernelsApart) {
  ASSERT_EQ(status_of({"merge", "before", "after", "-o", "both.xml"}), 0);
  const Json compared = json({"compare", "both.xml"});
  EXPECT_EQ(compared["summaries"].size(), 2U);
  EXPECT_THAT(compared["warnings"].get<Words>(), ElementsAre(HasSubstr("`mitsuite diff`")));
  EXPECT_EQ(json({"diff", "both.xml"})["rows"], json({"diff", "before", "after"})["rows"]);
  EXPECT_EQ(json({"history", "both.xml"})["rows"][1]["kernel"], "6.1.0-21");
}

TEST_F(StoredNights, OnlyNarrowsTheReportAndTheGate) {
  EXPECT_EQ(status_of({"compare", "after", "--fail-above", "10"}), 0);
  EXPECT_EQ(status_of({"compare", "after", "--fail-above", "10", "--only", "redis"}), 3);
  const Output each = mitsuite({"compare", "after", "--fail-each-above", "10"});
  EXPECT_EQ(each.exit_status, 3);
  EXPECT_THAT(each.err, HasSubstr("failed: the cost's interval in 'Redis'"));
  EXPECT_EQ(json({"compare", "after", "--only", "redis,build"})["rows"].size(), 2U);
  EXPECT_THAT(mitsuite({"compare", "after", "--only", "rediss"}).err,
              HasSubstr("Did you mean 'Redis'"));
}

TEST_F(StoredNights, NotesAndTagsReachReportsAndSurviveAMerge) {
  ASSERT_EQ(status_of({"result", "note", "after", "New <BIOS>"}), 0);
  ASSERT_EQ(status_of({"result", "tag", "after", "cache"}), 0);
  ASSERT_EQ(status_of({"merge", "before", "after", "-o", "both.xml"}), 0);
  expect_valid_result_xml(folder / "both.xml");
  const Json report = json({"compare", "both.xml", "--group-by", "tag", "--note", "For Q4"});
  EXPECT_EQ(report["notes"], Json({"For Q4", "New <BIOS>"}));
  EXPECT_EQ(report["groups"][0]["group"], "cache");
  ASSERT_EQ(status_of({"result", "note", "after", "--undo"}), 0);
  EXPECT_EQ(json({"result", "note", "after"})["notes"], Json::array());
}

TEST_F(StoredNights, ADroppedVisitNeedsAReasonThatReportsShow) {
  const Json whole = json({"compare", "after"})["rows"];
  const std::string visit = json({"result", "drop", "after"})["visits"][0]["id"];
  EXPECT_EQ(status_of({"result", "drop", "after", visit}), 2);
  EXPECT_EQ(status_of({"result", "drop", "after", "xeon", "--reason", "Which?"}), 2);
  ASSERT_EQ(status_of({"result", "drop", "after", visit, "--reason", "A backup ran"}), 0);
  EXPECT_EQ(json({"compare", "after"})["rows"][0]["replicates"], 5);
  for (const std::string format : {"table", "markdown", "html", "json", "csv"}) {
    const Output output = mitsuite({"compare", "after", "--format", format});
    EXPECT_THAT(output.out + output.err, HasSubstr("A backup ran")) << format;
  }
  ASSERT_EQ(status_of({"result", "drop", "after", visit, "--undo"}), 0);
  EXPECT_EQ(json({"compare", "after"})["rows"], whole);
}

TEST_F(StoredNights, RenamingAndRemovingLoseNothingUnasked) {
  EXPECT_EQ(status_of({"result", "rename", "after", "before"}), 2);
  EXPECT_EQ(status_of({"result", "rename", "after", "../out"}), 2);
  ASSERT_EQ(status_of({"result", "rename", "after", "december"}), 0);
  EXPECT_EQ(ResultFolder(result_path("december")).load().title, "december");
  EXPECT_THAT(mitsuite({"result", "remove", "december"}).err, HasSubstr("add --yes"));
  EXPECT_EQ(status_of({"result", "remove", "..", "--yes"}), 2);
  EXPECT_EQ(status_of({"result", "remove", "december", "--yes"}), 0);
  EXPECT_FALSE(fs::exists(result_path("december")));
  EXPECT_TRUE(fs::exists(result_path("before")));
}

TEST_F(StoredNights, TheListGivesDateKernelRoundsCostAndFailures) {
  const Json after = json({"list", "results"})["results"][0];
  EXPECT_EQ(after["date"], "2026-12-01 02:06:00");
  EXPECT_EQ(after["kernels"], Json({"6.1.0-21"}));
  EXPECT_EQ(after["rounds"], 6);
  EXPECT_NEAR(after["cost_percent"], 7.7, 1);
  EXPECT_EQ(after["failed_trials"], 0);
}

TEST_F(StoredNights, HelpTablesAndMessagesFitEightyColumns) {
  environment["COLUMNS"] = "80";
  std::vector<Words> commands = {{"--help"},
                                 {"list"},
                                 {"info", "pgbench"},
                                 {"show", "after"},
                                 {"status"},
                                 {"result", "drop", "after"},
                                 {"resume", "after", "--rounds", "2"},
                                 {"run", "server-suite", "--dry-run"},
                                 {"diff", "before", "after", "--fail-above", "1"}};
  for (const char* name : {"run", "calibrate", "compare", "diff", "history", "result", "upload"})
    commands.push_back({name, "--help"});
  for (const Words& arguments : commands) {
    const Output output = mitsuite(arguments);
    const std::string text = output.out + output.err;
    for (const auto line : lines(text)) EXPECT_EQ(shorten(line, 80), line) << join(arguments, " ");
  }
}

}  // namespace
}  // namespace mitsuite
