#include "tests/runners/service_fixture.h"

namespace mitsuite {
namespace {

class RemoteLoad : public OwnService {
 protected:
  void SetUp() override {
    REQUIRE_ROOT();
    REQUIRE_PROGRAM("sshd");
  }

  // In `script`, $RUN measures the service.
  Output beside_load_host(const std::string& service, const std::string& script = "$RUN") const {
    Command run = command(run_of(service));
    run.environment["RUN"] = join(run.argv, " ");
    run.argv = {"unshare", "--net", "--mount", SOURCE_DIR "/tests/runners/with-load-host", script};
    return run_program(run);
  }
};

TEST_F(RemoteLoad, RunsOnTheOtherMachineWithItsVariables) {
  folder.write("app/serve.py", replace_all(status_server, "127.0.0.1", "192.0.2.1"));
  environment["TOKEN"] = "it's \"a\" $secret {0}";
  const std::string seen = folder / "seen";
  const Output output = beside_load_host(
      "env = ['TOKEN']\n" + served_with("200") +
      "address = '192.0.2.1:8080'\n[load]\nwarmup = 0\nhost = 'loadgen'\nparser = 'wrk'\nrun = "
      "'''\n"
      "{ ip -o address show eth0; echo \"$TOKEN\"; } >" +
      seen + "\nwrk -t1 -c2 --timeout 60 -d$DURATION 'http://192.0.2.1:'$PORT/ '''\n");
  ASSERT_EQ(output.exit_status, 0) << output.err;
  EXPECT_THAT(read_if_present(seen),
              AllOf(HasSubstr("192.0.2.2"), HasSubstr(environment["TOKEN"])));
  EXPECT_THAT(output.out, HasSubstr("server CPU per request"));
  EXPECT_GT(first_counters().at(remote_cpu_seconds), 0);
}

TEST_F(RemoteLoad, ItsExitStatusIsNotTakenForALostConnection) {
  const Output output = beside_load_host(
      "[load]\nhost = 'loadgen'\nparser = 'wrk'\nrun = 'echo no licence; exit 255'");
  EXPECT_EQ(output.exit_status, 1);
  EXPECT_THAT(output.err, HasSubstr("the load ended with exit status 255: no licence"));
}

TEST_F(RemoteLoad, ALostConnectionFailsTheTrialAndLeavesNoLoadThere) {
  const std::string pid_file = folder / "load.pid";
  const Output output = beside_load_host(
      "[load]\nhost = 'loadgen'\nparser = 'wrk'\nrun = 'timeout 100 sleep 100 & echo $! >" +
          pid_file + "; wait'",
      R"sh($RUN &
      timeout 60 sh -c 'until [ -s load.pid ]; do sleep 0.1; done'
      ip link set cable down
      wait $!
      echo "status $?"
      timeout 30 sh -c 'while grep -qs sleeping /proc/$(cat load.pid)/status; do sleep 0.1; done' && echo the load is gone)sh");
  EXPECT_THAT(output.err, HasSubstr("the connection to loadgen failed or was lost"));
  EXPECT_THAT(output.out, AllOf(HasSubstr("status 1"), HasSubstr("the load is gone")));
}

}  // namespace
}  // namespace mitsuite
