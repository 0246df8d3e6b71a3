#include <fmt/format.h>

#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class AnswerCases : public Program {
 protected:
  AnswerCases() { copy_tree(SOURCE_DIR "/tests/cases/answers", folder / "cases", {}); }

  Output typed(const std::string& line) const {
    Words arguments;
    for (const std::string_view word : words(line))
      arguments.push_back((word.ends_with(".csv") ? "cases/" : "") + std::string(word));
    return mitsuite(arguments);
  }

  // What a terminal of 80 by 24 is sent.
  std::string on_terminal(const std::string& line) const {
    Command run = command({});
    run.argv = {
        "script", "-qc",
        fmt::format("stty cols 80 rows 24; NO_COLOR=1 {} {}", shell_quote(program.string()), line),
        "/dev/null"};
    return run_program(run).out;
  }

  // Names that would end a label, an attribute or a line.
  void write_hostile_nights() const {
    for (const std::string name : {"november.csv", "december.csv"}) {
      const std::string sheet = read_if_present(folder / "cases" / name);
      folder.write("cases/" + name, replace_all(sheet, ",api,", ",\"a\"\"} 1\\ <b>]]>&\","));
    }
  }

  const Words reports = {"compare december.csv --fail-above 5 --fail-each-above 5 --hosts a=40",
                         "diff november.csv december.csv --fail-above 2 --fail-slower 5",
                         "history november.csv december.csv --fail-above 2 --fail-slower 5"};
};

TEST_F(AnswerCases, ALatencyIsNeverTurnedIntoMachines) {
  EXPECT_THAT(typed("compare latency-only.csv").out,
              AllOf(HasSubstr("latency is 100% higher"), Not(HasSubstr("machines"))));
  const Json capacity = Json::parse(
      typed("compare latency-only.csv --hosts PostgreSQL=40 --format json").out)["capacity"];
  EXPECT_TRUE(capacity["hosts_for_protections"].is_null());
  EXPECT_THAT(capacity["services"][0]["reason"], HasSubstr("latency"));
}

TEST_F(AnswerCases, HostsGiveTheAnswerInMachines) {
  const Json printed = Json::parse(typed("compare november.csv --hosts api=100 --format json").out);
  const Json& capacity = printed["capacity"];
  EXPECT_THAT(printed["answer"], StartsWith("About 7 of your 100 hosts go to the protections"));
  EXPECT_EQ(capacity["hosts"], 100);
  EXPECT_NEAR(capacity["hosts_for_protections"], printed["rows"][0]["cost_percent"], 1e-9);
  EXPECT_NEAR(capacity["interval"][0], 100 * (1 - printed["rows"][0]["interval"][1].get<double>()),
              1e-9);
  EXPECT_EQ(typed("compare november.csv --hosts nginx=4").exit_status, 2);
}

TEST_F(AnswerCases, AnUpdateThatSlowsBothSidesLeadsWithBothFacts) {
  const Output output = typed("diff november.csv december.csv --fail-above 2 --format json");
  EXPECT_EQ(output.exit_status, 0);
  EXPECT_THAT(Json::parse(output.out)["answer"],
              ContainsRegex("^The tests run [0-9.]+% slower, and the protections cost the same"));
  EXPECT_EQ(typed("diff november.csv december.csv --fail-slower 5").exit_status, 3);
  EXPECT_EQ(typed("diff november.csv december.csv --fail-slower 25").exit_status, 0);
}

TEST_F(AnswerCases, TheSpeedNeedsNoBaseline) {
  for (const std::string verb : {"diff", "history"}) {
    const std::string line = verb + " november-default-only.csv december-default-only.csv ";
    EXPECT_EQ(typed(line + "--fail-slower 5").exit_status, 3) << verb;
    EXPECT_EQ(typed(line + "--fail-above 5").exit_status, 2) << verb;
    EXPECT_EQ(typed(line + "--baseline of").exit_status, 2) << verb;
    for (const char* format : {"table", "markdown", "html", "csv", "prometheus", "junit"})
      EXPECT_EQ(typed(line + "--format " + format).exit_status, 0) << verb << format;
    EXPECT_THAT(typed(line).out, HasSubstr("cannot see")) << verb;
  }
  const Json summary =
      Json::parse(typed("diff november-default-only.csv december-default-only.csv --format json")
                      .out)["summaries"][0];
  EXPECT_TRUE(summary["cost_after"].is_null());
  EXPECT_LT(summary["speed_interval"][0], 0.8);
  EXPECT_GT(summary["speed_interval"][1], 0.8);
}

TEST_F(AnswerCases, ASheetWithOneSideHasARunForEachDay) {
  std::string rows = "configuration,test,unit,date,round,value\n";
  for (int i = 0; i < 15; ++i)
    rows += fmt::format("default,api,tps,2026-11-0{},{},{}\n", 1 + i / 3, 1 + i % 3,
                        (i < 12 ? 1000 : 800) + i % 4);
  folder.write("cases/days.csv", rows);
  EXPECT_EQ(typed("history days.csv --fail-slower 5").exit_status, 3);
}

TEST_F(AnswerCases, ARunThatLacksATestIsMarked) {
  const std::string line = "history night-before.csv night-failed.csv night-worse.csv";
  EXPECT_THAT(typed(line).out, ContainsRegex("night-failed.csv[^\n]*lacks 'b'"));
  EXPECT_EQ(Json::parse(typed(line + " --format json").out)["rows"][1]["missing_tests"],
            Json({"b"}));
  EXPECT_EQ(typed(line + " --fail-above 2").exit_status, 3);
  EXPECT_EQ(typed("history night-before.csv night-failed.csv --fail-above 2").exit_status, 4);
}

