#include "host/machine.h"
#include "routes/reboot/kernel_updates.h"
#include "routes/reboot/preflight.h"
#include "tests/reboot_logic/fake_machine.h"
#include "tests/reboot_logic/stand_in_host.h"

namespace mitsuite {
namespace {

class BootEntries : public StandInHost {
 protected:
  BootEntries() {
    for (const char* name : {"vmlinuz-6.1", "initrd.img-6.1", "intel-ucode.img", "tuned.img"})
      root.write(std::string("boot/") + name, name);
    root.write("boot/grub/grub.cfg", usual_grub_cfg);
    root.write("boot/grub/grubenv", "# GRUB Environment Block\n");
    add_tool("grub-probe", R"(case $1 in *=fs) echo ext2;; *=fs_uuid) echo 1234;; esac)");
    add_tool("grub-mkrelpath", R"(echo "/boot/${1##*/}")");
    add_tool("grub-editenv", R"([ "$2" = set ] && echo "$3" >"$1" || : >"$1")");
    add_tool("grub-script-check");
  }

  BootEntry entry(const Configuration& configuration = {.name = "default"}) const {
    return resolve_boot_entry(configuration, fake_kernel_state("6.1", command_line), paths);
  }

  Words initrd_file_names() const {
    Words names;
    for (const auto& path : entry().initrds) names.push_back(fs::path(path).filename());
    return names;
  }

  std::string grub_cfg() const { return read_if_present(root / "boot/grub/grub.cfg") + "\n"; }

  const std::string usual_grub_cfg = "if [ \"${next_entry}\" ]; then\n  set default=1\nfi\n";
  const Configuration off{.name = "off", .parameters = {"mitigations=off"}};
  std::string command_line = "BOOT_IMAGE=/vmlinuz ro nosmt panic=0 -- splash";
};

TEST_F(BootEntries, TheTokenComesFirstAndTheParametersAheadOfInitsOwn) {
  const std::string kpti = architecture() == "aarch64" ? " kpti=0" : "";
  EXPECT_EQ(with_boot_token(entry(off), "ab").command_line,
            "mitsuite.boot=ab ro mitigations=off" + kpti + " panic=10 -- splash");
}

TEST_F(BootEntries, ACommandLineThatTheKernelWouldCutOffIsRefused) {
  command_line = std::string(2000, 'x');
  EXPECT_THAT(complaint([&] { entry(off); }), HasSubstr("would cut off"));
}

TEST_F(BootEntries, MicrocodeFromGrubCfgIsKept) {
  root.write("boot/grub/grub.cfg",
             "menuentry a {\n\tinitrd\t/boot/tuned.img /boot/initrd.img-6.10\n}\n"
             "menuentry b {\n\tinitrd\t/boot/intel-ucode.img /boot/initrd.img-6.1\n}\n");
  EXPECT_THAT(initrd_file_names(), ElementsAre("intel-ucode.img", "initrd.img-6.1"));
  fs::remove(root / "boot/intel-ucode.img");
  EXPECT_THAT(complaint([&] { entry(); }), HasSubstr("intel-ucode.img, which is not in /boot"));
}

TEST_F(BootEntries, TunedsImageFromABlsEntryIsKept) {
  root.write("boot/loader/entries/a.conf",
             "linux /vmlinuz-6.1\ninitrd /intel-ucode.img\ninitrd /initrd.img-6.1 $tuned_initrd\n");
  EXPECT_THAT(initrd_file_names(), ElementsAre("intel-ucode.img", "initrd.img-6.1"));
  root.write("boot/grub/grubenv", "tuned_initrd=/tuned.img\n");
  EXPECT_THAT(initrd_file_names(), ElementsAre("intel-ucode.img", "initrd.img-6.1", "tuned.img"));
}

TEST_F(BootEntries, AParameterThatIsBuiltIntoTheKernelIsRefused) {
  root.write("boot/config-6.1",
             "CONFIG_CMDLINE_BOOL=y\nCONFIG_CMDLINE=\"quiet mitigations=off\"\n");
  EXPECT_THAT(complaint([&] { entry(); }), HasSubstr("has mitigations=off built in"));
  EXPECT_NO_THROW(entry(off));
  root.write("boot/config-6.1", "CONFIG_CMDLINE_BOOL=y\nCONFIG_CMDLINE_OVERRIDE=y\n");
  EXPECT_THAT(complaint([&] { entry(off); }), HasSubstr("ignores a boot entry's command line"));
}

TEST_F(BootEntries, ARescueBootIsRefused) {
  const auto loader = make_grub_loader(paths);
  const State rescue = fake_kernel_state("6.1", "ro systemd.unit=rescue.target");
  EXPECT_THAT(
      complaint([&] { checked_boot_entries({.configurations = {off}}, rescue, *loader, paths); }),
      HasSubstr("nothing would go on"));
}

TEST_F(BootEntries, GrubsEntryLoadsEveryImageNeedsNoTrueAndIsCutOutAgain) {
  BootEntry two_images = entry(off);
  two_images.initrds.insert(two_images.initrds.begin(), root / "boot/intel-ucode.img");
  const auto loader = make_grub_loader(paths);
  loader->install({two_images});
  loader->arm(two_images);
  EXPECT_THAT(grub_cfg(), AllOf(HasSubstr("initrd /boot/intel-ucode.img /boot/initrd.img-6.1;"),
                                HasSubstr("fi\n  reboot\n}"), Not(HasSubstr("true"))));
  loader->uninstall();
  EXPECT_EQ(grub_cfg(), usual_grub_cfg);
  EXPECT_THAT(read_if_present(root / "boot/grub/grubenv"), Not(HasSubstr("next_entry")));
}

TEST_F(BootEntries, GrubCfgIsWrittenOnceUnlessAnUpdateRemakesIt) {
  const std::vector<BootEntry> entries = {entry(off), entry()};
  const auto loader = make_grub_loader(paths);
  const auto boot_each = [&] {
    for (const auto& one : entries) {
      loader->disarm();
      loader->install(entries);
      loader->arm(one);
    }
  };
  boot_each();
  fs::create_hard_link(root / "boot/grub/grub.cfg", root / "first");
  boot_each();
  EXPECT_TRUE(fs::equivalent(root / "boot/grub/grub.cfg", root / "first"));
  root.write("boot/grub/grub.cfg", usual_grub_cfg);
  boot_each();
  EXPECT_THAT(grub_cfg(), HasSubstr("mitigations=off"));
}

TEST_F(BootEntries, ANewKernelGetsTheUsualCommandLineAndTheMachinesOwnFileIsLeftAlone) {
  const fs::path file = root / "etc/kernel/cmdline";
  supply_kernel_command_line(fake_kernel_state("6.1", command_line), paths);
  EXPECT_EQ(read_if_present(file), "ro nosmt panic=0 -- splash");
  withdraw_kernel_command_line(paths);
  EXPECT_THAT(folder_entries(file.parent_path()), IsEmpty());
  root.write("etc/kernel/cmdline", "own");
  supply_kernel_command_line(fake_kernel_state("6.1", command_line), paths);
  withdraw_kernel_command_line(paths);
  EXPECT_EQ(read_if_present(file), "own");
}

TEST_F(BootEntries, AConfigurationThatWouldChangeNothingIsRefused) {
  const auto loader = make_grub_loader(paths);
  const Configuration control{.name = "same", .parameters = {"mitigations=auto"}};
  const Plan plan{.configurations = choose_configurations({"same", "nopti"}, {control})};
  State state = fake_kernel_state("6.1", "ro");
  EXPECT_NO_THROW(checked_boot_entries(plan, state, *loader, paths));
  state.vulnerabilities["meltdown"] = "Not affected";
  EXPECT_THAT(complaint([&] { checked_boot_entries(plan, state, *loader, paths); }),
              HasSubstr("'nopti' would be no different"));
}

TEST_F(BootEntries, AnInvalidGrubCfgIsRefusedAndNeverPutInPlace) {
  add_tool("grub-script-check", R"(! grep -q mitsuite "$1")");
  const auto loader = make_grub_loader(paths);
  EXPECT_THAT(complaint([&] { loader->check(entry()); }), HasSubstr("would not be valid"));
  EXPECT_THROW(loader->install({entry()}), Failure);
  EXPECT_EQ(grub_cfg(), usual_grub_cfg);
}

TEST_F(BootEntries, EveryRefusalOfGrubPointsToKexec) {
  for (const char* probe : {"echo lvm", "echo 'unknown filesystem' >&2; exit 1"}) {
    add_tool("grub-probe", probe);
    EXPECT_THAT(complaint([&] { make_grub_loader(paths)->check(entry()); }),
                HasSubstr("--loader kexec"));
  }
}

TEST_F(BootEntries, LoaderInfoFromGrubIsNotTakenForSystemdBoot) {
  std::string variable(4, '\x06');
  for (const char letter : std::string("GRUB 2.12")) variable += {letter, '\0'};
  root.write("sys/firmware/efi/efivars/LoaderInfo-4a67b082-0a4c-41cf-b6c7-440b29bb8c4f", variable);
  EXPECT_EQ(loader_in_use(paths), LoaderKind::grub);
  for (const auto kind : all_values<LoaderKind>()) make_loader(kind, paths)->uninstall();
  EXPECT_EQ(calls(), "") << "with nothing armed, no tool is needed";
}

TEST_F(BootEntries, KexecGetsSeveralImagesAsOne) {
  add_tool("kexec");
  root.write("sys/kernel/kexec_loaded", "1");
  BootEntry two_images = entry();
  two_images.initrds.insert(two_images.initrds.begin(), root / "boot/intel-ucode.img");
  make_loader(LoaderKind::kexec, paths)->arm(two_images);
  EXPECT_THAT(calls(), HasSubstr("--initrd=" + (root / "run/mitsuite-initrd").string()));
  EXPECT_EQ(replace_all(read_if_present(root / "run/mitsuite-initrd"), std::string(1, '\0'), "_"),
            "intel-ucode.img_initrd.img-6.1__");
}

TEST(RebootPrompt, ListsTheMachinesOwnSettingsThatABootLeavesOut) {
  const Configuration strict{.name = "strict", .parameters = {"nosmt", "l1tf=full"}};
  const Plan plan{.configurations = choose_configurations({"off", "default", "strict"}, {strict}),
                  .rounds = 2};
  const Words risks = reboot_risks(plan, fake_kernel_state("6.1", "ro nosmt l1tf=full"));
  EXPECT_THAT(risks, Contains(HasSubstr("will reboot 7 times")));
  EXPECT_THAT(risks, Contains(AllOf(HasSubstr("'off'"), HasSubstr("CVE-2017-5754"))));
  EXPECT_THAT(risks, Contains(AllOf(HasSubstr("'default' leave out"), HasSubstr("nosmt l1tf=full"),
                                    HasSubstr("CVE-2018-3646"), HasSubstr("threads of a core"))));
  EXPECT_THAT(risks, Contains(HasSubstr("--define 'usual=nosmt l1tf=full'")));
  EXPECT_THAT(risks, Not(Contains(HasSubstr("'strict'"))));
  EXPECT_THAT(reboot_risks(plan, fake_kernel_state("6.1", "ro")),
              Not(Contains(HasSubstr("leave out"))));
}

}  // namespace
}  // namespace mitsuite
