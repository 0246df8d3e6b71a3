#include "host/programs.h"
#include "routes/reboot/system.h"
#include "tests/reboot_logic/stand_in_host.h"

namespace mitsuite {
namespace {

// mitsuite-resume.service as it is installed, and the System that talks to systemd.
class ResumeUnit : public StandInHost {
 protected:
  ResumeUnit() { system->install_unit(std::chrono::seconds(4321)); }

  fs::path unit_file() const { return root / "etc/systemd/system/mitsuite-resume.service"; }

  // Runs the unit's ExecStopPost= with nothing on PATH but stand-ins.
  void stop_unit_in(const std::string& command_line, const std::string& service_result) {
    const std::string unit = replace_all(read_if_present(unit_file()), "\\\n", " ");
    std::string script(before(after(unit, "ExecStopPost=/bin/sh -c '").value(), "'\n"));
    script = replace_all(replace_all(script, "$$", "$"), "/proc/cmdline",
                         root.write("proc/cmdline", command_line));
    add_tool("sleep");
    for (const std::string harmless : {"grep", "seq"})
      root.write("tools/" + harmless,
                 "#!/bin/sh\nexec " + find_program(harmless)->string() + " \"$@\"");
    fs::remove(root / "calls");
    const Output output =
        run_program({.argv = {"/bin/sh", "-c", script},
                     .environment = {{"PATH", paths.tools}, {"SERVICE_RESULT", service_result}}});
    EXPECT_TRUE(output.succeeded()) << output.text();
  }

  std::unique_ptr<System> system = make_systemd_system(paths);
  const std::string our_boot = "mitsuite.boot=1234 ro mitigations=off";
  // A systemctl that reports a shutdown once it has been asked for one.
  const std::string willing_systemctl = R"(case "$*" in
    is-system-running) [ -e "$ROOT/down" ] && echo stopping || echo running;;
    *reboot*|*kexec*) : >"$ROOT/down";; esac)";
};

TEST_F(ResumeUnit, RebootsHoweverItStopsInOurBoot) {
  add_tool("systemctl");
  for (const char* result : {"success", "exit-code", "signal", "timeout"}) {
    stop_unit_in(our_boot, result);
    EXPECT_THAT(calls(), ::testing::EndsWith("systemctl --no-block reboot")) << result;
  }
}

TEST_F(ResumeUnit, NeverRebootsTheUsualBootNorTurnsAPowerOffIntoAReboot) {
  add_tool("systemctl");
  stop_unit_in("ro quiet", "exit-code");
  EXPECT_EQ(calls(), "");
  add_tool("systemctl", "echo stopping");
  stop_unit_in(our_boot, "success");
  EXPECT_EQ(calls(), "systemctl is-system-running");
}

TEST_F(ResumeUnit, RetriesARefusedRebootAndThenGoesPastLogind) {
  add_tool("systemctl", R"([ "$*" != '--no-block reboot' ])");
  stop_unit_in(our_boot, "exit-code");
  EXPECT_GT(split(calls(), "--no-block reboot").size(), 10U);
  EXPECT_THAT(calls(), ::testing::EndsWith("--job-mode=replace-irreversibly start reboot.target"));
}

TEST_F(ResumeUnit, HasALimitOfTimeStartsThroughEnvAndAlsoStartsWithoutARecord) {
  EXPECT_TRUE(system->unit_is_installed());
  EXPECT_THAT(read_if_present(unit_file()),
              AllOf(HasSubstr("\nRuntimeMaxSec=4321"), HasSubstr("\nExecStart=/usr/bin/env /var"),
                    HasSubstr("\nConditionKernelCommandLine=|mitsuite.boot\n")));
  system->remove_unit();
  EXPECT_FALSE(system->unit_is_installed());
}

TEST_F(ResumeUnit, PassesSystemdsOwnCheck) {
  if (!find_program("systemd-analyze")) GTEST_SKIP() << "systemd-analyze is not installed";
  const Output output =
      run_program({.argv = {"systemd-analyze", "verify", "--man=no", unit_file()}});
  EXPECT_TRUE(output.succeeded()) << output.text();
  EXPECT_THAT(output.text(), Not(HasSubstr("mitsuite-resume.service:")));
}

TEST_F(ResumeUnit, AProgramThatCannotStartIsRefusedWithTheCause) {
  add_tool("systemd-run", "echo 'code=exited/status=126'; exit 126");
  EXPECT_THAT(complaint([&] { system->check_program_starts("/var/lib/x"); }),
              AllOf(HasSubstr("noexec"), HasSubstr("status=126")));
  EXPECT_THAT(calls(), HasSubstr("/usr/bin/env /var/lib/x --version"));
}

TEST_F(ResumeUnit, StopsTheTimersOfUpkeepAndNamesWhatRuns) {
  add_tool("systemctl", R"(case "$*" in
    list-units*man-db.timer*) echo 'man-db.timer loaded active waiting Daily';;
    list-units*fstrim.service*) echo 'fstrim.service loaded activating start Discard';; esac)");
  EXPECT_THAT(system->hold_maintenance(), ElementsAre("fstrim.service"));
  EXPECT_THAT(calls(), HasSubstr("systemctl stop man-db.timer\n"));
}

TEST_F(ResumeUnit, AnInhibitorLockRefusesTheRebootOnAnySystemd) {
  add_tool("busctl", R"(echo 's "shutdown:sleep"')");
  add_tool("systemctl", willing_systemctl);
  EXPECT_THAT(system->request_reboot(RebootMethod::firmware).value_or(""), HasSubstr("inhibitor"));
  EXPECT_FALSE(fs::exists(root / "down"));
}

// A reboot installs signal handlers, so these run in a child.
using ResumeUnitDeathTest = ResumeUnit;

TEST_F(ResumeUnitDeathTest, ARefusalIsReportedAndForcingGoesPastIt) {
  add_tool("systemctl", R"([ "$*" != '--no-block kexec' ] || exit 1;)" + willing_systemctl);
  EXPECT_EXIT(
      {
        const bool refused = system->request_reboot(RebootMethod::kexec).has_value();
        system->force_reboot(RebootMethod::kexec);
        ::_exit(refused ? 0 : 1);
      },
      ::testing::ExitedWithCode(0), "");
  EXPECT_THAT(calls(), HasSubstr("start kexec.target"));
}

TEST_F(ResumeUnitDeathTest, EveryRebootOutlivesTheShutdownsSigterm) {
  add_tool("systemctl", willing_systemctl + "\ncase \"$*\" in *reboot*) kill -TERM $PPID;; esac");
  EXPECT_EXIT(
      {
        std::signal(SIGTERM, SIG_DFL);
        ::_exit(system->request_reboot(RebootMethod::firmware) ? 1 : 0);
      },
      ::testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace mitsuite
