#include "analysis/comparison.h"
#include "report/report.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

TEST(Sweeps, RunAlongTheOptionWithTheMostValues) {
  std::string rows = "m,off,p,other,1,higher\nm,default,p,other,1,higher\n";
  for (const std::string options :
       {"pool=big threads=16", "pool=big threads=2", "pool=big threads=1", "pool=small threads=1",
        "pool=small threads=16"}) {
    rows += "m,off,p,read " + options + ",100,higher\nm,default,p,read " + options + ",90,higher\n";
  }
  const Result result = result_of(rows);
  const Comparison comparison = compare(result);
  ASSERT_EQ(comparison.pairings.at(0).sweeps.size(), 1U);
  const Sweep& sweep = comparison.pairings[0].sweeps[0];
  EXPECT_EQ(sweep.title, "read");
  EXPECT_THAT(sweep.values, ElementsAre("1", "2", "16"));
  EXPECT_THAT(sweep.series.at(0).rows, ElementsAre(3, 2, 1));
  EXPECT_THAT(sweep.series.at(1).rows, ElementsAre(4, std::nullopt, 5));
  EXPECT_THAT(comparison_html(comparison),
              AllOf(HasSubstr(">threads</text>"), HasSubstr("pool=small")));
}

}  // namespace
}  // namespace mitsuite
