#include "formats/phoronix/identifier_words.h"
#include "formats/phoronix/result_xml.h"
#include "merge/merge.h"
#include "pooling/runs.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

struct United {
  Result result;
  Remarks remarks;

  Words labels() const {
    Words all;
    for (const auto& visit : result.visits) all.push_back(visit.label());
    return all;
  }
};

United unite_texts(const Words& files, const Words& labels = {}) {
  std::vector<Input> inputs;
  for (const auto& text : files)
    inputs.push_back({"f" + std::to_string(inputs.size()), read_result_xml(text, "f")});
  United united;
  united.result = merge_inputs(inputs, {labels}, united.remarks);
  return united;
}

TEST(Identifiers, ABareNameIsTheMachineThatAnotherNames) {
  EXPECT_THAT(unite_texts({foreign_xml({{"X - No Mitigations", "CPU"}, {"X", "CPU"}})}).labels(),
              ElementsAre("X: off", "X: default"));
  EXPECT_THAT(unite_texts({foreign_xml(
                              {{"X - Mitigated", "CPU", security_on}, {"X", "CPU", security_off}})})
                  .labels(),
              ElementsAre("X: default", "X: off"));
}

TEST(Identifiers, NoBreakSpacesSplitNoMachine) {
  EXPECT_THAT(
      unite_texts({foreign_xml({{"No\u00A0Mitigations", "Big\u00A0CPU"}, {"Default", "Big CPU"}})})
          .labels(),
      ElementsAre("Big CPU: off", "Big CPU: default"));
}

TEST(Identifiers, AFurtherVisitOfOneSystemStaysOneAfterAMerge) {
  const United merged =
      unite_texts({foreign_xml({{"lab", "CPU", "", 70}}), foreign_xml({{"lab", "CPU", "", 77}})});
  EXPECT_THAT(merged.labels(), ElementsAre("CPU: lab", "CPU: lab"));
  EXPECT_EQ(unite_texts({write_result_xml(merged.result)}).labels(), merged.labels());
}

TEST(Identifiers, AnOlderKernelsDefaultIsNotTakenForOff) {
  const auto boot = [](const std::string& name, const std::string& spectre_v2) {
    return foreign_xml(
        {{name, "ARMv8 Neoverse-N1",
          "spectre_v1: Mitigation of __user pointer sanitization + spectre_v2: " + spectre_v2}});
  };
  const std::string with_bhb = boot("Run A", "Mitigation of CSV2 BHB");
  const std::string without = boot("Run B", "Mitigation of CSV2 but not BHB");
  EXPECT_THAT(unite_texts({with_bhb, without}).labels(), Contains(::testing::EndsWith(": off")));
  const std::string older = replace_all(without, "Kernel: 6.1", "Kernel: 5.10");
  EXPECT_THAT(unite_texts({with_bhb, older}).labels(), Not(Contains(::testing::EndsWith(": off"))));
}

TEST(Identifiers, TheUsualNames) {
  const std::vector<std::array<std::string, 3>> cases = {
      {"mitigations=off", "", "off"},
      {"No Mitigations", "", "off"},
      {"Default", "", "default"},
      {"X: off", "X", "off"},
      {"off: X", "X", "off"},
      {"E5-2680 - Mitigated", "E5-2680", "default"},
      {"i9 9900K mitigations=off", "i9 9900K", "off"},
      {"X - No Mitigations", "X", "off"},
      {"X (Unmitigated)", "X", "off"},
      {"X: mitigations=auto,nosmt", "X", "nosmt"},
      {"SMT off", "", ""},
      {"off: default", "", ""}};
  for (const auto& [identifier, machine, configuration] : cases) {
    const IdentifierMeaning meaning = read_identifiers({identifier}).front();
    EXPECT_EQ(meaning.machine + "|" + meaning.configuration, machine + "|" + configuration)
        << identifier;
  }
  EXPECT_EQ(read_identifiers({"lean: X", "off: X"}).front().configuration, "lean");
}

TEST(Identifiers, HardwareAndStateNameWhatTheWordsDoNot) {
  const United united = unite_texts({foreign_xml({{"run 1", "Xeon", security_off}}),
                                     foreign_xml({{"run 2", "Xeon", security_on}})});
  EXPECT_THAT(united.labels(), ElementsAre("Xeon: off", "Xeon: default"));
  EXPECT_THAT(united.remarks.pairings.at(0), HasSubstr("'run 1' is read as 'Xeon: off'"));
}

TEST(Identifiers, TheSecurityTextOf2018) {
  const std::string xml =
      foreign_xml({{"a", "Xeon", "__user pointer sanitization"},
                   {"b", "Xeon", "KPTI + __user pointer sanitization + Full generic retpoline"}});
  EXPECT_THAT(unite_texts({xml}).labels(), ElementsAre("Xeon: off", "Xeon: default"));
}

