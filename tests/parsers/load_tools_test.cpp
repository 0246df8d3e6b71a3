#include <fmt/format.h>

#include "parsers/parsers.h"
#include "tests/support/testing.h"

// The fixtures of hey and k6 1.x follow real output. Those of oha, vegeta and memtier_benchmark
// were written from the tools' source, and the check marks of k6 0.x from its known layout.
namespace mitsuite {
namespace {

const std::string hey_summary = R"(
Summary:
  Total:	2.0000 secs
  Slowest:	0.0270 secs
  Average:	0.0040 secs
  Requests/sec:	5000.0000

Response time histogram:
  0.002 [9999]	|■■■■
  0.027 [1]	|

Latency distribution:
  50% in 0.0030 secs
  99% in 0.0180 secs

Details (average, fastest, slowest):
  resp wait:	0.0030 secs, 0.0001 secs, 0.0190 secs

Status code distribution:
  [200]	10000 responses
)";

const std::string oha_summary = R"(Summary:
  Success rate:	100.00%
  Total:	2000.0000 ms
  Slowest:	27.0000 ms
  Average:	4.0000 ms
  Requests/sec:	5025.0000

Response time distribution:
  50.00% in 3.0000 ms
  99.00% in 18.0000 ms
  99.90% in 25.0000 ms

Status code distribution:
  [200] 10000 responses

Error distribution:
  [50] aborted due to deadline
)";

const std::string oha_json = R"({
  "summary": {"total": 2.0, "average": 0.004, "requestsPerSec": 5025.0, "totalData": 20000},
  "metrics": {},
  "latencyPercentiles": {"p50": 0.003, "p99": 0.018},
  "statusCodeDistribution": {"200": 10000},
  "errorDistribution": {"aborted due to deadline": 50}
})";

const std::string vegeta_text = R"(Requests      [total, rate, throughput]  10000, 5000.50, 5000.00
Duration      [total, attack, wait]      2s, 2s, 200µs
Latencies     [min, mean, 50, 90, 95, 99, max]  90.5µs, 4ms, 3ms, 8ms, 9ms, 18ms, 1m2s
Bytes In      [total, mean]              20000, 2.00
Success       [ratio]                    100.00%
Status Codes  [code:count]               200:10000
Error Set:
)";

const std::string vegeta_json =
    R"({"latencies":{"mean":4000000,"50th":3000000,"99th":18000000},"bytes_in":{"total":20000},)"
    R"("earliest":"T1","requests":10000,"rate":5000.5,"throughput":5000,)"
    R"("status_codes":{"200":10000},"errors":[]})"
    "\n";

const std::string memtier_progress =
    "[RUN #1] Preparing benchmark client...\n"
    "[RUN #1 50%,   1 secs]  4 threads  5 conns:        4000 ops,    4000 (avg: 4000) ops/sec\r"
    "[RUN #1 100%,   2 secs]  0 threads  5 conns:       10000 ops,    6000 (avg: 5000) ops/sec\r\n";
const std::string memtier_plan =
    "4         Threads\n5         Connections per thread\n2         Seconds\n";
const std::string memtier_table = R"(
ALL STATS
=========
Type     Ops/sec  Hits/sec  Misses/sec  Avg. Latency  p50 Latency  p99 Latency  p99.9 Latency  KB/sec
---------
Sets      500.00       ---         ---       5.00000      4.00000     19.00000       26.00000   40.00
Waits       0.00       ---         ---           ---          ---          ---            ---     ---
Totals   5000.00   4500.00        0.00       4.00000      3.00000     18.00000       25.00000  210.00
)";
const std::string memtier_log = memtier_progress + memtier_plan + memtier_table;

const std::string k6_heading = R"(     execution: local
     scenarios: (100.00%) 1 scenario, 2 max VUs, 32s max duration (incl. graceful stop):
              * default: 2 looping VUs for 2s (gracefulStop: 30s)

running (02.0s), 0/2 VUs, 10000 complete and 0 interrupted iterations
default ✓ [ 100% ] 2 VUs  2s
)";

