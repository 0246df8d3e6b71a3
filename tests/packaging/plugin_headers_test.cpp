#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// Plugins built against the installed header.
class InstalledHeaders : public Program {
 protected:
  void SetUp() override {
    succeed({"cmake", "--install", BUILD_DIR, "--prefix", folder / "usr"});
    fs::copy(SOURCE_DIR "/tests/promises/plugins/every-member", folder / "every-member");
  }

  void succeed(const Words& argv) const {
    const Output output = run_program({.argv = argv, .folder = folder.path()}, 600);
    ASSERT_TRUE(output.succeeded()) << output.text();
  }

  void compile(const std::string& source) const {
    succeed({"c++", "-std=c++20", "-shared", "-fPIC", "-fvisibility=hidden", "-Iusr/include", "-o",
             "every-member/libevery-member.so", source});
  }

  Output act(const std::string& what) const {
    Command run = command(
        {"run", "./every-member", "--quick", "--name", what, "--set", "every-member.act=" + what});
    // The lock that lets one run measure at a time belongs to a network namespace.
    run.argv.insert(run.argv.begin(), {"unshare", "--net"});
    return run_program(run);
  }
};

TEST_F(InstalledHeaders, TakeASourceThatWasWrittenForTheRelease) {
  REQUIRE_ROOT();
  compile("every-member/every-member.cpp");
  const Output work = act("work");
  EXPECT_EQ(work.exit_status, 0) << work.err;
  EXPECT_THAT(work.out, HasSubstr("latency"));
  EXPECT_THAT(act("fail").err, HasSubstr("the plugin's own reason"));
  EXPECT_EQ(act("refuse").exit_status, 2);
}

TEST_F(InstalledHeaders, AFaultyPluginFailsItsTrials) {
  REQUIRE_ROOT();
  compile(folder.write("faulty.cpp", R"(
      #include <mitsuite/plugin.h>
      using namespace mitsuite;
      struct Faulty : Runner {
        Needs needs(const Job&) const override { return {}; }
        std::unique_ptr<Workload> start(const Job& job, Workspace&) const override {
          if (job.option("act") == "fail") throw 42;
          return nullptr;
        }
      };
      MITSUITE_PLUGIN(Faulty))"));
  const Output thrown = act("fail");
  EXPECT_EQ(thrown.exit_status, 1);
  EXPECT_THAT(thrown.err, HasSubstr("not a std::exception"));
  EXPECT_THAT(act("work").err, HasSubstr("returned no workload"));
}

}  // namespace
}  // namespace mitsuite
