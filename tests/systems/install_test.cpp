#include "tests/systems/system_test.h"

namespace mitsuite {
namespace {

class Installing : public SystemTest {
 protected:
  void SetUp() override {
    REQUIRE_ROOT();
    REQUIRE_PROGRAM("mmdebstrap");
    REQUIRE_PROGRAM("dnf");
  }

  Output install_with_dnf(const std::string& arguments) const {
    return run_system_script("unshare --mount --net " +
                                 shell_quote(SOURCE_DIR "/tests/systems/install-with-dnf") + " " +
                                 arguments,
                             folder.path());
  }
};

TEST_F(Installing, SlowOnRhelItNeedsNoRepositoryButTheSystemsOwn) {
  const Output output = install_with_dnf(
      "rhel base:gcc-c++ base:redis base:httpd-tools epel:ccache "
      "codeready-builder-for-rhel-9-rhui-rpms:ninja-build "
      "codeready-builder-for-rhel-9-rhui-debug-rpms:cmake");
  EXPECT_THAT(split_list(output.out, "\n"),
              UnorderedElementsAre("gcc-c++", "redis", "httpd-tools", "ninja-build"));
  EXPECT_THAT(output.err, AllOf(HasSubstr("could not install gimp."),
                                Not(HasSubstr("could not install valkey"))));
}

TEST_F(Installing, SlowOnAmazonLinuxItFindsPostgresqlUnderItsVersion) {
  const Output output = install_with_dnf(
      "fedora base:postgresql17-server:/usr/bin/initdb base:postgresql17-contrib:/usr/bin/pgbench "
      "base:valkey");
  EXPECT_THAT(split_list(output.out, "\n"),
              UnorderedElementsAre("postgresql17-server", "postgresql17-contrib", "valkey"));
  EXPECT_THAT(output.err, HasSubstr("could not install fmt-devel."));
}

// With that /proc/meminfo one compiler runs at a time, and the limit holds it to what a machine of
// 2 GiB has free.
TEST_F(Installing, SlowItFitsTwoGibibytesBehindAHeldLockAndSudoFindsTheProgram) {
  run_system_script("git clone --quiet . " + shell_quote((folder / "clone").string()));
  const Output output = in_debian({"with-sudo", "bookworm", "sudo"}, R"sh(
    useradd --create-home admin
    printf 'Defaults secure_path=/sbin:/bin:/usr/sbin:/usr/bin\nDefaults env_keep+=http_proxy\nadmin ALL=(ALL) NOPASSWD: ALL\n' >/etc/sudoers
    cp -r clone /home/admin && chown -R admin /home/admin/clone && cd /home/admin/clone
    printf 'MemTotal: 2000000 kB\nMemAvailable: 1600000 kB\n' >/meminfo
    mount --bind /meminfo /proc/meminfo
    apt-get update -o 'APT::Update::Pre-Invoke::=touch /locked; sleep 15' >/dev/null &&
      apt-get install --yes -o 'DPkg::Pre-Invoke::=sleep 30' hello >/dev/null &
    until [ -e /locked ]; do sleep 0.1; done
    as_admin() { setpriv --reuid=admin --regid=admin --clear-groups env HOME=/home/admin "$@"; }
    as_admin prlimit --as=$((1600000 * 1024)) scripts/install
    umount /proc/meminfo
    as_admin sudo mitsuite run server-suite --via reboot --budget 20m --dry-run)sh");
  EXPECT_THAT(output.err, HasSubstr("Waiting for that to end."));
  EXPECT_THAT(output.out, HasSubstr("nginx"));
}

}  // namespace
}  // namespace mitsuite
