#include <fmt/format.h>

#include <cmath>

#include "host/sockets.h"
#include "store/result_folder.h"
#include "store/trial_logs.h"
#include "tests/reboot/reboot_fixture.h"

namespace mitsuite {
namespace {

// The machine can reach nothing, and one port on loopback leads to its sshd.
class RebootOverSsh : public Reboot {
 protected:
  void start_machine(int cores = 1) {
    fs::create_directory(folder / "case");
    ASSERT_TRUE(run_program({{"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / "key"}})
                    .succeeded());
    fs::copy(folder / "key.pub", folder / "case");
    const int port = ReservedPort().number();
    const std::string settings = folder.write(
        "ssh.conf",
        fmt::format(
            "Host db\nHostName 127.0.0.1\nPort {}\nIdentityFile {}\nStrictHostKeyChecking no\n"
            "UserKnownHostsFile /dev/null\nLogLevel ERROR\n",
            port, (folder / "key").string()));
    for (const std::string tool : {"ssh", "sftp", "scp"})
      folder.write("bin/" + tool,
                   fmt::format("#!/bin/sh\nexec /usr/bin/{} -F {} \"$@\"\n", tool, settings));
    environment["PATH"] = (folder / "bin").string() + ":" + search_path();

    Command qemu = machine_for("serve-ssh");
    *std::ranges::find(qemu.argv, "-nic") = "-net";
    qemu.argv.insert(qemu.argv.end(),
                     {"-device", "virtio-net-pci,netdev=lan,romfile=", "-netdev",
                      fmt::format("user,id=lan,restrict=on,hostfwd=tcp:127.0.0.1:{}-:22", port)});
    qemu.argv.insert(qemu.argv.end(), {"-smp", std::to_string(cores)});
    machine_ = std::make_unique<Process>(qemu, Launch(), STDERR_FILENO, STDERR_FILENO);
    ASSERT_TRUE(eventually(
        [&] { return as_root("systemctl is-system-running --wait; true").succeeded(); }, 600));
  }

  Output as_root(const std::string& line) const {
    return run_program(
        {{folder / "bin/ssh", "-oConnectTimeout=20", "-oServerAliveInterval=20", "root@db", line}},
        600);
  }

  void expect_machine_as_it_was() const {
    EXPECT_EQ(
        as_root("! grep -q mitsuite /proc/cmdline && test ! -e /var/lib/mitsuite").exit_status, 0);
  }

 private:
  std::unique_ptr<Process> machine_;
};

class RebootWithCores : public RebootOverSsh, public ::testing::WithParamInterface<int> {};
INSTANTIATE_TEST_SUITE_P(, RebootWithCores, ::testing::Values(1, 2),
                         ::testing::PrintToStringParamName());

// It prints the figures of docs/evidence.md, and checks none of them against a limit.
TEST_P(RebootWithCores, SlowABudgetedCampaignIsFollowedThroughItsReboots) {
  ASSERT_NO_FATAL_FAILURE(start_machine(GetParam()));
  // An emulated boot takes from half a minute to four minutes, by the machine.
  const std::string boot =
      as_root("systemctl show --value --property FinishTimestampMonotonic").out;
  const double budget = std::max(1200.0, 9 * to_number(trim(boot)).value() / 1e6);
  const Stopwatch watch;
  const Output started = as_root(
      "SUDO_UID=1000 SUDO_GID=100 SUDO_USER=operator1 "
      "mitsuite run server-suite --via reboot "
      "--name r --yes --budget " +
      std::to_string(std::lround(budget)));
  std::puts(started.err.c_str());
  EXPECT_THAT(started.err, ContainsRegex("mitsuite follow operator1@.*:r"));

  const Output followed = run_program(command({"follow", "operator1@db:r"}), budget + 600);
  std::puts((followed.err + followed.out).c_str());
  ASSERT_EQ(followed.exit_status, 0);
  EXPECT_THAT(followed.err, AllOf(HasSubstr("Waiting for operator1@db"), HasSubstr("round 2 of")));
  EXPECT_THAT(followed.out, HasSubstr("nginx"));
  const Result result = ResultFolder(result_path("r")).load();
  EXPECT_GE(result.visits.size(), 4U);
  EXPECT_EQ(result.visits.size() % 2, 0U) << "rounds are whole";
  EXPECT_FALSE(find_trial_logs(result_path("r"), result).empty());
  const Json summary = json({"compare", "r"})["summaries"].at(0);
  EXPECT_FALSE(summary["interval"].is_null());
  EXPECT_EQ(summary["layout_check"].is_null(), GetParam() == 1);
  for (const auto& test : result.tests) {
    const bool is_a_server =
        std::ranges::count(Words{"pgbench", "redis", "nginx", "apache"}, test.profile) > 0;
    EXPECT_EQ(test.layout == Layout::one_core, is_a_server && test.checks.empty()) << test.name;
  }
  expect_machine_as_it_was();

  double trial_seconds = 0;
  for (const auto& test : result.tests) {
    if (test.name != test.job) continue;  // A further reading of the same trials.
    for (const auto& sample : test.samples) {
      for (const auto& trial : sample.trials) trial_seconds += trial.seconds;
    }
  }
  const Output awake = as_root(
      R"sh(for boot in $(journalctl --list-boots --quiet | awk '{ print $2 }'); do
        journalctl --boot $boot --output short-monotonic | tr -d '[]' | awk '/Command line:.*mitsuite.boot/ { ours = 1 }
          /systemd1: Startup finished/ { start = $1 } /The next boot is/ { end = $1 } END { if (ours) print end - start }'
      done | awk '{ sum += $1 } END { print sum }')sh");
  fmt::print(
      "{} visits in {:.0f} s; trials took {:.0f} s of the {} s between finished boots and "
      "reboots\n",
      result.visits.size(), watch.seconds(), trial_seconds, trim(awake.out));
}

TEST_F(RebootOverSsh, SlowThePlaybookGoesThroughReboots) {
  REQUIRE_PROGRAM("ansible-playbook");
  ASSERT_NO_FATAL_FAILURE(start_machine());
  folder.write("variables.json",
               Json{{"ansible_user", "root"},
                    {"ansible_python_interpreter", "/usr/bin/python3"},
                    {"ansible_timeout", 60},
                    {"mitsuite_become", false},
                    {"mitsuite_program", program},
                    {"mitsuite_route", "reboot"},
                    {"mitsuite_confirm", true},
                    {"mitsuite_output", folder / "out"},
                    {"mitsuite_targets", Words{"syscall"}},
                    {"mitsuite_arguments", Words{"--quick", "--only", "null", "--rounds", "1"}}}
                   .dump());
  Command play = command({});
  play.argv = {"ansible-playbook",
               "-i",
               "db,",
               "-e",
               "@variables.json",
               SOURCE_DIR "/packaging/ansible/fleet.yml"};
  play.environment.insert({{"HOME", folder.path()},
                           {"LC_ALL", "C.UTF-8"},
                           {"ANSIBLE_CONFIG", SOURCE_DIR "/packaging/ansible/ansible.cfg"}});
  const Output output = run_program(play, 2400);
  ASSERT_EQ(output.exit_status, 0) << output.text();
  const Json row = json({"compare", "out/fleet.xml"})["rows"].at(0);
  EXPECT_EQ(row["machine"], "db");
  EXPECT_TRUE(row["relative"].is_number());
  expect_machine_as_it_was();
}

}  // namespace
}  // namespace mitsuite
