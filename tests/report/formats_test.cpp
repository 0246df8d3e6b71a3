#include "report/phrases.h"
#include "report/report.h"
#include "store/csv_import.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class HostileNames : public ::testing::Test {
 protected:
  HostileNames() {
    for (auto& visit : result.visits) {
      visit.machine = "<script>alert(1)</script>|\x1B[2J\"[a](b)";
      visit.emulated = true;
    }
    result.tests.at(0).name = "=cmd()";
  }
  Result result = result_of(
      "m,off,p,t,100,higher,1\nm,default,p,t,90,higher,1\nm,off,p,t,101,higher,2\nm,default,p,t,91,"
      "higher,2\n");
};

TEST_F(HostileNames, StayText) {
  const Comparison comparison = compare(result);
  EXPECT_THAT(comparison_html(comparison),
              AllOf(Not(HasSubstr("<script")), HasSubstr("&lt;script&gt;")));
  EXPECT_THAT(comparison_markdown(comparison),
              AllOf(Not(HasSubstr("<script")), HasSubstr("\\|"), HasSubstr("\\[a\\](b)")));
  EXPECT_THAT(comparison_table(comparison, false), Not(HasSubstr("\x1B")));
  EXPECT_THAT(comparison_csv(comparison), HasSubstr(",'=cmd(),"));
  EXPECT_EQ(Json::parse(comparison_json(comparison))["rows"][0]["machine"],
            valid_text(result.visits[0].machine));
}

TEST_F(HostileNames, EveryFormatMarksEmulation) {
  const Comparison comparison = compare(result);
  for (const auto& text :
       {comparison_html(comparison), comparison_markdown(comparison),
        comparison_table(comparison, false), scores_table(list_scores(result))}) {
    EXPECT_THAT(text, HasSubstr("(emulated)"));
  }
  EXPECT_EQ(Json::parse(comparison_json(comparison))["rows"][0]["emulated"], true);
  EXPECT_THAT(comparison_csv(comparison), AllOf(HasSubstr(",emulated\n"), HasSubstr(",true\n")));
}

TEST_F(HostileNames, TheTrialsCsvReadsBack) {
  const Result reread = read_result_csv(scores_csv(list_scores(result)), "f");
  EXPECT_EQ(reread.tests.at(0).name, "=cmd()");
  EXPECT_EQ(comparison_csv(compare(reread)), comparison_csv(compare(result)));
}

TEST(Phrases, NumbersAreRoundedForPeople) {
  EXPECT_EQ(score_text(123456.7), "123457");
  EXPECT_EQ(score_text(0.012345), "0.01235");
  EXPECT_EQ(score_text(99.999), "100.0");
  EXPECT_EQ(cost_text(0.93), "+7.0%");
  EXPECT_EQ(cost_text(1.0001), "0.0%");
  EXPECT_EQ(cost_range_text(Interval{0.92, 1.01}), "-1.0% to +8.0%");
}

}  // namespace
}  // namespace mitsuite
