#include "host/identity.h"
#include "host/programs.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

using OwnCommand = Program;

TEST_F(OwnCommand, IsTimedAsTheCallerBetweenSetupAndTeardown) {
  environment["SECRET"] = "passed-on";
  const Json row =
      json({"run", "--command", "echo run $(id -u) $SECRET >>order", "--setup", "echo up >order",
            "--teardown", "echo down >>order", "--trials", "1", "--env", "SECRET"})["rows"][0];
  const std::string run = "run " + std::to_string(::geteuid()) + " passed-on\n";
  EXPECT_EQ(read_if_present(folder / "order"), "up\n" + run + run + "down");
  EXPECT_EQ(row["unit"], "s");
  EXPECT_EQ(row["direction"], "lower");
  EXPECT_THAT(read_if_present(result_path("command") / "composite.xml"),
              Not(HasSubstr("passed-on")));
}

TEST_F(OwnCommand, ANonZeroExitFailsOnlyThatTrial) {
  const Output output = mitsuite({"run", "--quick", "--trials", "3", "--command",
                                  "echo >>n; n=$(wc -l <n); echo rate: ${n}0; [ $n != 2 ]",
                                  "--metric", "rate: ([0-9]+)", "--unit", "points", "--higher"});
  EXPECT_EQ(output.exit_status, 1);
  const Json row = json({"show", "command"})["rows"][0];
  EXPECT_EQ(row["trials"], Json({10, 30}));
  EXPECT_EQ(row["direction"], "higher");
  EXPECT_THAT(row["error"], HasSubstr("exit status 1"));
}

TEST_F(OwnCommand, AUnitThatDoesNotTellTheDirectionIsAskedAbout) {
  for (const char* unit : {"ns/day", "timeouts/s", "points"}) {
    const Output output = mitsuite({"run", "--command", "echo 1", "--metric", "1", "--unit", unit});
    EXPECT_EQ(output.exit_status, 2) << unit;
    EXPECT_THAT(output.err, HasSubstr("add --higher or --lower"));
  }
}

TEST_F(OwnCommand, AFolderAndAValueNeedNotBeUtf8) {
  const std::string latin1 = "caf\xE9";
  environment["VALUE"] = latin1;
  fs::create_directory(folder / latin1);
  Command run = command(
      {"run", "--quick", "--env", "VALUE", "--scratch", ".", "--command", "echo $VALUE >got"});
  run.folder = folder / latin1;
  EXPECT_EQ(run_program(run).exit_status, 0);
  EXPECT_EQ(read_if_present(folder / latin1 / "got"), latin1);
}

TEST_F(OwnCommand, ADaemonFromSetupLivesUntilTheJobEnds) {
  json({"run", "--quick", "--setup", "cd $TMPDIR; setsid sleep 600 & echo $! >$OLDPWD/pid",
        "--command", "kill -0 $(cat pid)"});
  expect_nothing_left();
}

TEST_F(OwnCommand, TeardownRunsAfterAnInterrupt) {
  const auto run =
      start({"run", "--command", "touch started; sleep 600", "--teardown", "touch undone"});
  ASSERT_TRUE(eventually([&] { return fs::exists(folder / "started"); }));
  ::kill(run->pid(), SIGINT);
  EXPECT_EQ(wait_for(*run), 130);
  EXPECT_TRUE(fs::exists(folder / "undone"));
}

class PhoronixProfile : public Program {
 protected:
  PhoronixProfile() {
    environment["XDG_CACHE_HOME"] = folder / "cache";
    define("");
    file("install.sh",
         "printf '#!/bin/sh\\necho t >>%s/order; echo \"Score: $2 $(cat ~/payload)\" >$LOG_FILE; "
         "echo \"Steps: $(wc -l <order)\" >>$LOG_FILE' \"$PWD\" >demo; chmod +x demo");
    file("pre.sh", "echo pre >order");
    file("interim.sh", "echo i >>order; echo i >>order");
    file("results-definition.xml",
         xml(rule("Score: #_RESULT_# 1") + rule("Score: 1 #_RESULT_#", "payload") +
             rule("Steps: #_RESULT_#", "steps")));
    download("77");
  }
  static std::string xml(const std::string& body) {
    return "<PhoronixTestSuite>\n" + body + "</PhoronixTestSuite>";
  }
  static std::string rule(const std::string& layout, const std::string& name = "") {
    return "<ResultsParser><OutputTemplate>" + layout +
           "</OutputTemplate><AppendToArgumentsDescription>" + name +
           "</AppendToArgumentsDescription></ResultsParser>";
  }
  void file(const std::string& name, const std::string& content) const {
    folder.write("home/profiles/demo-1.2.0/" + name, content);
  }
  void define(const std::string& extra) const {
    file("test-definition.xml",
         xml("<TestInformation><Title>Demo</Title><ResultScale>Points</"
             "ResultScale><Proportion>HIB</Proportion>" +
             extra +
             "</TestInformation><TestProfile><Version>1.2.0</Version></"
             "TestProfile><TestSettings><Option><DisplayName>Size</DisplayName>"
             "<Identifier>size</Identifier><ArgumentPrefix>-n "
             "</ArgumentPrefix><Menu><Entry><Name>Small "
             "(few)</Name><Value>5</Value></Entry>"
             "<Entry><Name>Large</Name><Value>9</Value></Entry></Menu></Option></TestSettings>"));
  }
  void download(const std::string& served) const {
    file("downloads.xml",
         xml("<Downloads><Package><URL>file://" + folder.write("mirror/payload", served) +
             "</URL><SHA256>" + hex_digest("SHA256", "77") + "</SHA256></Package></Downloads>"));
  }
};

