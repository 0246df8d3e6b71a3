#include <fmt/format.h>

#include "formats/read_result.h"
#include "merge/merge.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// "MACHINE: CONFIGURATION, TEST, VALUES UNIT, DIRECTION" for each sample, sorted.
Words sheet_scores(const std::string& text) {
  Remarks remarks;
  const Result result = merge_inputs({input_from_bytes(text, "runs/db1.csv", {})}, {}, remarks);
  Words scores;
  for (const auto& test : result.tests) {
    for (const auto& sample : test.samples) {
      Words values;
      for (const double value : sample.values()) values.push_back(fmt::format("{}", value));
      scores.push_back(fmt::format("{}, {}, {} {}, {}", result.visits[sample.visit].label(),
                                   test.name, join(values, " "), test.unit,
                                   test.direction == Direction::higher ? "higher" : "lower"));
    }
  }
  std::ranges::sort(scores);
  return scores;
}

TEST(Sheets, EveryLayoutGivesTheSameScores) {
  for (const char* text :
       {"configuration,test,unit,value\noff,queue,ops/s,9000\ndefault,queue,ops/"
        "s,8100\noff,build,s,45.5\ndefault,build,s,50\n",
        "test,unit,mitigations=off,default\nqueue,ops/s,9000,8100\nbuild,s,45.5,50\n",
        "Our "
        "results\n\nHost;Benchmark;Unit;OFF;Default\ndb1;queue;ops/"
        "s;9.000;8.100\ndb1;build;s;45,5;50\n",
        ",off,default,change,notes\nqueue (ops/s),9000,8100,-10%,fine\nbuild "
        "[s],45.5,50,10%,\n",
        "configuration,queue (ops/s),build [s],cost "
        "(%)\noff,9000,45.5,0\ndefault,8100,50,10\n",
        ",queue (ops/s),build (s)\noff,9000,\noff,,45.5\ndefault,8100,50\n"}) {
    EXPECT_THAT(
        sheet_scores(text),
        ElementsAre("db1: default, build, 50 s, lower", "db1: default, queue, 8100 ops/s, higher",
                    "db1: off, build, 45.5 s, lower", "db1: off, queue, 9000 ops/s, higher"))
        << text;
  }
}

TEST(Sheets, BracketsMayHoldADirectionOrAPartOfTheName) {
  EXPECT_THAT(sheet_scores("config,quality (points; higher is better)\noff,7\noff,8\n"),
              ElementsAre("db1: off, quality, 7 8 points, higher"));
  EXPECT_THAT(sheet_scores("test,off (ms),lean (ms)\nnginx (quick),1,\n"),
              ElementsAre("db1: off, nginx (quick), 1 ms, lower"));
}

TEST(Sheets, ADerivedColumnIsLeftOutAsAValueUnlessItIsGivenARole) {
  const std::string sheet = "test,unit,off,default,ratio\nq,s,1,2,0.5\n";
  EXPECT_THAT(parse_input(sheet, "f", {}).omissions,
              ElementsAre(Omission{
                  .kind = OmissionKind::derived_columns, .source = "f", .columns = {"ratio"}}));
  EXPECT_THAT(parse_input(sheet, "f", {.columns = {"Ratio=ignore"}}).omissions, IsEmpty());
  EXPECT_EQ(parse_input(sheet, "f", {.columns = {"ratio=scores"}}).visits.size(), 3U);
}

TEST(Sheets, RowsThatDifferInAColumnAreNotPooled) {
  const Result result = parse_input(
      "configuration,test,unit,disk,value\noff,q,s,ssd,1\ndefault,q,s,ssd,2\noff,q,s,hdd,"
      "10\ndefault,q,s,hdd,11\n",
      "f", {});
  ASSERT_EQ(result.tests.size(), 2U);
  EXPECT_EQ(result.tests[0].options.at("disk"), "ssd");
  EXPECT_EQ(result.tests[1].options.at("disk"), "hdd");
}

TEST(Sheets, AColumnOfOpenRoleIsAskedAbout) {
  const auto refusal = [](const char* text) { return complaint([&] { sheet_scores(text); }); };
  EXPECT_THAT(refusal("test,unit,off,default,lean\nq,s,1,2,3\n"), HasSubstr("--column lean=ROLE"));
  EXPECT_THAT(
      refusal("configuration,test,unit,heat,value\noff,q,s,61,1\noff,q,s,62,1\ndefault,q,s,70,2\n"),
      HasSubstr("--column heat=ROLE"));
}

TEST(Sheets, WhatIsNotUnderstoodGetsAnExample) {
  const auto refusal = [](const char* text) { return complaint([&] { sheet_scores(text); }); };
  EXPECT_THAT(refusal("unit,off,default\ns,1,2\n"), HasSubstr("A good table"));
  EXPECT_THAT(refusal("a,b\n1,2\n"), HasSubstr("test,unit,off,default"));
  EXPECT_THAT(refusal("test,unit,off\nq,s,\n"),
              AllOf(HasSubstr("no column holds scores"), HasSubstr("A good table")));
  EXPECT_THAT(refusal("test,unit,off,default\nq,s,1,2\nr,s,3,fast\n"),
              HasSubstr(":3: the value 'fast'"));
  EXPECT_THAT(refusal("\"test\",\"rps\"\n\"GET\",\"90000.00\"\n"),
              HasSubstr("mitsuite import redis runs/db1.csv"));
}

TEST(Sheets, PhoronixsExportPairsSystemsByTheirHardware) {
  const std::string systems = " ,,\"mitigations=off\",\"Default\",\"Stock\"\n";
  EXPECT_THAT(sheet_scores(
                  ",demo,\n\n" + systems + "Processor,,X1 (4 Cores),X1 (4 Cores),Y2 (8 Cores)\n\n" +
                  systems +
                  "\"Store - Test: GET (Reqs/sec)\",HIB,90000,81000,\n\"Build -  (sec)\",LIB,,,50\n"
                  "\"Sensor - Heat (C)\",,1,2,3\n"),
              ElementsAre("X1: default, Store: Test: GET, 81000 Reqs/sec, higher",
                          "X1: off, Store: Test: GET, 90000 Reqs/sec, higher",
                          "Y2: default, Build, 50 sec, lower"));
}

}  // namespace
}  // namespace mitsuite
