#include "text/units.h"

#include "tests/support/testing.h"

namespace mitsuite {
namespace {

TEST(Units, ADirectionComesOnlyFromKnownWords) {
  for (const char* unit : {"req/s", "Requests Per Second", "TPS", "MiB/s", "mb/s", "ops / min"})
    EXPECT_EQ(direction_of_unit(unit), Direction::higher) << unit;
  for (const char* unit : {"s", "Seconds", "µs", "ns/op", "ms per request"})
    EXPECT_EQ(direction_of_unit(unit), Direction::lower) << unit;
  for (const char* unit : {"", "/", "%", "ns/day", "days/ns", "timeouts/s", "errors/s", "MB",
                           "B/op", "failed requests/s", "MB transferred/s", "retries/s", "req/s/W"})
    EXPECT_EQ(direction_of_unit(unit), Direction::none) << unit;
}

TEST(Units, CapitalsDoNotTellBitsFromBytes) {
  EXPECT_FALSE(conversion_factor("MBPS", "MB/s"));
  EXPECT_EQ(direction_of_unit("MBPS"), Direction::higher);
}

TEST(Units, LikeUnitsConvert) {
  EXPECT_DOUBLE_EQ(conversion_factor("ms", "Seconds").value_or(0), 0.001);
  EXPECT_DOUBLE_EQ(conversion_factor("tps", "transactions/min").value_or(0), 60);
  EXPECT_DOUBLE_EQ(conversion_factor("MB/s", "Mb/s").value_or(0), 8);
  EXPECT_DOUBLE_EQ(conversion_factor("GiB/s", "MiB/s").value_or(0), 1024);
  EXPECT_DOUBLE_EQ(conversion_factor("Points", "points").value_or(0), 1);
  EXPECT_FALSE(conversion_factor("mb/s", "MB/s"));
  EXPECT_FALSE(conversion_factor("mW", "MW"));
  EXPECT_FALSE(conversion_factor("req/s", "queries/s"));
  EXPECT_FALSE(conversion_factor("s", "ops/s"));
}

}  // namespace
}  // namespace mitsuite
