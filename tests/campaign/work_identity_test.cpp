#include "campaign/named_scripts.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

TEST(NamedScripts, AreTheCodeThatALineNamesAndNotItsData) {
  const TempFolder folder;
  for (const char* name :
       {"bench", "my bench", "sub/bench", "plain", "q.sql", "data.csv", "out.sh"}) {
    folder.write(name, "text");
  }
  folder.write("tool", "#!/bin/sh\n");
  const std::vector<std::pair<std::string, Words>> cases = {
      {"./bench data.csv >out.sh", {"./bench"}},
      {"'./my bench' -v", {"./my bench"}},
      {"true && ./bench|wc", {"./bench"}},
      {"/usr/bin/python3 plain", {"plain"}},
      {"N=1 nice ./tool --file=q.sql", {"./tool", "q.sql"}},
      {"sh -c './bench -x data.csv'", {"./bench"}},
      {"$(pwd)/bench", {"$PWD/bench"}},
      {"(cd sub && true); sh -e sub/bench", {"sub/bench"}},
      {"nice ./plain", {"./plain"}},
      {"for f in *.sql; do cat $f; done", {"q.sql"}},
      {"cd sub; ./bench; ./tool", {"./bench"}},
      {"/bin/ls data.csv plain ./absent", {}}};
  for (const auto& [line, expected] : cases) {
    Words found;
    for (const auto& [name, file] : scripts_named_in(line, folder.path())) found.push_back(name);
    EXPECT_EQ(found, expected) << line;
  }
}

class SameWork : public Program {
 protected:
  Output run_bench_in(const std::string& place, const std::string& name = "r") const {
    Command run = command({"run", "--quick", "--name", name, "--command", "./bench"});
    run.folder = folder / place;
    return run_program(run);
  }
  std::size_t stored_trials() const { return json({"show", "r"})["rows"][0]["trials"].size(); }

  // Leaves the campaign open.
  void interrupt(const Words& arguments) const {
    const auto run = start(arguments);
    ASSERT_TRUE(eventually([&] { return contains(background_output(), "trial 1:"); }));
    ::kill(run->pid(), SIGINT);
    ASSERT_EQ(wait_for(*run), 130);
  }
};

TEST_F(SameWork, AnotherScriptOfTheSameNameIsRefused) {
  folder.write("a/bench", "#!/bin/sh\ntrue\n");
  folder.write("b/bench", "#!/bin/sh\nsleep 0.1\n");
  ASSERT_EQ(run_bench_in("a").exit_status, 0);
  const Output output = run_bench_in("b");
  EXPECT_EQ(output.exit_status, 2);
  EXPECT_THAT(output.err, HasSubstr("./bench and the folder in which it runs changed"));
  EXPECT_EQ(stored_trials(), 2U);
}

TEST_F(SameWork, ANightlyRunGoesOnAfterADeployAndRaisesTheAlarm) {
  const std::string script = read_if_present(SOURCE_DIR "/tests/cases/answers/known-cost.sh");
  const auto night = [&](const char* cost, const std::string& build) {
    folder.write("bench", script + "# " + build + "\n");
    environment["COST"] = cost;
    return mitsuite({"run", "--name", "r", "--via", "runtime", "--configs", "default,current",
                     "--quick", "--command", "./bench", "--metric", "rate: (\\S+)", "--unit",
                     "ops/s", "--env", "COST"});
  };
  ASSERT_EQ(night("3", "one").exit_status, 0);
  const Output deployed = night("3", "two");
  EXPECT_EQ(deployed.exit_status, 0);
  EXPECT_THAT(deployed.err, HasSubstr("has a new build: ./bench changed"));
  EXPECT_THAT(night("50", "two").err, Not(HasSubstr("new build")));
  EXPECT_EQ(json({"history", "r"})["rows"][1]["new_build"], true);
  for (const char* verb : {"compare", "history"})
    EXPECT_EQ(mitsuite({verb, "r", "--fail-above", "35"}).exit_status, 3) << verb;
}

TEST_F(SameWork, TheSameScriptInAnotherFolderIsWarnedOf) {
  for (const char* name : {"a/bench", "b/bench"}) folder.write(name, "#!/bin/sh\ntrue\n");
  ASSERT_EQ(run_bench_in("a").exit_status, 0);
  EXPECT_THAT(run_bench_in("a").err, Not(HasSubstr("Warning")));
  EXPECT_THAT(run_bench_in("b").err, HasSubstr("ran in another folder"));
  EXPECT_EQ(stored_trials(), 6U);
}

