#include "parsers/parsers.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

using ::testing::IsSupersetOf;

std::string saved_log(const std::string& name) {
  return read_if_present(SOURCE_DIR "/tests/cases/logs/" + name) + "\n";
}

std::string log_refusal(const std::string& tool, const std::string& text) {
  return complaint<Failure>([&] { parsers().at(tool)(text); });
}

std::map<std::string, double> values_by_name(const Parsed& run) {
  std::map<std::string, double> values;
  for (const Reading& reading : run.readings) values[reading.name] = reading.value;
  return values;
}

Words primary_names(const Parsed& run) {
  Words names;
  for (const Reading& reading : run.readings) {
    if (reading.primary) names.push_back(reading.name);
  }
  return names;
}

// Tool and text. The files in real/ are the output of Debian 12's programs.
std::vector<std::pair<std::string, std::string>> whole_logs() {
  std::vector<std::pair<std::string, std::string>> logs = {
      {"osbench", "Benchmark: Launch 100 programs...\n61.250000 us / program\n"},
      {"compilebench", "run complete:\nintial create total runs 10 avg 41.25 MB/s (user 0.4s)\n"}};
  for (const fs::path& file : folder_entries(SOURCE_DIR "/tests/cases/logs/real")) {
    const std::string name = file.filename();
    logs.emplace_back(before(name, "-"), std::string(trim(saved_log("real/" + name))) + "\n");
  }
  return logs;
}

TEST(SavedLogs, ACutAnywhereGivesRightValuesOrNone) {
  for (const auto& [tool, text] : whole_logs()) {
    const auto whole = values_by_name(parsers().at(tool)(text).at(0));
    for (std::size_t length = 1; length < text.size(); ++length) {
      if (!contains("0123456789.", text.substr(length - 1, 1))) continue;
      // Histograms are long, and nothing is read from them.
      if (contains(text.substr(text.rfind('\n', length) + 1, 40), "% <=")) continue;
      for (const char* ending : {"", "\n"}) {
        const std::string cut = text.substr(0, length) + ending;
        try {
          auto values = values_by_name(parsers().at(tool)(cut).at(0));
          // Without the sum of the latencies, sysbench gives their average to two decimals.
          if (tool == "sysbench" && values.contains("average latency")) {
            EXPECT_NEAR(values["average latency"], whole.at("average latency"), 0.005) << cut;
            values.erase("average latency");
          }
          // A percentile with one decimal and a line feed passes for an excerpt.
          if (cut.ends_with("\n") && values.contains("p95 latency")) {
            EXPECT_NEAR(values["p95 latency"], whole.at("p95 latency"), 0.1) << cut;
            values.erase("p95 latency");
          }
          EXPECT_THAT(whole, IsSupersetOf(values)) << cut;
        } catch (const Failure&) {
          continue;
        }
      }
    }
  }
  EXPECT_THAT(log_refusal("pgbench", saved_log("pg-cut.txt")),
              HasSubstr("cut short at 'tps = 139'"));
  EXPECT_THAT(log_refusal("hackbench", "Time: 1.5"), HasSubstr("cut short"));
  EXPECT_THAT(log_refusal("redis", "SET: 5.00 requests per second\nGET: 41"),
              HasSubstr("cut short"));
  EXPECT_THAT(log_refusal("osbench", "2.5 us / thread\n74.6"), HasSubstr("cut short"));
  EXPECT_THAT(log_refusal("osbench", "2.5 us / thr"), HasSubstr("cut short"));
}

TEST(SavedLogs, TheLastLineFeedMayBeMissing) {
  for (const auto& [tool, text] : whole_logs()) {
    EXPECT_EQ(values_by_name(parsers().at(tool)(trim(text)).at(0)),
              values_by_name(parsers().at(tool)(text).at(0)));
  }
}

TEST(SavedLogs, SeveralRunsAreSeveralTrials) {
  for (const auto& [tool, text] : whole_logs()) {
    const Parsed one = parsers().at(tool)(text).at(0);
    const auto runs = parsers().at(tool)(join({text, text, text}, ""));
    ASSERT_EQ(runs.size(), 3U) << text;
    for (const Parsed& run : runs) {
      EXPECT_EQ(values_by_name(run), values_by_name(one));
      EXPECT_EQ(run.settings, one.settings);
    }
  }
  EXPECT_EQ(parse_hackbench_runs("Time: 1.000\nTime: 2.000\n").size(), 2U);
}

TEST(SavedLogs, ARunWithoutItsResultFailsTheLogWhereverItStands) {
  const TextMap result_lines = {
      {"ab-plain.txt", "Requests per second"},  {"hackbench-plain.txt", "Time:"},
      {"pgbench-plain.txt", "starting vacuum"}, {"redis-csv.txt", "\"SET\""},
      {"redis-long.txt", "Summary:"},           {"sysbench-plain.txt", "SQL statistics"},
      {"wrk-plain.txt", "  Thread Stats"}};
  for (const auto& [name, line] : result_lines) {
    const std::string tool(before(name, "-"));
    const std::string whole = saved_log("real/" + name);
    const std::string broken(before(whole, line));
    const std::string expected = tool == "redis" ? "has no rate" : "run 2 of ";
    EXPECT_THAT(log_refusal(tool, join({whole, broken, whole}, "")), HasSubstr(expected)) << name;
    EXPECT_THAT(log_refusal(tool, whole + broken), HasSubstr(expected)) << name;
  }
}

