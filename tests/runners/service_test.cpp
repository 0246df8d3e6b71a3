#include "host/machine.h"
#include "host/programs.h"
#include "tests/runners/service_fixture.h"

namespace mitsuite {
namespace {

TEST_F(OwnService, GivesAParsersReadingsAndMetricsBesideThem) {
  const Json rows =
      json(run_of(served_with("200") + wrk +
                  "[[metric]]\nname = 'threads'\npattern = '(\\d+) threads'"))["rows"];
  EXPECT_THAT(tests_in(rows),
              ElementsAre("api", "api, average latency *", "api, median latency *",
                          "api, p99 latency *", "api, threads *", "api, server CPU per request *"));
  EXPECT_EQ(rows[0]["unit"], "requests/s");
  EXPECT_EQ(rows[4]["score"], 1);
  expect_valid_result_xml(result_path("s") / "composite.xml");
  expect_nothing_left();
}

TEST_F(OwnService, ABrokenServerGivesNoScoreAndSaysWhy) {
  const std::string timed = "[load]\nrun = 'true'\n";
  EXPECT_THAT(failure_of(served_with("500") + wrk), HasSubstr("Non-2xx"));
  EXPECT_THAT(failure_of(timed + "[server]\nstart = 'echo no licence; exit 3'"),
              HasSubstr("the server 'api' ended with exit status 3: no licence"));
  EXPECT_THAT(failure_of(timed + "[server]\nstart = 'sleep 600 &'"),
              HasSubstr("in the foreground"));
  EXPECT_THAT(failure_of(timed + "[server]\ntimeout = 2\nstart = 'echo still loading; sleep 600'"),
              AllOf(HasSubstr("did not accept a connection"), HasSubstr("still loading")));
  EXPECT_THAT(
      failure_of(
          "[server]\nstart = 'echo $$ >$DATA/pid; echo bye; exec sleep 600'\n"
          "ready = 'test -s $DATA/pid'\n[load]\n"
          "run = 'p=$(cat $DATA/pid); kill $p; until grep -q zombie /proc/$p/status; do :; done'"),
      HasSubstr("was ended by signal 15"));
  EXPECT_THAT(failure_of("prepare = 'echo disk full; false'\n" + timed), HasSubstr("disk full"));
  EXPECT_THAT(failure_of(timed + "[[metric]]\nname = 'rate'\npattern = 'x(1)'"),
              HasSubstr("the metric 'rate' matches nothing"));
}

TEST_F(OwnService, AServerThatLivesOnButNoLongerAnswersGivesNoScore) {
  const Output output =
      mitsuite(run_of("[server]\nstart = 'sleep 600'\nready = 'test ! -e "
                      "$DATA/broken'\n[load]\nrun = 'touch $DATA/broken'"));
  EXPECT_EQ(output.exit_status, 1);
  EXPECT_THAT(output.err, HasSubstr("did not get ready after the load"));
}

TEST_F(OwnService, SlowAReadyLineThatHangsIsEnded) {
  EXPECT_THAT(
      failure_of("[load]\nrun = 'true'\n[server]\ntimeout = 2\nready = 'sleep 600'\n"
                 "start = 'echo deadlock; sleep 600'"),
      AllOf(HasSubstr("did not get ready within the deadline of 2 s"), HasSubstr("deadlock")));
}

TEST_F(OwnService, ServersStartInOrderAndEachVisitStartsFromThePreparedData) {
  folder.write("app/front",
               "#!/bin/sh\ncurl -fs 127.0.0.1:$MY_DB_PORT && "
               "exec python3 serve.py 200 $PORT\n");
  json(run_of(R"(prepare = 'echo prepared >>order; echo 0 >$DATA/count'
setup = 'echo setup $MITSUITE_CONFIGURATION >>order'
teardown = 'curl -fs 127.0.0.1:$PORT && echo teardown >>order'
[[server]]
name = 'my db'
start = 'sleep 0.3; exec python3 serve.py 200 $MY_DB_PORT'
[[server]]
start = './front'
[load]
run = 'echo 1 >>$DATA/count; echo $DURATION $(cat $DATA/count) >>order')",
              {"--via", "runtime", "--configs", "current", "--rounds", "2", "--duration", "3"}));
  const std::string visit = "\nsetup current\n3 0 1\nteardown";
  EXPECT_EQ(read_if_present(folder / "app/order"), "prepared" + visit + visit);
  expect_nothing_left();
}

TEST_F(OwnService, AnEditedFileOrScriptIsNotPooled) {
  const std::string text = "[load]\nrun = './load -c my.conf'\n";
  folder.write("app/load", "#!/bin/sh\n");
  folder.write("app/my.conf", "workers 1\n");
  json(run_of(text));
  json(run_of(text + "# Only a comment.\n"));
  EXPECT_THAT(mitsuite(run_of("setup = 'true'\n" + text)).err,
              HasSubstr("the service file changed"));
  folder.write("app/my.conf", "workers 2\n");
  const Output refusal = mitsuite(run_of(text));
  EXPECT_EQ(refusal.exit_status, 2);
  EXPECT_THAT(refusal.err, HasSubstr("my.conf changed"));
}

TEST_F(OwnService, AWrongFileIsRefusedBeforeAnythingRuns) {
  const Output output =
      mitsuite(run_of("prepare = 'touch ran'\n[load]\nrun = 'true'\nprser = 'ab'"));
  EXPECT_EQ(output.exit_status, 2);
  EXPECT_THAT(output.err, HasSubstr("s.toml:5: there is no key 'prser'"));
  EXPECT_FALSE(fs::exists(folder / "app/ran"));
}

TEST_F(OwnService, APasswordIsMaskedWhereverAFailureQuotesIt) {
  environment["DB_PASSWORD"] = "hunter2-hunter2";
  const std::string say = "echo login $DB_PASSWORD";
  const std::string timed = "[load]\nrun = 'true'\n";
  for (const auto& text :
       {"prepare = '" + say + "; false'\n" + timed, timed + "[server]\nstart = '" + say + "'",
        timed + "[server]\ntimeout = 2\nstart = 'sleep 600'\nready = '" + say + "; false'",
        "[load]\nparser = 'wrk'\nrun = '" + say + "'"}) {
    EXPECT_THAT(failure_of("env = ['DB_PASSWORD']\n" + text),
                HasSubstr("login [value of DB_PASSWORD]"));
    EXPECT_EQ(run_program({{"grep", "-r", "hunter2", result_path("s")}}).out, "");
  }
}

TEST_F(OwnService, AloneTakesTurnsOnTheHostWhenAsked) {
  const Words turns = {"--via",    "runtime", "--configs", "default,current",
                       "--rounds", "1",       "--turn",    "20ms"};
  Counters counters;
  // Noise can keep unpaused trials from bearing out honest turns, but not every time.
  for (int attempt = 0; attempt < 6 && !counters.contains(turn_count); ++attempt) {
    fs::remove_all(result_path("s"));
    const Output output = mitsuite(run_of(served_with("200") + wrk, turns));
    ASSERT_EQ(output.exit_status, 0) << output.err;
    const Result result = ResultFolder(result_path("s")).load();
    EXPECT_EQ(result.tests.size(), 5U);
    counters = result.tests.at(0).samples.at(0).trials.at(0).counters.to_map();
  }
  EXPECT_GT(counters[turn_count], 1);
  expect_nothing_left();
}

TEST_F(OwnService, ServerAndLoadArePinnedApart) {
  const CpuList cpus = usable_cpus();
  if (cpus.size() < 2) GTEST_SKIP() << "this needs two processors";
  const std::string where = "grep Cpus_allowed_list /proc/self/status | cut -f2";
  const std::string last = std::to_string(cpus.back());
  const Json rows = json(run_of("[server]\nstart = '" + where +
                                    " >server; sleep 600'\n"
                                    "ready = 'test -s server'\n[load]\nrun = '" +
                                    where + " >load'",
                                {"--pin-load", last}))["rows"];
  EXPECT_EQ(rows[0]["test"], "api (pinned)");
  EXPECT_EQ(read_if_present(folder / "app/load"), last);
  EXPECT_EQ(read_if_present(folder / "app/server"), cpu_list_text({cpus.begin(), cpus.end() - 1}));
}

TEST_F(OwnService, AVariableThatMitsuiteSetsCannotBePassedOn) {
  const std::string lines =
      "[server]\nname = 'db'\nstart = 'sleep 9'\nready = 'true'\n"
      "[load]\nrun = 'true'";
  for (const std::string name : {"PORT", "DB_PORT", "DATA", "DURATION"}) {
    environment[name] = "12345";
    const Output in_file = mitsuite(run_of("env = ['" + name + "']\n" + lines));
    const Output with_flag = mitsuite(run_of(lines, {"--env", name}));
    for (const Output& output : {in_file, with_flag}) {
      EXPECT_EQ(output.exit_status, 2);
      EXPECT_THAT(output.err, HasSubstr("mitsuite sets " + name + " for"));
    }
  }
}

TEST_F(OwnService, ASideWithFewerCoresGetsTheLoadOfTheStoredOne) {
  json({"run", "--quick", "--command", "true", "--name", "r", "--size-for", "40"});
  const Json plan =
      json({"run", "server-suite-full", "--name", "r", "--dry-run", "--only", "nginx"});
  EXPECT_EQ(plan["load_cores"], 40);
  EXPECT_EQ(plan["jobs"][0]["options"]["connections"], "640");
}

TEST_F(OwnService, ACommandTakesANameAParserAndSeveralMetrics) {
  const Words arguments = {"run",           "--quick",
                           "--command",     "echo Time: 1.250; echo wait 7 rate 9",
                           "--test",        "batch",
                           "--parser",      "hackbench",
                           "--metric",      "wait (\\d+)",
                           "--metric-name", "wait",
                           "--unit",        "ms",
                           "--metric",      "rate (\\d+)",
                           "--higher",      "--metric-name",
                           "rate",          "--primary"};
  const Json rows = json(arguments)["rows"];
  EXPECT_THAT(tests_in(rows), ElementsAre("batch", "batch, wait *", "batch, rate"));
  EXPECT_EQ(rows[0]["score"], 1.25);
  EXPECT_EQ(rows[1]["unit"], "ms");
  EXPECT_EQ(rows[2]["direction"], "higher");
  EXPECT_THAT(mitsuite(arguments).err, HasSubstr("--unit ms --metric 'rate (\\d+)' --higher"))
      << "the line for the other boot keeps the order";
  EXPECT_THAT(mitsuite({"run", "--command", "x", "--metric", "1", "--metric", "2"}).err,
              HasSubstr("needs a --metric-name"));
}

TEST_F(OwnService, NewNeverOverwrites) {
  folder.write("mine.toml", "mine");
  EXPECT_EQ(mitsuite({"new", "mine.toml"}).exit_status, 2);
  EXPECT_EQ(read_if_present(folder / "mine.toml"), "mine");
  EXPECT_EQ(mitsuite({"new", "mine.txt"}).exit_status, 2);
}

TEST_F(OwnService, AJobThatFailsThroughoutTheFirstRoundStopsThere) {
  const Output output =
      mitsuite({"run", "--quick", "--command", "false", "--command", "true", "--name", "r", "--via",
                "runtime", "--configs", "default,current", "--rounds", "3"});
  EXPECT_EQ(output.exit_status, 1);
  EXPECT_THAT(output.err, AllOf(HasSubstr("false: every trial of the first round failed"),
                                HasSubstr("2 trials failed")));
  EXPECT_EQ(ResultFolder(result_path("r")).load().visits.size(), 6U) << "the other job goes on";
}

TEST_F(OwnService, AFixedRateMakesLatencyTheReadingAndMustBeHeld) {
  const auto at = [](const std::string& achieved) {
    return "[load]\nrate = 500\nrun = 'echo " + achieved +
           " 3'\n"
           "[[metric]]\npattern = '(\\d+) 3'\nunit = 'requests/s'\n"
           "[[metric]]\nname = 'wait'\npattern = ' (3)'\nunit = 'ms'\n";
  };
  const Json rows = json(run_of(at("$RATE")))["rows"];
  EXPECT_THAT(tests_in(rows), ElementsAre("api *", "api, wait"));
  EXPECT_EQ(rows[0]["score"], 500);
  EXPECT_TRUE(first_counters().contains(fixed_rate_mark));
  EXPECT_THAT(failure_of(at("400")),
              HasSubstr("ran at 400 requests/s, and its 'rate' is 500: lower"));
  EXPECT_THAT(failure_of(at("9000")), HasSubstr("pass $RATE"));

  fs::remove_all(result_path("s"));
  const std::string cold_at_first =
      at("$(echo >>$DATA/runs; [ $(wc -l <$DATA/runs) -lt 5 ] && echo 9 || echo $RATE)");
  EXPECT_EQ(json(run_of(
                replace_all(cold_at_first, "[load]", "[load]\nwarmup = 600")))["rows"][0]["score"],
            500);
}

TEST_F(OwnService, TheWarmUpLastsUntilTheScoreHasSettledOrItsLimitIsReached) {
  const auto scoring = [](const std::string& score, const std::string& limit) {
    return "[load]\nwarmup = " + limit + "\nrun = 'echo >>$DATA/runs; n=$(wc -l <$DATA/runs); " +
           score + "'\n[[metric]]\npattern = '(\\d+)'\nunit = 'requests/s'\n";
  };
  const std::string rises_to_1000 = "echo $((n < 10 ? 100 * n : 1000))";
  EXPECT_EQ(json(run_of(scoring(rises_to_1000, "600")))["rows"][0]["score"], 1000);
  EXPECT_TRUE(first_counters().contains(warm_up_seconds));
  EXPECT_FALSE(first_counters().contains(unsettled_mark));

  fs::remove_all(result_path("s"));
  EXPECT_EQ(json(run_of(scoring(rises_to_1000, "0")))["rows"][0]["score"], 100);

  fs::remove_all(result_path("s"));
  const Output rising = mitsuite(run_of(scoring("sleep 0.1; echo $((100 * n))", "3")));
  EXPECT_TRUE(first_counters().contains(unsettled_mark));
  EXPECT_THAT(rising.out, HasSubstr("had not settled"));
}

}  // namespace
}  // namespace mitsuite