const std::string k6_summary = R"(
  █ THRESHOLDS
    http_req_duration
    ✓ 'max<90' max=27ms

  █ TOTAL RESULTS
    checks_failed......: 0.00%   0 out of 10000
    http_req_duration..............: avg=4ms min=90.5µs med=3ms max=27ms p(99)=18ms
      { expected_response:true }...: avg=5ms min=90.5µs med=5ms max=27ms p(99)=19ms
    http_req_failed................: 0.00%  0 out of 10000
    http_reqs......................: 10000  5000/s
    iterations.....................: 10000  5000/s
    data_sent......................: 365 kB 182 kB/s
)";

const std::string k6_old_summary = R"(
     checks.........................: 100.00% ✓ 10000     ✗ 0
     data_received..................: 582 kB  291 kB/s
     data_sent......................: 372 kB  186 kB/s
   ✓ http_req_duration..............: avg=4ms min=90.5µs med=3ms max=27ms p(99)=18ms
     http_req_failed................: 0.00%   ✓ 0         ✗ 10000
     http_reqs......................: 10000   5000/s
     iterations.....................: 10000   5000/s
)";

const std::string k6_export = R"json({
  "root_group": {},
  "metrics": {
    "checks": {"passes": 10000, "fails": 0},
    "http_req_duration": {"avg": 4, "med": 3, "p(99)": 18, "thresholds": {"max<90": false}},
    "http_req_failed": {"passes": 0, "fails": 10000},
    "http_reqs": {"count": 10000, "rate": 5000}
  }
})json";

// All describe the same run.
std::vector<std::pair<std::string, std::string>> good_loads() {
  return {{"hey", hey_summary},
          {"oha", oha_summary},
          {"oha", oha_json},
          {"vegeta", vegeta_text},
          {"vegeta", vegeta_json},
          {"memtier", memtier_log},
          {"memtier", memtier_plan + memtier_table + memtier_progress},
          {"k6", k6_heading + k6_summary},
          {"k6", k6_heading + k6_old_summary},
          {"k6", k6_summary},
          {"k6", k6_old_summary},
          {"k6", k6_export}};
}

constexpr const char* good_load =
    "10000: requests=5000 requests/s, average latency=4 ms, median latency=3 ms, p99 latency=18 ms";

std::string load_figures(const Parsed& run) {
  Words figures;
  for (const Reading& reading : run.readings)
    figures.push_back(fmt::format("{}={:g} {}", reading.name, reading.value, reading.unit));
  return fmt::format("{}: {}", run.operations, join(figures));
}

Parsed load_run(const std::string& tool, const std::string& output) {
  const auto runs = parsers().at(tool)(output);
  EXPECT_EQ(runs.size(), 1U) << output;
  return runs.at(0);
}

std::string load_failure(const std::string& tool, const std::string& output) {
  return complaint<Failure>([&] { parsers().at(tool)(output); });
}

std::string with_edit(const std::string& text, const std::string& from, const std::string& to) {
  EXPECT_THAT(text, HasSubstr(from));
  return replace_all(text, from, to);
}

TEST(LoadTools, EachFormGivesTheRateTheCountAndTheLatencies) {
  for (const auto& [tool, output] : good_loads()) {
    const Parsed run = load_run(tool, output);
    EXPECT_EQ(load_figures(run), good_load) << output;
    EXPECT_EQ(run.fixed_rate, tool == "vegeta") << output;
    EXPECT_EQ(run.readings.front().primary, !run.fixed_rate) << output;
    EXPECT_EQ(expected_main_reading({.parser = tool}).unit, "requests/s");
  }
}

TEST(LoadTools, NoOtherParserReadsThem) {
  for (const auto& [tool, output] : good_loads()) {
    EXPECT_EQ(recognize_tool(output), tool);
    for (const auto& [other, parser] : parsers()) {
      if (other == tool) continue;
      EXPECT_THROW(parser(output), Failure) << other << " read " << output;
    }
  }
  EXPECT_EQ(recognize_tool(with_edit(hey_summary, "[200]", "[500]")), std::nullopt);
  EXPECT_THROW(parse_wrk(with_edit(oha_summary, "  Slowest", "\x1b[33m  Slowest")), Failure);
}

