#include <fmt/format.h>

#include <csignal>

#include "host/machine.h"
#include "host/process_table.h"
#include "host/programs.h"
#include "store/result_folder.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class Guest : public Program {
 protected:
  static Words emulated(const Words& more) {
    Words arguments = {"run", "--via", "guest", "--accel", "tcg", "--quick", "--name", "r"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
  }
  std::vector<Visit> visits() const { return ResultFolder(result_path("r")).load().visits; }
  TextMap lines_under(const std::string& configuration) const {
    const auto all = visits();
    const auto found = std::ranges::find(all, configuration, &Visit::configuration);
    return found == all.end() ? TextMap() : found->state.vulnerabilities;
  }
};

TEST_F(Guest, HaswellSwitchesPtiInAlternatingRounds) {
  const Json comparison = json(emulated(
      {"syscall", "--only", "null", "--cpu", "Haswell-v2", "--rounds", "2", "--seed", "0"}));
  EXPECT_EQ(lines_under("default")["meltdown"], "Mitigation: PTI");
  EXPECT_EQ(lines_under("off")["meltdown"], "Vulnerable");
  EXPECT_EQ(lines_under("off")["l1tf"], lines_under("default")["l1tf"]);
  Words order(4);
  for (const auto& visit : visits()) {
    order.at(visit.sequence - 1) = visit.configuration;
    EXPECT_TRUE(visit.emulated && visit.host_state);
    EXPECT_GT(visit.turn_seconds, 0) << "its clock stops with it";
    EXPECT_EQ(visit.fact(fact::filesystem), "ext4");
    EXPECT_THAT(visit.state.command_line.value_or(""), ::testing::StartsWith("maxcpus=1 "));
  }
  EXPECT_THAT(order, ElementsAre("off", "default", "default", "off"));
  EXPECT_EQ(comparison["rows"][0]["basis"], "rounds");
  EXPECT_EQ(comparison["rows"][0]["emulated"], true);
  expect_valid_result_xml(result_path("r") / "composite.xml");
  expect_nothing_left();
}

TEST_F(Guest, SlowAKillDuringTurnsLeavesNoGuestAndResumeFinishes) {
  const auto run =
      start(emulated({"syscall", "--only", "null", "--rounds", "1", "--trials", "12"}));
  ASSERT_TRUE(eventually([&] { return contains(background_output(), "trial 1:"); }, 600));
  std::vector<pid_t> guests;
  for (const auto& process : all_processes()) {
    if (process.parent == run->pid()) guests.push_back(process.pid);
  }
  EXPECT_EQ(guests.size(), 2U);
  ::kill(run->pid(), SIGKILL);
  wait_for(*run);
  const auto is_gone = [](pid_t guest) {
    const auto process = find_process(guest);
    return !process || process->state == ProcessState::zombie;
  };
  EXPECT_TRUE(eventually([&] { return std::ranges::all_of(guests, is_gone); }));
  json({"resume", "r"});
  const Json rows = json({"show", "r"})["rows"];
  for (const auto& row : rows) EXPECT_EQ(row["trials"].size(), 12U);
  expect_nothing_left();
}

TEST_F(Guest, ADryRunPlansOnlyAsManySidesAsFitInMemory) {
  const auto plan_with = [&](std::uint64_t mebibytes) {
    return mitsuite(emulated({"syscall", "--dry-run", "--memory", std::to_string(mebibytes)}));
  };
  EXPECT_THAT(plan_with(512).out, HasSubstr("in turns of"));
  const Output short_of_memory = plan_with(available_memory_bytes() / 10 * 6 >> 20U);
  EXPECT_THAT(short_of_memory.err, HasSubstr("so they run one after the other"));
  EXPECT_THAT(short_of_memory.out, Not(HasSubstr("in turns of")));
}

TEST_F(Guest, DoctorAndADryRunFindThatKvmIsBroken) {
  const fs::path qemu = folder.write("bin/qemu-system-x86_64", "#!/bin/sh\nexit 1\n");
  fs::permissions(qemu, fs::perms::owner_all);
  environment["PATH"] = qemu.parent_path().string() + ":" + environment_value("PATH");
  EXPECT_THAT(json({"doctor", "syscall"})["routes"].dump(), HasSubstr("KVM does not work here"));
  EXPECT_THAT(json({"run", "redis", "--via", "guest", "--dry-run"})["obstacles"].dump(),
              HasSubstr("KVM does not work here"));
  const Output refusal = mitsuite({"run", "redis", "--via", "guest", "--kernel",
                                   folder / "k/boot" / copy_guest_kernel(folder / "k")});
  EXPECT_EQ(refusal.exit_status, 2);
  EXPECT_THAT(refusal.err,
              AllOf(HasSubstr("--accel tcg"), HasSubstr("run redis --via reboot --budget")));

  // Only a first look falls back on emulation.
  const Json plan = json({"run", "redis", "--via", "guest", "--quick", "--dry-run"});
  EXPECT_EQ(plan["emulated"], true);
  const Json asked_to_emulate =
      json({"run", "redis", "--via", "guest", "--quick", "--accel", "tcg", "--dry-run"});
  EXPECT_EQ(plan["estimated_seconds"], asked_to_emulate["estimated_seconds"]);
}

