#include "tests/support/testing.h"

namespace mitsuite {
namespace {

TEST_F(Program, WrongUsageExitsWithTwoAndChangesNothing) {
  const std::string too_long = "/" + std::string(300, 'x');
  const std::vector<std::pair<Words, const char*>> cases = {
      {{"rnu"}, "Did you mean 'run'"},
      {{"delete"}, "Did you mean 'result remove'"},
      {{"frobnicate"}, "there is no command 'frobnicate'.\n"},
      {{"run", "postgres"}, "Did you mean 'pgbench'"},
      {{"doctor", "redis", "postgres"}, "Did you mean 'pgbench'"},
      {{"run", "redis", "--also-kernel", "/boot/vmlinuz"}, "needs --via guest or --via reboot"},
      {{"result", "log", "x", "--undo"}, "does not take --undo"},
      {{"run", "server-suit"}, "Did you mean 'server-suite'"},
      {{"run", "redis", "--quik"}, "Did you mean '--quick'"},
      {{"run", "redis", "--via", "gest"}, "Did you mean 'guest'"},
      {{"run", "redis", "--via", "guest", "--configs", "off,defualt"}, "Did you mean 'default'"},
      {{"run", "redis", "--via", "guest", "--cpu", "Haswel-v2"}, "Did you mean 'Haswell-v2'"},
      {{"run", "redis", "--via", "guest", "--kernel", "/etc/passwd"},
       "not an x86 Linux boot image"},
      {{"run", "redis", "--trials", "0"}, "from 1 to"},
      {{"run", "redis", "--trials", "0x10"}, "a whole number"},
      {{"run", "redis", "--trials", "1", "--trials", "2"}, "--trials is given twice"},
      {{"run", "redis", "--setup", "true"}, "--setup requires --command"},
      {{"run", "redis", "--duration", "-1"}, "takes a time"},
      {{"run", "redis", "--rounds", "4"}, "measures this boot once"},
      {{"run", "redis", "--cpus", "2"}, "add --via guest"},
      {{"run", "redis", "--name", "../x"}, "one path component"},
      {{"run", "redis", "--machine", "a: b"}, "no colon"},
      {{"run", "redis", "--only", "zzz"}, "no job's name"},
      {{"run", "redis", "--skip", "zzz"}, "no job's name"},
      {{"run", "redis", "--skip", "redis"}, "leaves no job"},
      {{"run", "redis", "--scratch", "/none"}, "/none"},
      {{"run", too_long}, "no suite or profile"},
      {{"run", too_long + "/test-definition.xml"}, "no suite or profile"},
      {{"run", "redis", "--via", "guest", "--define", "a=kernel=" + too_long}, "kernel"},
      {{"run", "kernel-build", "--set", "kernel-build.source=" + too_long}, "there is no folder"},
      {{"compare", SOURCE_DIR "/examples/clouds-2018.csv", "-o", too_long}, "too long"},
      {{"run"}, "name a suite, a profile or a service file"},
      {{"resume", "none"}, "no result 'none'"},
      {{"show", "none.xml"}, "no file or result"},
      {{"parse", "wkr", "x"}, "Did you mean 'wrk'"}};
  for (const auto& [arguments, message] : cases) {
    const Output output = mitsuite(arguments);
    EXPECT_EQ(output.exit_status, 2) << join(arguments, " ");
    EXPECT_THAT(output.err, HasSubstr(message));
    EXPECT_EQ(output.out, "");
  }
  EXPECT_FALSE(fs::exists(folder / "home"));
}

TEST_F(Program, ALabelThatTheStateContradictsIsRefused) {
  const std::string wrong = json({"status"})["configuration"] == "off" ? "default" : "off";
  const Output output = mitsuite({"run", "syscall", "--quick", "--as", wrong});
  EXPECT_EQ(output.exit_status, 2);
  EXPECT_THAT(output.err, HasSubstr("cannot be stored as '" + wrong + "'"));
  EXPECT_FALSE(fs::exists(result_path("syscall")));
}

TEST_F(Program, DryRunPlansAndRunsNothing) {
  const Json plan = json({"run", "server-suite", "--via", "guest", "--dry-run"});
  EXPECT_EQ(plan["jobs"].size(), 23U);
  EXPECT_EQ(plan["rounds"], 6);
  EXPECT_EQ(plan["configurations"], Json({"off", "default"}));
  EXPECT_GT(plan["estimated_seconds"], json({"run", "server-suite", "--via", "guest", "--dry-run",
                                             "--quick"})["estimated_seconds"]);
  EXPECT_FALSE(fs::exists(folder / "home"));
}

TEST_F(Program, OnlyTakesSeveralValues) {
  const Json jobs = json({"run", "server-suite", "--only", "redis get,nginx", "--only", "apache",
                          "--dry-run"})["jobs"];
  Words names;
  for (const auto& job : jobs) names.push_back(job["name"]);
  EXPECT_THAT(names, ElementsAre("Redis GET", "nginx", "Apache"));
}

TEST_F(Program, SkipLeavesJobsOut) {
  const Json jobs =
      json({"run", "--skip", "get", "redis", "osbench", "--skip", "osbench", "--dry-run"})["jobs"];
  ASSERT_EQ(jobs.size(), 1U);
  EXPECT_EQ(jobs[0]["name"], "Redis SET");
}

TEST_F(Program, StatusReadsADump) {
  const Json status = json(
      {"status", "--from",
       folder.write("dump", "/sys/devices/system/cpu/vulnerabilities/meltdown:Mitigation: PTI\n"),
       "--cmdline", "mitigations=off"});
  EXPECT_EQ(status["configuration"], "custom");
  EXPECT_EQ(status["vulnerabilities"][0]["name"], "meltdown");
  EXPECT_EQ(status["vulnerabilities"][0]["status"], "mitigated");
  EXPECT_EQ(status["vulnerabilities"][0]["text"], "Mitigation: PTI");
}

TEST_F(Program, ListInfoAndDoctorDescribeWhatIsThere) {
  folder.write("home/profiles/broken/test-definition.xml", "<oops");
  EXPECT_THAT(mitsuite({"list"}).out,
              AllOf(HasSubstr("server-suite"), HasSubstr("pgbench"), HasSubstr("unusable")));
  EXPECT_EQ(json({"info", "redis"})["options"][0]["default"], Json({"get", "set"}));
  const Json diagnosis = json({"doctor", "server-suite"});
  EXPECT_THAT(diagnosis["install"], IsEmpty());
  EXPECT_EQ(diagnosis["routes"][1]["usable"], true) << diagnosis["routes"];
}

TEST_F(Program, AMissingToolIsNamedBeforeAnythingRuns) {
  REQUIRE_ROOT();
  std::string hidden_tools = "wrk ab";
  const auto without_wrk = [&](const Words& arguments) {
    Command hidden = command(arguments);
    hidden.argv.insert(
        hidden.argv.begin(),
        {"unshare", "--mount", "sh", "-ec",
         R"sh(for tool in $0; do mount --bind /dev/null "$(command -v $tool)"; done; exec "$@")sh",
         hidden_tools});
    return run_program(hidden);
  };
  const Output refusal = without_wrk({"run", "server-suite"});
  EXPECT_EQ(refusal.exit_status, 2);
  EXPECT_THAT(refusal.err, HasSubstr("apt-get install --no-install-recommends wrk"));
  EXPECT_THAT(without_wrk({"doctor", "nginx"}).out,
              HasSubstr("apt-get install --no-install-recommends wrk"));
  EXPECT_THAT(without_wrk({"run", "server-suite", "--skip-missing", "--dry-run"}).out,
              AllOf(HasSubstr("Redis"), Not(HasSubstr("nginx"))));
  EXPECT_THAT(without_wrk({"run", "server-suite", "--via", "reboot", "--dry-run"}).err,
              HasSubstr("Skipping nginx: wrk is not installed"));
  hidden_tools = "wrk";
  EXPECT_THAT(without_wrk({"run", "server-suite", "--dry-run"}).out, HasSubstr("nginx client=ab"));
}

TEST_F(Program, TheFirstScreenOfRunsHelpHasWhatMostRunsNeed) {
  const std::string help = mitsuite({"run", "--help"}).out;
  const auto all = lines(help);
  const std::string screen = join(Words(all.begin(), all.begin() + 24), "\n");
  for (const char* part : {"sudo mitsuite run server-suite --via reboot --budget 20m", "  --via ",
                           "  --budget ", "  --quick ", "  --name ", "  --dry-run "})
    EXPECT_THAT(screen, HasSubstr(part));
}

// With MITSUITE_RECORD=1, the pages are written instead.
TEST_F(Program, TheGeneratedPagesOfTheReferenceAreCurrent) {
  for (const std::string page : {"commands", "profiles"}) {
    const fs::path file = SOURCE_DIR "/docs/reference/" + page + ".md";
    const Output generated = mitsuite({"generate", page});
    ASSERT_EQ(generated.exit_status, 0) << generated.err;
    if (environment_value("MITSUITE_RECORD") == "1") write_file(file, generated.out);
    EXPECT_EQ(trim(generated.out), read_if_present(file)) << file;
  }
}

}  // namespace
}  // namespace mitsuite
