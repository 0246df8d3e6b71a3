#include "parsers/phoronix_rule.h"

#include "parsers/parsers.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

TEST(PhoronixRules, FindTheNumberAsPhoronixDoes) {
  const char* layout = "OutputTemplate";
  const std::vector<std::tuple<TextMap, const char*, std::optional<double>>> cases = {
      {{{layout, "Time: #_RESULT_# s"}}, "Time: 1 s\nTime: 2 s\nTime: none\n", 2},
      {{{layout, "#_RESULT_#"}}, "\n42.5\n", 42.5},
      {{{layout, "7 done (#_RESULT_# per sec)"}, {"LineHint", "done"}},
       "99 done (3.5 per sec)",
       3.5},
      {{{layout, "tps=#_RESULT_#"}}, "tps=8", 8},
      {{{layout, "Score:#_RESULT_#"}}, "Score:12", 12},
      {{{layout, "min/avg 1/#_RESULT_#/3"}, {"LineHint", "avg"}}, "min/avg 4/5/6", 5},
      {{{layout, "head\n1 #_RESULT_#"}, {"LineBeforeHint", "head"}}, "head\n2 3\n4 5\n", 3},
      {{{layout, "1 #_RESULT_#\nfoot"}, {"LineAfterHint", "foot"}}, "2 3\n4 5\nfoot\n", 5},
      {{{layout, "copied, #_RESULT_# s"}, {"ResultBeforeString", "s,"}},
       "9 bytes copied, 0.25 s, 3 MB/s",
       0.25},
      {{{layout, "rate #_RESULT_#"}, {"ResultAfterString", "rate"}}, "the rate = 6", 6},
      {{{layout, "a #_RESULT_#"}, {"StripFromResult", ","}, {"StripResultPostfix", "MB"}},
       "a 1,234MB",
       1234},
      {{{layout, "a #_RESULT_#"}, {"TurnCharsToSpace", "|"}}, "a|1.5k|", 1500},
      {{{layout, "real #_RESULT_#"}}, "real 1m30.5s", 90.5},
      {{{layout, "a #_RESULT_#"},
        {"DivideResultBy", "2"},
        {"DivideResultDivisor", "100"},
        {"MultiplyResultBy", "3"}},
       "a 8",
       75},
      {{{layout, "a #_RESULT_#"}, {"MultiMatch", "AVERAGE"}}, "a 1\na 4\n", 2.5},
      {{{layout, "a #_RESULT_#"}, {"MultiMatch", "GEOMETRIC_MEAN"}}, "a 1\na 4\n", 2},
      {{{layout, "a #_RESULT_#"}, {"MultiMatch", "HARMONIC_MEAN"}}, "a 1\na 4\n", 1.6},
      {{{layout, "a #_RESULT_#"}, {"DeleteOutputAfter", "END"}}, "a 1\nEND\na 4\n", 1},
      {{{layout, "GET,#_RESULT_#"}, {"FileFormat", "CSV"}}, "GET,7,8", 7},
      {{{layout, "read #_-mREAD_#\nwrite #_WRITE_#"}, {"ResultKey", "PTS_TEST_ARGUMENTS"}},
       "read 5\nwrite 6",
       5},
      {{{layout, "a #_RESULT_#"}, {"MatchToTestArguments", "WRITE"}}, "a 1", std::nullopt},
      {{{layout, "a #_RESULT_#"}}, "a 0", std::nullopt}};
  for (const auto& [rule, log, expected] : cases) {
    EXPECT_DOUBLE_EQ(apply_result_rule(rule, log, "-m READ", "").value_or(-1),
                     expected.value_or(-1))
        << log;
  }
}

TEST(PhoronixRules, NeverGiveAPartOfANumberOrAnEarlierLineInItsPlace) {
  const TextMap rule = {{"OutputTemplate", "rate: #_RESULT_# ops"}};
  for (const char* log : {"rate: 12 345 ops", "rate: 999 ops\nrate: 1,234.5 ops"}) {
    EXPECT_THAT(complaint([&] { apply_result_rule(rule, log, "", ""); }),
                HasSubstr("has separators"));
  }
  EXPECT_FALSE(apply_result_rule(rule, "rate: 1,234 ops", "", ""));
  EXPECT_EQ(apply_result_rule(rule, "rate: 1.2e+06 ops", "", ""), 1.2e6);
  EXPECT_EQ(apply_result_rule({{"OutputTemplate", "a #_RESULT_# 7"}}, "a 12 345 6", "", ""), 12);
}

TEST(Parsers, DuckDbAnswersAreChecked) {
  const char* output = "1,2\nclock,1000\nquery\n1,2\nquery\n1,2\nclock,5000\n";
  EXPECT_EQ(parse_duckdb(output, "1,2").readings.at(0).value, 2);
  EXPECT_THAT(complaint<Failure>([&] { parse_duckdb(output, "1,3"); }),
              HasSubstr("the answer is wrong"));
}

}  // namespace
}  // namespace mitsuite
