#include <numeric>
#include <set>

#include "campaign/load_planning.h"
#include "campaign/planning.h"
#include "campaign/time_estimate.h"
#include "pooling/result_editor.h"
#include "runners/support.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class LayoutPlanning : public ::testing::Test {
 protected:
  static Plan plan_on(int cores, const RunOptions& options) {
    CpuList cpus(cores);
    std::iota(cpus.begin(), cpus.end(), 0);
    return plan_campaign_on(cpus, options, [](const std::string& /*note*/) {}).plan;
  }
  static std::set<std::string> profiles_on_one_core(const RunOptions& options) {
    std::set<std::string> profiles;
    for (const Job& job : plan_on(8, options).jobs) {
      if (job.placement.is_on_one_core()) profiles.insert(job.profile);
    }
    return profiles;
  }
  static RunOptions run_of(const std::string& path) { return {.targets = {SOURCE_DIR "/" + path}}; }

  RunOptions suite = run_of("suites/server-suite");
  RunOptions redis = run_of("profiles/redis");
};

TEST_F(LayoutPlanning, TheBuiltInServersShareOneCoreWithTheirLoadOnEveryRoute) {
  for (const RouteKind route : all_values<RouteKind>()) {
    suite.route = route;
    if (route == RouteKind::runtime) suite.configurations = "default,ssbd";
    EXPECT_THAT(profiles_on_one_core(suite), ElementsAre("apache", "nginx", "pgbench", "redis"));
  }
  redis.settings = {"redis.requests=60000"};
  EXPECT_THAT(profiles_on_one_core(redis), ElementsAre("redis"));
}

TEST_F(LayoutPlanning, OneCoreIsTheSameWorkOnAMachineOfAnySize) {
  const Plan small = plan_on(1, suite);
  const Plan large = plan_on(128, suite);
  ASSERT_EQ(small.jobs.size(), large.jobs.size());
  for (std::size_t i = 0; i < small.jobs.size(); ++i) {
    if (!small.jobs[i].placement.is_on_one_core()) continue;
    EXPECT_EQ(make_test(small.jobs[i], {}).key(), make_test(large.jobs[i], {}).key());
    EXPECT_EQ(small.jobs[i].options, large.jobs[i].options);
    EXPECT_EQ(server_threads(large.jobs[i], 64), 1);
    EXPECT_EQ(load_threads(large.jobs[i], 64), 1);
  }
}

TEST_F(LayoutPlanning, ALoadThatIsSizedOrPinnedKeepsTheWholeMachine) {
  for (const char* path : {"suites/server-suite-full", "suites/mysql-cloud", "suites/mysql-scaling",
                           "examples/services/memcached.toml"})
    EXPECT_THAT(profiles_on_one_core(run_of(path)), IsEmpty()) << path;
  std::vector<RunOptions> sized(4, redis);
  sized[0].settings = {"redis.clients=200"};
  sized[1].size_for = 2;
  sized[2].server_cpus = {0};
  sized[3].layout = Layout::whole_machine;
  for (const RunOptions& options : sized) EXPECT_THAT(profiles_on_one_core(options), IsEmpty());
  redis.stored_load_cores = 2;
  EXPECT_THAT(profiles_on_one_core(redis), ElementsAre("redis")) << "the user sized nothing";
}

TEST_F(LayoutPlanning, SidesThatDifferBetweenSiblingThreadsKeepTheWholeMachine) {
  for (const auto& [route, sides] : {std::pair(RouteKind::reboot, "default,nosmt"),
                                     {RouteKind::reboot, "off,l1tf-full"},
                                     {RouteKind::runtime, "default,nosmt"},
                                     {RouteKind::runtime, "default,stibp"}}) {
    redis.route = route;
    redis.configurations = sides;
    EXPECT_THAT(profiles_on_one_core(redis), IsEmpty()) << sides;
  }
}

TEST_F(LayoutPlanning, OneCoreIsGivenWhereItIsAskedForAndCanBeHad) {
  const auto on_one_core = [](RunOptions options) {
    options.layout = Layout::one_core;
    return profiles_on_one_core(options);
  };
  EXPECT_THAT(on_one_core(run_of("examples/services/memcached.toml")), ::testing::SizeIs(1));
  EXPECT_THAT(on_one_core(run_of("suites/mysql-cloud")), ElementsAre("mysql"));
  EXPECT_THAT(complaint([&] { on_one_core(run_of("profiles/syscall")); }),
              HasSubstr("with a server"));
  EXPECT_THAT(complaint([&] { on_one_core(run_of("examples/services/container.toml")); }),
              HasSubstr("starts itself"));
  redis.load_cpus = {1};
  EXPECT_THAT(complaint([&] { on_one_core(redis); }), HasSubstr("cannot go with"));
}

TEST_F(LayoutPlanning, ABudgetedSuiteChecksEachServerOnTheWholeMachine) {
  suite.route = RouteKind::reboot;
  suite.budget_seconds = 1200;
  const Plan plan = plan_on(2, suite);
  for (const Job& job : plan.jobs) {
    EXPECT_EQ(std::ranges::count(plan.jobs, job.name, &Job::checks),
              job.placement.is_on_one_core() ? 1 : 0)
        << job.name;
  }
  EXPECT_EQ(std::ranges::count(plan_on(1, suite).jobs, "", &Job::checks), std::ssize(plan.jobs) - 6)
      << "one core is the whole machine";
}

}  // namespace
}  // namespace mitsuite
