#include "campaign/load_planning.h"

#include <numeric>

#include "campaign/planning.h"
#include "runners/support.h"
#include "tests/support/testing.h"

// Plans for machines that are made up.
namespace mitsuite {
namespace {

class LoadPlanning : public ::testing::Test {
 protected:
  Plan plan_on(int cores, const RunOptions& options) {
    CpuList cpus(cores);
    std::iota(cpus.begin(), cpus.end(), 0);
    notes.clear();
    return plan_campaign_on(cpus, options, [&](const std::string& text) { notes += text; }).plan;
  }
  static Job job_of(const Plan& plan, const std::string& profile) {
    return *std::ranges::find(plan.jobs, profile, &Job::profile);
  }
  static std::string shipped(const std::string& path) { return SOURCE_DIR "/" + path; }

  RunOptions options_for(const std::string& profile, const Words& settings = {}) const {
    return {.targets = {shipped("profiles/" + profile)}, .settings = settings};
  }

  RunOptions usual{.targets = {shipped("suites/server-suite")}, .layout = Layout::whole_machine};
  RunOptions full{.targets = {shipped("suites/server-suite-full")}};
  std::string notes;
};

TEST_F(LoadPlanning, MoreWritersThanBranchesAreAnnounced) {
  plan_on(2, options_for("pgbench", {"pgbench.clients=128"}));
  EXPECT_THAT(notes, HasSubstr("Add --set pgbench.scale=128."));
  plan_on(2, options_for("pgbench", {"pgbench.clients=128", "pgbench.mode=read-only"}));
  EXPECT_THAT(notes, Not(HasSubstr("pgbench.scale")));
}

TEST_F(LoadPlanning, TheFullLoadFollowsEveryNumberOfCoresUnderOneName) {
  const Plan smallest = plan_on(1, full);
  for (int cores = 1; cores <= 256; ++cores) {
    const Plan plan = plan_on(cores, full);
    const int pairs = std::max(1, cores / 2);
    const Job pgbench = job_of(plan, "pgbench");
    EXPECT_EQ(pgbench.number("clients"), std::max(16, 4 * pairs));
    EXPECT_GE(pgbench.number("scale"), pgbench.number("clients")) << "or writers share a branch";
    EXPECT_GE(pgbench.number("buffers"), 17 * pgbench.number("scale"));
    const Job redis = job_of(plan, "redis");
    EXPECT_LE(redis.number("instances") * (1 + redis.number("generators")), cores + 2);
    EXPECT_TRUE(cores < 4 || redis.number("generators") == 3) << "or they are the limit";
    const Job nginx = job_of(plan, "nginx");
    const auto connections = nginx.number("connections");
    EXPECT_EQ(connections, std::max(64, 32 * pairs));
    EXPECT_EQ(server_threads(nginx, connections), pairs);
    EXPECT_EQ(evenly_loaded_threads(nginx, connections), pairs);
    ASSERT_EQ(plan.jobs.size(), smallest.jobs.size());
    for (std::size_t i = 0; i < plan.jobs.size(); ++i) {
      EXPECT_EQ(plan.jobs[i].name, smallest.jobs[i].name);
      EXPECT_EQ(plan.jobs[i].arguments, smallest.jobs[i].arguments);
      EXPECT_EQ(plan.jobs[i].placement.cores, cores);
    }
    EXPECT_EQ(notes, "");
  }
  EXPECT_EQ(smallest.jobs.front().name, "PostgreSQL read-only (full load)");
}

TEST_F(LoadPlanning, TheUsualJobsKeepTheNamesAndArgumentsOfTheRelease) {
  usual.size_for = 2;
  const Plan plan = plan_on(256, usual);
  EXPECT_EQ(job_of(plan, "pgbench").name, "PostgreSQL read-only");
  EXPECT_EQ(job_of(plan, "pgbench").arguments,
            "mode=read-only scale=20 clients=16 transport=socket seconds=6");
  EXPECT_EQ(job_of(plan, "redis").arguments,
            "command=get requests=600000 clients=50 pipeline=1 transport=socket");
  for (const char* server : {"nginx", "apache"}) {
    EXPECT_EQ(job_of(plan, server).arguments, "connections=64 keep-alive=on client=wrk seconds=5");
  }
  EXPECT_THAT(plan_on(2, options_for("mysql")).jobs[0].arguments, ::testing::EndsWith("seconds=8"));
}

TEST_F(LoadPlanning, WrkGetsAllItsConnectionsOn72Cores) {
  EXPECT_EQ(evenly_loaded_threads(
                plan_on(72, options_for("nginx", {"nginx.connections=64"})).jobs[0], 64),
            32);
}

TEST_F(LoadPlanning, FromFourCoresAPlainRunGetsTheFullLoadUnlessASizeIsChosen) {
  EXPECT_EQ(job_of(plan_on(3, usual), "nginx").name, "nginx");
  for (const char* profile : {"pgbench", "redis", "nginx", "apache", "hackbench"}) {
    EXPECT_EQ(job_of(plan_on(4, usual), profile).arguments,
              job_of(plan_on(4, full), profile).arguments);
  }
  const Job chosen = plan_on(64, options_for("pgbench", {"pgbench.clients=8"})).jobs.front();
  EXPECT_EQ(chosen.number("scale"), 20);
  usual.quick = true;
  EXPECT_EQ(job_of(plan_on(64, usual), "nginx").name, "nginx (quick)");
}

TEST_F(LoadPlanning, AGuestHasTheWholeMachineForTheFullLoad) {
  usual.route = RouteKind::guest;
  full.route = RouteKind::guest;
  usual.quick = true;
  EXPECT_EQ(plan_on(64, usual).guest.cpus, 0) << "the route chooses";
  EXPECT_EQ(plan_on(64, full).guest.cpus, 64);
  EXPECT_EQ(plan_on(256, full).guest.cpus, 255);
  full.cpus = 32;
  EXPECT_EQ(job_of(plan_on(64, full), "pgbench").number("clients"), 64);
}

TEST_F(LoadPlanning, AVisitRecordsTheLoadSoThatTheOtherSideGetsTheSame) {
  const TextMap facts = load_facts(plan_on(64, full).jobs);
  EXPECT_EQ(facts.at("pgbench.clients"), "128");
  const Result stored{.visits = {{.machine = "db", .facts = facts}}};
  EXPECT_EQ(stored_load_cores(stored, "web"), std::nullopt);
  full.size_for = stored_load_cores(stored, "db");
  EXPECT_EQ(load_facts(plan_on(32, full).jobs), facts);
}

TEST_F(LoadPlanning, PinningMakesAnotherTestOfTheJobsThatHaveAServer) {
  full.server_cpus = parse_cpu_list("0-11").value();
  const Plan plan = plan_on(16, full);
  const Job nginx = job_of(plan, "nginx");
  EXPECT_EQ(nginx.name, "nginx (full load) (pinned)");
  EXPECT_THAT(nginx.arguments, ::testing::EndsWith("pin-server=0-11 pin-load=12-15"));
  EXPECT_EQ(server_threads(nginx, 256), 12);
  EXPECT_EQ(load_threads(nginx, 256), 4);
  EXPECT_FALSE(job_of(plan, "syscall").placement.is_pinned());
}

TEST_F(LoadPlanning, PinningThatCannotWorkIsRefused) {
  const auto refusal = [&](RunOptions options, const CpuList& server, const CpuList& load) {
    options.server_cpus = server;
    options.load_cpus = load;
    return complaint([&] { plan_on(4, options); });
  };
  EXPECT_THAT(refusal(usual, {3, 4, 5}, {}),
              HasSubstr("names 4-5, but the jobs can run only on 0-3"));
  EXPECT_THAT(refusal(usual, {0, 1}, {1, 2}), HasSubstr("must not share"));
  EXPECT_THAT(refusal(usual, {}, {0, 1, 2, 3}), HasSubstr("a processor of their own"));
  EXPECT_THAT(refusal(options_for("syscall"), {0}, {}), HasSubstr("jobs with a server"));
}

TEST(CpuLists, AreReadAndWrittenAsTasksetDoes) {
  EXPECT_EQ(cpu_list_text(parse_cpu_list("8, 0-2,3,10-11").value()), "0-3,8,10-11");
  for (const char* wrong : {"", "a", "3-1", "-1", "1-", "1,,2", "0-99999999999", "0-7:2"}) {
    EXPECT_EQ(parse_cpu_list(wrong), std::nullopt) << wrong;
  }
}

}  // namespace
}  // namespace mitsuite