TEST_F(SameWork, ResumeRefusesAnEditedScriptUntilTheEditIsUndone) {
  folder.write("bench", "#!/bin/sh\nsleep 0.1\n");
  interrupt({"run", "--quick", "--trials", "30", "--name", "r", "--command", "./bench"});
  folder.write("bench", "#!/bin/sh\nsleep 0.2\n");
  const Output output = mitsuite({"resume", "r"});
  EXPECT_EQ(output.exit_status, 2);
  EXPECT_THAT(output.err, HasSubstr("since the run began, ./bench changed"));
  folder.write("bench", "#!/bin/sh\nsleep 0.1\n");
  EXPECT_EQ(json({"resume", "r"})["rows"][0]["trials"].size(), 30U);
}

TEST_F(SameWork, AnEditedProfileIsRefusedByResumeAndByRun) {
  fs::create_directories(folder / "home/profiles");
  const fs::path profile = folder / "home/profiles/redis";
  copy_tree(SOURCE_DIR "/profiles/redis", profile, {});
  const Words run = {"run", "redis", "--quick", "--only", "GET", "--trials", "100", "--name", "r"};
  interrupt(run);
  write_file(profile / "redis.conf", read_if_present(profile / "redis.conf") + "\nhz 500\n");
  EXPECT_THAT(mitsuite({"resume", "r"}).err, HasSubstr("the profile's files changed"));
  ASSERT_EQ(mitsuite({"abort", "r"}).exit_status, 0);
  const Output output = mitsuite(run);
  EXPECT_EQ(output.exit_status, 2);
  EXPECT_THAT(output.err, HasSubstr("the profile's files changed"));
}

TEST_F(SameWork, OtherDefaultsOrTimeEstimatesAreNoEdit) {
  fs::create_directories(folder / "home/profiles");
  const fs::path profile = folder / "home/profiles/redis";
  copy_tree(SOURCE_DIR "/profiles/redis", profile, {});
  const Words run = {"run", "redis", "--quick", "--only", "GET", "--name", "r"};
  json(run);
  write_file(profile / "options.xml", read_if_present(profile / "options.xml") + "<!-- new -->");
  EXPECT_EQ(mitsuite(run).exit_status, 0);
}

TEST_F(SameWork, WhatTheJobItselfWritesIsNoEdit) {
  const Words run = {"run",       "--quick",
                     "--setup",   "date +'true %N' >built.sh",
                     "--command", "sh built.sh; date +%N | tee dump.sql"};
  for (int time = 0; time < 2; ++time) {
    const Output output = mitsuite(run);
    EXPECT_EQ(output.exit_status, 0);
    EXPECT_THAT(output.err, Not(HasSubstr("changed")));
  }
}

TEST_F(SameWork, AnEditStopsTheCampaignAndNoTrialAfterItIsStored) {
  // The script is edited in the second trial, or in the set-up of the second round.
  const std::string edit = "echo >>n; [ $(wc -l <n) != $when ] || echo '# edited' >>bench";
  for (const auto& [in_setup, in_trial, kept] :
       {std::tuple("true" + std::string(), "when=2; " + edit, 1U),
        std::tuple("when=3; " + edit, "true" + std::string(), 2U)}) {
    fs::remove_all(result_path("r"));
    fs::remove(folder / "n");
    const std::string script = "#!/bin/sh\n" + in_trial + "\n";
    folder.write("bench", script);
    const Output output =
        mitsuite({"run", "--via", "runtime", "--configs", "current,default", "--quick", "--name",
                  "r", "--setup", in_setup, "--command", "./bench"});
    EXPECT_EQ(output.exit_status, 2);
    EXPECT_THAT(output.err, HasSubstr("since the run began, ./bench changed"));
    std::size_t trials = 0;
    const Json rows = json({"show", "r"})["rows"];
    for (const auto& row : rows) trials += row["trials"].size();
    EXPECT_EQ(trials, kept);
    folder.write("bench", script);
    EXPECT_EQ(json({"resume", "r"})["rows"][0]["replicates"], 4);
  }
}

TEST_F(SameWork, AScriptThatTheSetupWritesForEachSideIsNoEdit) {
  folder.write("side.sh", "true current\n");
  json({"run", "--via", "runtime", "--configs", "current,default", "--quick", "--seed", "0",
        "--setup", "echo true $MITSUITE_CONFIGURATION >side.sh", "--command", "sh side.sh"});
}

}  // namespace
}  // namespace mitsuite
