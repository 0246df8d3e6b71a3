#include <csignal>

#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class NightlyJob : public Program {
 protected:
  static Words night(const Words& more = {}) {
    Words arguments = {
        "run",       "--via",     "runtime",
        "--configs", "current",   "--rounds",
        "2",         "--quick",   "--name",
        "r",         "--command", "sleep 0.05; [ ! -e hang ] || { touch hangs; sleep 60; }"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
  }

  void SetUp() override {
    for (int count = 0; count < 4; ++count) ASSERT_EQ(mitsuite(night()).exit_status, 0);
    ASSERT_EQ(gate(), 0);
  }

  int gate() const {
    return mitsuite({"history", "r", "--fail-slower", "99", "-o", "r.prom"}).exit_status;
  }
};

TEST_F(NightlyJob, ARefusedNightPassesNoGateUntilTheNextRun) {
  EXPECT_EQ(mitsuite(night({"--env", "NO_SUCH_VARIABLE"})).exit_status, 2);
  EXPECT_EQ(gate(), 4);
  EXPECT_THAT(read_if_present(folder / "r.prom"), ContainsRegex("gate_cannot_tell\\{.*\\} 1"));
  EXPECT_EQ(json({"history", "r"})["findings"].back()["code"], "unfinished-run");
  ASSERT_EQ(mitsuite(night()).exit_status, 0);
  EXPECT_EQ(gate(), 0);
}

TEST_F(NightlyJob, NorDoesAKilledOne) {
  folder.write("hang", "");
  const auto run = start(night());
  ASSERT_TRUE(eventually([&] { return fs::exists(folder / "hangs"); }));
  ::kill(run->pid(), SIGKILL);
  wait_for(*run);
  EXPECT_EQ(gate(), 4);
  EXPECT_EQ(mitsuite({"abort", "r"}).exit_status, 0);
}

TEST_F(NightlyJob, ALongHistoryIsNotRewrittenWhileARunMeasures) {
  const fs::path composite = folder / "home/results/r/composite.xml";
  write_file(composite, read_if_present(composite) + "<!--" + std::string(3 << 20, ' ') + "-->");
  const Output output =
      mitsuite({"run", "--via", "runtime", "--configs", "current", "--rounds", "3", "--quick",
                "--name", "r", "--command", "grep -q -e '<!--' home/results/r/composite.xml"});
  EXPECT_EQ(output.exit_status, 0) << output.err;
  EXPECT_EQ(json({"history", "r"})["rows"].size(), 5U);
}

}  // namespace
}  // namespace mitsuite
