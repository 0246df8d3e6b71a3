#include <cmath>
#include <csignal>

#include "tests/promises/promise.h"

namespace mitsuite::promises {
namespace {

class ReleasedPlugin : public Promise {
 protected:
  // Makes the profile ./NAME, from a source that was written for the release.
  void build(const std::string& name) const {
    fs::copy(promises_folder / "plugins" / name, folder / name);
    Command compile = command({});
    compile.argv = {"c++",
                    "-std=c++20",
                    "-shared",
                    "-fPIC",
                    "-I",
                    BUILD_DIR "/include",
                    "-o",
                    name + "/lib" + name + ".so",
                    name + "/" + name + ".cpp"};
    const Output output = run_program(compile, 600);
    ASSERT_EQ(output.exit_status, 0) << output.err;
  }

  Output act(const std::string& what, const std::string& flags = "") const {
    fs::remove(folder / "every-member/calls");
    return typed("run ./every-member --quick --name " + what + " --set every-member.act=" + what +
                 " " + flags);
  }

  std::string calls() const { return content_of(folder / "every-member/calls"); }
};

TEST_F(ReleasedPlugin, TheExampleRuns) {
  build("sort");
  const Json row = typed_json("run ./sort --quick --set sort.lines=100000")["rows"][0];
  EXPECT_EQ(row["unit"], "lines/s");
  EXPECT_EQ(row["trials"].size(), 2U);
}

TEST_F(ReleasedPlugin, OneThatWasBuiltForTheReleaseIsToBeRebuilt) {
  fs::copy(promises_folder / "plugins/sort", folder / "sort");
  folder.write("old.cpp", R"(extern "C" int mitsuite_interface_version() { return 1; })");
  const Command compile{.argv = {"c++", "-shared", "-fPIC", "-o", "sort/libsort.so", "old.cpp"},
                        .folder = folder.path()};
  ASSERT_TRUE(run_program(compile).succeeded());
  const Output refusal = typed("run ./sort --quick");
  EXPECT_EQ(refusal.exit_status, 2);
  EXPECT_THAT(refusal.err, HasSubstr("rebuild it"));
}

TEST_F(ReleasedPlugin, EveryMemberWorks) {
  build("every-member");
  const Output output = act("work", "--format json");
  ASSERT_EQ(output.exit_status, 0) << output.err;
  EXPECT_EQ(calls(), "prepare\nstart\ntrial\nfinish\ndestroy\nstart\ntrial\nfinish\ndestroy\n");
  const Json scores = Json::parse(output.out);
  std::vector<std::string> readings;
  for (const auto& row : scores["rows"]) {
    const double score = row["score"];
    readings.push_back(
        Json({std::lround(10 * score), row["unit"], row["direction"], row["primary"]}).dump());
  }
  EXPECT_THAT(readings, ElementsAre(R"([420,"items/s","higher",true])",
                                    R"([15,"ms","lower",false])", R"([90,"MB",null,false])"));

  const Output rounds = act("work", "--machine other --via runtime --configs default,current");
  EXPECT_EQ(rounds.exit_status, 0) << rounds.err;
}

TEST_F(ReleasedPlugin, ExceptionsCrossInBothDirections) {
  build("every-member");
  EXPECT_EQ(act("fail").exit_status, 1);
  EXPECT_THAT(typed("show fail").out, HasSubstr("the plugin's own reason"));
  EXPECT_EQ(calls(), "prepare\nstart\ntrial\nfinish\ndestroy\nstart\ntrial\nfinish\ndestroy\n");

  // After a Timeout, the job's other trials are not run.
  EXPECT_EQ(act("time-out").exit_status, 1);
  EXPECT_THAT(typed("show time-out").out, HasSubstr("the plugin's own deadline"));
  EXPECT_EQ(calls(), "prepare\nstart\ntrial\nfinish\ndestroy\n");
  EXPECT_EQ(act("wait", "--timeout 2").exit_status, 1);
  EXPECT_EQ(calls(), "prepare\nstart\ntrial\ncaught Timeout\nfinish\ndestroy\n");

  const Output refusal = act("refuse");
  EXPECT_EQ(refusal.exit_status, 2);
  EXPECT_THAT(refusal.err, HasSubstr("the plugin's own refusal"));

  const auto run = start({"run", "./every-member", "--set", "every-member.act=sleep"});
  ASSERT_TRUE(eventually([&] { return fs::exists(folder / "every-member/sleeping"); }));
  ::kill(run->pid(), SIGINT);
  EXPECT_EQ(wait_for(*run), 130);
  EXPECT_THAT(calls(), HasSubstr("caught Interrupted\n"));
}

TEST_F(ReleasedPlugin, ItsNeedsAreChecked) {
  build("every-member");
  const std::map<std::string, std::string> refusals = {{"need-a-tool", "ask the vendor"},
                                                       {"need-memory", "memory"},
                                                       {"need-disk", "scratch"},
                                                       {"need-files", "files"}};
  for (const auto& [what, word] : refusals) {
    const Output refusal = act(what);
    EXPECT_EQ(refusal.exit_status, 2) << what;
    EXPECT_THAT(refusal.err, HasSubstr(word));
    EXPECT_EQ(calls(), "");
  }
}

}  // namespace
}  // namespace mitsuite::promises
