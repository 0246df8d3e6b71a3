#include <csignal>

#include "tests/promises/promise.h"

namespace mitsuite::promises {
namespace {

using ReleasedCommandLine = Promise;

TEST_F(ReleasedCommandLine, EveryCommandHasHelp) {
  for (const std::string name :
       {"", "run", "resume", "abort", "calibrate", "status", "doctor", "list", "info", "show",
        "compare", "normalize", "merge", "parse", "import", "upload"}) {
    expect_status(0, {name + " --help", name + " -h"});
  }
  EXPECT_THAT(typed("--version").out, ::testing::StartsWith("mitsuite "));
  // Packaging and the installed systemd unit call these.
  expect_status(0, {"generate man", "generate bash", "generate zsh", "after-boot --help"});
}

TEST_F(ReleasedCommandLine, ReadingCommandsTakeTheirFlags) {
  folder.write("token", "abc\n");
  const std::string reading =
      " rounds-with-commas.csv phoronix.xml --decimal comma --label 'first=desk: off' "
      "--label='second=desk: default' --token-file token --ca-file token";
  expect_status(0, {"show" + reading, "compare" + reading, "merge -o -" + reading,
                    "upload --dry-run --to http://127.0.0.1:1/" + reading,
                    "show rounds.csv --decimal point --format table",
                    "show home/results/study home/results/stored/composite.xml",
                    "compare rounds.csv --baseline default --format=table",
                    "compare study --group-by cpu", "compare study --group-by virtual",
                    "compare study --group-by all", "compare --format html -- rounds.csv",
                    "list profiles", "list suites", "list results --format table",
                    "doctor --scratch . --format table", "info ./letters --format table",
                    "status --format table", "parse pgbench - --format table <logs/pgbench.txt"});
}

TEST_F(ReleasedCommandLine, AnOutputFilesExtensionPicksTheFormat) {
  const std::map<std::string, std::string> formats = {
      {"txt", "table"},         {"json", "json"}, {"csv", "csv"}, {"md", "markdown"},
      {"markdown", "markdown"}, {"html", "html"}, {"htm", "html"}};
  for (const auto& [extension, format] : formats) {
    expect_status(0, {"compare rounds.csv -o out." + extension});
    EXPECT_EQ(content_of(folder / ("out." + extension)),
              typed("compare rounds.csv --format " + format).out);
  }
  expect_status(0, {"show rounds.csv --output scores.json", "show rounds.csv -o scores.md",
                    "merge rounds.csv --output merged.xml", "compare merged.xml --output -"});
  EXPECT_TRUE(Json::accept(content_of(folder / "scores.json")));
}

TEST_F(ReleasedCommandLine, UploadTakesItsFlags) {
  const std::string upload = "upload study --dry-run --to http://127.0.0.1:1/ ";
  expect_status(0, {upload + "--protocol http --method PUT --gzip --timeout 45m --format table",
                    upload + "--method POST --keep-names --timeout 90", upload + "--method put",
                    upload + "--method post", upload + "--protocol phoromatic --account ABC123",
                    upload + "--protocol openbenchmarking --yes"});
}

TEST_F(ReleasedCommandLine, RunTakesItsFlags) {
  environment["GREETING"] = "hello";
  const std::string run = "run syscall --dry-run ";
  const std::string rounds = run + "--via runtime --configs default,current ";
  expect_status(
      0, {run + "./letters --name n --machine m --via current --as tuned --rounds 1 --trials 4",
          run + "--quick --explain --skip-missing --scratch scratch --yes --format table",
          run + "--set syscall.operation=null,page-fault --set syscall.milliseconds=50 --only null",
          run + "--command true --command date --lower --setup true --teardown true "
                "--env GREETING --env TMPDIR",
          run + "--command date --metric '([0-9]+)' --unit ms --lower",
          rounds + "--rounds 8 --precision 5%", rounds + "--precision 0.5"});
  for (const std::string time :
       {"90", "90s", "500ms", "45m", "45min", "1.5h", "2H", "1d", "'2 h'"}) {
    expect_status(0, {rounds + "--budget " + time + " --timeout " + time});
  }
  EXPECT_EQ(typed_json(run + "--duration 2")["jobs"][0]["options"]["milliseconds"], "2000");
  EXPECT_EQ(typed_json(run + "--duration 1m")["jobs"][0]["options"]["milliseconds"], "60000");
  EXPECT_EQ(typed_json(run + "--duration 500ms")["jobs"][0]["options"]["milliseconds"], "500");
}

// Few machines can take these routes. An unknown target is noticed after the flags have been
// parsed, and before anything is done.
TEST_F(ReleasedCommandLine, TheGuestAndRebootRoutesTakeTheirFlags) {
  const std::string guest = " --via guest --kernel state.txt --cpu max --cpus 1 ";
  const std::string reboot = "run --dry-run --via reboot ";
  for (const auto& line :
       {"run --dry-run" + guest + "--accel kvm --memory 4G --each-mitigation",
        "calibrate" + guest + "--accel tcg --memory 2048M", reboot + "--loader grub --in-guest",
        reboot + "--loader systemd-boot --each-mitigation",
        reboot + "--loader kexec --define 'lean=pti=off mds=off' --define b=nosmt"}) {
    const Output output = typed(line + " no-such-profile");
    EXPECT_EQ(output.exit_status, 2) << line;
    EXPECT_THAT(output.err, HasSubstr("no-such-profile")) << line;
  }
}

TEST_F(ReleasedCommandLine, AGuestIsPlannedWithEachFormOfSize) {
  const Json routes = typed_json("doctor syscall")["routes"];
  for (const auto& route : routes) {
    if (route["name"] == "guest" && route["usable"] == false) GTEST_SKIP() << route["reason"];
  }
  for (const std::string size : {"1024", "1024M", "1024mb", "1024MiB", "1G", "1.5GB", "1GiB"}) {
    const Json plan = typed_json(
        "run syscall --dry-run --via guest --accel tcg --cpu max --cpus 1 "
        "--define 'lean=pti=off mds=off' --memory " +
        size);
    EXPECT_EQ(plan["configurations"], Json({"off", "default", "lean"}));
  }
}

TEST_F(ReleasedCommandLine, CalibrateTakesItsFlags) {
  environment["GREETING"] = "hello";
  expect_status(0, {"calibrate syscall --via current --rounds 2 --trials 1 --duration 10ms "
                    "--budget 45m --timeout 2h --quick --set syscall.operation=null --only null "
                    "--scratch scratch --skip-missing --format table",
                    "calibrate --via runtime --rounds 2 --command true --lower --setup true "
                    "--teardown true --env GREETING"});
}

using ReleasedExitStatus = Promise;

TEST_F(ReleasedExitStatus, OneIsAFailedRun) {
  expect_status(1, {"run --command false", "parse pgbench logs/pgbench-aborted.txt"});
}

TEST_F(ReleasedExitStatus, TwoIsWrongUsageOrUnusableInput) {
  expect_status(2, {"", "no-such-command", "compare", "compare absent.csv", "compare state.txt",
                    "compare rounds.csv --no-such-flag", "compare rounds.csv --format pdf",
                    "compare rounds.csv --baseline absent", "run", "run syscall --trials 0",
                    "run syscall --timeout soon", "resume absent", "abort absent", "info absent",
                    "merge rounds.csv", "upload study", "import pgbench logs/pgbench.txt"});
}

// The summary of rounds.csv is a cost of about 10%, give or take one point.
TEST_F(ReleasedExitStatus, TheGateGivesZeroThreeOrFour) {
  const std::string gate = "compare rounds.csv --fail-above ";
  const double cost = typed_json("compare rounds.csv")["summaries"][0]["cost_percent"];
  expect_status(0, {gate + "20", gate + "20%"});
  expect_status(3, {gate + "5", gate + "5%", gate + "2.5", gate + "-1"});
  expect_status(4, {gate + std::to_string(cost)});
}

TEST_F(ReleasedExitStatus, AnInterruptGives130) {
  const auto run = start({"run", "--command", "touch started; sleep 600"});
  ASSERT_TRUE(eventually([&] { return fs::exists(folder / "started"); }));
  ::kill(run->pid(), SIGINT);
  EXPECT_EQ(wait_for(*run), 130);
}

}  // namespace
}  // namespace mitsuite::promises
