#include <set>

#include "tests/support/testing.h"

namespace mitsuite {
namespace {

struct RealRun {
  std::string name;
  Words arguments;
  std::size_t primary_tests;
  std::size_t secondary_tests;  // Beside the server's time.
};

class RealProfile : public Program, public ::testing::WithParamInterface<RealRun> {};

TEST_P(RealProfile, GivesScoresAndLeavesNothing) {
  Words arguments = {"run", "--quick", "--name", "r"};
  arguments.insert(arguments.end(), GetParam().arguments.begin(), GetParam().arguments.end());
  if (std::ranges::count(arguments, "--trials") == 0)
    arguments.insert(arguments.end(), {"--trials", "1"});
  std::map<bool, std::size_t> counts;
  std::size_t server_times = 0;
  const Json rows = json(arguments)["rows"];
  for (const auto& row : rows) {
    EXPECT_TRUE(row["score"].is_number() && row["error"].is_null()) << row;
    const bool is_server_time = row["test"].get<std::string>().ends_with(server_cpu_reading);
    ++(is_server_time ? server_times : counts[row["primary"].get<bool>()]);
  }
  const bool has_a_server = GetParam().secondary_tests > 0;
  EXPECT_EQ(server_times, has_a_server ? GetParam().primary_tests : 0);
  EXPECT_EQ(contains(read_if_present(result_path("r") / "composite.xml"), seconds_of_load),
            has_a_server);
  EXPECT_EQ(counts[true], GetParam().primary_tests);
  // A slow trial may have too few operations for a p99.
  EXPECT_LE(counts[false], GetParam().secondary_tests);
  EXPECT_GE(counts[false], GetParam().secondary_tests - std::min(counts[true], counts[false]));
  expect_valid_result_xml(result_path("r") / "composite.xml");
  expect_nothing_left();
}

INSTANTIATE_TEST_SUITE_P(
    Each, RealProfile,
    ::testing::Values(
        RealRun{"pgbench", {"pgbench", "--set", "pgbench.transport=socket,tcp"}, 4, 12},
        // On a busy machine, connecting alone can take them a second.
        RealRun{
            "pgbench_many_clients",
            {"pgbench", "--only", "read-only", "--set", "pgbench.clients=120", "--duration", "5"},
            1,
            3},
        RealRun{"redis",
                {"redis", "--set", "redis.command=get,set,lpush,lpop,sadd", "--set",
                 "redis.transport=socket,tcp"},
                10,
                30},
        RealRun{"nginx",
                {"nginx", "--set", "nginx.client=wrk,ab", "--set", "nginx.keep-alive=on,off"},
                4,
                12},
        RealRun{"apache", {"apache", "--set", "apache.connections=1,300"}, 2, 6},
        RealRun{"compilebench", {"compilebench", "--trials", "2"}, 3, 0},
        RealRun{"mysql_reads",
                {"mysql", "--set",
                 "mysql.workload=point-select,read-only,read-only-10000,random-points,hot-points",
                 "--set", "mysql.transport=tcp", "--set", "mysql.pool=34"},
                5,
                20},
        RealRun{"mysql_writes",
                {"mysql", "--set", "mysql.rows=10000", "--set",
                 "mysql.workload=read-write,read-write-10000,update-index,update-nonindex,update-"
                 "one,update-inlist"},
                6,
                24},
        // A trial that met the rows of the one before would fail the runner's count of them.
        RealRun{"mysql_starts_afresh",
                {"mysql", "--set", "mysql.rows=1000", "--set", "mysql.workload=delete,insert",
                 "--trials", "2"},
                2,
                8},
        RealRun{"osbench", {"osbench"}, 5, 0},
        RealRun{"gimp", {"gimp", "--set", "gimp.operation=unsharp,resize,rotate,levels"}, 4, 0},
        RealRun{"hackbench", {"hackbench"}, 2, 0}, RealRun{"syscall", {"syscall"}, 3, 0}),
    [](const auto& run) { return run.param.name; });

using Surroundings = Program;

TEST_F(Surroundings, AnOrdinaryUserWithAnAwkwardEnvironmentRunsAnInstalledCopy) {
  scratch = folder / R"(it's a "long", $odd folder )" / std::string(150, 'x');
  become_ordinary_user();
  environment.merge(TextMap{{"LC_ALL", "de_DE.UTF-8"},
                            {"PGOPTIONS", "-c nonsense=1"},
                            {"PGHOSTADDR", "invalid"},
                            {"PGSERVICE", "none"}});
  environment["http_proxy"] = "invalid://";
  std::set<std::string> profiles;
  const Json rows =
      json({"run", "server-suite", "mysql-cloud", "--quick", "--trials", "1"})["rows"];
  for (const auto& row : rows) profiles.insert(row["profile"]);
  EXPECT_EQ(profiles.size(), 10U);
  expect_nothing_left();
}

TEST_F(Surroundings, ALowOpenFileLimitIsRaisedOrRefused) {
  const auto limited = [&](const std::string& limit) {
    Command run = command(
        {"run", "hackbench", "--quick", "--only", "threads", "--set", "hackbench.groups=2"});
    run.argv.insert(run.argv.begin(), {"prlimit", "--nofile=" + limit});
    return run_program(run);
  };
  const Output refusal = limited("64:64");
  EXPECT_EQ(refusal.exit_status, 2);
  EXPECT_THAT(refusal.err, HasSubstr("need 144 open files"));
  EXPECT_EQ(limited("64:1024").exit_status, 0);
}

TEST_F(Surroundings, AServerThatServesErrorPagesGivesNoScore) {
  fs::create_directories(folder / "home/profiles");
  copy_tree(SOURCE_DIR "/profiles/nginx", folder / "home/profiles/nginx", {});
  const std::string original = read_if_present(SOURCE_DIR "/profiles/nginx/nginx.conf");
  for (const auto& [answer, reason] :
       TextMap{{"302 /other", "status 302"}, {"200 short", "another body"}}) {
    folder.write("home/profiles/nginx/nginx.conf",
                 replace_all(original, "root www;", "return " + answer + ";"));
    const Output output = mitsuite({"run", "nginx", "--quick"});
    EXPECT_EQ(output.exit_status, 1);
    EXPECT_THAT(output.err, HasSubstr(reason));
  }
  EXPECT_TRUE(json({"show", "nginx"})["rows"][0]["score"].is_null());
}

}  // namespace
}  // namespace mitsuite
