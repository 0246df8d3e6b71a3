#include "tests/reboot/reboot_fixture.h"

// The ways in which the machines that users start differ from a plain Debian.
namespace mitsuite {
namespace {

// Ubuntu's cloud images first boot without an initrd, and note that in GRUB's environment. If the
// kernel panics, the note is still there, and the same entry is booted again with one.
TEST_F(Reboot, SlowWithUbuntusFallbackToAnInitrdAndASeparateBoot) {
  folder.write("case/09_fallback", R"sh(#!/bin/sh
release=$(uname -r)
cat <<GRUB
menuentry 'Without an initrd first' {
  search --no-floppy --label --set=root boot
  if [ "\$initrdfail" = 1 ]; then
    linux /vmlinuz-$release root=PARTUUID=$(findmnt -no PARTUUID /) ro console=ttyS0 quiet
    initrd /initrd.img-$release
  else
    linux /vmlinuz-$release root=PARTUUID=$(findmnt -no PARTUUID /) ro console=ttyS0 quiet panic=-1
    set initrdfail=1
    save_env initrdfail
  fi
}
GRUB
)sh");
  ASSERT_NO_FATAL_FAILURE(run_case({"--rounds", "1"}, R"sh(
    if [ ! -e /etc/grub.d/09_fallback ]; then
      mkfs.ext4 -q -L boot /dev/vdd && mount /dev/vdd /mnt && cp -a /boot/. /mnt && umount /mnt
      rm -r /boot/* && echo 'LABEL=boot /boot ext4 defaults 0 0' >>/etc/fstab && mount /dev/vdd /boot
      cp /case/09_fallback /etc/grub.d && grub-install /dev/vda && update-grub
      rm /case/boots; systemctl reboot; exit
    fi
    echo "FALLBACK: $(grub-editenv - list | grep -c initrdfail=1) on $(findmnt -no SOURCE /boot)"
    grub-editenv - unset initrdfail)sh"));
  EXPECT_THAT(log, AllOf(HasSubstr("FALLBACK: 1 on /dev/vdd"), HasSubstr("FALLBACK: 0")));
  EXPECT_THAT(report["status"]["command_line"], HasSubstr("root=PARTUUID="));
  EXPECT_THAT(sides(), ElementsAre("off 1 1", "default 1 1"));
  EXPECT_EQ(report["boots"], 4);
}

TEST_F(Reboot, SlowUnderSecureBoot) {
  ASSERT_NO_FATAL_FAILURE(
      run_case({"--rounds", "1"}, "cat /sys/kernel/security/lockdown", Firmware::secure_boot));
  EXPECT_THAT(log, AllOf(HasSubstr("[integrity]"), Not(HasSubstr("[none]"))));
  EXPECT_THAT(sides(), ElementsAre("off 1 1", "default 1 1"));
}

// To needrestart, a program whose file has been replaced looks like one with an updated library.
TEST_F(Reboot, SlowNeedrestartLeavesTheCampaignAlone) {
  ASSERT_NO_FATAL_FAILURE(run_case({"--rounds", "1", "--configs", "off", "--trials", "40"}, R"sh(
    [ $boot != 2 ] || {
      await_trial
      library=$(realpath /usr/lib/x86_64-linux-gnu/libhiredis.so.0*  | head -n 1)
      cp $library /new-library && mv /new-library $library
      systemd-inhibit --what=shutdown needrestart -r a -l
    }
    [ $boot != 3 ] || echo "LEFT: $(sleep 20; ls /etc/needrestart/conf.d | grep -c mitsuite)")sh"));
  EXPECT_THAT(
      log,
      ContainsRegex(
          "being deferred:\n( systemctl restart [^\n]*\n)* systemctl restart mitsuite-resume"));
  EXPECT_THAT(log, HasSubstr("LEFT: 0"));
  EXPECT_THAT(sides(), ElementsAre("off 1 40"));
}

TEST_F(Reboot, SlowAServerThatAppArmorConfinesIsFoundBeforeTheFirstReboot) {
  folder.write("case/profile", R"(#include <tunables/global>
/usr/sbin/mariadbd {
  #include <abstractions/base>
  /usr/** mr,
  /etc/** r,
  /var/lib/mysql/** rwk,
})");
  ASSERT_NO_FATAL_FAILURE(run_case({"--rounds", "1"}, "apparmor_parser --add /case/profile",
                                   Firmware::bios, {"syscall", "mysql"}));
  EXPECT_THAT(log, AllOf(HasSubstr("no reboot was made"),
                         HasSubstr("AppArmor confines /usr/sbin/mariadbd")));
  EXPECT_EQ(report["boots"], 1);
  EXPECT_EQ(report["staging_left"], false);
}

class RebootOnArm64 : public Reboot {
 protected:
  RebootOnArm64() { images = images.parent_path() / "arm64"; }

  Words hardware(Firmware /*firmware*/) const override {
    Words qemu = {"qemu-system-aarch64", "-machine", "virt", "-cpu", "neoverse-n1"};
    qemu.insert(qemu.end(), {"-drive", disk("root.img", "if=none,id=root"), "-device",
                             "nvme,drive=root,serial=root", "-drive", disk("esp.img")});
    add_uefi(qemu, "/usr/share/AAVMF/AAVMF_CODE.fd", "/usr/share/AAVMF/AAVMF_VARS.fd");
    return qemu;
  }

  void install_into(const fs::path& prefix) override {
    run_system_script(
        "exec 9<tests/systems/build-for-arm64; flock 9; tests/systems/build-for-arm64; "
        "cmake --install build-arm64 --prefix " +
        shell_quote(prefix.string()));
  }
};

TEST_F(RebootOnArm64, SlowItGoesThroughItsReboots) {
  ASSERT_NO_FATAL_FAILURE(run_case({"--rounds", "1"}));
  EXPECT_THAT(sides(), ElementsAre("off 1 1", "default 1 1"));
  Words spectre_v2;
  for (const auto& visit : stored_visits())
    spectre_v2.push_back(visit.state.vulnerabilities.at("spectre_v2"));
  EXPECT_THAT(spectre_v2, ElementsAre("Mitigation: CSV2, but not BHB", "Mitigation: CSV2, BHB"));
  EXPECT_EQ(report["staging_left"], false);
}

}  // namespace
}  // namespace mitsuite