TEST_F(Guest, ALoadSizeIsKeptEvenIfItIsThatOfTheHost) {
  const Json plan = json({"run", "redis", "--via", "guest", "--accel", "tcg", "--dry-run",
                          "--size-for", std::to_string(usable_cores())});
  EXPECT_EQ(plan["load_cores"], usable_cores());
}

class CrashingQemu : public Guest {
 protected:
  // The first `crashes` guests end as on a failed assertion. The real QEMU runs the rest.
  Output run_with_crashes(int crashes) {
    environment["PATH"] = (folder / "bin").string() + ":" + environment_value("PATH");
    folder.write("bin/qemu-system-x86_64", fmt::format(R"sh(#!/bin/sh
case "$*" in *-kernel*)
  echo >> {0}
  ulimit -c 0
  [ "$(wc -l < {0})" -gt {1} ] || kill -ABRT $$
esac
PATH={2} exec qemu-system-x86_64 "$@"
)sh",
                                                       (folder / "boots").string(), crashes,
                                                       shell_quote(environment_value("PATH"))));
    return mitsuite(emulated({"syscall", "--only", "null", "--configs", "off", "--rounds", "1"}));
  }
};

TEST_F(CrashingQemu, IsBootedAgainWithANotice) {
  const Output run = run_with_crashes(1);
  EXPECT_EQ(run.exit_status, 0) << run.err;
  EXPECT_THAT(run.err, AllOf(HasSubstr("'off' is booted again"), HasSubstr("signal 6")));
  EXPECT_EQ(visits().size(), 1U);
  expect_nothing_left();
}

TEST_F(CrashingQemu, EndsTheCampaignTheThirdTime) {
  const Output run = run_with_crashes(100);
  EXPECT_EQ(run.exit_status, 1) << run.err;
  EXPECT_EQ(fs::file_size(folder / "boots"), 3U);
  expect_nothing_left();
}

TEST_F(Guest, SlowRomeSwitchesItsOwnProtectionsUnderRealServers) {
  // Beside another slow test, connecting alone can take pgbench a quick trial's whole second.
  const Json comparison =
      json(emulated({"pgbench", "redis", "nginx", "compilebench", "--cpu", "EPYC-Rome", "--rounds",
                     "1", "--set", "pgbench.seconds=5"}));
  for (const char* file : {"retbleed", "spec_store_bypass", "spectre_v1", "spectre_v2"}) {
    EXPECT_THAT(lines_under("default")[file], ::testing::StartsWith("Mitigation")) << file;
    EXPECT_THAT(lines_under("off")[file], ::testing::StartsWith("Vulnerable")) << file;
  }
  EXPECT_NE(lines_under("default")["spec_rstack_overflow"],
            lines_under("off")["spec_rstack_overflow"]);
  EXPECT_EQ(lines_under("default")["meltdown"], "Not affected");
  EXPECT_EQ(comparison["summaries"][0]["tests"], 5);
  EXPECT_EQ(comparison["microbenchmark_summaries"][0]["tests"], 3);
}

TEST_F(Guest, RunsMysqlAndTheUsersCommandOverReadOnlyFilesWithNoNetwork) {
  folder.write("script", "#!/bin/sh\ntouch written && ls /sys/class/net | wc -l\n");
  const Json rows = json(emulated({"mysql-cloud", "--command", "./script", "--metric", "[0-9]+",
                                   "--rounds", "1", "--configs", "off"}))["rows"];
  EXPECT_EQ(rows[0]["unit"], "transactions/s");
  EXPECT_EQ(rows.back()["score"], 1) << "loopback alone";
  EXPECT_FALSE(fs::exists(folder / "written"));
}

TEST_F(Guest, AServicesFoldersAreOnItsOwnDisk) {
  folder.write("disk.toml", R"toml(name = "disk"
[load]
run = 'df "$TMPDIR" "$DATA" | grep -c ^/dev/vda | grep -x 2'
)toml");
  const Json rows = json(emulated({"disk.toml", "--rounds", "1", "--configs", "off"}))["rows"];
  EXPECT_TRUE(rows.at(0)["score"].is_number()) << rows.at(0)["error"];
}

