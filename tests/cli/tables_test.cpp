#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// CSV files as people write them. Unless a test says otherwise, each holds the four rounds of
// copies/base.csv, which cost 9.02%.
class Tables : public Program {
 protected:
  static constexpr double usual_cost = 9.02;

  static std::string table(const std::string& name) {
    return SOURCE_DIR "/tests/cases/tables/" + name;
  }

  // A case with one text replaced by another.
  std::string edited(const std::string& name, const char* from, const char* to) const {
    return folder.write(name, replace_all(read_if_present(table(name)), from, to));
  }

  std::string csv(const std::string& columns, const std::string& rows) const {
    return folder.write("own.csv", "machine,configuration,test," + columns + "\n" + rows);
  }

  Json compared(const std::string& file) const { return json({"compare", file}); }
  std::string warnings(const std::string& file) const { return compared(file)["warnings"].dump(); }

  std::string left_out(const std::string& file) const { return compared(file)["left_out"].dump(); }

  std::string refusal(const std::string& file) const {
    const Output output = mitsuite({"compare", file});
    EXPECT_EQ(output.exit_status, 2) << file;
    return output.err;
  }
};

TEST_F(Tables, OneThingWrittenInTwoWaysIsOne) {
  const std::map<std::string, std::size_t> tests_in = {
      {"units-col.csv", 1},  {"unit-side.csv", 2},  {"unit-rounds.csv", 2}, {"unit-case.csv", 2},
      {"unit-blank.csv", 1}, {"round-zero.csv", 1}, {"space.csv", 1},       {"nfd.csv", 1}};
  for (const auto& [name, tests] : tests_in) {
    const Json comparison = compared(table(name));
    ASSERT_EQ(comparison["rows"].size(), tests) << name;
    EXPECT_NEAR(comparison["rows"].back()["cost_percent"], usual_cost, 0.01) << name;
    EXPECT_EQ(comparison["rows"].back()["basis"], "rounds") << name;
    EXPECT_THAT(comparison["left_out"], IsEmpty()) << name;
  }
  EXPECT_EQ(compared(table("visit-float.csv"))["rows"][0]["basis"], "trials");
}

TEST_F(Tables, AnUnknownUnitAsksForADirection) {
  EXPECT_THAT(refusal(table("direction.csv")), AllOf(HasSubstr("ns/day"), HasSubstr("direction")));
  const Json rows = compared(
      csv("unit,value,direction", "m,off,t,ns/day,10,\nm,default,t,ns/day,8,higher\n"))["rows"];
  EXPECT_NEAR(rows[0]["cost_percent"], 20, 1e-6);
}

TEST_F(Tables, YesAndNoInThreeSpellingsAndNoOthers) {
  for (const char* no : {",no", ",0", ",FALSE"}) {
    const Json comparison = compared(edited("primary.csv", ",no", no));
    EXPECT_NEAR(comparison["summaries"][0]["cost_percent"], 0, 1e-6) << no;
  }
  EXPECT_THAT(warnings(table("emulated.csv")), HasSubstr("emulated"));
  EXPECT_THAT(refusal(edited("primary.csv", ",no", ",nein")), HasSubstr("csv:10: the column"));
  EXPECT_THAT(refusal(edited("primary.csv", "330,no", "330,yes")), HasSubstr("rows disagree"));
}

TEST_F(Tables, UnlikeUnitsAreNamedAsTheCause) {
  EXPECT_THAT(warnings(edited("unit-side.csv", ",ms,", ",ops/s,")),
              AllOf(HasSubstr("cannot be converted"), HasSubstr("'ops/s'")));
}

