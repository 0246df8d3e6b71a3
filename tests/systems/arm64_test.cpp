#include "host/locations.h"
#include "tests/systems/system_test.h"

namespace mitsuite {
namespace {

class Arm64 : public SystemTest {
 protected:
  void SetUp() override {
    REQUIRE_ROOT();
    REQUIRE_PROGRAM("aarch64-linux-gnu-g++");
    run_system_script(
        "exec 9<tests/systems/build-for-arm64; flock 9; tests/systems/build-for-arm64 unit_tests");
  }

  Command emulated(const Words& argv) const {
    Command run = command(argv);
    run.argv.front() = "qemu-aarch64";
    run.environment["QEMU_LD_PREFIX"] = SOURCE_DIR "/build-arm64/libraries";
    return run;
  }

  fs::path root = cache_folder() / "test-systems/arm64";
};

TEST_F(Arm64, SlowTheUnitTestsPassUnderEmulation) {
  // The simulations repeat what other tests cover, many thousand times.
  const Output output = run_program(emulated({SOURCE_DIR "/build-arm64/tests/unit_tests",
                                              "--gtest_brief=1", "--gtest_filter=-*Calibration.*"}),
                                    3000);
  // CTest takes a test that prints this mark for a skipped one, even if it fails.
  std::puts(replace_all(output.out, "[  SKIPPED ]", "skipped:").c_str());
  EXPECT_TRUE(output.succeeded()) << output.err;
}

TEST_F(Arm64, SlowAGuestOnNeoverseDiffersBetweenDefaultAndOff) {
  // A guest runs the host's files, which here are those of the arm64 root. The program has the same
  // path in both.
  run_system_script(fmt::format(
      "for root in '' {}; do DESTDIR=$root cmake --install build-arm64 --prefix {}; done",
      shell_quote(root.string()), shell_quote((folder / "usr").string())));
  folder.write("bin/qemu-system-aarch64",
               fmt::format("#!/bin/sh\nexec {} {} \"$@\"\n",
                           shell_quote(SOURCE_DIR "/tests/systems/qemu-with-arm64-root"),
                           shell_quote(root.string())));
  environment["PATH"] = (folder / "bin").string() + ":" + environment_value("PATH");
  Words arguments = {folder / "usr/bin/mitsuite", "run", "syscall", "--only", "null", "--quick"};
  arguments.insert(arguments.end(),
                   {"--via", "guest", "--accel", "tcg", "--rounds", "1", "--name", "r"});
  for (const auto& file : folder_entries(root / "boot")) {
    if (file.filename().string().starts_with("vmlinuz-"))
      arguments.insert(arguments.end(), {"--kernel", file});
  }
  const Output output = run_program(emulated(arguments), 1500);
  remove_tree(root / folder.path().relative_path());
  ASSERT_TRUE(output.succeeded()) << output.text();
  std::puts(output.out.c_str());
  std::map<std::string, TextMap> lines_under;
  for (const auto& visit : visits_of("r")) {
    EXPECT_EQ(visit.fact(fact::architecture), "aarch64");
    lines_under[visit.configuration] = visit.state.vulnerabilities;
  }
  EXPECT_EQ(lines_under["default"]["spectre_v2"], "Mitigation: CSV2, BHB");
  EXPECT_EQ(lines_under["off"]["spectre_v2"], "Mitigation: CSV2, but not BHB");
  EXPECT_EQ(scored_tests("r"), 2U);
}

}  // namespace
}  // namespace mitsuite
