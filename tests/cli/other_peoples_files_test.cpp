#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// The files of tests/cases/inputs, each of which stands for a kind of wrong answer.
class OtherPeoplesFiles : public Program {
 protected:
  static std::string input(const std::string& name) {
    return SOURCE_DIR "/tests/cases/inputs/" + name;
  }

  // In percent, of the primary tests.
  static std::vector<double> costs(const Json& comparison) {
    std::vector<double> found;
    for (const Json& row : comparison["rows"]) {
      if (row["primary"] == true) found.push_back(std::round(row["cost_percent"].get<double>()));
    }
    return found;
  }

  Json imported(const std::string& tool, const std::string& name, const std::string& extension) {
    for (const std::string side : {"off", "default"}) {
      const Output output = mitsuite({"import", tool, input(name + "/" + side + extension),
                                      "--name", name, "--as", "m: " + side});
      EXPECT_EQ(output.exit_status, 0) << output.err;
    }
    return json({"compare", name});
  }

  std::vector<double> parsed(const std::string& tool, const std::string& name,
                             const std::string& unit) const {
    const Json output = json({"parse", tool, input(name)});
    std::vector<double> values;
    for (const Json& trial : output["trials"]) {
      for (const Json& reading : trial["readings"]) {
        if (reading["unit"] == unit) values.push_back(reading["value"]);
      }
    }
    return values;
  }

  std::string refusal(const Words& arguments, int status = 2) const {
    const Output output = mitsuite(arguments);
    EXPECT_EQ(output.exit_status, status) << output.out;
    return output.err;
  }

  int gate(Words arguments) const {
    arguments.insert(arguments.begin(), {"compare", "--fail-above", "20"});
    return mitsuite(arguments).exit_status;
  }

  std::string sound = SOURCE_DIR "/tests/cases/copies/base.csv";  // It costs 9%.
};

TEST_F(OtherPeoplesFiles, NoRowIsDroppedForItsName) {
  EXPECT_THAT(costs(json({"compare", input("rows-named-sum.csv")})), ElementsAre(50, 50, 1));
  EXPECT_EQ(gate({input("rows-named-sum.csv")}), 3);
}

TEST_F(OtherPeoplesFiles, ValuesThatAgreeAreNoCopy) {
  const std::string monday = folder.write("monday/m.csv", read_text(input("monday.csv")));
  const std::string tuesday = folder.write("tuesday/m.csv", read_text(input("tuesday.csv")));
  const Json comparison = json({"compare", monday, tuesday});
  ASSERT_EQ(comparison["rows"].size(), 2U);
  for (const Json& row : comparison["rows"]) EXPECT_EQ(row["basis"], "visits");
}

TEST_F(OtherPeoplesFiles, AnotherEncodingIsNamedAndNotGuessed) {
  EXPECT_THAT(refusal({"compare", input("cp1251.csv")}),
              AllOf(HasSubstr("cp1251.csv:2: "), HasSubstr("--encoding")));
  EXPECT_EQ(json({"compare", input("cp1251.csv"), "--encoding", "cp1251"})["rows"][0]["test"],
            "сборка");
}

TEST_F(OtherPeoplesFiles, SheetsAsPeopleSaveThem) {
  EXPECT_THAT(costs(json({"compare", input("header-with-line-break.csv")})), ElementsAre(10));
  EXPECT_THAT(costs(json({"compare", input("sheet-threads.csv")})), ElementsAre(10, 10, 30));
  const Json with_a_gap = json({"compare", input("sheet-na.csv")});
  EXPECT_THAT(costs(with_a_gap), ElementsAre(10));
  EXPECT_THAT(with_a_gap["left_out"].dump(), HasSubstr("failed under off"));
}

TEST_F(OtherPeoplesFiles, MemoryThatIsWordedDifferentlyIsQuoted) {
  const Json comparison = json({"compare", input("memory-text.xml")});
  EXPECT_THAT(costs(comparison), ElementsAre(10));
  EXPECT_THAT(comparison["warnings"].dump(), HasSubstr("'64GB' against '62GB'"));
}

TEST_F(OtherPeoplesFiles, UnlikeRunsOfOneNameAreTwoTests) {
  EXPECT_THAT(costs(imported("hyperfine", "hyperfine-same-name", ".json")), ElementsAre(50, 0));
  EXPECT_THAT(parsed("fio", "fio-stonewall.json", "IOPS"), ElementsAre(9000, 500));
}

TEST_F(OtherPeoplesFiles, AFixedRateOrTimeIsNoticed) {
  EXPECT_THAT(costs(imported("redis", "valkey-fixed-rate", ".txt")), ElementsAre(50));
  EXPECT_THAT(costs(imported("redis", "valkey-duration", ".txt")), ElementsAre(10));
}