TEST_F(PhoronixProfile, RunsWithMenusDownloadsAndScripts) {
  const Json rows = json({"run", "demo", "--trials", "2"})["rows"];
  ASSERT_EQ(rows.size(), 6U);
  EXPECT_EQ(rows[0]["test"], "Demo - Size: Small");
  EXPECT_EQ(rows[0]["score"], 5);
  EXPECT_EQ(rows[1]["score"], 77);
  EXPECT_EQ(rows[2]["trials"], Json({5, 8})) << "pre, the warm-up, then interim and a trial twice";
  EXPECT_EQ(rows[3]["score"], 9);
  expect_valid_result_xml(result_path("demo") / "composite.xml");
  expect_nothing_left();
}

TEST_F(PhoronixProfile, AWrongChecksumFailsAndALocalCacheIsHonoured) {
  download("78");
  const Output output = mitsuite({"run", "demo", "--quick", "--name", "bad"});
  EXPECT_EQ(output.exit_status, 1);
  EXPECT_THAT(output.err, HasSubstr("SHA256 checksum is"));
  environment["PTS_DOWNLOAD_CACHE"] = fs::path(folder.write("local/payload", "77")).parent_path();
  EXPECT_EQ(json({"run", "demo", "--quick"})["rows"][1]["score"], 77);
}

TEST_F(PhoronixProfile, TheStatusFileFailsATrial) {
  file("install.sh", "echo 'echo Score: 1 1 >$LOG_FILE; echo 4 >~/test-exit-status' >demo");
  EXPECT_THAT(mitsuite({"run", "demo", "--quick"}).err,
              HasSubstr("FAILED: test-exit-status holds 4"));
}

TEST_F(PhoronixProfile, APhoronixSuiteMaySpellOutArguments) {
  folder.write("s/suite-definition.xml",
               xml("<Execute><Test>pts/demo-1.2.0</Test><Arguments>-n "
                   "33</Arguments><Description>Size: Odd</Description></Execute>"));
  const Json row = json({"run", "./s", "--quick"})["rows"][0];
  EXPECT_EQ(row["test"], "Demo - Size: Odd");
  EXPECT_EQ(row["score"], 33);
}

TEST_F(PhoronixProfile, UnsupportedElementsAreNamed) {
  define("<TimesToRun>3</TimesToRun>");
  EXPECT_THAT(mitsuite({"run", "demo", "--dry-run"}).err,
              HasSubstr("test-definition.xml:2: <TimesToRun> is not used"));
  file("results-definition.xml", xml("<ImageParser/>"));
  const Output refusal = mitsuite({"run", "demo"});
  EXPECT_EQ(refusal.exit_status, 2);
  EXPECT_THAT(refusal.err, HasSubstr("results-definition.xml:2: <ImageParser> is not supported"));
}

using Plugin = Program;

TEST_F(Plugin, TheExampleBuildsAgainstAnInstalledCopyAndAMismatchIsRefused) {
  const auto cmake = [&](Words arguments) {
    arguments.insert(arguments.begin(), "cmake");
    const Output output = run_program({arguments}, 600);
    EXPECT_TRUE(output.succeeded()) << output.text();
  };
  cmake({"--install", BUILD_DIR, "--prefix", folder / "usr"});
  cmake({"-S", folder / "usr/share/mitsuite/examples/plugin", "-B", folder / "sort",
         "-DCMAKE_PREFIX_PATH=" + (folder / "usr").string()});
  cmake({"--build", folder / "sort"});
  const Json row = json({"run", "./sort", "--quick", "--set", "sort.lines=100000"})["rows"][0];
  EXPECT_EQ(row["unit"], "lines/s");
  EXPECT_EQ(row["trials"].size(), 2U);

  const fs::path header = folder / "usr/include/mitsuite/plugin.h";
  write_file(header, replace_all(read_if_present(header), "return MITSUITE_INTERFACE_DIGEST;",
                                 "return 99;"));
  cmake({"--build", folder / "sort"});
  const Output refusal = mitsuite({"run", "./sort"});
  EXPECT_EQ(refusal.exit_status, 2);
  EXPECT_THAT(refusal.err, HasSubstr("rebuild it"));
}

using OptionalProfile = Program;

TEST_F(OptionalProfile, AnalyticsAnswersAreRightAndAWrongOneFails) {
  if (!find_program("duckdb")) GTEST_SKIP() << "duckdb is not installed";
  EXPECT_EQ(json({"run", "analytics", "--quick"})["rows"].size(), 4U);
  fs::create_directories(folder / "home/profiles");
  copy_tree(SOURCE_DIR "/profiles/analytics", folder / "home/profiles/analytics", {});
  const fs::path query = folder / "home/profiles/analytics/scan.sql";
  write_file(query, replace_all(read_if_present(query), "2400", "2399"));
  EXPECT_THAT(mitsuite({"run", "analytics", "--quick", "--only", "scan", "--name", "edited"}).err,
              HasSubstr("the answer is wrong"));
}

// A real kernel takes minutes; this checks what is done with a tree.
TEST_F(OptionalProfile, KernelBuildLeavesTheUsersTreeAlone) {
  for (const char* tool : {"flex", "bison", "bc"}) {
    if (!find_program(tool)) GTEST_SKIP() << tool << " is not installed";
  }
  folder.write("tree/Makefile",
               "vmlinux: .config\n\techo built >$@\ntinyconfig:\n\ttouch .config\nclean "
               "mrproper:\n\trm -f vmlinux\n");
  EXPECT_EQ(json({"run", "kernel-build", "--quick", "--set",
                  "kernel-build.source=tree"})["rows"][0]["trials"]
                .size(),
            2U);
  EXPECT_THAT(folder_entries(folder / "tree"), ElementsAre(folder / "tree/Makefile"));
}

}  // namespace
}  // namespace mitsuite
