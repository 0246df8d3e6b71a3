#include "analysis/scores.h"
#include "formats/phoronix/result_xml.h"
#include "store/result_writer.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class OpenCampaign : public ::testing::Test {
 protected:
  OpenCampaign() {
    folder.open_campaign(plan);
    folder.record(visit);
    folder.record(trial(1), plan, visit);
  }
  static Trial trial(int number) {
    return {"v", 0, number, {{"", 10.0 * number, "s", Direction::lower}}};
  }
  std::vector<double> stored() const {
    return ResultFolder(folder.path()).load().tests.at(0).samples.at(0).values();
  }
  void append(const std::string& text) const {
    const fs::path journal = folder.path() / "journal.jsonl";
    write_file(journal, read_if_present(journal) + "\n" + text);
  }

  // As the next process would find it.
  ResultWriter& reopened() { return writer.emplace(ResultFolder(home / "r")); }
  void tear(const std::string& name) const {
    fs::resize_file(folder.path() / name, fs::file_size(folder.path() / name) / 2);
  }
  Words warnings() const {
    Words found;
    folder.load(found);
    return found;
  }

  TempFolder home;
  std::optional<ResultWriter> writer{ResultFolder(home / "r")};
  ResultWriter& folder = *writer;
  Plan plan{"c", "m", RouteKind::current, {{"off"}}, {{"p", "1.0.0", "Title", "Job"}}, 0, 2};
  Visit visit{"v", "m", "off"};
};

TEST_F(OpenCampaign, ATrialInBothTheJournalAndTheXmlCountsOnce) {
  folder.save();
  folder.record(trial(2), plan, visit);
  EXPECT_THAT(stored(), ElementsAre(10, 20));
  folder.close_campaign();
  EXPECT_THAT(stored(), ElementsAre(10, 20));
  EXPECT_THAT(folder_entries(folder.path()), ElementsAre(folder.path() / "composite.xml"));
}

TEST_F(OpenCampaign, ATornLastLineIsIgnoredAndThenMended) {
  append(R"({"trial":{"visit":"v","num)");
  EXPECT_THAT(stored(), ElementsAre(10));
  reopened().record(trial(2), plan, visit);
  EXPECT_THAT(stored(), ElementsAre(10, 20));
}

TEST_F(OpenCampaign, ABlankLineIsNoDamage) {
  append("\n\r\n");
  reopened().record(trial(2), plan, visit);
  EXPECT_THAT(stored(), ElementsAre(10, 20));
  EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(OpenCampaign, ADamagedLineCostsOnlyItselfAndTheJournalIsKept) {
  append("garbage\n");
  reopened().record(trial(2), plan, visit);
  EXPECT_THAT(stored(), ElementsAre(10, 20));
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("journal.jsonl:4: it is not a JSON object")));
  folder.close_campaign();
  EXPECT_THAT(read_if_present(folder.path() / "journal.jsonl.damaged"), HasSubstr("garbage"));
  EXPECT_THAT(stored(), ElementsAre(10, 20));
}

TEST_F(OpenCampaign, TheXmlMakesUpForADamagedVisitLine) {
  folder.save();
  folder.record(trial(2), plan, visit);
  const fs::path journal = folder.path() / "journal.jsonl";
  write_file(journal, replace_all(read_if_present(journal), R"({"visit":{)", "lost") + "\n");
  EXPECT_THAT(stored(), ElementsAre(10, 20));
}

TEST_F(OpenCampaign, TrialsThatOnlyTheXmlStillHasCountAsDone) {
  folder.save();
  fs::remove(folder.path() / "journal.jsonl");
  const Journal journal = folder.journal(plan);
  ASSERT_EQ(journal.trials.size(), 1U);
  EXPECT_EQ(journal.trials[0].number, 1);
  EXPECT_EQ(journal.trials[0].readings.at(0).value, 10);
  EXPECT_EQ(journal.visits.at(0).id, "v");
}

TEST_F(OpenCampaign, TheJournalMakesUpForATornPlan) {
  tear("plan.json");
  EXPECT_THAT(stored(), ElementsAre(10));
  EXPECT_EQ(folder.open_plan().value().trials, 2);
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("plan.json is damaged")));
  folder.close_campaign();
  EXPECT_TRUE(fs::exists(folder.path() / "plan.json.damaged"));
}

