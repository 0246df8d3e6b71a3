#include "analysis/capacity.h"

#include <fmt/format.h>

#include "analysis/gate.h"
#include "formats/phoronix/result_xml.h"
#include "report/report.h"
#include "tests/support/made_up.h"
#include "tests/support/testing.h"

// Applications answer, and microbenchmarks explain.
namespace mitsuite {
namespace {

MadeUpRun mixed_run() {
  return {.tests = {{"PostgreSQL", 0.95}, {"Redis", 0.8}, {"syscall", 0.2}, {"hackbench", 0.45}},
          .noise = 1e-5};
}

Capacity capacity_of(const Result& result, const std::string& hosts) {
  return find_capacity(compare(result), parse_host_counts({hosts}));
}

TEST(Microbenchmarks, HaveASummaryOfTheirOwnAndAreInNoOtherFigure) {
  MadeUpRun run = mixed_run();
  run.sides["no-pti"] = 0;
  const Result result = made_up({run});
  const Comparison comparison = compare(result, {.group_key = GroupKey::all});
  const Json printed = Json::parse(as_json(records_of(comparison)));
  const double applications = std::sqrt(0.95 * 0.8);
  EXPECT_NEAR(printed["summaries"][0]["relative"], applications, 1e-4);
  EXPECT_NEAR(printed["microbenchmark_summaries"][0]["relative"], 0.3, 1e-4);
  EXPECT_NEAR(printed["groups"][0]["relative"], applications, 1e-4);
  EXPECT_NEAR(1 / comparison.overview.value().settings.at(0).figure.estimate.relative, applications,
              1e-4);
  EXPECT_EQ(printed["rows"][0]["kind"], "application");
  EXPECT_EQ(printed["rows"][3]["kind"], "microbenchmark");
  EXPECT_EQ(check_threshold(comparison, 15).outcome, GateOutcome::passed);
  EXPECT_EQ(check_each_test(comparison, 25).outcome, GateOutcome::passed);
}

TEST(Microbenchmarks, AnswerOnlyWhereThereIsNoApplication) {
  const MadeUpRun probe{.machine = "probe", .tests = {{"syscall", 0.2}}, .noise = 1e-5};
  const Result alone = made_up({probe});
  EXPECT_EQ(check_threshold(compare(alone), 50).outcome, GateOutcome::failed);
  EXPECT_THAT(comparison_table(compare(alone)),
              AllOf(HasSubstr("No application was measured"), Not(HasSubstr("machines"))));
  const Result fleet = made_up({probe, mixed_run()});
  EXPECT_EQ(compare(fleet).overview.value().overall.machines, 1U);
}

TEST(Microbenchmarks, DoNotStandInForAnApplicationThatFailed) {
  Result result = made_up({{.tests = {{"Redis", 0.8}, {"syscall", 0.99}}}});
  const auto fail = [](Result copy, std::size_t test) {
    for (Sample& sample : copy.tests.at(test).samples) sample.trials.at(0).value.reset();
    return check_threshold(compare(copy), 50).outcome;
  };
  EXPECT_EQ(fail(result, 0), GateOutcome::cannot_tell);
  EXPECT_EQ(fail(result, 1), GateOutcome::passed);
}

TEST(Microbenchmarks, AProfilesOwnWordIsStored) {
  Result result = made_up({{.tests = {{"my probe", 0.5}}}});
  result.tests.at(0).kind = WorkloadKind::microbenchmark;
  EXPECT_EQ(read_result_xml(write_result_xml(result), "r").tests.at(0).kind,
            WorkloadKind::microbenchmark);
}

TEST(Hosts, AreEachServicesMachinesTimesItsCost) {
  const Capacity capacity = capacity_of(made_up({mixed_run()}), "postgres=40, Redis=12");
  EXPECT_NEAR(capacity.services.at(0).share.for_protections(), 2, 0.01);
  EXPECT_NEAR(capacity.services.at(1).share.for_protections(), 2.4, 0.01);
  EXPECT_EQ(capacity.total.value().hosts, 52);
  EXPECT_NEAR(capacity.total.value().for_protections(), 4.4, 0.01);
}

TEST(Hosts, NeverComeFromALatencyAMicrobenchmarkOrAHeldRate) {
  MadeUpRun run = mixed_run();
  run.services = {{.name = "Redis at 1000/s", .p99 = 0.5, .marks = {{fixed_rate_mark, 1}}},
                  {.name = "Queue", .p99 = 0.5, .marks = {{fixed_rate_mark, 1}}}};
  const Capacity capacity = capacity_of(made_up({run}), "Redis=10,Queue=100,syscall=5");
  EXPECT_EQ(capacity.services.at(1).obstacle, &finding::hosts_latency);
  EXPECT_EQ(capacity.services.at(2).obstacle, &finding::hosts_microbenchmark);
  EXPECT_EQ(capacity.total.value().hosts, 10);
  EXPECT_NEAR(capacity.total.value().for_protections(), 2, 0.01);
}

TEST(Hosts, ComeFromTheServersTimeWhereTheLoadWasTheLimit) {
  const Result result =
      made_up({{.tests = {},
                .services = {{.server_cpu = 0.9, .server_cores = 0.5, .load_cores = 0.95}},
                .noise = 1e-5}});
  EXPECT_NEAR(capacity_of(result, "Redis=10").total.value().for_protections(), 1, 0.01);
}

TEST(Hosts, BadCountsAndNamesAreRefused) {
  for (const char* value :
       {"", "Redis", "Redis=", "=4", "Redis=0", "Redis=1.5", "Redis=-1", "a=1,b"})
    EXPECT_THAT(complaint([&] { parse_host_counts({value}); }), HasSubstr("NAME=COUNT")) << value;
  EXPECT_THAT(complaint([] { parse_host_counts({"a=1", "a=2"}); }), HasSubstr("twice"));
  EXPECT_THAT(complaint([] { capacity_of(made_up({{}}), "Reddis=4"); }), HasSubstr("mean 'Redis'"));
  EXPECT_EQ(parse_host_counts({"a, b threads=8=3"}).at(0).name, "a, b threads=8");
}

TEST(HostsCalibration, TheIntervalMissesAtMostOneTimeInTwenty) {
  constexpr unsigned studies = 1000;
  for (const int machines : {1, 3}) {
    int misses = 0;
    for (unsigned seed = 0; seed < studies; ++seed) {
      std::vector<MadeUpRun> runs(
          machines, {.tests = {{"PostgreSQL", 0.95}, {"Redis", 0.8}}, .noise = 0.02, .seed = seed});
      for (int i = 0; i < machines; ++i) runs[i].machine = std::to_string(i);
      const Interval hosts =
          capacity_of(made_up(runs), "PostgreSQL=40,Redis=12").total.value().interval().value();
      misses += hosts.low > 4.4 || hosts.high < 4.4 ? 1 : 0;
    }
    fmt::print("{} machines: the interval missed in {} of {} studies\n", machines, misses, studies);
    EXPECT_THAT(misses, AllOf(::testing::Gt(5), ::testing::Lt(70))) << machines;
  }
}

}  // namespace
}  // namespace mitsuite