TEST(SavedLogs, SettingsAreThoseOfTheWorkAndNotOfTheMachine) {
  const std::map<std::string, TextMap> expected = {{"ab-plain.txt",
                                                    {{"concurrency", "2"},
                                                     {"keep-alive", "on"},
                                                     {"page", "6 bytes"},
                                                     {"path", "/a.html"},
                                                     {"query", "none"},
                                                     {"request-body", "no"},
                                                     {"scheme", "http"}}},
                                                   {"hackbench-threads.txt",
                                                    {{"descriptors", "8"},
                                                     {"groups", "1"},
                                                     {"messages", "2000"},
                                                     {"mode", "threaded"},
                                                     {"payload", "50 bytes"}}},
                                                   {"pgbench-scripts.txt",
                                                    {{"clients", "2"},
                                                     {"length", "20 transactions a client"},
                                                     {"partitions", "0"},
                                                     {"query-mode", "simple"},
                                                     {"rate", "unlimited"},
                                                     {"reconnect", "yes"},
                                                     {"scale", "1"},
                                                     {"script", "select only 75.0% + a.sql 25.0%"},
                                                     {"threads", "1"},
                                                     {"tries", "1"}}},
                                                   {"redis-long.txt",
                                                    {{"appendonly", "no"},
                                                     {"clients", "50"},
                                                     {"keep-alive", "1"},
                                                     {"multi-thread", "no"},
                                                     {"payload", "16 bytes"},
                                                     {"requests", "2000"},
                                                     {"save", "none"}}},
                                                   {"redis-quiet.txt", {}},
                                                   {"sysbench-rate.txt",
                                                    {{"queries-per-transaction", "16"},
                                                     {"rate", "50/s"},
                                                     {"reads-per-transaction", "14"},
                                                     {"threads", "2"}}},
                                                   {"wrk-plain.txt",
                                                    {{"connections", "4"},
                                                     {"length", "1s"},
                                                     {"path", "/a.html"},
                                                     {"query", "x=1"},
                                                     {"rate", "unlimited"},
                                                     {"scheme", "http"},
                                                     {"threads", "1"}}}};
  for (const auto& [name, settings] : expected) {
    const LogParser& parser = parsers().at(std::string(before(name, "-")));
    EXPECT_EQ(parser(saved_log("real/" + name)).at(0).settings, settings);
  }
}

TEST(SavedLogs, AFixedRateMakesLatencyPrimary) {
  const Parsed pgbench = parse_pgbench(saved_log("real/pgbench-rate.txt"));
  EXPECT_THAT(primary_names(pgbench), ElementsAre("average latency"));
  EXPECT_EQ(pgbench.settings.at("rate"), "about 200/s");
  EXPECT_THAT(primary_names(parse_sysbench(saved_log("real/sysbench-rate.txt"))),
              ElementsAre("average latency"));
  const std::string wrk = saved_log("real/wrk-plain.txt");
  EXPECT_THAT(primary_names(parse_wrk(wrk)), ElementsAre("requests"));
  const std::string calibration = "Thread calibration: mean lat.: 1.2ms\n  Thread Stats";
  for (const auto& wrk2 :
       {replace_all(wrk, "Thread Stats", calibration), replace_all(wrk, "28.45k", "-nan")}) {
    EXPECT_THAT(primary_names(parse_wrk(wrk2)), ElementsAre("average latency"));
  }
  EXPECT_THAT(log_refusal("pgbench", replace_all(saved_log("real/pgbench-rate.txt"), "skipped: 0",
                                                 "skipped: 20")),
              HasSubstr("skipped as late"));
}

TEST(SavedLogs, FewSocketErrorsAreRecordedAndManyAreFatal) {
  const std::string text = saved_log("wrk-few-errors.txt");
  const Reading share = parse_wrk(text).readings.back();
  EXPECT_EQ(share.name, "socket errors");
  EXPECT_DOUBLE_EQ(share.value, 100.0 / 900'000);
  EXPECT_EQ(share.direction, Direction::none);
  EXPECT_FALSE(share.primary);
  EXPECT_NO_THROW(parse_wrk(replace_all(text, "read 1,", "read 899,")));
  EXPECT_THAT(log_refusal("wrk", replace_all(text, "timeout 0", "timeout 899")),
              HasSubstr("the limit is 0.1%"));
  EXPECT_THAT(log_refusal("wrk", replace_all(text, "connect 0", "connect 30")),
              HasSubstr("connections were lost"));
  EXPECT_THAT(
      log_refusal("wrk", replace_all(text, "Requests/", "Non-2xx or 3xx responses: 1\nRequests/")),
      HasSubstr("Non-2xx"));
}

TEST(SavedLogs, AbFailuresCountOnlyIfAllAreOfLength) {
  const std::string text = saved_log("ab-length-only.txt");
  const Parsed run = parse_ab(text);
  EXPECT_EQ(run.readings.front().value, 2000);
  EXPECT_EQ(run.other_lengths, 3100);
  EXPECT_THAT(run.warnings, ElementsAre(HasSubstr("length, as with any dynamic page")));
  EXPECT_THAT(log_refusal("ab", replace_all(text, "0, Length: 3100", "1, Length: 3099")),
              HasSubstr("Failed requests: 3100"));
  EXPECT_THAT(log_refusal("ab", text + "Non-2xx responses: 3100\n"), HasSubstr("Non-2xx"));
}

}  // namespace
}  // namespace mitsuite