TEST_F(Guest, SlowEachMitigationTurnsOffOneProtectionAtATime) {
  const Json comparison = json(emulated({"syscall", "--only", "null", "--cpu", "Haswell-v2",
                                         "--each-mitigation", "--explain", "--rounds", "1"}));
  std::map<std::string, Json> switches;
  for (const auto& part : comparison["attribution"]) switches[part["switch"]] = part;
  EXPECT_TRUE(switches.contains("verw") && switches.contains("spectre-v2") &&
              switches.contains("unexplained"));
  TextMap all_but_pti = lines_under("default");
  all_but_pti["meltdown"] = "Vulnerable";
  EXPECT_EQ(lines_under("no-pti"), all_but_pti);
  EXPECT_EQ(switches["pti"]["cves"], Json({"CVE-2017-5754"}));
  EXPECT_TRUE(comparison["rows"][0]["activity"].contains("system_calls"));
}

TEST_F(Guest, AllProcessorsComeUpWithRoomForManyThreadsAndAKnownClock) {
  const Json rows =
      json(emulated({"--command", "nproc", "--command", "cat /proc/sys/kernel/threads-max",
                     "--command", "grep -c 'processes *unlimited' /proc/self/limits", "--metric",
                     "[0-9]+", "--cpus", "2", "--configs", "off", "--rounds", "1"}))["rows"];
  EXPECT_EQ(rows.at(0)["score"], 2);
  EXPECT_GT(rows.at(1)["score"], 100'000);
  EXPECT_EQ(rows.at(2)["score"], 1);
  EXPECT_NE(visits().at(0).fact(fact::clocksource), "");
}

TEST_F(Guest, WhatAGuestCannotSwitchIsRefused) {
  for (const std::string settings :
       {"nosmt", "mitigations=auto,nosmt", "l1tf=full", "vmscape=off"}) {
    const Output output = mitsuite(
        emulated({"syscall", "--define", "x=" + settings, "--configs", "default,x", "--dry-run"}));
    EXPECT_EQ(output.exit_status, 2) << settings;
    EXPECT_THAT(output.err, HasSubstr("'x' cannot be measured in a guest")) << settings;
  }
}

TEST_F(Guest, AUserOutsideTheGroupOfKvmIsStoppedAndToldOfIt) {
  REQUIRE_ROOT();
  if (!fs::exists("/dev/kvm")) GTEST_SKIP() << "this machine has no /dev/kvm to cover";
  become_ordinary_user();
  give_to(folder.write("kvm", ""), {1, 1});
  fs::permissions(folder / "kvm", fs::perms(0660));
  Command run = command({"run", "syscall", "--via", "guest"});
  run.argv.insert(
      run.argv.begin(),
      {"unshare", "--mount", "sh", "-c",
       R"(mount --bind kvm /dev/kvm && exec setpriv --reuid=nobody --regid=65534 --clear-groups "$0" "$@")"});
  const Output output = run_program(run);
  EXPECT_EQ(output.exit_status, 2);
  EXPECT_THAT(output.err, HasSubstr("/dev/kvm is open only to the group '"));
}

TEST_F(Guest, SlowLatenciesComeFromAnUnpausedTrialAndAJobThatSyncsTakesNoTurns) {
  folder.write("bin/redis-benchmark", redis_benchmark_that_slows);
  environment["PATH"] = (folder / "bin").string() + ":" + environment_value("PATH");
  const Json rows =
      json(emulated({"redis", "--only", "SET", "--rounds", "1", "--command",
                     "dd oflag=dsync if=/dev/zero of=$TMPDIR/f bs=4k count=300"}))["rows"];
  EXPECT_EQ(rows[1]["unit"], "ms");
  EXPECT_EQ(rows[1]["score"], 1);
  const Result result = ResultFolder(result_path("r")).load();
  const auto took_turns = [](const mitsuite::Test& test) {
    return test.samples.at(0).trials.at(0).counters.contains(turn_count);
  };
  EXPECT_TRUE(took_turns(result.tests.front()));
  EXPECT_FALSE(took_turns(result.tests.back()));
}

TEST_F(Guest, NeedsNoRootAndStoresNoTrialForASwitchThatTheKernelOverrides) {
  become_ordinary_user();
  // The MMIO protection turns the buffer clearing that it shares with MDS back on.
  const Output output = mitsuite(emulated(
      {"syscall", "--cpu", "Skylake-Server-v1", "--define", "lean=mds=off", "--configs", "lean"}));
  EXPECT_EQ(output.exit_status, 1);
  EXPECT_THAT(output.err, HasSubstr("mds=off had no effect"));
  EXPECT_FALSE(fs::exists(result_path("r")));
  EXPECT_EQ(json(emulated({"redis", "--configs", "off", "--rounds", "1"}))["rows"].size(), 10U);
}

}  // namespace
}  // namespace mitsuite
