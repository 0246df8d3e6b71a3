#include <cstring>

#include "tests/systems/system_test.h"

namespace mitsuite {
namespace {

class Bundle : public SystemTest {
 protected:
  void SetUp() override {
    REQUIRE_PROGRAM("micromamba");
    unpack_bundle(folder / "any place");
    program = folder / "any place/bin/mitsuite";
  }
};

TEST_F(Bundle, SlowNeedsNothingButGlibc228) {
  const fs::path helpers = folder / "any place/libexec/mitsuite";
  std::vector<fs::path> files = folder_entries(helpers / "bundled-libraries");
  files.insert(files.end(), {program, helpers / "mitsuite-workload"});
  const Words parts_of_glibc = {"libc",      "libdl", "libm",   "libpthread",
                                "libresolv", "librt", "libutil"};
  std::string newest;
  for (const auto& file : files) {
    const std::string headers = run_program({{"objdump", "--private-headers", file}}).out;
    for (const auto line : lines(headers)) {
      const auto fields = words(line);
      if (fields.size() < 2) continue;
      const std::string last(fields.back());
      if (last.starts_with("GLIBC_") && ::strverscmp(last.c_str(), newest.c_str()) > 0)
        newest = last;
      const bool is_from_the_system = fields.front() == "NEEDED" && !last.starts_with("ld-linux") &&
                                      !is_file(helpers / "bundled-libraries" / last);
      if (!is_from_the_system) continue;
      EXPECT_THAT(parts_of_glibc, Contains(before(last, ".so"))) << file;
    }
  }
  EXPECT_THAT(newest, ::testing::StartsWith("GLIBC_2."));
  EXPECT_LE(::strverscmp(newest.c_str(), "GLIBC_2.28"), 0) << newest;
}

TEST_F(Bundle, SlowRunsTheSuiteWithTheServersOfDebian11) {
  REQUIRE_ROOT();
  REQUIRE_PROGRAM("mmdebstrap");
  in_debian({"old-servers", "bullseye", "$(packages_for debian workloads | paste -sd,)"}, R"sh(
    PATH="/mnt/any place/bin:$PATH"
    mitsuite run server-suite --quick --trials 1 --name now
    mitsuite run server-suite --quick --via runtime --configs default,current --rounds 1 --name turns)sh");
  EXPECT_EQ(scored_tests("now"), 20U);
  EXPECT_EQ(scored_tests("turns"), 40U);
  EXPECT_THAT(version_in("now", "nginx"), HasSubstr("/1.18"));
  EXPECT_THAT(version_in("now", "redis-server"), HasSubstr("v=6.0"));
}

// RHEL's QEMU and cloud kernels have no 9p, and RHEL has QEMU under another name.
TEST_F(Bundle, SlowRunsTheSuiteInAGuestOverVirtiofs) {
  REQUIRE_ROOT();
  REQUIRE_PROGRAM("mmdebstrap");
  in_debian({"virtiofs", "trixie",
             "$(packages_for debian workloads guest | grep -v gimp | paste "
             "-sd,),linux-image-cloud-amd64"},
            R"sh(
    PATH="/mnt/any place/bin:$PATH"
    mv /usr/bin/qemu-system-x86_64 /usr/libexec/qemu-kvm
    set -- --via guest --accel tcg --quick --rounds 1 --kernel /boot/vmlinuz-*
    mitsuite run server-suite --skip gimp --set pgbench.seconds=4 --name suite "$@"
    mitsuite run --command 'touch written; grep -c . /proc/filesystems' --metric '[0-9]+' --configs off --name write "$@")sh");
  EXPECT_EQ(scored_tests("suite"), 38U);
  EXPECT_THAT(visits_of("suite").at(0).state.kernel, HasSubstr("cloud"));
  EXPECT_GT(visits_of("suite").at(0).turn_seconds, 0);
  EXPECT_FALSE(fs::exists(folder / "written"));
}

TEST_F(Bundle, SlowThePlaybookUsesItWhereThePackageDoesNotFitAndEnablesNoService) {
  REQUIRE_ROOT();
  REQUIRE_PROGRAM("mmdebstrap");
  if (!contains(read_if_present("/etc/os-release"), "bookworm"))
    GTEST_SKIP() << "it needs a package that was built on Debian 12";
  run_system_script(fmt::format(R"sh(
    cpack --config {1}/CPackConfig.cmake -B {0}/package
    cp {0}/package/*.deb {0}/mitsuite.deb
    cp build/packages/mitsuite-*-linux-*.tar.gz {0}/bundle.tar.gz
    cp -r packaging/ansible {0})sh",
                                shell_quote(folder.path().string()), shell_quote(BUILD_DIR)));
  folder.write("variables.yml", R"(
mitsuite_become: false
mitsuite_package: mitsuite.deb
mitsuite_bundle: bundle.tar.gz
mitsuite_workload_packages: [redis-server, redis-tools, nginx, wrk]
mitsuite_program: /var/lib/mitsuite-fleet/bundle/bin/mitsuite
mitsuite_targets: [redis, nginx]
mitsuite_route: runtime
mitsuite_arguments: [--quick, --configs, "default,current", --rounds, "2"]
)");
  const Output output = in_debian({"ansible", "trixie", "ansible-core,systemd"}, R"sh(
    enabled() { find /etc/rc2.d /etc/systemd/system -type l ! -name 'K*' | sort; }
    enabled >enabled-before
    LC_ALL=C.UTF-8 ansible-playbook -i h1, -c local -e @variables.yml ansible/fleet.yml
    enabled >enabled-after
    ls /usr/bin/mitsuite || echo "no package")sh");
  EXPECT_THAT(output.out, HasSubstr("no package"));
  EXPECT_EQ(read_if_present(folder / "enabled-after"), read_if_present(folder / "enabled-before"));
  EXPECT_EQ(scored_tests("fleet-results/fleet.xml"), 6U);
}

}  // namespace
}  // namespace mitsuite