TEST(LoadTools, ALogHoldsSeveralRuns) {
  for (const auto& [tool, output] : good_loads()) {
    const auto runs = parsers().at(tool)(output + replace_all(output, "T1", "T2"));
    ASSERT_EQ(runs.size(), 2U) << output;
    for (const Parsed& run : runs) EXPECT_EQ(load_figures(run), good_load) << output;
  }
  EXPECT_THAT(load_failure("hey", hey_summary + with_edit(hey_summary, "[200]", "[404]")),
              StartsWith("run 2 of 2"));
  EXPECT_THAT(load_failure("k6", k6_heading + k6_heading + k6_summary), StartsWith("run 1 of 2"));
  EXPECT_THAT(load_failure("memtier", memtier_progress + memtier_log), StartsWith("run 1 of 2"));
}

TEST(LoadTools, ACutAnywhereGivesRightValuesOrNone) {
  for (const auto& [tool, output] : good_loads()) {
    for (std::size_t length = 0; length < output.size(); ++length) {
      const std::string cut = output.substr(0, length);
      if (load_failure(tool, cut) != "(nothing was thrown)") continue;
      Parsed run = load_run(tool, cut);
      if (run.operations == 0) run.operations = 10000;  // memtier's progress may come last.
      EXPECT_EQ(load_figures(run), good_load) << cut;
    }
  }
}

TEST(LoadTools, ColoursDoNotMatter) {
  EXPECT_EQ(load_figures(load_run("k6", with_edit(k6_summary, ".: ", "\x1b[2;37m.:\x1b[0m "))),
            good_load);
  EXPECT_EQ(load_figures(load_run("oha", with_edit(oha_summary, "\n", "\x1b[39m\r\n\x1b[1m"))),
            good_load);
}

TEST(LoadTools, OneErrorPageBreaksTheRun) {
  const std::string json_codes = R"({"200": 9999, "503": 1})";
  const std::vector<std::pair<std::string, std::string>> runs = {
      {"hey", with_edit(hey_summary, "10000 responses", "9999 responses\n[503]\t1 responses")},
      {"oha", with_edit(oha_summary, "10000 responses", "9999 responses\n[503] 1 responses")},
      {"oha", with_edit(oha_json, R"({"200": 10000})", json_codes)},
      {"vegeta", with_edit(vegeta_text, "200:10000", "200:9999  503:1")},
      {"vegeta", with_edit(vegeta_json, R"({"200":10000})", json_codes)}};
  for (const auto& [tool, output] : runs)
    EXPECT_THAT(load_failure(tool, output), HasSubstr("1 response had the status 503"));
  for (const auto& output :
       {with_edit(k6_summary, "%  0 out", "%  1 out"), with_edit(k6_old_summary, "✓ 0 ", "✓ 1 "),
        with_edit(k6_export, R"("passes": 0)", R"("passes": 1)")})
    EXPECT_THAT(load_failure("k6", output), HasSubstr("1 of 10000 requests failed"));
  EXPECT_EQ(load_figures(load_run("hey", with_edit(hey_summary, "[200]", "[302]"))), good_load);
}

// Runs in which this many of 10,000 requests got no response.
std::map<std::string, std::string> loads_with_errors(int errors, const std::string& cause) {
  const std::string answered = fmt::format("{} responses", 10000 - errors);
  const std::string row = fmt::format("  [{}] {}\n", errors, cause);
  const Words warnings(errors, R"(level=warning msg="Request Failed" error=)" + cause);
  const std::string vegeta =
      with_edit(vegeta_text, "200:10000", fmt::format("0:{}  200:{}", errors, 10000 - errors));
  return {
      {"hey", with_edit(hey_summary, "10000 responses", answered) + "Error distribution:\n" + row},
      {"oha", with_edit(oha_summary, "10000 responses", answered) + row},
      {"vegeta", with_edit(vegeta, "5000.00", fmt::format("{}", 5000 - errors / 2)) + cause},
      {"k6", with_edit(k6_heading + k6_summary, " 0 out", fmt::format(" {} out", errors)) +
                 join(warnings, "\n")}};
}

