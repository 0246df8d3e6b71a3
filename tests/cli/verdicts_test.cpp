#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class VerdictCases : public Program {
 protected:
  static std::string file(const std::string& name) {
    return SOURCE_DIR "/tests/cases/verdicts/" + name;
  }

  Output gate(const std::string& input, const std::string& format = "table") const {
    return mitsuite({"compare", input, "--fail-above", "5", "--format", format});
  }

  // Three rounds of one test, in which `configuration` takes about `seconds` against off's 100.
  static std::string rounds(const std::string& machine, const std::string& configuration,
                            int seconds) {
    std::string rows;
    for (int round = 1; round <= 3; ++round) {
      const std::string value = std::to_string(seconds) + "." + std::to_string(round * seconds % 7);
      rows += join({machine, configuration, "web", "s", std::to_string(round), value}, ",") + "\n";
    }
    return rows;
  }

  std::string csv(const std::string& rows) const {
    return folder.write("rows.csv", "machine,configuration,test,unit,round,value\n" + rows);
  }
};

TEST_F(VerdictCases, ASummaryLiesWithinItsInterval) {
  const Output output = gate(file("summary-outside-interval.csv"), "json");
  const Json summary = Json::parse(output.out)["summaries"][0];
  EXPECT_NEAR(summary["cost_percent"], 14.4, 0.05);
  EXPECT_LT(summary["interval"][0], summary["relative"]);
  EXPECT_GT(summary["interval"][1], summary["relative"]);
  EXPECT_NE(summary["verdict"], "negligible");
  EXPECT_EQ(output.exit_status, 4);
}

TEST_F(VerdictCases, RaggedRoundsGiveAnInterval) {
  const Output output = gate(file("ragged.csv"), "json");
  const Json summary = Json::parse(output.out)["summaries"][0];
  EXPECT_NEAR(summary["cost_percent"], 23, 0.5);
  EXPECT_EQ(summary["verdict"], "slower");
  EXPECT_EQ(output.exit_status, 3);
  EXPECT_THAT(output.err, HasSubstr("m: default against off: failed: "));
}

TEST_F(VerdictCases, AMissingSideIsInTheHeadlineOfEveryFormat) {
  for (const std::string format : {"table", "markdown", "html", "json"}) {
    const Output output = gate(file("one-side-missing.csv"), format);
    EXPECT_EQ(output.exit_status, 4) << format;
    EXPECT_THAT(output.out, HasSubstr("On m, 1 primary test is missing")) << format;
    EXPECT_THAT(output.err, HasSubstr("cannot tell: 1 primary test is missing ('db')")) << format;
  }
  EXPECT_THAT(mitsuite({"compare", file("one-side-missing.csv"), "--format", "csv"}).err,
              HasSubstr("1 primary test is missing ('db')"));
  EXPECT_EQ(json({"compare", file("one-side-missing.csv")})["summaries"][0]["missing_tests"],
            Json({"db"}));
}

TEST_F(VerdictCases, ValuesWithNoSpreadDecideNothing) {
  const Output output = gate(file("zero-var.csv"));
  EXPECT_THAT(output.out, HasSubstr("'build' have no spread"));
  EXPECT_EQ(output.exit_status, 4);
}

TEST_F(VerdictCases, AnOutlierIsKeptAndNamed) {
  const Json comparison = json({"compare", file("outlier.csv")});
  EXPECT_THAT(comparison["warnings"].dump(), HasSubstr("under default: 11000 in round 5"));
  EXPECT_NEAR(comparison["rows"][0]["score"], 237.3, 0.2);
  EXPECT_EQ(comparison["rows"][0]["replicates"], 6);
}

TEST_F(VerdictCases, AThousandfoldRatioAsksAboutUnits) {
  const Output output = gate(file("thousand.csv"));
  EXPECT_THAT(output.out, AllOf(HasSubstr("same units"), HasSubstr("separators?"),
                                HasSubstr("Before you rely on that")));
  EXPECT_EQ(output.exit_status, 4);
}

TEST_F(VerdictCases, FilesThatShareMostOfTheirRowsAreWarnedOf) {
  const std::string shared =
      "machine,configuration,test,unit,value\nm,off,a,s,101.37\nm,off,a,s,99.54\nm,default,a,s,111."
      "73\nm,default,a,s,109.48\n";
  const Json warnings = json(
      {"compare", folder.write("a.csv", shared + "m,off,a,s,100.12\nm,default,a,s,110.21\n"),
       folder.write("b.csv", shared + "m,off,a,s,100.77\nm,default,a,s,110.99\n")})["warnings"];
  EXPECT_THAT(warnings.dump(), HasSubstr("a.csv in most values, but not in all"));
}

TEST_F(VerdictCases, AFewRoundsDoNotPassForMostVisits) {
  std::string rows = rounds("m", "off", 100) + rounds("m", "default", 101);
  for (const std::string digit : {"1", "2", "3", "4"}) {
    rows += "m,off,web,s,1" + digit + ",100\nm,default,web,s,2" + digit + ",150\n";
  }
  const Output output = gate(csv(rows));
  EXPECT_EQ(output.exit_status, 4);
  EXPECT_THAT(output.err, HasSubstr("are left out, since the other side"));
}

TEST_F(VerdictCases, TheGateNamesEachMachineAlsoWhenItPasses) {
  const Output output = gate(csv(rounds("a", "off", 100) + rounds("a", "default", 101) +
                                 rounds("b", "off", 100) + rounds("b", "default", 102)));
  EXPECT_EQ(output.exit_status, 0);
  EXPECT_THAT(output.err,
              AllOf(HasSubstr("a: default against off: passed"),
                    HasSubstr("b: default against off: passed"), HasSubstr("above 5: passed")));
}

TEST_F(VerdictCases, AFailureOutranksWhatIsMissing) {
  const std::string missing = "a,off,db,s,1,100\n" + rounds("lone", "off", 100);
  const Output output = gate(csv(rounds("a", "off", 100) + rounds("a", "default", 120) + missing));
  EXPECT_EQ(output.exit_status, 3);
  EXPECT_THAT(output.err,
              AllOf(HasSubstr("a: default against off: failed"), HasSubstr("lone: cannot tell")));
}

TEST_F(VerdictCases, AConfigurationWithNothingToCompareCannotPass) {
  const std::string unmatched = rounds("a", "off", 100) + "a,nopti,db,s,1,100\n";
  for (const auto& rows : {unmatched, unmatched + rounds("a", "default", 101)}) {
    for (const std::string format : {"table", "markdown", "html", "json"}) {
      const Output output = gate(csv(rows), format);
      EXPECT_EQ(output.exit_status, 4) << format;
      EXPECT_THAT(output.out, HasSubstr("no primary test has a score under both off and nopti"));
    }
  }
  EXPECT_EQ(mitsuite({"compare", csv(unmatched)}).exit_status, 2);
  EXPECT_EQ(gate(csv(rounds("a", "default", 100))).exit_status, 2);
}

}  // namespace
}  // namespace mitsuite
