#include <fmt/format.h>

#include "tests/support/testing.h"

// Phoronix's profiles and suites, laid out as that project publishes them.
namespace mitsuite {
namespace {

class Published : public Program {
 protected:
  Published() {
    environment["MITSUITE_PHORONIX"] = folder / "peer";
    profile("pts/redis-1.9.0", "", "echo rate 1");
    profile("pts/redis-1.10.0", "", "echo rate 2");
    profile("pts/game-1.0.0", "<RequiresDisplay>TRUE</RequiresDisplay>", "echo rate 3");
  }

  void file(const std::string& path, const std::string& text) const {
    const bool is_xml = path.ends_with(".xml");
    folder.write("peer/" + path,
                 is_xml ? "<PhoronixTestSuite>" + text + "</PhoronixTestSuite>" : text);
  }

  // Its trial runs `line`, and is read as "rate NUMBER".
  void profile(const std::string& name, const std::string& about, const std::string& line) const {
    const std::string path = "test-profiles/" + name;
    file(path + "/test-definition.xml",
         fmt::format("<TestInformation><Title>T "
                     "{}</Title><ResultScale>ops/s</ResultScale><Proportion>HIB</Proportion>"
                     "<Executable>go</Executable></TestInformation><TestProfile><Version>{}</"
                     "Version>{}</TestProfile>",
                     name, name.substr(name.rfind('-') + 1), about));
    file(path + "/install.sh", fmt::format("echo '{} >$LOG_FILE' >go", line));
    file(path + "/results-definition.xml",
         "<ResultsParser><OutputTemplate>rate #_RESULT_#</OutputTemplate></ResultsParser>");
  }

  void suite(const std::string& name, const Words& members) const {
    std::string text;
    for (const auto& member : members)
      text += "<Execute><Test>" + member + "</Test><OverrideTestOptions/></Execute>";
    file("test-suites/" + name + "/suite-definition.xml", text);
  }

  Words planned(Words arguments) const {
    arguments.insert(arguments.begin(), {"run", "--dry-run"});
    const Json jobs = json(arguments)["jobs"];
    Words names;
    for (const auto& job : jobs) names.push_back(job["name"]);
    return names;
  }

