#include <fmt/format.h>

#include "parsers/parsers.h"
#include "parsers/runs.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// "NAME=VALUE UNIT" for the primary readings of each run.
Words primary_scores(const std::string& tool, const std::string& output) {
  Words runs;
  for (const Parsed& run : parsers().at(tool)(output)) {
    Words scores;
    for (const Reading& reading : run.readings) {
      if (reading.primary)
        scores.push_back(fmt::format("{}={:g} {}", reading.name, reading.value, reading.unit));
    }
    runs.push_back(join(scores));
  }
  return runs;
}

std::string why_broken(const std::string& tool, const std::string& output) {
  return complaint<Failure>([&] { parsers().at(tool)(output); });
}

TEST(Hyperfine, EachTimeIsATrialOfItsCommand) {
  const std::string first = R"({"command": "a", "times": [0.5, 0.7], "exit_codes": [0, 0]})";
  const std::string both = R"({"results": [)" + first + R"(, {"command": "b", "times": [2]}]})";
  const auto expected = ElementsAre("a=0.5 s, b=2 s", "a=0.7 s");
  EXPECT_THAT(primary_scores("hyperfine", both), expected);
  EXPECT_THAT(primary_scores("hyperfine", "Benchmark 1: a\n{\"results\": [" + first +
                                              "]}\nBenchmark 2: b\n" + both),
              expected)
      << "version 1.15 repeats itself into a pipe";
  const Parsed mean = only_run(parse_hyperfine_runs(both), "hyperfine");
  EXPECT_DOUBLE_EQ(mean.readings.at(0).value, 0.6);
  EXPECT_DOUBLE_EQ(mean.readings.at(1).value, 2);
}

TEST(Hyperfine, AFailedOrCutRunIsNoScore) {
  EXPECT_THAT(
      why_broken("hyperfine",
                 R"({"results": [{"command": "a", "times": [1, 1], "exit_codes": [0, null]}]})"),
      HasSubstr("'a' failed in 1 of its runs"));
  EXPECT_THAT(why_broken("hyperfine", R"({"results": [{"command": "a", "times": [1, 0.0]}]})"),
              HasSubstr("--shell=none"));
  EXPECT_THAT(why_broken("hyperfine", R"({"results": [{"command": "a", "times": [1, 1)"),
              HasSubstr("cut short"));
  EXPECT_THAT(why_broken("hyperfine", "Benchmark 1: a\n"), HasSubstr("--export-json"));
}

TEST(GoogleBenchmark, AggregatesCountOnlyWhereTheRepetitionsAreLeftOut) {
  const std::string output = R"({"benchmarks": [
    {"name": "A", "run_name": "A", "run_type": "iteration", "real_time": 10, "time_unit": "ns"},
    {"name": "A", "run_name": "A", "run_type": "iteration", "real_time": 12, "time_unit": "ns", "items": NaN},
    {"name": "A_mean", "run_name": "A", "run_type": "aggregate", "aggregate_name": "mean", "real_time": 11, "time_unit": "ns"},
    {"name": "B_mean", "run_name": "B", "run_type": "aggregate", "aggregate_name": "mean", "real_time": 3, "time_unit": "ms"},
    {"name": "B_cv", "run_name": "B", "run_type": "aggregate", "aggregate_name": "cv", "real_time": 0.1, "time_unit": "ms"},
    {"name": "C", "skipped": true, "real_time": 0, "time_unit": "ns"}]})";
  EXPECT_THAT(primary_scores("google-benchmark", output),
              ElementsAre("A=10 ns, B=3 ms", "A=12 ns"));
  EXPECT_THAT(parse_google_benchmark_runs(output).front().warnings,
              ElementsAre(HasSubstr("C skipped")));
}

TEST(Go, NamesSurvivePrintedTextAndStayApartByPackage) {
  const std::string output =
      "goos: linux\npkg: x/a\nBenchmarkGet-8 \thello\n  100\t 12.5 ns/op\t 8 B/op\n"
      "BenchmarkPut/size=1-8 \t 5\t 2000 ns/op\nPASS\nok  \tx/a\t1s\n"
      "goos: linux\npkg: x/b\nBenchmarkGet-8\nBenchmarkGet-8 \t 7\t 3 ns/op\nPASS\n";
  EXPECT_THAT(primary_scores("go", output),
              ElementsAre("x/a.BenchmarkGet-8=12.5 ns/op, BenchmarkPut/size=1-8=2000 ns/op, "
                          "x/b.BenchmarkGet-8=3 ns/op"));
  EXPECT_THAT(why_broken("go", output.substr(0, output.size() - 5)), HasSubstr("no PASS"));
  EXPECT_THAT(why_broken("go", output + "FAIL\tx/c [build failed]\n"), HasSubstr("was broken"));
}

