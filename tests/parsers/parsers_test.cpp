#include "parsers/parsers.h"

#include <fmt/format.h>

#include "formats/text/file.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

struct GoodRun {
  const char* tool;
  const char* output;
  std::vector<double> values;
};

TEST(Parsers, ReadGoodRuns) {
  const std::vector<GoodRun> runs = {
      {"pgbench",
       "latency average = 0.5 ms\ntps = 12.5 (without initial connection time)",
       {12.5, 0.5}},
      {"pgbench",
       "latency average: 2 ms\ntps = 9 (including connections)\ntps = 10 (excluding connections)",
       {10, 2}},
      {"redis", R"("GET","200.5","1.5","1","1","1","1","1")", {200.5, 1.5, 1, 1}},
      {"redis",
       "SET: rps=0.0 (overall: nan)\rSET: 300.00 requests per second, p50=1 msec",
       {300, 1}},
      {"redis", "====== SET ======\n  9 requests completed\n400.00 requests per second", {400}},
      {"wrk",
       "  Latency   250.00us  1us\n  Latency Distribution\nRequests/sec:  77.70",
       {77.7, 0.25}},
      {"ab",
       "Failed requests: 0\nRequests per second: 5.5 [#/sec] (mean)\nTime per request: 3 [ms] "
       "(mean)",
       {5.5, 3}},
      {"sysbench",
       "transactions: 10 (5.00 per sec.)\nqueries: 20 (10.00 per sec.)\n95th percentile: 1.50",
       {5, 10, 1.5}},
      {"sysbench", "transactions: 0 (0.00 per sec.)\nread/write requests: 8 (4.00 per sec.)", {4}},
      {"hackbench", "Time: 0.557", {0.557}},
      {"compilebench", "intial create total runs 2 avg 9.5 MB/s\nno runs for compile", {9.5}},
      {"osbench", "Benchmark: x\n23.5 us / thread", {23.5}}};
  for (const auto& run : runs) {
    const Parsed parsed = parsers().at(run.tool)(run.output).at(0);
    std::vector<double> values;
    values.reserve(parsed.readings.size());
    for (const auto& reading : parsed.readings) values.push_back(reading.value);
    EXPECT_EQ(values, run.values) << run.output;
  }
}

TEST(Parsers, RefuseBrokenRunsWithTheReason) {
  const std::vector<std::array<const char*, 3>> runs = {
      {"pgbench", "tps = 5 (x)\npgbench: error: Run was aborted", "aborted"},
      {"pgbench", "number of failed transactions: 3 (1%)\ntps = 5", "3 transactions failed"},
      {"pgbench", "number of transactions actually processed: 7/10\ntps = 5", "7 of 10"},
      {"pgbench", "number of transactions actually processed: 0\n", "no transaction finished"},
      {"pgbench", "tps = 5 (including connections establishing)\n", "excludes connecting"},
      {"redis", R"("GET","inf")", "'inf'"},
      {"redis", R"("GET","12)", "cut"},
      {"wrk", "Non-2xx or 3xx responses: 9\nRequests/sec: 5", "Non-2xx"},
      {"wrk", "1 threads and 4 connections\nReq/Sec 18.00k 1k\nRequests/sec: 6000.00",
       "stalled for 67%"},
      {"ab", "Failed requests: 0\nNon-2xx responses: 9\nRequests per second: 5", "Non-2xx"},
      {"sysbench", "FATAL: forcing shutdown\ntransactions: 10 (5.00 per sec.)", "FATAL"},
      {"sysbench", "transactions: 10 (5.00 per sec.)\nignored errors: 5 (1 per sec.)",
       "more than 1%"},
      {"hackbench", "Time: 0.2\nSignal 15 caught", "Signal 15"},
      {"osbench", "0.0 us / file", "above zero"}};
  for (const auto& run : runs) {
    EXPECT_THAT(complaint<Failure>([&] { parsers().at(run[0])(run[1]); }), HasSubstr(run[2]));
  }
  for (const auto& entry : parsers()) EXPECT_THROW(entry.second(""), Failure) << entry.first;
}

TEST(Parsers, WrkTellsConnectionsThatHungFromASlowServerOrClient) {
  const auto run = [](const std::string& latency, const std::string& samples, int requests) {
    return complaint<Failure>([&] {
      parse_wrk(
          fmt::format("1 threads and 4 connections\nLatency {} 1ms\nReq/Sec {} 1.00\n"
                      "{} requests in 4.00s\nRequests/sec: {:.2f}\n",
                      latency, samples, requests, requests / 4.0));
    });
  };
  EXPECT_THAT(run("5.00ms", "800.00", 1600), HasSubstr("stalled for 50%"));
  EXPECT_THAT(run("100.00ms", "40.00", 112), HasSubstr("stalled for 30%"));
  EXPECT_THAT(run("1.00s", "12.00", 12), HasSubstr("nothing")) << "answers come in bursts";
  EXPECT_THAT(run("5.00ms", "200.00", 790), HasSubstr("nothing")) << "the client takes its time";
}

TEST(Parsers, GimpNeedsOurMarker) {
  EXPECT_EQ(parse_gimp("Warning: MITSUITE-DONE 2 1500\n").readings.at(0).value, 1.5);
  EXPECT_THROW(parse_gimp("batch command executed successfully"), Failure);
}

LogParser parser_for_reference_log(const std::string& file) {
  const std::string name = replace_all(replace_all(file, "debian12-", ""), "valkey-quiet", "redis");
  for (const auto& [tool, parser] : parsers()) {
    if (name.starts_with(tool)) return parser;
  }
  throw std::logic_error("no parser reads " + file);
}

TEST(ReferenceLogs, EachGivesItsValueOrIsRefused) {
  REQUIRE_REFERENCE();
  const fs::path samples = reference_folder() / "samples/logs";
  const std::string index = read_text(samples / "INDEX.tsv");
  ASSERT_GT(lines(index).size(), 50U);
  for (const auto line : lines(*after(index, "\n"))) {
    const auto fields = split(line, "\t");
    const std::string file(fields[0]);
    const auto parse = [&] { return parser_for_reference_log(file)(read_text(samples / file)); };
    if (contains(file, "wrk-302")) continue;  // Only the runner's check of the bytes can tell.
    if (fields[2] != "no") {
      EXPECT_THROW(parse(), Failure) << file;
      continue;
    }
    const auto readings = parse().at(0).readings;
    EXPECT_THAT(readings, Not(IsEmpty())) << file;
    for (const auto word : words(before(fields[1], ";"))) {
      if (const auto value = to_number(word)) {
        EXPECT_THAT(readings, Contains(::testing::Field(&Reading::value, *value))) << file;
      }
    }
  }
}

}  // namespace
}  // namespace mitsuite