TEST(LoadTools, AFewSocketErrorsAreRecordedAndLeftOutOfTheRate) {
  for (const auto& [tool, output] : loads_with_errors(4, "connection reset")) {
    const Parsed run = load_run(tool, output);
    EXPECT_THAT(load_figures(run), StartsWith("9996: requests=4998 requests/s, average")) << tool;
    EXPECT_THAT(load_figures(run), HasSubstr("socket errors=0.04")) << tool;
    EXPECT_THAT(run.warnings, ElementsAre(HasSubstr("4 socket errors"))) << tool;
  }
}

TEST(LoadTools, ManySocketErrorsOrAnyTimeoutBreakTheRun) {
  for (const auto& [tool, output] : loads_with_errors(10, "connection reset"))
    EXPECT_THAT(load_failure(tool, output),
                HasSubstr("10 requests got no response: connection reset"));
  for (const auto& [tool, output] : loads_with_errors(2, "Client.Timeout exceeded"))
    EXPECT_THAT(load_failure(tool, output), HasSubstr("timed out"));
}

TEST(LoadTools, FiguresThatContradictEachOtherBreakTheRun) {
  const std::vector<std::pair<std::string, std::string>> runs = {
      {"wrk", "10000 requests in 2.00s, 1MB read\nRequests/sec: 5500.00\n"},
      {"ab",
       "Time taken for tests: 2.000 seconds\nComplete requests: 10000\nRequests per second: "
       "5500.00 [#/sec] (mean)\n"},
      {"redis",
       "====== GET ======\n10000 requests completed in 2.00 seconds\n5500.00 requests per "
       "second\n"},
      {"oha", with_edit(oha_json, "5025.0", "5500.0")},
      {"vegeta", with_edit(vegeta_text, "5000.00", "5500.00")},
      {"k6", with_edit(k6_summary, "reqs......................: 10000  5000/s",
                       "reqs......: 10000  5500/s")},
      {"memtier", with_edit(memtier_log, "Totals   5000.00", "Totals   2000.00")},
      {"memtier",
       "pipeline = 1\n" + with_edit(memtier_log, "4.00000      3.00000", "5.00000      3.00000")}};
  for (const auto& [tool, output] : runs)
    EXPECT_THAT(load_failure(tool, output), HasSubstr("contradict each other")) << output;
}

TEST(LoadTools, RateTimesLatencyShowsHowMuchTheConnectionsWaited) {
  const auto share_with = [](const std::string& users) {
    const Parsed run =
        load_run("k6", with_edit(k6_heading, "2 max VUs", users + " max VUs") + k6_summary);
    return fmt::format("{} {}", run.waiting.value().share.value(),
                       run.readings.front().primary ? "rate" : "latency");
  };
  EXPECT_EQ(share_with("20"), "1 rate");
  EXPECT_EQ(share_with("40"), "0.5 rate");
  EXPECT_EQ(share_with("100"), "0.2 latency");
  EXPECT_EQ(load_run("hey", hey_summary).waiting.value().share, std::nullopt);
}

TEST(LoadTools, ARedirectIsASetting) {
  EXPECT_EQ(load_run("hey", with_edit(hey_summary, "[200]", "[302]")).settings,
            (TextMap{{"statuses", "302"}}));
}

TEST(Memtier, NoPasswordOrAddressIsASetting) {
  const Parsed run = load_run(
      "memtier", "authenticate = Secret\nuri = redis://Secret\ndata_size = 9\n" + memtier_log);
  EXPECT_EQ(run.settings.at("data_size"), "9");
  for (const auto& [name, value] : run.settings) EXPECT_THAT(value, Not(HasSubstr("Secret")));
}