std::string fio_job(int iops, const std::string& option = R"("bs": "4k")") {
  return fmt::format(
      R"({{"jobname": "j", "error": 0, "job options": {{{1}}}, "write": {{"total_ios": 0, "runtime": 0}},
          "read": {{"total_ios": {0}, "iops": {0}, "bw": 1024, "runtime": 5000, "lat_ns": {{"mean": {0}000}}}}}})",
      iops, option);
}

std::string fio_report(const std::string& jobs, int milliseconds = 0) {
  return fmt::format("{{\"timestamp_ms\": {}, \"jobs\": [{}]}}\n", milliseconds, jobs);
}

TEST(Fio, ClonesAddUpAndAPacedJobIsJudgedByItsLatency) {
  EXPECT_THAT(primary_scores("fio", fio_report(fio_job(100) + "," + fio_job(300))),
              ElementsAre("j read=400 IOPS"));
  const std::string pace = R"("rate_iops": "100")";
  EXPECT_THAT(primary_scores("fio", fio_report(fio_job(100, pace) + "," + fio_job(300, pace))),
              ElementsAre("j read average latency=0.25 ms"));
}

TEST(Fio, InterimReportsAreNoRuns) {
  EXPECT_THAT(primary_scores("fio", fio_report(fio_job(1), 4000) + fio_report(fio_job(2), 5000) +
                                        fio_report(fio_job(3), 11000)),
              ElementsAre("j read=2 IOPS", "j read=3 IOPS"));
}

TEST(Perf, ReadsEachKindOfBenchmarkAndRefusesACutOne) {
  const std::string pipe =
      "# Running 'sched/pipe' benchmark:\n# Executed 1000 pipe operations between two processes\n"
      "  Total time: 0.063 [sec]\n";
  const std::string output =
      pipe +
      "  63.066 usecs/op\n  15856 ops/sec\n"
      "# Running 'mem/memcpy' benchmark:\n# function 'default' (glibc)\n# Copying 1MB bytes ...\n "
      "2.0 GB/sec\n"
      "# function 'x86-64-movsb' (movsb)\n# Copying 1MB bytes ...\n 900.0 MB/sec\n"
      "# Running 'futex/wake' benchmark:\n"
      "Run summary [PID 7]: blocking on 2 threads (at [private] futex 0x55f5), waking up 1 at a "
      "time.\n"
      "Wokeup 2 of 2 threads in 0.0190 ms (+-14.49%)\n";
  EXPECT_THAT(primary_scores("perf", output),
              ElementsAre("sched/pipe=63.066 us/op, mem/memcpy default=2048 MiB/s, "
                          "mem/memcpy x86-64-movsb=900 MiB/s, futex/wake=0.019 ms"));
  EXPECT_EQ(parse_perf_runs(output).front().settings["futex/wake"],
            "blocking on 2 threads, waking up 1 at a time.");
  EXPECT_THAT(why_broken("perf", pipe), HasSubstr("no ops/sec"));
  EXPECT_THAT(why_broken("perf", output + "# Running 'sched/messaging' benchmark:\n"),
              HasSubstr("no result"));
}

TEST(OtherTools, TheReferenceCasesGiveTheirResults) {
  REQUIRE_REFERENCE();
  const auto scores = [](const std::string& tool, const std::string& name) {
    const std::string output = read_if_present(reference_folder() / "cases/formats" / name);
    EXPECT_EQ(recognize_tool(output), tool);
    return primary_scores(tool, output);
  };
  EXPECT_THAT(scores("sysbench", "sysbench-not-oltp.txt"), ElementsAre("events=3210.4 events/s"));
  EXPECT_THAT(scores("perf", "perf-bench.txt"), ElementsAre("sched/messaging=0.734 s"));
  EXPECT_THAT(scores("hyperfine", "hyperfine.json"),
              ElementsAre("./job=0.5 s", "./job=0.51 s", "./job=0.52 s"));
  EXPECT_THAT(scores("google-benchmark", "microbench.json"), ElementsAre("BM_Open=812.5 ns"));
}

}  // namespace
}  // namespace mitsuite
