#include "tests/systems/system_test.h"

namespace mitsuite {
namespace {

struct ServerVersion {
  std::string name;
  std::string conda_package;
  std::string tool;
  std::string version;  // As the tool prints it.
  Words arguments;
  std::size_t primary_tests;
};

class OtherServer : public SystemTest, public ::testing::WithParamInterface<ServerVersion> {};

TEST_P(OtherServer, SlowGivesScores) {
  REQUIRE_PROGRAM("micromamba");
  const ServerVersion& server = GetParam();
  // The cache may be closed to the account that workloads run as. micromamba keeps the downloads.
  run_system_script(fmt::format("conda_folder={}; conda_environment server {}",
                                shell_quote(folder.path().string()), server.conda_package));
  const fs::path bin = folder / "server/bin";
  if (server.name.starts_with("valkey")) {
    // This machine's own Redis would be preferred.
    for (const char* part : {"server", "benchmark"}) {
      fs::remove(bin / fmt::format("redis-{}", part));
      fs::create_symlink(fmt::format("valkey-{}", part), bin / fmt::format("redis-{}", part));
    }
  }
  environment["PATH"] = bin.string() + ":" + environment_value("PATH");
  Words arguments = {"run", "--quick", "--trials", "1", "--name", "r"};
  arguments.insert(arguments.end(), server.arguments.begin(), server.arguments.end());
  json(arguments);
  EXPECT_EQ(scored_tests("r"), server.primary_tests);
  EXPECT_THAT(version_in("r", server.tool), HasSubstr(server.version));
  expect_nothing_left();
}

std::vector<ServerVersion> server_versions() {
  const Words redis = {"redis", "--set", "redis.command=get,set,lpush,lpop,sadd", "--set",
                       "redis.transport=socket,tcp"};
  const Words postgres = {"pgbench", "--set", "pgbench.transport=socket,tcp"};
  const Words nginx = {"nginx", "--set", "nginx.client=wrk,ab"};
  return {{"redis_6", "redis-server=6.2", "redis-server", "v=6.2", redis, 10},
          {"redis_8", "redis-server=8", "redis-server", "v=8.", redis, 10},
          {"valkey_9", "valkey-server=9", "redis-server", "Valkey server v=9.", redis, 10},
          {"postgresql_10", "postgresql=10 tzdata", "postgres", " 10.", postgres, 4},
          {"postgresql_18", "postgresql=18", "postgres", " 18.", postgres, 4},
          {"nginx_1_31", "nginx=1.31", "nginx", "/1.31", nginx, 2}};
}

INSTANTIATE_TEST_SUITE_P(Each, OtherServer, ::testing::ValuesIn(server_versions()),
                         [](const auto& server) { return server.param.name; });

}  // namespace
}  // namespace mitsuite