TEST_F(OtherPeoplesFiles, UnitsOfLogsAreConverted) {
  EXPECT_THAT(costs(imported("google-benchmark", "gbench-units", ".json")), ElementsAre(10));
}

TEST_F(OtherPeoplesFiles, OlderAndNewerLayouts) {
  EXPECT_THAT(parsed("hyperfine", "hyperfine-2.json", "s"), ElementsAre(0.5, 0.51, 0.52));
  EXPECT_THAT(parsed("fio", "fio-mixed.json", "IOPS"), ElementsAre(5000));
  EXPECT_THAT(parsed("fio", "fio-client.json", "IOPS"), ElementsAre(9000));
  EXPECT_THAT(parsed("fio", "fio-2.json", "IOPS"), ElementsAre(8086));
}

TEST_F(OtherPeoplesFiles, ARefusalNamesTheTrueCause) {
  EXPECT_THAT(refusal({"parse", "wrk", input("wrk-interrupted.txt")}, 1), HasSubstr("cut short"));
  EXPECT_THAT(refusal({"status", "--from", input("lscpu-one-line.txt")}),
              HasSubstr("line breaks are lost"));
  EXPECT_THAT(refusal({"status", "--from", input("dmesg.txt")}),
              AllOf(HasSubstr("kernel's log"), HasSubstr("grep -r")));
}

TEST_F(OtherPeoplesFiles, AnUnreadableInputIsListedAndTheGateCannotTell) {
  EXPECT_EQ(gate({sound}), 0);
  const Json comparison = json({"compare", sound, input("cp1251.csv")});
  EXPECT_THAT(costs(comparison), ElementsAre(9));
  EXPECT_THAT(comparison["left_out"].dump(), HasSubstr("cp1251.csv:2: "));
  EXPECT_THAT(mitsuite({"compare", sound, input("cp1251.csv")}).out,
              ContainsRegex("Missing: +[^\n]*cp1251"));
  EXPECT_EQ(gate({sound, input("cp1251.csv")}), 4);
}

TEST_F(OtherPeoplesFiles, WhatWasLeftOutStaysKnownThroughAMerge) {
  const std::string sheet =
      folder.write("s.csv", read_text(sound) + "\n#m,default,build,s,5,900\n");
  ASSERT_EQ(mitsuite({"merge", sheet, "-o", "all.xml"}).exit_status, 0);
  EXPECT_EQ(gate({sheet}), 4);
  EXPECT_EQ(gate({"all.xml"}), 4);
}

TEST_F(OtherPeoplesFiles, RowsOfTwoProcessorsAreTwoMachines) {
  const Json comparison =
      json({"compare", folder.write("s.csv",
                                    "processor,configuration,test,unit,value\nXeon,off,t,s,9\nXeon,"
                                    "default,t,s,10\nEPYC,off,t,s,1\nEPYC,default,t,s,2\n")});
  EXPECT_THAT(costs(comparison), UnorderedElementsAre(10, 50));
}

TEST_F(OtherPeoplesFiles, ASheetWithKernelsAndDatesHasAHistory) {
  const std::string sheet = folder.write("s.csv",
                                         "machine,date,kernel,test,unit,off,default\nm,2026-02-01,"
                                         "6.12.1,t,s,8,10\nm,2026-01-01,6.1.9,t,s,9,10\n");
  EXPECT_THAT(mitsuite({"history", sheet}).out,
              ContainsRegex("2026-01-01[^\n]*6.1.9[^\n]*10.0%.*2026-02-01[^\n]*6.12.1[^\n]*20.0%"));
}

TEST_F(OtherPeoplesFiles, ValkeysTableOfRatesIsNoLatency) {
  EXPECT_THAT(parsed("redis", "../logs/real/redis-valkey-rate.txt", "ms"),
              ElementsAre(0.168, 0.071, 3.263, 0.204, 0.079, 3.943));
}

TEST_F(OtherPeoplesFiles, FiosSumOfReadsAndWritesIsNoThirdTest) {
  Json both = Json::parse(read_text(input("fio-mixed.json")));
  Json& job = both["jobs"][0];
  job["read"] = job["write"] = job["mixed"];
  const std::string readings =
      mitsuite({"parse", "fio", folder.write("both.json", both.dump(1))}).out;
  EXPECT_THAT(readings,
              AllOf(HasSubstr("mix read"), HasSubstr("mix write"), Not(HasSubstr("mixed"))));
}

}  // namespace
}  // namespace mitsuite
