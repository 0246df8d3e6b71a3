#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class Import : public Program {
 protected:
  static std::string log(const std::string& name) { return SOURCE_DIR "/tests/cases/logs/" + name; }

  // A copy of a log with some of its text replaced.
  std::string edited(const std::string& name, const TextMap& changes) {
    std::string text = read_if_present(log(name)) + "\n";
    for (const auto& [from, to] : changes) {
      EXPECT_THAT(text, HasSubstr(from));
      text = replace_all(text, from, to);
    }
    ++copies_;
    return folder.write("copy" + std::to_string(copies_), text);
  }

  // Into the result "r". Returns the messages.
  std::string add(const std::string& tool, const std::string& file, const std::string& label) {
    const Output output = mitsuite({"import", tool, file, "--name", "r", "--as", label});
    EXPECT_EQ(output.exit_status, 0) << output.err;
    return output.err;
  }

  void start_from_old_result() {
    folder.write("home/results/r/composite.xml", read_if_present(log("imported-by-0.1.0.xml")));
  }

  double relative() { return json({"compare", "r"})["summaries"].at(0)["relative"]; }
  std::string stored() { return read_if_present(result_path("r") / "composite.xml"); }

 private:
  int copies_ = 0;
};

TEST_F(Import, UnlikeRunsAreNotCompared) {
  add("pgbench", log("import-unlike-runs/off.txt"), "m: off");
  EXPECT_THAT(add("pgbench", log("import-unlike-runs/default.txt"), "m: default"),
              HasSubstr("clients '32' against '4'; scale '50' against '10'; script 'TPC-B"));
  const Output output = mitsuite({"compare", "r"});
  EXPECT_EQ(output.exit_status, 2);
  EXPECT_THAT(output.err, AllOf(HasSubstr("clients=32"), HasSubstr("clients=4")));
  expect_valid_result_xml(result_path("r") / "composite.xml");
}

TEST_F(Import, UnlikeRunsOfOneSideAreNotPooled) {
  const std::string name = "real/pgbench-plain.txt";
  add("pgbench", log(name), "m: off");
  EXPECT_THAT(
      add("pgbench", edited(name, {{"clients: 2", "clients: 9"}, {"13740.", "99."}}), "m: off"),
      HasSubstr("clients '9' against '2'"));
  add("pgbench", edited(name, {{"13740.481068", "6870.240534"}}), "m: default");
  EXPECT_NEAR(relative(), 0.5, 1e-9);
}

TEST_F(Import, HostAndPortAreNoSettingsAndAQueryIsNotStored) {
  const std::string name = "real/wrk-plain.txt";
  add("wrk", edited(name, {{"x=1", "token=hunter2"}}), "m: off");
  const std::string elsewhere = edited(name, {{"127.0.0.1:7002", "web"},
                                              {"x=1", "token=hunter2"},
                                              {"28224 ", "21168 "},
                                              {"28.45k", "21.34k"},
                                              {"28212.88", "21159.66"}});
  EXPECT_THAT(add("wrk", elsewhere, "m: default"), Not(HasSubstr("Warning")));
  EXPECT_NEAR(relative(), 0.75, 1e-9);
  EXPECT_THAT(stored(), Not(HasSubstr("hunter2")));
  EXPECT_THAT(add("wrk", log(name), "m: default"), HasSubstr("in query '"));
}

TEST_F(Import, AScriptInAnotherFolderIsAnotherTest) {
  const std::string name = "real/pgbench-plain.txt";
  add("pgbench", edited(name, {{"<builtin: select only>", "reads/q.sql"}}), "m: off");
  EXPECT_THAT(
      add("pgbench", edited(name, {{"<builtin: select only>", "writes/q.sql"}}), "m: default"),
      HasSubstr("differs from earlier runs in script-folder"));
  EXPECT_EQ(mitsuite({"compare", "r"}).exit_status, 2);
}

TEST_F(Import, ALogThatStatesNoSettingsIsWarnedOf) {
  EXPECT_THAT(add("redis", log("real/redis-quiet.txt"), "m: off"), HasSubstr("states no settings"));
}