TEST_F(Tables, UnitsAreConvertedWithinAVisitAndAcrossFiles) {
  const std::string mixed = csv("unit,value", "m,off,t,s,1\nm,off,t,ms,3000\nm,default,t,s,4\n");
  EXPECT_NEAR(compared(mixed)["rows"][0]["cost_percent"], 50, 1e-6);
  const std::string other =
      folder.write("b.csv", "machine,configuration,test,unit,value\nm,default,t,min,1\n");
  const Json both = json({"compare", csv("unit,value", "m,off,t,s,45\n"), other});
  EXPECT_NEAR(both["rows"][0]["cost_percent"], 25, 1e-6);
}

TEST_F(Tables, TwoUnitsInEveryVisitAreTwoMetrics) {
  const std::string file =
      csv("unit,value", "m,off,t,s,9\nm,off,t,ms,2\nm,default,t,s,10\nm,default,t,ms,3\n");
  EXPECT_EQ(compared(file)["rows"].size(), 2U);
}

TEST_F(Tables, OnBesideDefaultGetsTheLabelThatJoinsThem) {
  EXPECT_THAT(warnings(table("on-off.csv")), HasSubstr("--label 'm: on=m: default'"));
  const Json joined = json({"compare", table("on-off.csv"), "--label", "m: on=m: default"});
  ASSERT_EQ(joined["rows"].size(), 1U);
  EXPECT_NEAR(joined["rows"][0]["cost_percent"], usual_cost, 0.01);
  EXPECT_THAT(joined["warnings"].dump(), Not(HasSubstr("--label")));
}

TEST_F(Tables, LetterCaseCountsInOptionsAndIsReportedElsewhere) {
  EXPECT_EQ(compared(table("case-opt.csv"))["rows"].size(), 2U);
  EXPECT_THAT(warnings(edited("case-opt.csv", "ls -R", "LS -r")), HasSubstr("is taken for"));
  EXPECT_THAT(warnings(edited("case-opt.csv", "ls -R", "ｌｓ -r")), HasSubstr("is taken for"));
}

TEST_F(Tables, AHashIsACommentUnlessItIsQuotedOrStartsEveryRow) {
  EXPECT_THAT(left_out(table("hash.csv")), HasSubstr("commented out: lines 10, 11"));
  EXPECT_NEAR(compared(table("hash.csv"))["rows"][0]["cost_percent"], usual_cost, 0.01);
  EXPECT_EQ(compared(edited("hash.csv", "#m", "\"#m\""))["rows"].size(), 2U);
  const std::string numbered = csv("unit,value", "#1,off,t,s,1\n#1,default,t,s,2\n");
  EXPECT_EQ(compared(numbered)["rows"][0]["machine"], "#1");
}

TEST_F(Tables, AnEmptyValueLeavesOnlyItsTestOut) {
  const Json comparison = compared(table("csv-missing-value.csv"));
  EXPECT_EQ(comparison["rows"].size(), 2U);
  EXPECT_THAT(comparison["left_out"].dump(), HasSubstr("sync"));
  EXPECT_THAT(comparison["warnings"].dump(), HasSubstr("empty or 0 on line 7"));
}

TEST_F(Tables, OneRowWithNoNameIsLeftOutAndManyAreRefused) {
  EXPECT_THAT(left_out(edited("space.csv", "s,4,110.2", "s,,110.2")), HasSubstr("line 9"));
  EXPECT_THAT(refusal(edited("space.csv", "m,default", ",default")),
              HasSubstr("space.csv:3: the machine is empty"));
}

TEST_F(Tables, WhatIsNotReadIsNamedByEveryCommandThatReads) {
  const std::string file =
      csv("unit,value,note", "m,off,t,s,1,x\nm,default,t,s,2,y\n#m,off,t,s,9,z\n");
  for (const Words& arguments :
       {Words{"compare", file}, Words{"show", file}, Words{"merge", file, "-o", "all.xml"}}) {
    const Output output = mitsuite(arguments);
    EXPECT_THAT(output.out + output.err,
                AllOf(HasSubstr("'note'"), HasSubstr("commented out: line 4")))
        << arguments[0];
  }
}

}  // namespace
}  // namespace mitsuite