TEST(K6, ACrossedThresholdBreaksTheRunOnlyIfItStopsIt) {
  const std::string crossed = R"(level=error msg="thresholds on metrics 'a' have been crossed")";
  for (const auto& output :
       {with_edit(k6_summary, "✓ 'max", "✗ 'max") + crossed,
        with_edit(k6_old_summary, "✓ http", "✗ http"), with_edit(k6_export, "false", "true")}) {
    EXPECT_EQ(load_figures(load_run("k6", output)), good_load);
    EXPECT_THAT(load_run("k6", output).warnings, Contains(HasSubstr("crossed a threshold")));
  }
  const std::string stopped =
      R"(level=error msg="thresholds on metrics 'a' were crossed; at least one has abortOnFail enabled")";
  EXPECT_THAT(load_failure("k6", k6_summary + stopped), HasSubstr("abortOnFail"));
}

TEST(Hey, ErrorsThatWereCutOffAreMissed) {
  EXPECT_THAT(load_failure("hey", with_edit(hey_summary, "10000 resp", "9000 resp")),
              HasSubstr("9000 of 10000 requests"));
}

TEST(Hey, ARunBeyondWhatItKeepsIsRefused) {
  const std::string longer = with_edit(hey_summary, "2.0000 secs", "300.0000 secs");
  EXPECT_THAT(load_failure("hey", with_edit(longer, "10000 resp", "1000000 resp")),
              HasSubstr("first 1,000,000"));
}

TEST(Oha, ReadsEachUnitOfTime) {
  for (const auto& [time, milliseconds] : std::map<std::string, double>{{"4.0000 us", 0.004},
                                                                        {"4.0000 secs", 4e3},
                                                                        {"0.5000 10 sec", 5e3},
                                                                        {"0.5000 min", 30e3}}) {
    const Parsed run = load_run("oha", with_edit(oha_summary, "4.0000 ms", time));
    EXPECT_DOUBLE_EQ(run.readings.at(1).value, milliseconds) << time;
  }
}

TEST(Vegeta, TheRateIsASettingAndInterimReportsAreNoRuns) {
  EXPECT_EQ(load_run("vegeta", vegeta_text).settings.at("rate"), "about 5000/s");
  const std::string clear = "\x1b[2J\x1b[0;0H";
  const std::string interim = with_edit(vegeta_json, "10000", "700");
  EXPECT_EQ(load_figures(load_run("vegeta", clear + interim + vegeta_json)), good_load);
  EXPECT_THAT(load_failure("vegeta", clear + vegeta_text + vegeta_text), HasSubstr("-every"));
  EXPECT_DOUBLE_EQ(
      load_run("vegeta", with_edit(vegeta_text, "18ms", "1m2.5s")).readings.at(3).value, 62500);
}

TEST(Memtier, OfSeveralRunsOnlyTheAverageCounts) {
  const auto table = [](const std::string& title, const std::string& rate) {
    return with_edit(with_edit(memtier_table, "ALL STATS", title), "5000.00", rate);
  };
  const std::string extremes = memtier_progress + with_edit(memtier_progress, "#1", "#2") +
                               memtier_plan + table("BEST RUN RESULTS", "6000.00") +
                               table("WORST RUN RESULTS", "4000.00");
  const Parsed run =
      load_run("memtier", extremes + table("AGGREGATED AVERAGE RESULTS (2 runs)", "5000.00"));
  EXPECT_THAT(load_figures(run), StartsWith("20000: requests=5000 "));
  EXPECT_EQ(run.settings, (TextMap{{"threads", "4"},
                                   {"clients", "5"},
                                   {"length", "2s"},
                                   {"commands", "Sets"},
                                   {"hits", "about 100%"}}));
  EXPECT_THAT(load_failure("memtier", extremes), HasSubstr("no whole table"));
}