TEST_F(Import, AtAFixedRateLatencyGivesTheCost) {
  add("pgbench", log("rate-limited/off.txt"), "m: off");
  add("pgbench", log("rate-limited/default.txt"), "m: default");
  EXPECT_NEAR(relative(), 0.5, 1e-9);
  EXPECT_THAT(add("pgbench", edited("rate-limited/off.txt", {{"5000.4", "996.4"}}), "m: off"),
              HasSubstr("rate 'about 1000/s' against 'about 5000/s'"));
}

TEST_F(Import, SeveralRunsAreTrialsAndCountOnce) {
  const Json parsed = json({"parse", "pgbench", log("several-runs.txt")});
  ASSERT_EQ(parsed["trials"].size(), 3U);
  EXPECT_EQ(parsed["trials"][2]["readings"][0]["value"], 19900);
  EXPECT_EQ(parsed["readings"][0]["value"], 20100);
  EXPECT_THAT(add("pgbench", log("several-runs.txt"), "m: off"), HasSubstr("of 3 trials"));
  const std::string tie = folder.write("tie", "Time: 0.013\nTime: 0.013\nTime: 0.014\n");
  EXPECT_THAT(add("hackbench", tie, "m: off"), HasSubstr("of 3 trials"));
  const std::string before_again = stored();
  EXPECT_THAT(add("pgbench", log("several-runs.txt"), "m: off"), HasSubstr("counts once"));
  EXPECT_THAT(add("hackbench", tie, "m: off"), HasSubstr("counts once"));
  EXPECT_EQ(stored(), before_again);
}

TEST_F(Import, OneLogOnBothSidesIsWarnedOf) {
  const std::string log = SOURCE_DIR "/tests/cases/logs/rate-limited/off.txt";
  add("pgbench", log, "m: off");
  EXPECT_THAT(add("pgbench", log, "m: default"), HasSubstr("One run cannot be on two sides"));
}

TEST_F(Import, ACutLogImportsNothing) {
  const Output output = mitsuite({"import", "pgbench", log("several-runs.txt"), log("pg-cut.txt"),
                                  "--name", "r", "--as", "m: off"});
  EXPECT_EQ(output.exit_status, 1);
  EXPECT_THAT(output.err, HasSubstr("pg-cut.txt: pgbench: the output is cut short"));
  EXPECT_FALSE(fs::exists(result_path("r")));
}

TEST_F(Import, AResultWithoutSettingsKnowsItsLogsAgain) {
  start_from_old_result();
  for (const std::string name : {"pgbench-plain.txt", "sysbench-rate.txt", "redis-long.txt"}) {
    EXPECT_THAT(add(std::string(before(name, "-")), log("real/" + name), "m: off"),
                AllOf(HasSubstr("counts once"), Not(HasSubstr("Added"))));
  }
}

TEST_F(Import, ARunWithSettingsIsNotComparedWithOnesThatHaveNone) {
  start_from_old_result();
  const std::string name = "real/pgbench-plain.txt";
  EXPECT_THAT(add("pgbench", edited(name, {{"13740.481068", "6870.240534"}}), "m: default"),
              HasSubstr("clients '2' against 'not stated'"));
  EXPECT_EQ(mitsuite({"compare", "r"}).exit_status, 2);
}

TEST_F(Import, SocketErrorsOfOneSideAreShownAndDecideNothing) {
  const std::string name = "wrk-few-errors.txt";
  EXPECT_THAT(add("wrk", log(name), "m: default"), HasSubstr("1 socket error in 900000 requests"));
  for (const char* rate : {"90010.00", "90020.00"}) {
    const std::string clean = edited(name, {{"read 1,", "read 0,"}, {"90000.00", rate}});
    add("wrk", clean, "m: off");
    add("wrk", clean, "m: default");
  }
  EXPECT_THAT(mitsuite({"show", "r"}).out, HasSubstr("socket errors"));
  EXPECT_EQ(mitsuite({"compare", "r", "--fail-above", "5"}).exit_status, 0);
  EXPECT_NEAR(relative(), 1, 0.001);
  expect_valid_result_xml(result_path("r") / "composite.xml");
}

TEST_F(Import, AbSaysThatAllFailuresAreOfLength) {
  const Output output = mitsuite({"parse", "ab", log("ab-length-only.txt")});
  EXPECT_EQ(output.exit_status, 0);
  EXPECT_THAT(output.err, HasSubstr("failures of length, as with any dynamic page"));
}

}  // namespace
}  // namespace mitsuite
