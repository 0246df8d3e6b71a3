#include "host/programs.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class Packaging : public Program {
 protected:
  Output succeed(const Words& argv) const {
    Command run{argv, environment, folder.path()};
    run.environment["HOME"] = environment_value("HOME");
    Output output = run_program(run, 850);
    EXPECT_TRUE(output.succeeded()) << join(argv, " ") << "\n" << output.text();
    return output;
  }

  std::string build_package() const {
    succeed({"cpack", "--config", BUILD_DIR "/CPackConfig.cmake", "-B", folder / "package"});
    return folder_entries(folder / "package").back();
  }

  // The script runs with no network, on a system whose changes are thrown away.
  Output in_private_system(const std::string& script) const {
    return succeed({"unshare", "--net", "--mount", "bash", "-ec",
                    "source " SOURCE_DIR
                    "/tests/packaging/private-system.sh; private_system $PWD/system\n" +
                        script});
  }

  void expect_server_suite_scores() const {
    const Json rows = json({"show", "server-suite"})["rows"];
    EXPECT_EQ(std::ranges::count_if(rows,
                                    [](const Json& row) {
                                      return row["primary"] == true && row["score"].is_number();
                                    }),
              20);
  }
};

constexpr const char* run_without_checkout =
    "mount -t tmpfs tmpfs " SOURCE_DIR
    "; cd /; mitsuite --version; mitsuite run server-suite --quick --trials 1";

TEST_F(Packaging, TheDebianPackagePassesLintianAndRunsWithoutTheCheckout) {
  REQUIRE_ROOT();
  const std::string package = build_package();
  succeed({"lintian", "--fail-on", "error", package});
  EXPECT_THAT(succeed({"dpkg-deb", "--contents", package}).out,
              AllOf(HasSubstr("man1/mitsuite.1.gz"), HasSubstr("mitsuite-resume.service"),
                    HasSubstr("vendor-completions/_mitsuite")));
  EXPECT_THAT(in_private_system("dpkg --install " + package + "; " + run_without_checkout).out,
              HasSubstr("mitsuite " MITSUITE_VERSION));
  expect_server_suite_scores();
}

TEST_F(Packaging, ACloneInstallsAndRunsWithoutTheCheckout) {
  REQUIRE_ROOT();
  if (!fs::exists(SOURCE_DIR "/.git")) GTEST_SKIP() << "this is no git checkout";
  succeed({"git", "clone", "--quiet", "file://" SOURCE_DIR, "clone"});
  succeed({"cmake", "-S", "clone", "-B", "clone/build", "-G", "Ninja", "-DMITSUITE_WERROR=ON"});
  succeed({"cmake", "--build", "clone/build"});
  in_private_system(std::string("cmake --install clone/build; rm -rf clone; ") +
                    run_without_checkout);
  expect_server_suite_scores();
}

TEST_F(Packaging, CompletionsOfferCommandsOptionsAndTargets) {
  environment["PATH"] = BUILD_DIR ":/usr/bin:/bin";
  const auto complete = [&](const std::string& typed) {
    return succeed(
               {"bash", "-c",
                "source " BUILD_DIR "/generated/mitsuite; COMP_WORDS=(mitsuite " + typed +
                    "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _mitsuite; echo ${COMPREPLY[*]}"})
        .out;
  };
  EXPECT_EQ(complete("up"), "upload\n");
  EXPECT_EQ(complete("run --each"), "--each-setting --each-mitigation\n");
  EXPECT_EQ(complete("run ser"), "server-suite server-suite-full\n");
  succeed({"zsh", "-n", BUILD_DIR "/generated/_mitsuite"});
}

TEST_F(Packaging, SlowAFleetGoesOnWithoutAHostThatIsCutOffAndResumesIt) {
  REQUIRE_ROOT();
  // The hosts have no network from which to fetch a kernel.
  copy_guest_kernel(folder / "kernel");
  const Output output =
      succeed({"unshare", "--net", "--mount", SOURCE_DIR "/tests/packaging/run-fleet", SOURCE_DIR,
               build_package(), program});
  EXPECT_THAT(output.out, HasSubstr("first: status 2; failed: h2; collected: h1.xml h3.xml"));
  EXPECT_THAT(output.out, HasSubstr("second: status 0; failed: ; collected: h1.xml h2.xml h3.xml"));
  const Json rows = json({"show", "fleet-results/fleet.xml"})["rows"];
  EXPECT_EQ(rows.size(), 6U);
  for (const auto& row : rows) EXPECT_EQ(row["trials"].size(), 1U) << "measured once: " << row;
  EXPECT_THAT(read_if_present(folder / "fleet-results/report.html"),
              HasSubstr(">h2 (emulated)</text>"))
      << "h2 has a bar in a chart";
}

}  // namespace
}  // namespace mitsuite
