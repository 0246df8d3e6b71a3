#include <csignal>

#include "host/sockets.h"
#include "tests/runners/service_fixture.h"

namespace mitsuite {
namespace {

// These burn a set amount of processor time, which a busy machine does not change.
constexpr const char* burning_server = R"(import os, signal, socket, sys, threading, time
def burn():
    end = time.thread_time() + 0.02
    while time.thread_time() < end: pass
how = sys.argv[2]
if how == "forgotten-children": signal.signal(signal.SIGCHLD, signal.SIG_IGN)
listener = socket.create_server(("127.0.0.1", int(sys.argv[1])))
while True:
    with listener.accept()[0] as client:
        if not client.recv(1): continue
        if how == "threads":
            worker = threading.Thread(target=burn); worker.start(); worker.join()
        elif os.fork() == 0:
            burn(); os._exit(0)
        else:
            try: os.wait()
            except ChildProcessError: pass
)";

constexpr const char* twenty_requests = R"(import socket, sys, time
start = time.time()
for _ in range(20):
    with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as server:
        server.send(b"x"); server.recv(1)
end = time.thread_time() + 1
while time.thread_time() < end: pass
print("rate", 20 / (time.time() - start))
)";

class WhoPays : public OwnService {
 protected:
  WhoPays() {
    folder.write("app/burn.py", burning_server);
    folder.write("app/ask.py", twenty_requests);
  }

  // The server burns 0.4 s in all, and the load 1 s.
  void expect_times_apart(const std::string& text) const {
    fs::remove_all(result_path("s"));
    EXPECT_THAT(tests_in(json(run_of(text))["rows"]), Contains("api, server CPU per request *"))
        << text;
    const Counters counters = first_counters();
    EXPECT_THAT(counters.at(server_cpu_seconds), AllOf(::testing::Ge(0.35), ::testing::Lt(1)))
        << text;
    EXPECT_GE(counters.at(load_cpu_seconds), 1) << text;
  }

  // Starts one as its user would, before mitsuite runs.
  std::unique_ptr<Process> start_existing_server() {
    port = std::to_string(ReservedPort().number());
    auto server = std::make_unique<Process>(
        Command{.argv = {"python3", folder / "app/burn.py", port, "children"}}, Launch(), 2, 2);
    folder.write("app/s.pid", std::to_string(server->pid()) + "\n");
    return server;
  }
  std::string existing() const {
    return "[server]\npid_file = 's.pid'\ntimeout = 20\naddress = '127.0.0.1:" + port + "'\n";
  }

  std::string port;
  std::string load =
      "[load]\nwarmup = 0\nrequests = 20\nrun = 'python3 ask.py $PORT'\n"
      "[[metric]]\npattern = 'rate (\\S+)'\nunit = 'requests/s'\n";
  Words on_ssbd = {"--via", "runtime", "--configs", "default,ssbd", "--rounds", "1"};
};

TEST_F(WhoPays, ThreadsAndChildrenThatHaveEndedAreCounted) {
  for (const std::string how : {"threads", "children"})
    expect_times_apart("[server]\nstart = 'python3 burn.py $PORT " + how + "'\n" + load);
}

TEST_F(WhoPays, ChildrenThatTheServerNeverCollectsAreCounted) {
  REQUIRE_ROOT();  // Their time is only in a performance counter.
  expect_times_apart("[server]\nstart = 'python3 burn.py $PORT forgotten-children'\n" + load);
}

TEST_F(WhoPays, ADaemonOfTheSetupIsTheServer) {
  expect_times_apart(
      "setup = 'setsid python3 burn.py $PORT threads & "
      "until curl -s 127.0.0.1:$PORT; [ $? != 7 ]; do sleep 0.1; done'\n" +
      load);
}