TEST(Identifiers, TwoMachinesAreNeverPaired) {
  EXPECT_THAT(
      unite_texts({foreign_xml({{"No Mitigations", "Xeon"}, {"Default", "EPYC"}})}).labels(),
      ElementsAre("Xeon: off", "EPYC: default"));
  const United misnamed = unite_texts({foreign_xml({{"m: off", "Xeon"}, {"m: default", "EPYC"}})});
  EXPECT_THAT(misnamed.labels(), ElementsAre("m: off", "m (2): default"));
  EXPECT_THAT(misnamed.remarks.warnings.at(0), HasSubstr("processor 'Xeon' against 'EPYC'"));
}

TEST(Identifiers, TwoComparisonsOnEqualHardwareStayTwoMachines) {
  const auto pair = [](const char* time) {
    return foreign_xml({{"off", "Xeon", "", 100, time}, {"Default", "Xeon", "", 90, time}});
  };
  const United united = unite_texts({pair("2020-01-01 00:00:00"), pair("2021-01-01 00:00:00")});
  EXPECT_THAT(united.labels(),
              ElementsAre("Xeon: off", "Xeon: default", "Xeon (2): off", "Xeon (2): default"));
  EXPECT_THAT(united.remarks.warnings, Contains(HasSubstr("several systems are called 'Default'")));
  EXPECT_EQ(unite_texts({write_result_xml(united.result)}).labels(), united.labels());
}

TEST(Identifiers, AContradictedNameIsNotUsedUntilALabelSettlesIt) {
  const std::string xml = foreign_xml({{"mitigations=off", "Xeon", security_on}});
  const United doubted = unite_texts({xml});
  EXPECT_THAT(doubted.labels(), ElementsAre("Xeon: off (contradicted)"));
  EXPECT_THAT(doubted.remarks.warnings.at(0), HasSubstr("--label 'mitigations=off=Xeon: off'"));
  EXPECT_THAT(unite_texts({xml}, {"mitigations=off=Xeon: off"}).labels(), ElementsAre("Xeon: off"));
  EXPECT_THAT(complaint([&] { unite_texts({xml}, {"other=Xeon: off"}); }), HasSubstr("fits none"));
}

TEST(Identifiers, AmbiguityGetsALabelLine) {
  const United united =
      unite_texts({foreign_xml({{"a", "Xeon", security_on}, {"b", "Xeon", security_on}})});
  EXPECT_THAT(united.labels(), ElementsAre("Xeon: a", "Xeon: b"));
  EXPECT_THAT(united.remarks.warnings.at(0), HasSubstr("--label 'a=Xeon: default'"));
}

TEST(Merging, AFileMetTwiceCountsOnceAlsoAfterAMerge) {
  const std::string xml = foreign_xml({{"m: off", "Xeon"}, {"m: default", "Xeon"}});
  const United united = unite_texts({xml, write_result_xml(unite_texts({xml, xml}).result)});
  EXPECT_EQ(united.result.tests, unite_texts({xml}).result.tests);
  EXPECT_THAT(united.remarks.warnings, IsEmpty());
}

TEST(Merging, LikeSystemsBecomeVisitsAndKeepTheirForeignKeys) {
  const United united =
      unite_texts({foreign_xml({{"m: off", "Xeon", "", 100}}),
                   foreign_xml({{"m: off", "Xeon", "", 400, "2025-01-01 00:00:00"}})});
  const std::string written = write_result_xml(united.result);
  EXPECT_THAT(written, AllOf(HasSubstr(R"("own-key":"kept")"), HasSubstr(R"("entry-key":[1,2])")));
  Result reread = read_result_xml(written, "f");
  find_runs(reread);
  EXPECT_EQ(reread.visits, united.result.visits);
  EXPECT_EQ(reread.tests, united.result.tests);
}

TEST(Merging, AnUnlikeSystemOfTheSameNameIsKeptApartAndReported) {
  const United united = unite_texts({foreign_xml({{"m: lean", "Xeon", security_on}}),
                                     foreign_xml({{"m: lean", "Xeon", security_off}})});
  EXPECT_THAT(united.labels(), ElementsAre("m: lean", "m: lean (2)"));
  EXPECT_THAT(united.remarks.warnings.at(0),
              AllOf(HasSubstr("meltdown"), HasSubstr("--label 'f1#m: lean=")));
}

TEST(Merging, ManyMachinesOfOneNameEachKeepTheirSides) {
  Words files;
  for (const char* identifier : {"m: off", "m: default"}) {
    for (int i = 1; i <= 20; ++i) files.push_back(foreign_xml({{identifier, std::to_string(i)}}));
  }
  const Result result = unite_texts(files).result;
  for (int i = 1; i < 20; ++i) {
    EXPECT_EQ(result.visits.at(i).label(), "m (" + std::to_string(i + 1) + "): off");
    EXPECT_EQ(result.visits.at(i + 20).machine, result.visits.at(i).machine);
  }
}

TEST(Merging, OtherValuesUnderTheSameDescriptionAreReported) {
  const United united = unite_texts(
      {foreign_xml({{"m: off", "Xeon", "", 100}}), foreign_xml({{"m: off", "Xeon", "", 50}})});
  EXPECT_EQ(united.result.tests.at(0).samples.size(), 2U);
  EXPECT_THAT(united.remarks.warnings.at(0), HasSubstr("has other values"));
}

}  // namespace
}  // namespace mitsuite
