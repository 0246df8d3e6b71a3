#include <sys/prctl.h>

#include "host/programs.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// Kernel settings are written only inside a guest, where a second mitsuite runs as root.
class RuntimeInGuest : public Program {
 protected:
  // What the script prints.
  std::string in_guest(const std::string& script, const Words& guest) {
    folder.write(
        "script",
        "#!/bin/bash\nexec 2>&1\nexport MITSUITE_HOME=$TMPDIR/home TMPDIR=/tmp\nPATH=" BUILD_DIR
        ":$PATH\n"
        "measure() { mitsuite run --via runtime --quick --rounds 1 --seed 0 --yes --name $RANDOM "
        "\"$@\"; "
        "}\n" +
            script + "\ntrue\n");
    Words arguments = {"run", "--via",  "guest", "--accel", "tcg", "--quick",   "--rounds",
                       "1",   "--seed", "0",     "--turn",  "off", "--command", "./script"};
    arguments.insert(arguments.end(), guest.begin(), guest.end());
    const Output output = mitsuite(arguments);
    EXPECT_TRUE(output.succeeded()) << output.err;
    for (const auto& entry : fs::recursive_directory_iterator(result_path("command") / "logs")) {
      if (entry.is_regular_file() && contains(entry.path().string(), "/default-"))
        return read_if_present(entry);
    }
    return {};
  }
};

TEST_F(RuntimeInGuest, SsbdReachesChildrenAndRedHatSwitchesAreRestored) {
  REQUIRE_ROOT();
  // No kernel at hand has Red Hat's switches, so plain files stand in for them.
  const std::string printed = in_guest(R"sh(
    measure --configs ssbd,default --command 'grep Store_Bypass /proc/self/status | cut -f2 >>/tmp/flags'
    echo "flags: $(paste -sd, /tmp/flags)"
    mount -t tmpfs tmpfs /sys/kernel/debug && mkdir /sys/kernel/debug/x86 && cd /sys/kernel/debug/x86
    for name in pti ibrs ibpb; do echo 1 >${name}_enabled; done
    measure --define 'a=pti=1 ibrs=0 ibpb=1' --configs default,a --command 'grep -h . *_enabled | paste -sd "" >>/tmp/seen'
    echo "seen: $(paste -sd, /tmp/seen); after: $(grep -h . *_enabled | paste -sd '')"
    measure --define 'b=pti=0' --configs b --command 'kill -9 $(cut -d" " -f4 /proc/$PPID/stat)'
    echo "killed: $(cat pti_enabled)"
    measure --configs default --command true
    echo "swept: $(cat pti_enabled)"
    measure --configs off,default --command true)sh",
                                       {"--cpu", "EPYC-Rome", "--configs", "default"});
  EXPECT_THAT(printed, HasSubstr("flags: thread mitigated,thread vulnerable"));
  EXPECT_THAT(printed, HasSubstr("seen: 111,101; after: 111"));
  EXPECT_THAT(printed, AllOf(HasSubstr("killed: 0"), HasSubstr("swept: 1")));
  EXPECT_THAT(printed, HasSubstr("no trial is stored as 'off'"))
      << "files that switch nothing do not earn the name";
  EXPECT_THAT(printed, HasSubstr("the processor was emulated")) << "seen from inside the guest";
}

TEST_F(RuntimeInGuest, SlowSmtGoesOffAndComesBack) {
  REQUIRE_ROOT();
  // The guest route pairs no processors into cores, so a wrapper does.
  folder.write("bin/qemu-system-x86_64",
               "#!/bin/sh\nPATH=" + shell_quote(environment_value("PATH")) +
                   " exec qemu-system-x86_64 \"$@\" -smp threads=2\n");
  environment["PATH"] = (folder / "bin").string() + ":" + environment_value("PATH");
  const std::string printed = in_guest(R"sh(
    measure --configs nosmt,default --command 'nproc >>/tmp/cores'
    echo "cores: $(paste -sd, /tmp/cores); after: $(cat /sys/devices/system/cpu/smt/control)")sh",
                                       {"--cpus", "2", "--configs", "default"});
  EXPECT_THAT(printed, HasSubstr("cores: 1,2; after: on"));
}

using Runtime = Program;

TEST_F(Runtime, OffIsRefusedWhereTheKernelCannotDoIt) {
  if (fs::exists("/etc/redhat-release")) GTEST_SKIP() << "this kernel may be able to";
  const Output output = mitsuite({"run", "syscall", "--via", "runtime"});
  EXPECT_EQ(output.exit_status, 2);
  EXPECT_THAT(output.err, HasSubstr("cannot turn its protections off without a reboot"));
}

bool offers_ssbd_per_process() {
  return contains(read_if_present("/proc/self/status"), "thread vulnerable");
}

const Words ssbd_run = {"run",          "--via",   "runtime",   "--configs",
                        "current,ssbd", "--quick", "--command", "true"};

TEST_F(Runtime, SsbdIsSwitchedOnTheRealProcessor) {
  if (!offers_ssbd_per_process()) GTEST_SKIP() << "this machine has no per-process SSBD";
  EXPECT_THAT(mitsuite(ssbd_run).out, HasSubstr("thread vulnerable -> thread mitigated"));
}

TEST_F(Runtime, SsbdIsRefusedWithTheReasonWhereItCannotBeSwitched) {
  if (offers_ssbd_per_process()) {
    // A process that has it on already hands that down, and leaves nothing to switch.
    ASSERT_EQ(::prctl(PR_SET_SPECULATION_CTRL, PR_SPEC_STORE_BYPASS, PR_SPEC_DISABLE, 0, 0), 0);
  }
  const Output output = mitsuite(ssbd_run);
  ::prctl(PR_SET_SPECULATION_CTRL, PR_SPEC_STORE_BYPASS, PR_SPEC_ENABLE, 0, 0);
  EXPECT_EQ(output.exit_status, 2);
  EXPECT_THAT(output.err, HasSubstr("'ssbd' is not available on this machine: "));
}

}  // namespace
}  // namespace mitsuite