TEST_F(WhoPays, AServerThatIsAlreadyThereIsMeasuredAndNeverStoppedOrPaused) {
  const auto server = start_existing_server();
  expect_times_apart(existing() + load);
  const Output both =
      mitsuite(run_of(existing() + load, {"--via", "runtime", "--configs", "default,current",
                                          "--rounds", "1", "--turn", "20ms", "--name", "both"}));
  EXPECT_EQ(both.exit_status, 0) << both.err;
  EXPECT_THAT(both.err, HasSubstr("on one side at a time"));
  EXPECT_FALSE(server->ended());
  EXPECT_FALSE(server->take_freeze_report());
}

TEST_F(WhoPays, AServerThatIsNotThereYetIsWaitedFor) {
  const auto server = start_existing_server();
  fs::rename(folder / "app/s.pid", folder / "app/later.pid");
  const auto run = start(run_of(existing() + load));
  ASSERT_TRUE(eventually([&] { return fs::exists(result_path("s") / "journal.jsonl"); }));
  wait_for_activity({}, 1);
  fs::rename(folder / "app/later.pid", folder / "app/s.pid");
  EXPECT_EQ(wait_for(*run), 0) << background_output();
}

TEST_F(WhoPays, AServerThatIsNotThereOrEndsGivesNoScore) {
  const std::string named = "[server]\npid_file = 's.pid'\ntimeout = 1\n";
  EXPECT_THAT(failure_of(named + load), HasSubstr("is not running: the file is missing"));
  const auto server = start_existing_server();
  fs::last_write_time(folder / "app/s.pid", fs::file_time_type::clock::now() - 24h);
  EXPECT_THAT(failure_of(named + load), HasSubstr("older than the process"));
  fs::last_write_time(folder / "app/s.pid", fs::file_time_type::clock::now());
  EXPECT_THAT(failure_of(named + "[load]\nrun = 'kill $(cat s.pid); sleep 0.5'"),
              HasSubstr("has ended"));
}

TEST_F(WhoPays, APidFileThatNamesAProcessWhichDidNoneOfTheWorkGivesNoScore) {
  const auto server = start_existing_server();
  const Process bystander(Command{.argv = {"sleep", "600"}}, Launch(), 2, 2);
  folder.write("app/s.pid", std::to_string(bystander.pid()) + "\n");
  for (const std::string& asking : {load, replace_all(load, "requests = 20\n", "")})
    EXPECT_THAT(failure_of(existing() + asking), HasSubstr("'s.pid' did none of the work"));
}

TEST_F(WhoPays, TheLoadsOutputCanCountTheRequests) {
  const std::string served = "[server]\nstart = 'python3 burn.py $PORT threads'\n";
  const std::string counting =
      replace_all(replace_all(load, "= 20", "= 'sent (\\d+)'"), "$PORT", "$PORT; echo sent 20");
  json(run_of(served + counting));
  EXPECT_EQ(first_counters().at(operation_count), 20);
  EXPECT_THAT(failure_of(served + replace_all(counting, "echo sent", "echo lost")),
              HasSubstr("'requests' matches nothing"));
}

TEST_F(WhoPays, OnOneCoreTheServerAndItsLoadShareAProcessorAndInterruptNobody) {
  const std::string note =
      "python3 -c \"import os; print(len(os.sched_getaffinity(0)), min(os.sched_getaffinity(0)), "
      "os.sched_getscheduler(0) == os.SCHED_BATCH)\"";
  const Json report = json(run_of("[server]\nready = 'test -s server'\nstart = '" + note +
                                      " >server; sleep 600'\n[load]\nrun = '" + note + " >load'\n",
                                  {"--layout", "one-core", "--via", "runtime", "--configs",
                                   "default,current", "--rounds", "1"}));
  EXPECT_EQ(report["rows"][0]["layout"], "one-core");
  EXPECT_THAT(read_if_present(folder / "app/server"), ::testing::MatchesRegex("1 [0-9]+ True"));
  EXPECT_EQ(read_if_present(folder / "app/load"), read_if_present(folder / "app/server"));
}

