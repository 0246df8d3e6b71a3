#include "parsers/parsers.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// The median and the p99; 0 for one that is absent.
std::pair<double, double> percentiles_in(const std::string& tool, const std::string& output) {
  std::pair<double, double> found;
  const Parsed parsed = parsers().at(tool)(output).at(0);
  for (const Reading& reading : parsed.readings) {
    if (reading.name.ends_with("median latency")) found.first = reading.value;
    if (reading.name.ends_with("p99 latency")) found.second = reading.value;
    if (reading.name.ends_with(" latency") && !parsed.fixed_rate) {
      EXPECT_FALSE(reading.primary);
    }
  }
  return found;
}

TEST(Percentiles, ComeFromEachFormThatAToolPrints) {
  const std::string wrk = "Latency 1.00ms\n";
  const std::string rate = "Requests/sec: 5.00\n";
  const std::string ab = "Requests per second: 5.00 [#/sec]\n  50% 12\n  99% 40\n";
  const std::string ab_end = " 100% 90 (longest request)\n";
  const std::vector<std::tuple<std::string, std::string, std::pair<double, double>>> forms = {
      {"redis", R"("GET","200.5","1.5","0.1","1.25","3","4.5","9")", {1.25, 4.5}},
      {"redis", "GET: 9.00 requests per second, p50=0.215 msec\n", {0.215, 0}},
      {"redis",
       "====== GET ======\nthroughput summary: 9.00 requests per second\n"
       "avg min p50 p95 p99 max\n1.500 0.100 1.250 3.000 4.500 9.000\n",
       {1.25, 4.5}},
      {"wrk", wrk + rate, {0, 0}},
      {"wrk", wrk + "50% 250.00us\n90% 1.00ms\n99% 1.50s\n" + rate, {0.25, 1500}},
      {"wrk",
       wrk + "HdrHistogram\n50.000% 2.00ms\n99.000% 8.00ms\n99.900% 9.00ms\n" + rate,
       {2, 8}},
      {"ab", ab + ab_end, {12, 40}},
      {"ab", ab, {0, 0}},
      {"ab", ab + ab_end + "50,11.625\n99,40.250\n100,90.000\n", {11.625, 40.25}},
      {"sysbench",
       "0.100 |**** 50\n0.200 |*** 49\n7.000 |     1\ntransactions: 100 (5.00 per sec.)\n",
       {0.1, 0.2}}};
  for (const auto& [tool, output, expected] : forms) {
    EXPECT_EQ(percentiles_in(tool, output), expected) << output;
  }
}

TEST(Percentiles, PgbenchNeedsItsLogAndAHundredLinesForTheP99) {
  std::string output = "tps = 12.5 (without initial connection time)\n";
  EXPECT_EQ(percentiles_in("pgbench", output), std::pair(0.0, 0.0));
  const auto log_transaction = [&](int milliseconds) {
    output += "0 7 " + std::to_string(1000 * milliseconds) + " 0 1798280000 51234\n";
  };
  for (int milliseconds = 1; milliseconds < 100; ++milliseconds) log_transaction(milliseconds);
  EXPECT_EQ(percentiles_in("pgbench", output), std::pair(50.0, 0.0));
  log_transaction(500);
  EXPECT_EQ(percentiles_in("pgbench", output), std::pair(50.0, 99.0));
}

}  // namespace
}  // namespace mitsuite