TEST(Memtier, ColumnsAreFoundByName) {
  const Parsed old =
      load_run("memtier", "ALL STATS\nType Ops/sec Latency KB/sec\nTotals 9.00 2.00000 1.00\n");
  EXPECT_EQ(load_figures(old), "0: requests=9 requests/s, average latency=2 ms");
  EXPECT_THAT(old.warnings, ElementsAre(HasSubstr("stderr")));
  const std::string cluster =
      "ALL STATS\nType Ops/sec MOVED/sec ASK/sec Avg. Latency p99.9 Latency p99 Latency KB/sec\n";
  EXPECT_EQ(load_figures(load_run("memtier", cluster + "Totals 9.00 0.00 0.00 2.0 8.0 7.0 1.00\n")),
            "0: requests=9 requests/s, average latency=2 ms, p99 latency=7 ms");
  EXPECT_THAT(load_failure("memtier", cluster + "Totals 9.00 3.00 0.00 2.0 8.0 7.0 1.00\n"),
              HasSubstr("MOVED"));
}

TEST(Memtier, ErrorsBreakTheRunAndItsConfigurationShowsARate) {
  for (const std::string line :
       {"server 127.0.0.1:1 handle error response: -OOM", "connection dropped.",
        "Connection error: Connection reset by peer", "[RUN #1] Interrupted by user (Ctrl+C)"})
    EXPECT_THAT(load_failure("memtier", memtier_log + line), HasSubstr(line));
  EXPECT_FALSE(load_run("memtier", "rate_limit = 0\n" + memtier_log).fixed_rate);
  EXPECT_TRUE(load_run("memtier", "rate_limit = 250\n" + memtier_log).fixed_rate);
}

TEST(K6, OnlyItsHeadingShowsAFixedRate) {
  const std::string paced = with_edit(k6_heading, "2 looping VUs", "5000.00 iterations/s");
  for (const auto& summary : {k6_summary, k6_old_summary, k6_export}) {
    const Parsed run = load_run("k6", paced + summary);
    EXPECT_TRUE(run.fixed_rate);
    EXPECT_EQ(run.settings.at("rate"), "5000.00 iterations/s");
    EXPECT_THAT(run.warnings, IsEmpty());
    EXPECT_THAT(load_run("k6", summary).warnings, ElementsAre(HasSubstr("ran to its end")));
  }
  EXPECT_EQ(load_run("k6", k6_heading + k6_summary).settings,
            (TextMap{{"scenarios", "2 looping VUs for 2s"}}));
  EXPECT_THAT(load_failure("k6", paced + "* b: 2 looping VUs for 2s\n" + k6_summary),
              HasSubstr("Run them apart"));
}

TEST(K6, TheFiguresOfAScenarioAreNoRun) {
  const std::string part =
      with_edit(with_edit(k6_summary, "TOTAL RESULTS", "SCENARIO: a"), "5000/s", "70/s");
  EXPECT_EQ(load_figures(load_run("k6", k6_summary + part)), good_load);
}

TEST(K6, EachSignOfABrokenRunIsNamed) {
  const std::vector<std::pair<std::string, std::string>> runs = {
      {with_edit(k6_summary, "%   0 out", "%   3 out"), "3 checks failed"},
      {with_edit(k6_old_summary, "✗ 0", "✗ 3"), "3 checks failed"},
      {with_edit(k6_export, R"("fails": 0)", R"("fails": 3)"), "3 checks failed"},
      {k6_summary + "dropped_iterations...: 39  19.5/s\n", "dropped 39 iterations"},
      {with_edit(k6_export, R"("checks")", R"("dropped_iterations": {"count": 39}, "checks")"),
       "dropped 39"},
      {with_edit(k6_heading, "✓", "✗") + k6_summary, "cut short"},
      {with_edit(k6_heading, "0 interrupted", "1 interrupted") + k6_summary, "interrupt 1"},
      {k6_summary + R"(time="T" level=error msg="Error: oops")", "oops"},
      {with_edit(k6_old_summary, "http_req_failed", "other"), "no 'http_req_failed'"}};
  for (const auto& [output, cause] : runs)
    EXPECT_THAT(load_failure("k6", output), HasSubstr(cause));
}

}  // namespace
}  // namespace mitsuite