TEST_F(OpenCampaign, WithNoPlanAtAllTheSavedTrialsStayAndTheCampaignCloses) {
  folder.save();
  tear("plan.json");
  write_file(folder.path() / "journal.jsonl", "garbage\n");
  EXPECT_THAT(complaint([&] { folder.open_plan(); }), HasSubstr("mitsuite abort r"));
  folder.close_campaign();
  EXPECT_THAT(stored(), ElementsAre(10));
  EXPECT_TRUE(fs::exists(folder.path() / "journal.jsonl.damaged"));
}

TEST_F(OpenCampaign, ATornXmlKeepsItsWholeTestsAndTheJournalsTrials) {
  folder.close_campaign();
  plan.campaign = "later";
  plan.jobs[0].name = "Other job";
  folder.open_campaign(plan);
  folder.record(visit);
  folder.record(trial(2), plan, visit);
  folder.save();
  const fs::path composite = folder.path() / "composite.xml";
  const std::string whole = read_if_present(composite);
  write_file(composite, whole.substr(0, whole.rfind("<Data>")));

  folder.close_campaign();
  const Result result = folder.load();
  ASSERT_EQ(result.tests.size(), 2U);
  EXPECT_THAT(result.tests[0].samples.at(0).values(), ElementsAre(10));
  EXPECT_THAT(result.tests[1].samples.at(0).values(), ElementsAre(20));
  EXPECT_THAT(warnings(), ElementsAre(HasSubstr("composite.xml.damaged")));
}

TEST_F(OpenCampaign, AFileOfALaterReleaseIsNotTakenForDamage) {
  folder.save();
  for (const char* name : {"composite.xml", "plan.json"}) {
    const fs::path file = folder.path() / name;
    write_file(file, replace_all(read_if_present(file), R"("format":1)", R"("format":2)"));
    EXPECT_THAT(complaint([&] { folder.close_campaign(); }),
                AllOf(HasSubstr(name), HasSubstr("use a newer mitsuite")));
  }
}

TEST_F(OpenCampaign, ALaterFormatIsRefused) {
  const std::string xml =
      replace_all(write_result_xml(folder.load()), R"("format":1)", R"("format":2)");
  EXPECT_THAT(complaint([&] { read_result_xml(xml, "f"); }), HasSubstr("use a newer mitsuite"));
}

TEST(ResultNames, AreOnePathComponent) {
  for (const char* name : {"", "..", "a/b", "/a", ".hidden", "a\nb"})
    EXPECT_THROW(ResultFolder::named(name), InputError) << name;
}

TEST(ForeignEntries, NoneIsLost) {
  const auto result_xml = [](const std::string& format, const std::string& entries) {
    return "<Result><Title>T</Title><DisplayFormat>" + format + "</DisplayFormat><Data>" + entries +
           "</Data></Result>";
  };
  const auto entry = [](const std::string& value, const std::string& more = "") {
    return "<Entry><Identifier>s</Identifier><Value>" + value + "</Value>" + more + "</Entry>";
  };
  const std::string xml =
      "<PhoronixTestSuite>" +
      result_xml("BAR_GRAPH", entry("7", "<RawString>1:2</RawString>") + entry("8")) +
      result_xml("BAR_GRAPH", entry("", R"(<JSON>{"error":"it quit"}</JSON>)")) +
      result_xml("PASS_FAIL", entry("PASS")) + result_xml("LINE_GRAPH", entry("1,2,3")) +
      "</PhoronixTestSuite>";
  const Result result = read_result_xml(write_result_xml(read_result_xml(xml, "f")), "f");
  const auto rows = list_scores(result).rows;
  ASSERT_EQ(rows.size(), 5U);
  EXPECT_EQ(rows[0].value, 7);
  EXPECT_EQ(rows[1].value, 8);
  EXPECT_EQ(rows[2].error, "it quit");
  EXPECT_EQ(rows[3].text, "PASS");
  EXPECT_EQ(rows[4].text, "1,2,3");
}

}  // namespace
}  // namespace mitsuite
