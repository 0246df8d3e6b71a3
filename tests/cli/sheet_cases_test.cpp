#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class SheetCases : public Program {
 protected:
  static std::string sheet(const std::string& name) {
    return SOURCE_DIR "/tests/cases/sheets/" + name;
  }

  std::string refusal_of(const std::string& text) const {
    const Output output = mitsuite({"compare", folder.write("t.csv", text)});
    return output.exit_status == 2 ? output.err : "(it was read)";
  }
};

TEST_F(SheetCases, AZeroIsAFailedTrial) {
  const Json report = json({"compare", sheet("zero-cell.csv")});
  EXPECT_EQ(report["rows"].at(0)["test"], "lookup");
  EXPECT_NEAR(report["rows"].at(0)["cost_percent"].get<double>(), 10, 1e-9);
  EXPECT_THAT(report["summaries"].at(0)["missing_tests"], ElementsAre("flush"));
}

TEST_F(SheetCases, ANumberThatACommaMayHaveSplitIsRefused) {
  EXPECT_THAT(refusal_of(read_if_present(sheet("split-thousands.csv"))),
              HasSubstr("t.csv:2: '21,990' is ambiguous"));
  for (const char* text :
       {"test,unit,off,default,note,comment\nweb,ops/s,21,990,20,510\n",
        "test,unit,off,default,note\nweb,ops/s,990,1,050\n",
        "test,unit,configuration,value,note\nweb,s,off,2,5\nweb,s,default,2,75\n",
        "test,unit,configuration,value,stddev\nweb,ops/s,off,21,990\nweb,ops/s,default,20,510\n",
        "test,unit,configuration,value,info\nweb,ops/s,off,21,990\nweb,ops/s,default,20,510\n"})
    EXPECT_THAT(refusal_of(text), HasSubstr("its comma has split")) << text;
}

TEST_F(SheetCases, NumbersThatOnlyStandSideBySideAreRead) {
  for (const char* text :
       {"test,unit,off,default\nweb,ops/s,210,190\n",
        "test,unit,configuration,value,threads\nweb,ops/s,off,21,128\nweb,ops/s,default,20,128\n",
        "test,unit,configuration,value,stddev\nweb,ops/s,off,900,120\nweb,ops/s,default,800,110\n",
        "test;unit;configuration;value;note\nweb;ops/s;off;21;990\nweb;ops/s;default;20;510\n"})
    EXPECT_EQ(refusal_of(text), "(it was read)") << text;
  EXPECT_EQ(
      mitsuite({"compare", sheet("split-thousands.csv"), "--column", "note=ignore"}).exit_status,
      0);
}

TEST_F(SheetCases, VisitsThatTwoSheetsShareCountOnce) {
  for (const auto& [first, second] :
       {std::pair("export-1.csv", "export-2.csv"), {"export-2.csv", "export-1.csv"}}) {
    EXPECT_EQ(mitsuite({"merge", sheet(first), sheet(second), "-o", first + std::string(".xml")})
                  .exit_status,
              0);
    const Json rows = json({"show", first + std::string(".xml")})["rows"];
    ASSERT_EQ(rows.size(), 2U);
    for (const Json& row : rows) EXPECT_EQ(row["visits"], 3);
  }
}

TEST_F(SheetCases, AnOverlapThatAgreesOnlyInPartIsNamed) {
  const std::string corrected = replace_all(read_if_present(sheet("export-2.csv")), "975", "976");
  EXPECT_THAT(
      json({"compare", sheet("export-1.csv"), folder.write("t.csv", corrected)})["warnings"],
      Contains(::testing::ResultOf([](const Json& text) { return text.dump(); },
                                   HasSubstr("agree in 1 of the 2"))));
}

TEST_F(SheetCases, AMeanStandsForTheValueAndTheFileForTheTest) {
  const Json row = json({"compare", sheet("mean-column.csv")})["rows"].at(0);
  EXPECT_EQ(row["test"], "mean-column");
  EXPECT_NEAR(row["cost_percent"].get<double>(), 10, 1e-9);
}

TEST_F(SheetCases, ARowThatAddsUpTheOthersIsNoTest) {
  const auto rows_with = [&](const std::string& last) {
    return json({"compare", folder.write("t.csv", "test,unit,off,default\na,s,10,11\nb,s,90,120\n" +
                                                      last)})["rows"]
        .size();
  };
  EXPECT_EQ(rows_with("Total,s,100,131\n"), 2U);
  EXPECT_EQ(rows_with("Average,,50,65.5\n"), 2U);
  EXPECT_EQ(rows_with("total,s,140,171\n"), 3U);
}

TEST_F(SheetCases, ACurvesNameIsNoLatency) {
  const Json report = json({"compare", sheet("p256.csv"), "--hosts", "ECDSA=100"});
  EXPECT_NEAR(report["capacity"]["hosts_for_protections"].get<double>(), 24.2, 0.1);
}

}  // namespace
}  // namespace mitsuite
