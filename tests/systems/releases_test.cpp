#include "tests/systems/system_test.h"

namespace mitsuite {
namespace {

using OtherRelease = SystemTest;

TEST_F(OtherRelease, SlowTheReadmeCommandsWorkOnAFreshDebian13) {
  REQUIRE_ROOT();
  REQUIRE_PROGRAM("mmdebstrap");
  run_system_script("git clone --quiet . " + shell_quote((folder / "clone").string()));
  const Output output = in_debian({"fresh", "trixie"}, R"sh(
    cd clone
    scripts/quickstart --accel tcg --rounds 1 --set pgbench.seconds=4
    # Another slow test runs beside this one, so the processor is never idle.
    env -u MITSUITE_HOME scripts/test --exclude-regex '^Reboot\.|\.Slow|\.Alone' >../test.log 2>&1 ||
      echo "scripts/test failed"
    scripts/install >&2
    mitsuite run gimp mysql --quick --trials 1 --name versions
    echo "enabled: $(find /etc/rc2.d /etc/systemd/system/multi-user.target.wants -name 'S*' -o -name '*.service' | xargs)."
    echo "boot: $(ls /boot).")sh");
  EXPECT_THAT(output.out, Not(HasSubstr("scripts/test failed")))
      << read_if_present(folder / "test.log");
  EXPECT_EQ(scored_tests("server-suite"), 38U);
  EXPECT_THAT(version_in("versions", "gimp-console"), HasSubstr("version 3."));
  EXPECT_THAT(version_in("versions", "mysqld"), HasSubstr("Ver 11."));
  EXPECT_THAT(output.out, AllOf(HasSubstr("enabled: ."), HasSubstr("boot: .")));
}

TEST_F(OtherRelease, SlowItBuildsWithTheOldestCompilerAndLibraries) {
  REQUIRE_PROGRAM("micromamba");
  run_system_script("tests/systems/build-with-old-libraries");
  program = SOURCE_DIR "/build-oldest/mitsuite";
  json({"run", "redis", "pgbench", "nginx", "--quick", "--trials", "1", "--name", "r"});
  EXPECT_EQ(scored_tests("r"), 5U);
}

TEST_F(OtherRelease, SlowItDownloadsTheLibrariesThatASystemLacks) {
  REQUIRE_PROGRAM("micromamba");
  const Command ask{{"git", "ls-remote", "https://github.com/fmtlib/fmt"}, whole_environment()};
  if (!run_program(ask).succeeded()) GTEST_SKIP() << "GitHub cannot be reached";
  run_system_script("tests/systems/build-with-few-libraries");
  program = SOURCE_DIR "/build-few/mitsuite";
  json({"run", "redis", "pgbench", "nginx", "--quick", "--trials", "1", "--name", "r"});
  EXPECT_EQ(scored_tests("r"), 5U);
}

}  // namespace
}  // namespace mitsuite
