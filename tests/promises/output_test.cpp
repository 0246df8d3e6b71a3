#include "tests/promises/golden.h"

namespace mitsuite::promises {
namespace {

const std::string labelled_phoronix =
    " phoronix.xml --label 'first=desk: off' --label 'second=desk: default'";

using ReleasedJson = Promise;

TEST_F(ReleasedJson, Compare) {
  expect_golden_json("compare-study.json", typed_json("compare study --group-by vendor"));
  expect_golden_json("compare-csv.json", typed_json("compare rounds.csv"));
  expect_golden_json("compare-csv.json", typed_json("normalize rounds-with-commas.csv"));
  expect_golden_json("compare-phoronix.json", typed_json("compare" + labelled_phoronix));
}

TEST_F(ReleasedJson, CompareListsWhatItLeftOut) {
  expect_golden_json("compare-left-out.json", typed_json("compare lone-test.csv")["left_out"]);
}

TEST_F(ReleasedJson, Show) {
  expect_golden_json("show-study.json", typed_json("show study"));
  expect_golden_json("show-phoronix.json", typed_json("show" + labelled_phoronix));
}

TEST_F(ReleasedJson, MergeLosesNothing) {
  expect_status(0, {"merge study -o merged.xml.gz"});
  expect_golden_json("compare-study.json", typed_json("compare merged.xml.gz --group-by vendor"));
}

TEST_F(ReleasedJson, Status) {
  expect_golden_json("status-dump.json",
                     typed_json("status --from state.txt --cmdline 'ro quiet'"));
  const Json here = typed_json("status");
  for (const char* field : {"configuration", "reason", "kernel", "command_line"}) {
    EXPECT_TRUE(here.at(field).is_string()) << field;
  }
  EXPECT_TRUE(here.at("vulnerabilities").is_array());
}

TEST_F(ReleasedJson, Doctor) {
  expect_golden_json("doctor.json", typed_json("doctor redis"),
                     {"path", "usable", "install", "shortages", "noise"});
}

TEST_F(ReleasedJson, ListAndInfo) {
  expect_golden_json("list.json", typed_json("list"), {"path", "title"});
  expect_golden_json("info-profile.json", typed_json("info syscall"), {"takes"});
  expect_golden_json("info-suite.json", typed_json("info server-suite"));
}

TEST_F(ReleasedJson, Parse) {
  for (const std::string tool :
       {"ab", "compilebench", "hackbench", "osbench", "pgbench", "redis", "sysbench", "wrk"}) {
    expect_golden_json("parse-" + tool + ".json",
                       typed_json("parse " + tool + " logs/" + tool + ".txt"));
  }
}

TEST_F(ReleasedJson, Import) {
  expect_status(0, {"import pgbench logs/pgbench.txt logs/pgbench-again.txt --name imported "
                    "--as 'lab: off' --test orders"});
  expect_golden_json("show-imported.json", typed_json("show imported"));
}

TEST_F(ReleasedJson, DryRun) {
  const Json plan = typed_json(
      "run syscall --set syscall.operation=null,page-fault --via runtime --configs default,current "
      "--dry-run" +
      own_command);
  expect_golden_json("run-dry.json", plan, {"estimated_seconds"});
}

// What the machine and the order of the trials decide.
const Fields measured = {"score",   "baseline_score", "relative",      "cost_percent", "slowdown",
                         "verdict", "interval",       "rounds_needed", "activity"};

TEST_F(ReleasedJson, Run) {
  expect_golden_json("run-current.json", typed_json("run --name a --as tuned" + own_command));
  Json rounds = typed_json("run --name b --via runtime --configs default,current" + own_command);
  rounds["rows"][0].erase("activity");
  expect_golden_json("run-rounds.json", rounds, measured);
}

TEST_F(ReleasedJson, Calibrate) {
  expect_golden_json(
      "calibrate.json", typed_json("calibrate --rounds 3" + own_command),
      {"noise_percent", "detectable_cost_percent", "rounds_needed", "relative", "verdict"});
}

TEST_F(ReleasedJson, Upload) {
  Command upload = command({"upload", "study", "--format", "json"});
  upload.argv.insert(upload.argv.begin(), {"python3", promises_folder / "receiver.py"});
  const Output output = run_program(upload);
  ASSERT_EQ(output.exit_status, 0) << output.err;
  expect_golden_json("upload.json", Json::parse(output.out), {"location"});
}

using ReleasedCsv = Promise;

TEST_F(ReleasedCsv, CompareAndShow) {
  expect_golden_csv("compare-study.csv", typed("compare study --format csv").out);
  expect_golden_csv("show-stored.csv", typed("show stored --format csv").out);
}

using ReleasedTables = Promise;

TEST_F(ReleasedTables, Compare) {
  expect_golden_text("compare-csv.txt", typed("compare rounds.csv").out);
  expect_golden_text("compare-csv.md", typed("compare rounds.csv --format markdown").out);
  expect_golden_text("compare-study.txt", typed("compare study --group-by vendor").out);
}

TEST_F(ReleasedTables, Show) {
  expect_golden_text("show-study.txt", typed("show study").out);
  expect_golden_text("show-rounds.md", typed("show rounds.csv --format markdown").out);
}

TEST_F(ReleasedTables, InfoAndParse) {
  expect_golden_text("info-profile.txt", typed("info syscall").out);
  expect_golden_text("parse-pgbench.txt", typed("parse pgbench logs/pgbench.txt").out);
}

}  // namespace
}  // namespace mitsuite::promises
