#include "tests/support/testing.h"

// The options that make a built-in profile match a production server, against the real programs.
namespace mitsuite {
namespace {

class RealSetup : public Program {
 protected:
  Output run_with(const std::string& profile, const Words& settings, const Words& more = {}) const {
    fs::remove_all(result_path(profile));
    Words arguments = {"run", profile, "--quick", "--format", "json"};
    for (const auto& setting : settings) {
      arguments.insert(arguments.end(), {"--set", profile + "." + setting});
    }
    arguments.insert(arguments.end(), more.begin(), more.end());
    if (std::ranges::count(more, "--trials") == 0)
      arguments.insert(arguments.end(), {"--trials", "1"});
    Output output = mitsuite(arguments);
    expect_nothing_left();
    return output;
  }
  static Words primary_tests(const Output& output) {
    EXPECT_EQ(output.exit_status, 0) << output.err;
    Words names;
    const Json rows = Json::parse(output.out)["rows"];
    for (const auto& row : rows) {
      if (row["primary"] == true) names.push_back(row["test"]);
    }
    return names;
  }
};

TEST_F(RealSetup, PgbenchRunsAUsersScriptOnTheirDataWithTheirSettings) {
  folder.write("tables.sql", "CREATE TABLE orders AS SELECT generate_series(1, 100) AS id;");
  // It divides by zero unless the setting holds.
  folder.write(
      "orders.sql",
      "\\set id random(1, 100)\r\nBEGIN;\r\n"
      "SELECT id / (current_setting('work_mem') = '77MB')::int FROM orders WHERE id = :id;\r\n"
      "ROLLBACK;\r\n");
  folder.write("production.conf",
               "data_directory = '/var/lib/postgresql/15/main'\nport = 5432\nssl = on\n"
               "work_mem = 77MB  # as in /etc\ninclude_dir = 'conf.d'\n");
  const Words own = {"script=orders.sql", "setup=tables.sql"};
  EXPECT_THAT(run_with("pgbench", own).err, HasSubstr("division by zero"));
  const Output output = run_with(
      "pgbench", {own[0], own[1], "settings=production.conf", "protocol=simple,extended,prepared"});
  EXPECT_EQ(primary_tests(output).size(), 3U);
  EXPECT_THAT(output.err, HasSubstr("left out: data_directory, port, ssl, include_dir"));
}

TEST_F(RealSetup, SlowAPgbenchScriptThatAsksTheServerNothingGivesNoScore) {
  folder.write("idle.sql", "\\set x 1\n");
  EXPECT_THAT(run_with("pgbench", {"script=idle.sql"}).err, HasSubstr("but PostgreSQL counted"));
  EXPECT_EQ(run_with("pgbench", {"script=absent.sql"}).exit_status, 2);
}

TEST_F(RealSetup, AtAFixedRateLatencyIsPrimaryAndTheRateMustBeKept) {
  EXPECT_THAT(primary_tests(run_with("pgbench", {"mode=read-only", "rate=100", "seconds=2"})),
              ElementsAre("PostgreSQL read-only seconds=2 rate=100 (quick), average latency"));
  folder.write("slow.sql", "SELECT pg_sleep(0.1);");
  EXPECT_THAT(run_with("pgbench", {"script=slow.sql", "rate=5000"}).err,
              HasSubstr("lower the rate"));
}

TEST_F(RealSetup, NginxServesOverTlsAndThroughAProxy) {
  EXPECT_EQ(primary_tests(run_with("nginx", {"tls=on", "proxy=off,on", "client=wrk,ab"})).size(),
            4U);
  EXPECT_EQ(primary_tests(run_with("nginx", {"proxy=on", "page-size=1,2000001"})).size(), 2U);
  EXPECT_THAT(primary_tests(run_with("apache", {"page-size=65536"})),
              ElementsAre("Apache page-size=65536 (quick)"));
}

TEST_F(RealSetup, RedisTakesValueSizePersistenceAndThreads) {
  const std::string few = "requests=2000";
  EXPECT_EQ(primary_tests(run_with("redis", {few, "command=get,set,lpush,lpop,sadd",
                                             "value-size=4096", "persistence=everysec"}))
                .size(),
            5U);
  EXPECT_EQ(
      primary_tests(run_with("redis", {few, "command=set", "persistence=always", "instances=3"},
                             {"--trials", "2"}))
          .size(),
      1U);
  EXPECT_EQ(primary_tests(run_with("redis", {few, "command=get", "io-threads=2", "transport=tcp"}))
                .size(),
            1U);
}

TEST_F(RealSetup, MysqlTakesAUsersSettings) {
  const Words small = {"workload=read-write", "rows=1000", "settings=my.cnf"};
  const std::string production =
      "[client]\nuser=app\n[mysqld]\ndatadir=/var/lib/mysql\nserver-id=1\n"
      "log-bin = /var/log/mysql/bin\n!includedir /etc/mysql/conf.d/\n";
  folder.write("my.cnf", production);
  const Output output = run_with("mysql", small);
  EXPECT_EQ(primary_tests(output).size(), 1U);
  EXPECT_THAT(output.err, HasSubstr("left out: user, datadir, !includedir"));
  folder.write("my.cnf", production + "read_only = ON\n");
  EXPECT_THAT(run_with("mysql", small).err, HasSubstr("read-only"));
}

TEST_F(RealSetup, TheFullLoadRunsAndIsRecorded) {
  const Output output = run_with("server-suite-full", {},
                                 {"--size-for", "6", "--skip", "gimp", "--skip", "osbench",
                                  "--skip", "compilebench", "--skip", "syscall"});
  EXPECT_THAT(primary_tests(output),
              AllOf(::testing::SizeIs(8), ::testing::Each(HasSubstr("(full load, quick)"))));
  EXPECT_THAT(read_if_present(result_path("server-suite-full") / "composite.xml"),
              AllOf(HasSubstr(R"("redis.instances":"2")"), HasSubstr(R"("redis.generators":"3")")));
}

}  // namespace
}  // namespace mitsuite
