#include "formats/sheets/sheet.h"
#include "report/json_writer.h"
#include "report/page.h"
#include "report/phrases.h"
#include "report/report.h"
#include "tests/support/made_up.h"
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
  EXPECT_THAT(comparison_table(comparison), Not(HasSubstr("\x1B")));
  EXPECT_THAT(as_csv(records_of(comparison)), HasSubstr(",'=cmd(),"));
  EXPECT_EQ(Json::parse(as_json(records_of(comparison)))["rows"][0]["machine"],
            valid_text(result.visits[0].machine));
}

TEST_F(HostileNames, EveryFormatMarksEmulation) {
  const Comparison comparison = compare(result);
  for (const auto& text : {comparison_html(comparison), comparison_markdown(comparison),
                           comparison_table(comparison), scores_table(list_scores(result))}) {
    EXPECT_THAT(text, HasSubstr("(emulated)"));
  }
  EXPECT_EQ(Json::parse(as_json(records_of(comparison)))["rows"][0]["emulated"], true);
  EXPECT_THAT(as_csv(records_of(comparison)),
              AllOf(HasSubstr(",emulated,"), HasSubstr(",true,true,")));
}

TEST_F(HostileNames, TheTrialsCsvReadsBack) {
  const Result reread = read_sheet(scores_csv(list_scores(result)), "f").result;
  EXPECT_EQ(reread.tests.at(0).name, "=cmd()");
  EXPECT_EQ(as_csv(records_of(compare(reread))), as_csv(records_of(compare(result))));
}

TEST(TerminalTable, AlignsWideAndCombiningCharacters) {
  // Each name takes four columns.
  const Table table{
      "ll", {}, {{{"abcd", "|"}}, {{"数据", "|"}}, {{"cafe\u0301", "|"}}, {{"ｱｲｳｴ", "|"}}}};
  EXPECT_EQ(as_terminal_text({table}), "abcd  |\n数据  |\ncafe\u0301  |\nｱｲｳｴ  |\n");
}

TEST(JsonOutput, KeepsTextWholeNumbersAndNull) {
  const std::string text = "a \"b\": \\ \t\n é: ";
  const Json found = Json::parse(json_document([&](JsonWriter& json) {
    json.field(text, text).field("whole", 3.0).field("third", 1.0 / 3).field("broken", "\xFF");
    json.field("infinite", HUGE_VAL).field("empty", std::vector<int>());
  }));
  EXPECT_EQ(found[text], text);
  EXPECT_TRUE(found["whole"].is_number_integer());
  EXPECT_EQ(found["third"], 1.0 / 3);
  EXPECT_EQ(found["broken"], "\uFFFD");
  EXPECT_TRUE(found["infinite"].is_null());
  EXPECT_EQ(found["empty"], Json::array());
}

TEST(HeatMap, GrowsInProportionWhereEachMachineHasItsOwnTest) {
  const auto page_size = [](int machines) {
    std::string rows;
    for (int i = 0; i < machines; ++i) {
      const std::string name = std::to_string(i);
      rows +=
          name + ",off,p," + name + ",100,higher\n" + name + ",default,p," + name + ",90,higher\n";
    }
    const Result result = result_of(rows);
    return comparison_html(compare(result)).size();
  };
  EXPECT_LT(page_size(300), 11 * page_size(30));
}

TEST(LargeFleet, GetsAPageThatMailAccepts) {
  std::vector<MadeUpRun> runs(10'000, {.rounds = 2});
  for (std::size_t i = 0; i < runs.size(); ++i) runs[i].machine = "web" + std::to_string(i);
  runs[4321].tests["Redis"] = 0.5;
  const Result result = made_up(runs);
  const std::string page = comparison_html(compare(result));
  EXPECT_LT(page.size(), 2'000'000U);
  EXPECT_THAT(page, AllOf(HasSubstr(">web4321</text>"), HasSubstr("the 40 costliest of 10000"),
                          HasSubstr("of 10000 machines that lose most")));
}

TEST(PrometheusOutput, NoSeriesStandsTwiceAndOneGoesOnThroughAnUpdate) {
  const Result alike = made_up({{.tests = {{"a", 0.9}, {"b", 0.8}}}});
  Comparison comparison = compare(alike);
  comparison.test_names = {"\x01", "\x02"};
  EXPECT_THAT(as_prometheus(records_of(comparison), {}), HasSubstr(R"(repeat="2")"));
  const Result updated = made_up({{}, {.kernel = "6.12", .date = "2026-12-01"}});
  EXPECT_THAT(
      as_prometheus(records_of(compare(updated)), {}),
      AllOf(Not(HasSubstr("repeat")), Not(HasSubstr("6.12")),
            HasSubstr(R"(machine="xeon",configuration="default",emulated="false"} 1796090760)")));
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
