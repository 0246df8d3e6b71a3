#pragma once

#include "formats/read_result.h"
#include "host/locations.h"
#include "tests/support/other_systems.h"

namespace mitsuite {

enum class Firmware { bios, uefi, secure_boot };

// A Debian machine in QEMU, with no network, that reboots itself. `scripts/test --slow` builds its
// disks.
class Reboot : public Program {
 protected:
  void SetUp() override {
    if (!fs::exists(images / "complete"))
      GTEST_SKIP() << "the test machine's disks are not built: run scripts/test --slow";
  }

  virtual void install_into(const fs::path& prefix) {
    EXPECT_TRUE(run_program({{"cmake", "--install", BUILD_DIR, "--prefix", prefix}}).succeeded());
  }

  // QEMU with its processor, firmware, and the disks that it boots from.
  virtual Words hardware(Firmware firmware) const {
    Words qemu = {"qemu-system-x86_64",
                  "-cpu",
                  "qemu64,+svm,+npt",
                  "-drive",
                  disk("root.img"),
                  "-drive",
                  disk(firmware == Firmware::secure_boot ? "signed-esp.img" : "esp.img")};
    if (firmware == Firmware::uefi)
      add_uefi(qemu, "/usr/share/OVMF/OVMF_CODE_4M.fd", "/usr/share/OVMF/OVMF_VARS_4M.fd");
    if (firmware == Firmware::secure_boot) {
      qemu.insert(qemu.end(), {"-machine", "q35,smm=on", "-global", "cfi.pflash01.secure=on"});
      add_uefi(qemu, "/usr/share/OVMF/OVMF_CODE_4M.ms.fd", "/usr/share/OVMF/OVMF_VARS_4M.ms.fd");
    }
    return qemu;
  }

  std::string disk(const std::string& name, const std::string& bus = "if=virtio") const {
    return "format=raw,snapshot=on," + bus + ",file=" + (images / name).string();
  }

  static void add_uefi(Words& qemu, const std::string& code, const std::string& variables) {
    qemu.insert(qemu.end(), {"-drive", "if=pflash,format=raw,readonly=on,file=" + code, "-drive",
                             "if=pflash,format=raw,snapshot=on,file=" + variables});
  }

  // It runs `script`, a file beside this one, at every boot.
  Command machine_for(const std::string& script, Firmware firmware = Firmware::bios) {
    install_into(folder / "case/usr");
    folder.write("case/script", read_if_present(SOURCE_DIR "/tests/reboot/" + script));
    EXPECT_TRUE(
        run_program({{"mke2fs", "-q", "-t", "ext4", "-L", "case", "-d", "case", "case.img", "256M"},
                     {},
                     folder.path()})
            .succeeded());
    // Blank, for a case that wants another filesystem.
    fs::resize_file(folder.write("spare.img", ""), 512U << 20U);
    Command qemu{hardware(firmware), {{"TMPDIR", folder.path()}}, folder.path()};
    qemu.argv.insert(qemu.argv.end(), {"-accel", "tcg", "-m", "2048", "-nodefaults", "-nic", "none",
                                       "-display", "none", "-serial", "file:console", "-drive",
                                       "format=raw,if=virtio,file=case.img", "-drive",
                                       "format=raw,if=virtio,file=spare.img"});
    return qemu;
  }

  // `mischief` is shell text that runs at every boot; see drive-case.
  void run_case(Words arguments, const std::string& mischief = "",
                Firmware firmware = Firmware::bios,
                const Words& jobs = {"syscall", "--only", "null"}) {
    folder.write("case/mischief", mischief);
    arguments.insert(arguments.end(), jobs.begin(), jobs.end());
    arguments.insert(arguments.end(), {"--quick", "--seed", "0"});
    folder.write("case/arguments", join(arguments, "\n"));
    const Command qemu = machine_for("drive-case", firmware);
    const std::string trouble = complaint<Failure>([&] { run_program(qemu, 1700); });
    log = extract("log");
    std::puts(log.c_str());
    report = Json::parse(extract("report"), nullptr, false);
    ASSERT_TRUE(report.is_object()) << trouble << "\n" << read_if_present(folder / "console");
    EXPECT_EQ(report["status"]["configuration"], "default");
    EXPECT_THAT(report["status"]["command_line"], Not(HasSubstr("mitsuite")));
    if (keeps_its_boot_files) {
      EXPECT_EQ(report["changed_files"], 0);
    }
  }

  std::string extract(const std::string& name) const {
    return run_program({{"debugfs", "-R", "cat " + name, folder / "case.img"}}).out;
  }

  std::vector<Visit> stored_visits() const {
    auto visits = parse_input(extract("composite.xml"), "composite.xml", {}).visits;
    std::ranges::sort(visits, {}, &Visit::sequence);
    return visits;
  }

  // "CONFIGURATION VISITS TRIALS" for each side.
  Words sides() const {
    Words found;
    for (const auto& row : report["scores"]["rows"]) {
      found.push_back(row["configuration"].get<std::string>() + " " + row["visits"].dump() + " " +
                      std::to_string(row["trials"].size()));
    }
    return found;
  }

  fs::path images = cache_folder() / "test-images/bookworm";
  bool keeps_its_boot_files = true;
  std::string log;
  Json report;
};

}  // namespace mitsuite