  Json score_of(const std::string& target) const {
    return json({"run", target, "--trials", "1", "--name", "r"})["rows"][0]["score"];
  }
};

TEST_F(Published, NamesFindTheNewestVersionAndNeverOurProfile) {
  suite("pts/inner-1.0.2", {"redis", "pts/redis-1.9.x"});
  suite("pts/top-1.0.0", {"pts/inner"});
  const auto both = ElementsAre("T pts/redis-1.10.0", "T pts/redis-1.9.0");
  EXPECT_THAT(planned({"pts/top"}), both);
  EXPECT_THAT(planned({"top"}), both);
  EXPECT_THAT(planned({"redis"}), Contains("Redis GET"));
  EXPECT_THAT(mitsuite({"list", "profiles"}).out, HasSubstr("pts/redis "));
  EXPECT_THAT(mitsuite({"info", "pts/redis-1.8.0"}).err, HasSubstr("no suite or profile"));

  environment["MITSUITE_PHORONIX"] = "";
  EXPECT_THAT(planned({"peer/test-suites/pts/top-1.0.0"}), both) << "by its folder";
  environment["HOME"] = folder.path();
  fs::rename(folder / "peer", folder / ".phoronix-test-suite");
  EXPECT_THAT(planned({"pts/top"}), both) << "where Phoronix keeps them";
  environment["MITSUITE_PHORONIX"] = scratch;
  EXPECT_THAT(mitsuite({"info", "pts/top"}).err, HasSubstr("MITSUITE_PHORONIX names"));
}

TEST_F(Published, ASuiteOfOnesOwnInAFolderCalledGitStillMeansOurProfiles) {
  file("git/mine-1.0.0/suite-definition.xml", "<Execute><Test>redis</Test></Execute>");
  EXPECT_THAT(planned({"peer/git/mine-1.0.0"}), Contains("Redis GET"));
}

TEST_F(Published, AMemberThatCannotRunIsLeftOutOnlyOnRequest) {
  profile("pts/other-1.0.0", "<SupportedPlatforms>Windows</SupportedPlatforms>", "");
  profile("pts/needy-1.0.0", "<SystemDependencies>no-such-tool</SystemDependencies>", "");
  suite("pts/top-1.0.0", {"pts/redis", "pts/game", "pts/other", "pts/needy", "pts/withdrawn"});
  const Output refusal = mitsuite({"run", "pts/top", "--dry-run"});
  EXPECT_EQ(refusal.exit_status, 2);
  EXPECT_THAT(refusal.err, AllOf(HasSubstr("needs a display"), HasSubstr("--skip-missing")));
  EXPECT_THAT(mitsuite({"run", "pts/top", "--dry-run", "--skip-missing"}).err,
              AllOf(HasSubstr("Skipping game"), HasSubstr("another system"),
                    HasSubstr("no-such-tool"), HasSubstr("Skipping withdrawn")));
  EXPECT_THAT(planned({"pts/top", "--skip-missing"}), ElementsAre("T pts/redis-1.10.0"));
  EXPECT_EQ(json({"info", "pts/top"})["jobs"].size(), 2U);
  EXPECT_EQ(mitsuite({"run", "pts/top", "--dry-run", "--only", "game"}).exit_status, 2);
}

TEST_F(Published, ADamagedMemberStopsARunUnlessItIsExcluded) {
  suite("pts/top-1.0.0", {"pts/redis", "pts/game"});
  file("test-profiles/pts/game-1.0.0/test-definition.xml", "<Oops>");
  EXPECT_EQ(mitsuite({"run", "pts/top", "--dry-run", "--skip-missing"}).exit_status, 2);
  EXPECT_THAT(planned({"pts/top", "--only", "redis"}), ElementsAre("T pts/redis-1.10.0"));
  EXPECT_THAT(planned({"pts/top", "--skip", "game"}), ElementsAre("T pts/redis-1.10.0"));
}

TEST_F(Published, ABaseIsInstalledFirstAndLendsItsDefinitions) {
  profile("pts/sample-data-1.0.0", "", "");
  file("test-profiles/pts/sample-data-1.0.0/install.sh", "echo 20 >~/number");
  file("test-profiles/pts/sample-data-1.0.0/pre.sh", "echo 3 >from-base; false");
  file("test-profiles/system/child-1.0.0/test-definition.xml",
       "<TestProfile><Extends>pts/sample-data</Extends></TestProfile>");
  file("test-profiles/system/child-1.0.0/install.sh",
       "cp $TEST_EXTENDS/number copy\n"
       "echo 'echo rate $(($(cat copy) + $(cat $TEST_SAMPLE_DATA/number) + $(cat from-base))) "
       ">$LOG_FILE' >go");
  EXPECT_EQ(score_of("system/child"), 43);
  expect_nothing_left();

  file("test-profiles/pts/sample-data-1.0.0/install.sh", "echo 21 >~/number");
  EXPECT_THAT(mitsuite({"run", "system/child", "--name", "r"}).err,
              HasSubstr("cannot be combined"));
  profile("pts/sample-data-1.0.0", "<Extends>system/child</Extends>", "");
  EXPECT_THAT(mitsuite({"info", "system/child"}).err, HasSubstr("extends itself"));
}

TEST_F(Published, ABaseThatNoScriptUsesIsNotDownloaded) {
  file("test-profiles/pts/redis-1.10.0/downloads.xml",
       "<Downloads><Package><FileName>source</FileName></Package></Downloads>");
  profile("system/redis-1.0.0", "<Extends>pts/redis</Extends>", "echo rate 5");
  EXPECT_THAT(mitsuite({"info", "system/redis"}).err, HasSubstr("is not downloaded"));
  EXPECT_EQ(score_of("system/redis"), 5);
}

TEST_F(Published, ATemplateNeedsNoMarkerIfAWordShowsThePlace) {
  profile("pts/speed-1.0.0", "", "echo speed= 2.25 GB/s, total: 7");
  const auto rule = [&](const std::string& text) {
    file("test-profiles/pts/speed-1.0.0/results-definition.xml",
         "<ResultsParser>" + text + "</ResultsParser>");
    remove_tree(result_path("r"));
  };
  rule(
      "<OutputTemplate>speed= 1.5 "
      "GB/s,</OutputTemplate><ResultBeforeString>GB/s,</ResultBeforeString>");
  EXPECT_EQ(score_of("pts/speed"), 2.25);
  rule("<OutputTemplate>speed= 1.5 GB/s, total: $_RESULT_#</OutputTemplate>");
  EXPECT_EQ(score_of("pts/speed"), 7);
  rule("<OutputTemplate>speed= 1.5</OutputTemplate>");
  EXPECT_THAT(mitsuite({"info", "pts/speed"}).err, HasSubstr("needs #_RESULT_#"));
}

TEST_F(Published, TheDiskMenuHasThisMachinesDisks) {
  file("test-profiles/pts/game-1.0.0/test-definition.xml",
       "<TestInformation><Title>Read</Title></"
       "TestInformation><TestSettings><Option><DisplayName>Disk</DisplayName>"
       "<Identifier>auto-disks</Identifier></Option></TestSettings>");
  const Json disks = json({"info", "pts/game"})["options"][0]["default"];
  if (disks.empty()) GTEST_SKIP() << "this machine shows no disk";
  for (const std::string disk : disks)
    EXPECT_TRUE(is_folder("/sys/block" / fs::path(disk).filename())) << disk;
}

TEST_F(Published, TheReferenceCasesGiveTheirResults) {
  REQUIRE_REFERENCE();
  environment["MITSUITE_PHORONIX"] = "";
  const fs::path cases = reference_folder() / "cases";
  for (const char* name :
       {"formats/wide-sheet.csv", "formats/pts-export.csv", "phoronix/bare-machine-name.xml"})
    EXPECT_THAT(mitsuite({"compare", cases / name}).out,
                HasSubstr("The protections cost about 10% on "))
        << name;
  EXPECT_THAT(mitsuite({"compare", cases / "phoronix/nbsp.xml"}).out,
              HasSubstr("default against off"));
  mitsuite({"merge", cases / "phoronix/merge-same-id/1.xml", cases / "phoronix/merge-same-id/2.xml",
            "-o", "m.xml"});
  EXPECT_EQ(json({"show", "m.xml"})["rows"].size(), 1U);
  EXPECT_EQ(score_of(cases / "phoronix/template-no-marker"), 2.25);
  for (const char* name :
       {"suite-empty-override", "suite-versioned-folder", "suite-one-bad-member"}) {
    environment["MITSUITE_HOME"] = folder / name;
    fs::copy(cases / "phoronix" / name, folder / name, fs::copy_options::recursive);
    EXPECT_THAT(planned({"top", "--skip-missing"}), ElementsAre("Demo")) << name;
  }
  environment["MITSUITE_HOME"] = folder / "extends";
  fs::copy(cases / "phoronix/extends", folder / "extends", fs::copy_options::recursive);
  EXPECT_EQ(score_of("demo"), 120);
}

using OtherToolAsLoad = Program;

TEST_F(OtherToolAsLoad, AServiceFileAveragesHyperfinesRepetitions) {
  REQUIRE_PROGRAM("hyperfine");
  folder.write("nap.toml", R"(name = "nap"
[load]
run = "hyperfine --shell=none --runs 3 --export-json $TMPDIR/out.json 'sleep 0.01' && cat $TMPDIR/out.json"
parser = "hyperfine"
)");
  const Json rows = json({"run", "nap.toml", "--trials", "2"})["rows"];
  ASSERT_EQ(rows.size(), 1U);
  EXPECT_EQ(rows[0]["unit"], "s");
  EXPECT_EQ(rows[0]["trials"].size(), 2U);
}

}  // namespace
}  // namespace mitsuite
