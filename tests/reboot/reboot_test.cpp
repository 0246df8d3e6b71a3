#include "formats/text/file.h"
#include "tests/reboot/reboot_fixture.h"

namespace mitsuite {
namespace {

TEST_F(Reboot, TwoKernelsAlternateThroughGrubWithNoHelp) {
  const Words releases = split_list(read_if_present(images / "releases"), "\n");
  const std::string& old = releases.at(0);
  const std::string& usual = releases.at(1);
  ASSERT_NO_FATAL_FAILURE(run_case({"--rounds", "2", "--configs", "old,default,off", "--define",
                                    "old=kernel=/boot/vmlinuz-" + old}));
  EXPECT_THAT(log, AllOf(HasSubstr("will reboot 7 times"), HasSubstr("CVE-2017-5715"),
                         HasSubstr("WITHOUT --yes: 2"), HasSubstr("panic=10")));
  Words visits;
  for (const auto& visit : stored_visits())
    visits.push_back(visit.configuration + " " + visit.state.kernel);
  EXPECT_THAT(visits, ElementsAre("old " + old, "default " + usual, "off " + usual, "off " + usual,
                                  "default " + usual, "old " + old));
  EXPECT_THAT(sides(), ElementsAre("old 2 2", "default 2 2", "off 2 2"));
  EXPECT_EQ(report["boots"], 8);
  EXPECT_EQ(report["staging_left"], false);
  EXPECT_THAT(stored_visits(), ::testing::Each(::testing::Field(&Visit::emulated, true)));
}

// The first boot's lock is released. In the second, the program is killed while it waits for one.
TEST_F(Reboot, AnInhibitorIsWaitedForAndAKilledProgramLeavesNoBootUnprotected) {
  ASSERT_NO_FATAL_FAILURE(run_case({"--rounds", "1", "--configs", "off", "--duration", "10"}, R"sh(
    [ $boot != 1 ] || inhibit_shutdown 'until grep -q "reboot is refused" /case/log; do sleep 1; done'
    [ $boot != 2 ] || {
      inhibit_shutdown 'sleep 900'
      until journalctl --unit mitsuite-resume --boot | grep -q 'reboot is refused'; do sleep 1; done
      systemctl kill --signal KILL mitsuite-resume
      sleep 900
    })sh"));
  EXPECT_THAT(log, HasSubstr("The reboot is refused, and will be retried: an inhibitor lock"));
  EXPECT_THAT(log, HasSubstr("status=9/KILL"));
  EXPECT_THAT(sides(), ElementsAre("off 1 1"));
  EXPECT_EQ(report["boots"], 3);
  EXPECT_EQ(report["staging_left"], false);
}

TEST_F(Reboot, APowerCutLosesNoTrial) {
  ASSERT_NO_FATAL_FAILURE(
      run_case({"--rounds", "1", "--configs", "off", "--trials", "3", "--duration", "3"},
               "[ $boot != 2 ] || { await_trial; sleep 1; echo b >/proc/sysrq-trigger; }"));
  EXPECT_THAT(sides(), ElementsAre("off 2 3"));
  EXPECT_EQ(report["staging_left"], false);
}

// An inhibitor holds each reboot off, so that the cut comes when all is written and nothing
// unmounted.
TEST_F(Reboot, WithBootOnXfsAPowerCutJustAfterTheEntriesAreWrittenStillBootsThem) {
  ASSERT_NO_FATAL_FAILURE(run_case({"--rounds", "1"}, R"sh(
    if [ $boot = 1 ]; then
      mkfs.xfs -q -L boot /dev/vdd && mount /dev/vdd /mnt && cp -a /boot/. /mnt && umount /mnt
      rm -r /boot/* && echo 'LABEL=boot /boot xfs defaults 0 0' >>/etc/fstab && mount /dev/vdd /boot
      grub-install /dev/vda && update-grub && umount /boot && mount /dev/vdd /boot && sync
    fi
    echo "/boot is on $(findmnt -no FSTYPE /boot)"
    [ $boot -gt 2 ] || inhibit_shutdown 'until { cat /case/log; journalctl --boot --unit mitsuite-resume; } |
      grep -c "reboot is refused" | grep -qx '$boot'; do sleep 0.2; done; echo CUT; echo b >/proc/sysrq-trigger')sh"));
  EXPECT_THAT(
      log, AllOf(HasSubstr("/boot is on xfs"), HasSubstr("CUT\nBOOT 2"), HasSubstr("CUT\nBOOT 3")));
  EXPECT_THAT(sides(), ElementsAre("off 1 1", "default 1 1"));
  EXPECT_EQ(report["boots"], 4) << "no entry was tried twice";
}

TEST_F(Reboot, AKernelInstalledDuringAnOffBootGetsTheUsualCommandLine) {
  keeps_its_boot_files = false;
  ASSERT_NO_FATAL_FAILURE(run_case({"--rounds", "1", "--configs", "off"}, R"sh(
    [ $boot != 2 ] || {
      systemd-inhibit --what=shutdown sh -c 'mkdir /efi/$(cat /etc/machine-id)
        kernel-install add 9.9.9 /boot/vmlinuz-$(uname -r) /boot/initrd.img-$(uname -r)
        echo NEW: $(grep ^options /efi/loader/entries/*9.9.9.conf)'
    })sh",
                                   Firmware::uefi));
  EXPECT_THAT(log,
              ::testing::ContainsRegex("NEW: options +root=LABEL=root rw console=ttyS0 quiet"));
  EXPECT_THAT(log, ::testing::ContainsRegex("BOOT 3: [^\n]*9\\.9\\.9"))
      << "the new kernel is the default";
  EXPECT_THAT(sides(), ElementsAre("off 1 1"));
  EXPECT_EQ(report["boots"], 3);
}

TEST_F(Reboot, TheCampaignGoesOnAfterAnUpdateHasRemadeGrubCfg) {
  keeps_its_boot_files = false;
  ASSERT_NO_FATAL_FAILURE(run_case({"--rounds", "1", "--duration", "20"}, R"sh(
    [ $boot != 2 ] || systemd-inhibit --what=shutdown sh -c 'cp /boot/vmlinuz-$(uname -r) /boot/vmlinuz-9.9.9
      cp /boot/initrd.img-$(uname -r) /boot/initrd.img-9.9.9; update-grub')sh"));
  EXPECT_THAT(report["status"]["command_line"], HasSubstr("vmlinuz-9.9.9"));
  EXPECT_THAT(sides(), ElementsAre("off 1 1", "default 1 1"));
}

TEST_F(Reboot, AnEntryThatDoesNotBootEndsTheCampaign) {
  // With no initramfs, this kernel finds no root file system, and panics.
  ASSERT_NO_FATAL_FAILURE(
      run_case({"--define", "broken=kernel=/boot/vmlinuz-broken", "--configs", "broken"},
               "[ $boot != 1 ] || cp /boot/vmlinuz-$(uname -r) /boot/vmlinuz-broken"));
  EXPECT_THAT(log, HasSubstr("The run ended early: the entry for 'broken' did not boot"));
  EXPECT_EQ(report["staging_left"], false);
}

TEST_F(Reboot, AbortLeavesAnUnprotectedBootAtOnce) {
  ASSERT_NO_FATAL_FAILURE(
      run_case({"--trials", "1000"}, "[ $boot != 2 ] || { await_trial; mitsuite abort r; }"));
  EXPECT_THAT(log, HasSubstr("The run ended early: it was aborted"));
  EXPECT_THAT(sides(), ElementsAre(::testing::StartsWith("off 1 ")));
  EXPECT_EQ(report["boots"], 3);
  EXPECT_EQ(report["staging_left"], false);
}

TEST_F(Reboot, APlanThatOthersCanWriteIsRefused) {
  ASSERT_NO_FATAL_FAILURE(
      run_case({"--configs", "default,off", "--trials", "8"},
               "[ $boot != 2 ] || chown 1000 /var/lib/mitsuite/campaign/results/r/plan.json"));
  EXPECT_THAT(log, HasSubstr("the run is refused: others than root can write"));
  EXPECT_THAT(log, HasSubstr("that run was stopped"));
  EXPECT_TRUE(report["staging_left"]) << "the result is not handed back";
  EXPECT_FALSE(report["scores"].is_null()) << "but its trials can be read where they are";
  EXPECT_EQ(report["boots"], 4);
}

// The inner guest runs under the test machine's KVM, on its emulated AMD-V. Emulation within
// emulation never boots.
TEST_F(Reboot, InGuestTurnsProtectionsOffInHostAndGuest) {
  const std::string kernel = "/case/kernel/boot/" + copy_guest_kernel(folder / "case/kernel");
  ASSERT_NO_FATAL_FAILURE(run_case({"--rounds", "1", "--configs", "off", "--in-guest", "--kernel",
                                    kernel, "--accel", "kvm", "--memory", "512M"}));
  EXPECT_THAT(sides(), ElementsAre("off 1 1"));
  const Visit visit = stored_visits().at(0);
  EXPECT_EQ(visit.fact(fact::virtualization), "KVM");
  EXPECT_THAT(visit.state.vulnerabilities.at("spectre_v2"), ::testing::StartsWith("Vulnerable"));
  EXPECT_THAT(visit.host_state.value_or(State()).vulnerabilities["spectre_v2"],
              ::testing::StartsWith("Vulnerable"));
}

// KVM is found only in the test machine, so this runs there, before a campaign of one boot.
TEST_F(Reboot, GuestsUnderKvmTakeTurnsOrSayWhyNot) {
  const std::string kernel = "/case/kernel/boot/" + copy_guest_kernel(folder / "case/kernel");
  const std::string in_turns =
      "mitsuite run syscall --only null --quick --rounds 1 --via guest --accel kvm --memory 512M "
      "--name turns --kernel " +
      kernel;
  ASSERT_NO_FATAL_FAILURE(run_case(
      {"--rounds", "1", "--configs", "off"},
      "[ $boot != 1 ] || { MITSUITE_HOME=/case/home " + in_turns + "; echo GUESTS: $?; }"));
  ASSERT_THAT(log, HasSubstr("GUESTS: 0"));
  const Result result = parse_input(extract("home/results/turns/composite.xml"), "turns.xml", {});
  ASSERT_EQ(result.visits.size(), 2U);
  for (const auto& visit : result.visits) {
    EXPECT_EQ(visit.fact(fact::virtualization), "KVM");
    EXPECT_NE(visit.turn_seconds > 0, contains(log, "runs on while it is stopped"));
  }
}

TEST_F(Reboot, AServiceFileRunsOnBothSidesAsItsOwner) {
  folder.write("case/app/web.toml", R"toml(name = "web"
prepare = 'echo owner $(id -u) >$DATA/index.html'
[server]
start = 'busybox httpd -f -p 127.0.0.1:$PORT -h $DATA'
[load]
run = 'busybox wget -qO- http://127.0.0.1:$PORT/ | grep "owner $(id -u)"'
[[metric]]
pattern = 'owner (\d+)'
)toml");
  ASSERT_NO_FATAL_FAILURE(run_case({"--rounds", "1"}, "", Firmware::bios, {"/case/app/web.toml"}));
  EXPECT_THAT(sides(), ElementsAre("off 1 1", "default 1 1"));
  EXPECT_EQ(report["scores"]["rows"][0]["score"], 1000);
}

// The unit and the first two containers are the machine's own, and come up late in each boot.
TEST_F(Reboot, UnitsAndContainersAreFoundAfterABootAndMeasured) {
  const std::string httpd = "/bin/busybox httpd -f -h /etc -p 127.0.0.1:";
  const auto service = [&](const std::string& name, const std::string& server,
                           const std::string& port) {
    folder.write("case/app/" + name + ".toml",
                 "name = '" + name + "'\n[server]\n" + server + "\naddress = '127.0.0.1:" + port +
                     "'\ntimeout = 300\n[load]\nwarmup = 0\nparser = 'wrk'\n"
                     "run = 'wrk -t1 -c1 --timeout 60 -d3 http://127.0.0.1:$PORT/hostname'\n");
    return "/case/app/" + name + ".toml";
  };
  const Words files = {service("unit", "unit = 'web.service'", "8001"),
                       service("docker", "container = 'in-docker'", "8002"),
                       service("podman", "container = 'in-podman'", "8003"),
                       service("launched",
                               "start = 'exec docker run --rm --init --security-opt "
                               "apparmor=unconfined --network host web " +
                                   httpd + "$PORT'",
                               "8004")};
  fs::copy(SOURCE_DIR "/examples/services/container.toml", folder / "case");
  keeps_its_boot_files = false;
  ASSERT_NO_FATAL_FAILURE(run_case({"--rounds", "1", "--configs", "off"},
                                   "httpd='" + httpd + "'" + R"sh(
    [ $boot -gt 2 ] || {
      if [ $boot = 1 ]; then
        echo '{"bridge": "none", "iptables": false}' >/etc/docker/daemon.json
        systemctl start docker
        tar -cf /web.tar -C / etc/hostname --transform 's,usr/,,' usr/bin/busybox
        docker import /web.tar web && podman import /web.tar web
        sed -i 's/^.load.$/&\nwarmup = 0/' /case/container.toml
        mitsuite run /case/container.toml --quick --trials 1
      fi
      systemctl start docker
      chmod 666 /run/docker.sock
      systemd-run --unit web ${httpd}8001
      docker rm -f in-docker; docker run -d --name in-docker --security-opt apparmor=unconfined --network host web ${httpd}8002
      podman run --replace -d --name in-podman --network host web ${httpd}8003
    })sh",
                                   Firmware::bios, files));
  EXPECT_THAT(log, HasSubstr("container, server CPU per request")) << "the shipped example";
  Words with_server_time;
  for (const auto& row : report["scores"]["rows"]) {
    const std::string test = row["test"];
    if (test.ends_with(server_cpu_reading) && row["score"].is_number())
      with_server_time.emplace_back(before(test, ","));
  }
  EXPECT_THAT(with_server_time, UnorderedElementsAre("unit", "docker", "podman", "launched"));
}

TEST_F(Reboot, ThroughKexec) {
  ASSERT_NO_FATAL_FAILURE(run_case({"--rounds", "1", "--loader", "kexec"}));
  EXPECT_THAT(sides(), ElementsAre("off 1 1", "default 1 1"));
}

// QEMU has no Automatic IBRS, but keeps SVME, which is in the same register and outlasts a kexec in
// the same way. So this copy of the program has that bit's number in its table.
class RebootWithAStickyBit : public Reboot {
 protected:
  void install_into(const fs::path& prefix) override {
    Reboot::install_into(prefix);
    const std::string bytes = read_bytes(prefix / "bin/mitsuite");
    const auto entry = [](char bit) {
      return std::string("\x80\0\0\xC0", 4) + bit + std::string(3, '\0');
    };
    ASSERT_EQ(split(bytes, entry(21)).size(), 2U);
    write_file(prefix / "bin/mitsuite", replace_all(bytes, entry(21), entry(12)));
  }
};

TEST_F(RebootWithAStickyBit, SlowAProtectionThatOutlastsAKexecEndsTheCampaign) {
  ASSERT_NO_FATAL_FAILURE(run_case({"--rounds", "1", "--loader", "kexec"}, R"sh(
    [ "$boot" != 1 ] || { modprobe msr && python3 -c '
import os
device = os.open("/dev/cpu/0/msr", os.O_RDWR)
value = int.from_bytes(os.pread(device, 8, 0xC0000080), "little") | 1 << 12
os.pwrite(device, value.to_bytes(8, "little"), 0xC0000080)'; })sh"));
  EXPECT_THAT(log, HasSubstr("the processor still has Automatic IBRS (CPU 0) on"));
  EXPECT_THAT(log, HasSubstr("result 'r' holds no trials"));
}

TEST_F(Reboot, ThroughSystemdBoot) {
  ASSERT_NO_FATAL_FAILURE(run_case({"--rounds", "1", "--configs", "off"}, "", Firmware::uefi));
  EXPECT_THAT(log, Not(HasSubstr("BOOT_IMAGE"))) << "GRUB was used";
  EXPECT_THAT(sides(), ElementsAre("off 1 1"));
}

// It boots through UEFI GRUB, and runs the bundle.
class RebootOnDebian13 : public Reboot {
 protected:
  RebootOnDebian13() { images = images.parent_path() / "trixie"; }
  void SetUp() override {
    REQUIRE_PROGRAM("micromamba");
    Reboot::SetUp();
  }
  void install_into(const fs::path& prefix) override { unpack_bundle(prefix); }
};

TEST_F(RebootOnDebian13, SlowTheStagedBundleRunsTheSuiteThroughUefiGrub) {
  ASSERT_NO_FATAL_FAILURE(run_case({"--rounds", "1", "--configs", "off", "--timeout", "600"},
                                   "[ ! -d /sys/firmware/efi ] || echo UEFI", Firmware::uefi,
                                   {"server-suite", "--skip", "gimp"}));
  EXPECT_THAT(log, AllOf(HasSubstr("UEFI"), HasSubstr("BOOT_IMAGE")));
  std::size_t scored = 0;
  for (const auto& row : report["scores"]["rows"])
    scored += row["primary"] == true && row["score"].is_number() ? 1 : 0;
  EXPECT_EQ(scored, 19U);
  EXPECT_EQ(report["staging_left"], false);
}

// From version 257 on, systemd obeys such a lock even for root. This one is never released.
TEST_F(RebootOnDebian13, SlowALockHeldAsAnOffVisitEndsLeavesNoBootUnprotected) {
  ASSERT_NO_FATAL_FAILURE(run_case({"--rounds", "1", "--configs", "off", "--duration", "10"},
                                   "[ $boot != 2 ] || inhibit_shutdown 'sleep 9000'",
                                   Firmware::uefi));
  EXPECT_THAT(log, HasSubstr("The reboot is refused, and will be retried: an inhibitor lock"));
  EXPECT_THAT(sides(), ElementsAre("off 1 1"));
  EXPECT_EQ(report["boots"], 3);
  EXPECT_EQ(report["staging_left"], false);
}

}  // namespace
}  // namespace mitsuite
