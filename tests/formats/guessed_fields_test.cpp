#include <fmt/format.h>

#include "formats/read_result.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

Test test_in_sheet(const std::string& name, const std::string& unit) {
  const std::string sheet =
      fmt::format("test,unit,configuration,value\n\"{}\",{},off,10\n", name, unit);
  return parse_input(sheet, "sheet.csv", {}).tests.at(0);
}

TEST(GuessedFields, OnlyAUsualPercentileMakesALatency) {
  for (const char* name : {"ECDSA P256 sign", "P384 verify", "p10 build", "top99"})
    EXPECT_EQ(test_in_sheet(name, "ms").role, ReadingRole::score) << name;
  for (const char* name : {"api p50", "api P95", "api p99.9"})
    EXPECT_EQ(test_in_sheet(name, "ms").role, ReadingRole::latency) << name;
  EXPECT_EQ(test_in_sheet("api, average latency", "ms").role, ReadingRole::average_latency);
  for (const char* name : {"api, p99", "api p99 latency"}) {
    EXPECT_EQ(test_in_sheet(name, "ms").role, ReadingRole::p99) << name;
    EXPECT_EQ(test_in_sheet(name, "ms").job, "api") << name;
  }
}

TEST(GuessedFields, AKernelBenchmarkIsNoApplication) {
  for (const char* name : {"hackbench", "perf bench sched pipe"})
    EXPECT_EQ(test_in_sheet(name, "s").kind, WorkloadKind::microbenchmark) << name;
  EXPECT_EQ(test_in_sheet("go", "s").kind, WorkloadKind::application);
}

}  // namespace
}  // namespace mitsuite