TEST_F(AnswerCases, CsvHasTheCostsOwnInterval) {
  for (const char* verb : {"compare", "history"}) {
    const std::string text = typed(verb + std::string(" november.csv --format csv")).out;
    const auto titles = split(lines(text).at(0), ",");
    const auto cell = [&](const char* title) {
      return to_number(split(lines(text).at(1), ",")
                           .at(std::ranges::find(titles, title) - titles.begin()))
          .value();
    };
    EXPECT_NEAR(cell("cost_low"), 100 * (1 - cell("interval_high")), 1e-9) << verb;
    EXPECT_NEAR(cell("cost_high"), 100 * (1 - cell("interval_low")), 1e-9) << verb;
  }
}

TEST_F(AnswerCases, ATerminalGetsOneScreenUnlessAllIsAskedFor) {
  REQUIRE_PROGRAM("script");
  const std::string line = "compare " SOURCE_DIR "/examples/clouds-2018.csv --fail-above 5";
  EXPECT_LT(lines(on_terminal(line)).size(), 24U);
  EXPECT_THAT(on_terminal(line), AllOf(HasSubstr("--all"), HasSubstr("--fail-above 5: ")));
  EXPECT_GT(lines(on_terminal(line + " --all")).size(), 24U);
  EXPECT_GT(lines(on_terminal(line + " | cat")).size(), 24U);
}

TEST_F(AnswerCases, PromtoolAcceptsEachReport) {
  REQUIRE_PROGRAM("promtool");
  write_hostile_nights();
  for (const std::string& report : reports) {
    EXPECT_EQ(typed(report + " -o out.prom").exit_status, 3) << report;
    const Output check =
        run_program({{"sh", "-c", "promtool check metrics <\"$0\"", folder / "out.prom"}});
    EXPECT_EQ(check.exit_status, 0) << report << check.out << check.err;
    EXPECT_THAT(
        read_if_present(folder / "out.prom"),
        AllOf(HasSubstr(R"(test="a\"} 1\\ <b>]]>&")"), ContainsRegex("gate_failed[^\n]*} 1\n")));
  }
}

TEST_F(AnswerCases, JunitHasAFailureForEachGateThatFailed) {
  REQUIRE_PROGRAM("xmllint");
  write_hostile_nights();
  const auto query = [&](const std::string& path) {
    return std::string(trim(run_program({{"xmllint", "--xpath", path, folder / "out.xml"}}).out));
  };
  for (const std::string& report : reports) {
    EXPECT_EQ(typed(report + " --format junit -o out.xml").exit_status, 3) << report;
    EXPECT_EQ(query("count(//failure)"), report.starts_with("compare") ? "2" : "1") << report;
    EXPECT_EQ(query("/*/@failures = count(//failure) and /*/@tests = count(//testcase)"), "true");
    EXPECT_EQ(query("string(//testcase[2]/@name)"), R"(a"} 1\ <b>]]>&)");
  }
  typed("compare night-failed.csv --fail-above 50 --format junit -o out.xml");
  EXPECT_EQ(query("count(//error)"), "2") << "the missing test, and the gate that cannot tell";
}

TEST_F(AnswerCases, TheExampleRulesAlertOnWhatHistoryWrites) {
  REQUIRE_PROGRAM("promtool");
  std::string series;
  const std::string metrics =
      typed("history november.csv december.csv --fail-above 2 --fail-slower 5 --format prometheus")
          .out;
  for (const std::string_view line : lines(metrics)) {
    if (line.starts_with("mitsuite_history_gate"))
      series += fmt::format("      - {{series: '{}', values: '{}'}}\n",
                            line.substr(0, line.rfind(' ')), line.substr(line.rfind(' ') + 1));
  }
  const std::string test =
      folder.write("rules-test.yml",
                   "rule_files: [" SOURCE_DIR
                   "/examples/nightly/alerts.yml]\ntests:\n  - interval: 1m\n    input_series:\n" +
                       series + R"(    promql_expr_test:
      - expr: count by (alertname, gate) (ALERTS)
        eval_time: 1m
        exp_samples: [{labels: '{alertname="MitsuiteRegression", gate="fail-slower"}', value: 1}]
)");
  const Output check = run_program({{"promtool", "test", "rules", test}});
  EXPECT_EQ(check.exit_status, 0) << check.out << check.err;
}

TEST_F(AnswerCases, SystemdAcceptsTheExampleTimer) {
  REQUIRE_PROGRAM("systemd-analyze");
  Command verify{{"systemd-analyze", "verify", "--man=no"}};
  for (const std::string name : {"mitsuite-nightly.service", "mitsuite-nightly.timer"}) {
    const std::string unit = read_if_present(SOURCE_DIR "/examples/nightly/" + name);
    write_file(folder / name,
               replace_all(replace_all(unit, "=mitsuite ", "=" + program.string() + " "),
                           "=-mitsuite ", "=-" + program.string() + " "));
    verify.argv.push_back(folder / name);
  }
  const Output check = run_program(verify);
  EXPECT_EQ(check.exit_status, 0);
  EXPECT_THAT(check.err, Not(HasSubstr("mitsuite-nightly")));
}

}  // namespace
}  // namespace mitsuite
