#include "tests/support/testing.h"

namespace mitsuite {
namespace {

using LatencyWording = Program;

TEST_F(LatencyWording, IsHowMuchHigherWhileJsonKeepsTheCost) {
  folder.write("t.csv",
               "machine,configuration,test,value,unit\n"
               "m,off,p99,1003,ms\nm,default,p99,1326,ms\n"
               "m,off,mean latency,2,ms\nm,default,mean latency,1.9,ms\n"
               "m,off,build,1003,ms\nm,default,build,1326,ms\n");
  const std::string table = mitsuite({"compare", "t.csv"}).out;
  EXPECT_THAT(table, ::testing::ContainsRegex("p99 +1003 +1326 +ms +32% higher"));
  EXPECT_THAT(table, ::testing::ContainsRegex("mean latency .* 5.0% lower"));
  EXPECT_THAT(table, ::testing::ContainsRegex("build +1003 +1326 +ms +\\+24.4%"));
  EXPECT_THAT(mitsuite({"compare", "t.csv", "--format", "html"}).out, HasSubstr("32% higher"));
  EXPECT_NEAR(json({"compare", "t.csv"})["rows"][0]["cost_percent"].get<double>(), 24.36, 0.01);
}

}  // namespace
}  // namespace mitsuite
