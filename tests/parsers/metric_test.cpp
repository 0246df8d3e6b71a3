#include "parsers/metric.h"

#include "tests/support/testing.h"

namespace mitsuite {
namespace {

constexpr const char* documented_metric = "rate: ([0-9.]+)";

TEST(Metric, IsTheLastMatch) {
  EXPECT_EQ(find_metric(R"(^rate: ([\d.]+))", "rate: 1\nrate: 2.5\n"), 2.5);
  EXPECT_EQ(find_metric("[0-9.]+", "took 7.25 s"), 7.25);
  EXPECT_FALSE(find_metric("x(1)", "y"));
  for (const char* pattern : {"(", "(a)(b)", ""}) {
    EXPECT_TRUE(metric_pattern_fault(pattern)) << pattern;
  }
}

TEST(Metric, UnitsAndPunctuationMayFollow) {
  for (const std::string rest : {"ms", "s", "%", "MB/s", " MB/s", "kB", "us", "µs", "x", ".", ",",
                                 ". Done", ", 13.5", ",13.5", " 345", "\n345", "/s", " events"}) {
    EXPECT_EQ(find_metric(documented_metric, "rate: 12.5" + rest), 12.5) << rest;
  }
}

TEST(Metric, WholeNumbersAreRead) {
  const std::vector<std::tuple<const char*, const char*, double>> cases = {
      {documented_metric, "rate: 1.2e+06", 1.2e6},
      {documented_metric, "rate: 5E-3 s", 0.005},
      {documented_metric, "rate: 12, 345", 12},
      {"rate: ([0-9.]+),", "rate: 10,20,30", 10},
      {documented_metric, "rate: 12 3456", 12},
      {"([0-9.]+) req", "1.2e+06 req", 1.2e6},
      {"rate: ([0-9.,]+)", "rate: 1,234.5", 1234.5},
      {"rate: ([0-9.,]+)", "rate: 1,234,567, fine", 1234567},
      {"rate: ([0-9.]+)k", "rate: 1.2k", 1.2},
      {R"(ok,\d+,(\d+))", "ok,12,345", 345},
      {R"(ok,(\d+),)", "ok,12,345", 12},
      {R"(^\d+ (\d+))", "12 345", 345},
      {R"((\d+) us)", "p99 345 us", 345},
      {R"((\d+)$)", "run-5", 5},
      {"0m([0-9.]+)s", "real 0m3.2s", 3.2}};
  for (const auto& [pattern, output, value] : cases) {
    EXPECT_EQ(find_metric(pattern, output), value) << pattern << " on " << output;
  }
}

TEST(Metric, AUnitThatTheProgramPicksIsConvertedOrRefused) {
  EXPECT_DOUBLE_EQ(find_metric(documented_metric, "rate: 950us", "ms").value_or(0), 0.95);
  EXPECT_DOUBLE_EQ(find_metric(documented_metric, "rate: 1.2 GB/s", "MB/s").value_or(0), 1200);
  EXPECT_EQ(find_metric(documented_metric, "rate: 1.2Mops/s", "Mops/s"), 1.2);
  for (const std::string number :
       {"1.2Mops/s", "1.2 kreq/s", "1.2bn", "1.2 x 10^6", "1.2D+06", "1min 30s"}) {
    EXPECT_THROW(find_metric(documented_metric, "rate: " + number), Failure) << number;
  }
}

TEST(Metric, AnEarlierLineDoesNotStandInForABadLastOne) {
  for (const std::string last : {"nan", "-3", "inf"}) {
    EXPECT_THAT(
        complaint<Failure>([&] { find_metric(documented_metric, "rate: 5\nrate: " + last); }),
        HasSubstr("'rate: " + last + "'"));
  }
}

TEST(Metric, PartsOfNumbersAreRefusedWithTheirText) {
  std::vector<std::pair<std::string, std::string>> cases = {{R"(n=(\d+))", "n=1.5"},
                                                            {R"((\d+) ops)", "1.5 ops"},
                                                            {R"(.*(\d+))", "rate 1234"},
                                                            {"([0-9.]+) ops", "1,234.5 ops"},
                                                            {"([0-9.]+) ops", "12 345 ops"},
                                                            {"([0-9.]+) ops", "-5 ops"},
                                                            {R"(rate:\D*(\d+))", "rate: -5"},
                                                            {R"((\d+) ops)", ".5 ops"},
                                                            {"([0-9.]+)s", "1m30.5s"},
                                                            {"([0-9.]+)elapsed", "1:30.5elapsed"},
                                                            {"rate: ([0-9.]+).*", "rate: 1.2k"},
                                                            {R"(rate: (\d+)\s)", "rate: 12 345"}};
  for (const std::string number : {"1.2k", "1.2K/s", "3M", "3 M", "2Gi", "1.5 million", "1,234.5",
                                   "1,234", "12,5", "1.234,5", "1,23,456", "10,20,30", "12 345",
                                   "12\u202F345", "12'345", "12_345", "1:30", "1m30s", "0x1F"}) {
    cases.emplace_back(documented_metric, "rate: " + number);
  }
  for (const auto& entry : cases) {
    EXPECT_THAT(complaint<Failure>([&] { find_metric(entry.first, entry.second); }),
                HasSubstr("part of the number in '" + entry.second + "'; "));
  }
  EXPECT_THROW(find_metric("rate: ([0-9.,]+)", "rate: 1,234"), Failure);
}

}  // namespace
}  // namespace mitsuite