TEST_F(WhoPays, WhatAUserCallsATestSaysNothingOfIt) {
  const Output output =
      mitsuite({"run", "--command", "true", "--test", "p99 of sort (quick)", "--via", "runtime",
                "--configs", "default,current", "--rounds", "2"});
  EXPECT_THAT(output.out, AllOf(HasSubstr("sort (quick)"), Not(HasSubstr("--quick")),
                                Not(HasSubstr("latency"))));
}

TEST_F(WhoPays, AServerOnTheAddressOfOneToBeStartedGivesNoScore) {
  const auto server = start_existing_server();
  ASSERT_TRUE(eventually([&] { return accepts_connections(std::stoi(port)); }));
  EXPECT_THAT(
      failure_of("[server]\nstart = 'sleep 600'\naddress = '127.0.0.1:" + port + "'\n" + load),
      HasSubstr("listens on 127.0.0.1:" + port + " already"));
}

TEST_F(WhoPays, AGuestCannotReachAnExistingServerOrAnotherMachine) {
  const Words in_guests = {"--via", "guest", "--accel", "tcg"};
  const Output unit = mitsuite(run_of("[server]\nunit = 'orders.service'\n" + wrk, in_guests));
  EXPECT_EQ(unit.exit_status, 2);
  EXPECT_THAT(unit.err, HasSubstr("the unit 'orders.service' does not run in a guest"));
  EXPECT_THAT(mitsuite(run_of(wrk + "host = 'loadgen'", in_guests)).err,
              HasSubstr("a guest has no network"));
}

TEST_F(WhoPays, APerProcessSettingIsRefusedWhereOnlyTheLoadWouldPay) {
  const Output container = mitsuite(run_of("[server]\ncontainer = 'orders'\n" + wrk, on_ssbd));
  EXPECT_EQ(container.exit_status, 2);
  EXPECT_THAT(container.err, HasSubstr("and not the container 'orders'"));
  EXPECT_THAT(mitsuite(run_of(wrk, on_ssbd)).err, HasSubstr("only the load would pay"));
}

TEST_F(WhoPays, AServerWhoseStateShowsThatItWasNotSwitchedGivesNoCost) {
  folder.write(
      "app/unprotected.py",
      "import ctypes\nctypes.CDLL(None).prctl(53, 0, 2, 0, 0)\nexec(open('burn.py').read())\n");
  const Output output = mitsuite(
      run_of("[server]\nstart = 'python3 unprotected.py $PORT children'\n" + load, on_ssbd));
  if (contains(output.err, "is not available on this machine")) GTEST_SKIP() << output.err;
  EXPECT_EQ(output.exit_status, 1);
  EXPECT_THAT(output.err, HasSubstr("the server 'api' was not switched"));
}

// The server burns 1 ms for a request on one side, and 1.25 ms on the other.
TEST_F(WhoPays, AloneBehindASlowClientTheCostIsThatOfTheServersTime) {
  const Json report = json({"run", SOURCE_DIR "/tests/cases/running/slow-client.toml", "--via",
                            "runtime", "--configs", "default,current", "--rounds", "1", "--quick"});
  const Json throughput = row_named(report["rows"], "slow-client");
  const Json server = row_named(report["rows"], "slow-client, server CPU per request");
  EXPECT_EQ(throughput["limited_by"], "load");
  EXPECT_EQ(throughput["primary"], false);
  EXPECT_EQ(server["primary"], true);
  EXPECT_LT(server["relative"], 1);
}

TEST_F(WhoPays, SlowAServerIsMeasuredOnceItIsWarm) {
  const Json rows = json({"run", SOURCE_DIR "/tests/cases/running/slow-to-warm.toml", "--trials",
                          "1", "--duration", "1"})["rows"];
  EXPECT_LT(row_named(rows, "slow-to-warm, server CPU per request")["score"], 2000)
      << "cold, it burns 5 ms";
}

}  // namespace
}  // namespace mitsuite
