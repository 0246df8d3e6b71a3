#include "tests/support/testing.h"

// The parsers of other tools, on what the real tools print.
namespace mitsuite {
namespace {

class RealTool : public Program {
 protected:
  // Saves both streams as "log", whatever the exit status.
  void save_output(const std::string& line) const {
    const TextMap home = {{"HOME", folder.path()}};
    run_program({{"sh", "-c", "(" + line + ") >log 2>&1"}, home, folder.path()}, 280);
  }

  // "TEST, UNIT, TRIALS" for each primary test that importing the output gives.
  Words imported(const std::string& tool, const std::string& line) {
    save_output(line);
    const std::string name = "r" + std::to_string(++results_);
    const Output output = mitsuite({"import", tool, "log", "--name", name, "--as", "m: off"});
    EXPECT_TRUE(output.succeeded()) << output.err << read_if_present(folder / "log");
    Words tests;
    const Json rows = json({"show", name})["rows"];
    for (const auto& row : rows) {
      if (row["primary"] == true)
        tests.push_back(join({row["test"], row["unit"], std::to_string(row["trials"].size())}));
    }
    return tests;
  }

  void expect_no_score(const std::string& tool, const std::string& line) const {
    save_output(line);
    EXPECT_EQ(mitsuite({"parse", tool, "log"}).exit_status, 1) << read_if_present(folder / "log");
  }

 private:
  int results_ = 0;
};

TEST_F(RealTool, Hyperfine) {
  REQUIRE_PROGRAM("hyperfine");
  const std::string start = "hyperfine --shell=none --runs 3 --export-json out.json ";
  EXPECT_THAT(imported("hyperfine", start + "true 'sleep 0.01' >/dev/null; cat out.json"),
              ElementsAre("hyperfine, true, s, 3", "hyperfine, sleep 0.01, s, 3"));
  EXPECT_THAT(mitsuite({"compare", "out.json"}).err,
              HasSubstr("mitsuite import hyperfine out.json --name"));
  EXPECT_THAT(mitsuite({"parse", "fio", "out.json"}).err,
              HasSubstr("output of hyperfine, not of fio"));
  expect_no_score("hyperfine", start + "--ignore-failure false; cat out.json");
}

TEST_F(RealTool, PerfBench) {
  REQUIRE_PROGRAM("perf");
  EXPECT_THAT(
      imported(
          "perf",
          "for bench in 'sched messaging -l 20 -g 1' 'sched pipe -l 500' 'syscall basic -l 9000' "
          "'mem memset -s 1MB -f default' 'futex hash -r 1' 'futex requeue' 'epoll ctl -r 1'; "
          "do perf bench $bench; done"),
      ElementsAre("perf, sched/messaging, s, 1", "perf, sched/pipe, us/op, 1",
                  "perf, syscall/basic, us/op, 1", "perf, mem/memset default, MiB/s, 1",
                  "perf, futex/hash, ops/s, 1", "perf, futex/requeue, ms, 1",
                  "perf, epoll/ctl, operations, 1"));
  expect_no_score("perf", "ulimit -n 20; perf bench sched messaging -l 1 -g 1");
}

TEST_F(RealTool, SysbenchWithoutADatabase) {
  const auto test = [&](const std::string& arguments) {
    return imported("sysbench", "sysbench --events=200 --time=2 " + arguments + " run");
  };
  EXPECT_THAT(test("cpu"), ElementsAre("sysbench, events/s, 1"));
  EXPECT_THAT(test("memory"), ElementsAre("sysbench, MiB/s, 1"));
  EXPECT_THAT(test("threads"), ElementsAre("sysbench, events/s, 1"));
  EXPECT_THAT(test("mutex"), ElementsAre("sysbench, events/s, 1"));
  const std::string fileio = "fileio --file-num=2 --file-total-size=1M --file-test-mode=rndrd";
  expect_no_score("sysbench", "sysbench " + fileio + " run");
  save_output("sysbench " + fileio + " prepare");
  EXPECT_THAT(test(fileio), ElementsAre("sysbench, events/s, 1"));
  EXPECT_EQ(json({"parse", "sysbench", "log"})["trials"][0]["settings"]["mode"], "random read");
}

TEST_F(RealTool, Fio) {
  REQUIRE_PROGRAM("fio");
  const std::string start = "fio --output-format=json --name=mix --size=1M ";
  EXPECT_THAT(
      imported("fio",
               start + "--rw=randrw --numjobs=2 --runtime=2 --time_based --status-interval=1"),
      ElementsAre("fio, mix read, IOPS, 1", "fio, mix write, IOPS, 1"));
  expect_no_score("fio", start + "--readonly --filename=no/such/file");
  expect_no_score("fio", "timeout --signal=INT 2 " + start + "--runtime=60 --time_based");
}

TEST_F(RealTool, SlowGoTest) {
  REQUIRE_PROGRAM("go");
  folder.write("go.mod", "module example\n");
  folder.write("a_test.go", R"(package example
import ("fmt"; "testing"; "time")
func BenchmarkGood(b *testing.B) { fmt.Println("hello"); time.Sleep(time.Millisecond) }
func BenchmarkBad(b *testing.B) { b.Fatal("no") })");
  EXPECT_THAT(imported("go", "go test -bench Good -benchtime 5x -benchmem -count 2 -cpu 2"),
              ElementsAre("go, BenchmarkGood-2, ns/op, 2"));
  expect_no_score("go", "go test -bench . -benchtime 5x");
}

TEST_F(RealTool, SlowGoogleBenchmark) {
  if (!is_file("/usr/include/benchmark/benchmark.h"))
    GTEST_SKIP() << "Google Benchmark is not installed";
  folder.write("bench.cpp", R"(#include <benchmark/benchmark.h>
#include <unistd.h>
void Good(benchmark::State& state) { for (auto _ : state) getppid(); }
void Bad(benchmark::State& state) { state.SkipWithError("no"); }
BENCHMARK(Good)->Iterations(999); BENCHMARK(Bad); BENCHMARK_MAIN();)");
  save_output("g++ bench.cpp -o bench -lbenchmark -pthread");
  const std::string start = "./bench --benchmark_format=json --benchmark_repetitions=3 ";
  EXPECT_THAT(imported("google-benchmark", start + "--benchmark_filter=Good"),
              ElementsAre("google-benchmark, Good/iterations:999, ns, 3"));
  expect_no_score("google-benchmark", start);
}

class RealLoadTool : public RealTool {
 protected:
  // Runs `line` beside a server on loopback at $URL, which answers /STATUS with that status.
  std::string with_server(const std::string& line) const {
    folder.write("server.py", R"(import http.server, os, subprocess, sys, threading
class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    def do_GET(self):
        if self.path == "/hang-up":
            self.close_connection = True
            return
        self.send_response(int(self.path[1:]))
        self.send_header("Content-Length", "0")
        self.end_headers()
    def log_message(self, *arguments):
        pass
server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
server.handle_error = lambda *arguments: None
threading.Thread(target=server.serve_forever, daemon=True).start()
os.environ["URL"] = f"http://127.0.0.1:{server.server_port}"
subprocess.run(sys.argv[1], shell=True)
)");
    return "python3 server.py " + shell_quote(line);
  }

  std::string k6(const std::string& options, const std::string& body,
                 const std::string& rest = "") const {
    folder.write("load.js",
                 "import http from 'k6/http'; import {check, sleep} from 'k6';"
                 "import exec from 'k6/execution';"
                 "const get = path => http.get(__ENV.URL + path);"
                 "export const options = {" +
                     options + "}; export default function () {" + body + "}");
    return with_server("K6_NO_USAGE_REPORT=true k6 run --no-usage-report --address '' load.js " +
                       rest);
  }

  std::string why_no_score(const std::string& tool, const std::string& line) const {
    expect_no_score(tool, line);
    return mitsuite({"parse", tool, "log"}).err;
  }
};

TEST_F(RealLoadTool, Hey) {
  REQUIRE_PROGRAM("hey");
  REQUIRE_PROGRAM("python3");
  const std::string start = "hey -n 200 -c 2 $URL";
  EXPECT_THAT(imported("hey", with_server(start + "/200; " + start + "/200")),
              ElementsAre("hey, requests/s, 2"));
  EXPECT_THAT(mitsuite({"parse", "wrk", "log"}).err, HasSubstr("output of hey, not of wrk"));
  EXPECT_THAT(why_no_score("hey", with_server(start + "/500")), HasSubstr("status 500"));
  EXPECT_THAT(why_no_score("hey", with_server(start + "/hang-up")), HasSubstr("no response"));
}

TEST_F(RealLoadTool, K6InEachForm) {
  REQUIRE_PROGRAM("k6");
  REQUIRE_PROGRAM("python3");
  for (const char* form :
       {"", "--summary-mode full", "--summary-export out.json >/dev/null; cat out.json"}) {
    EXPECT_THAT(imported("k6", k6("vus: 2, iterations: 20", "get('/200')", form)),
                ElementsAre("k6, requests/s, 1"));
  }
  // With a VU for each iteration, none is dropped however slow the machine is.
  const std::string paced =
      "scenarios: {a: {executor: 'constant-arrival-rate', rate: 5, duration: '1s', "
      "preAllocatedVUs: 8}}";
  EXPECT_THAT(imported("k6", k6(paced, "get('/200')")), ElementsAre("k6, average latency, ms, 1"));
}

TEST_F(RealLoadTool, K6WithABrokenRun) {
  REQUIRE_PROGRAM("k6");
  REQUIRE_PROGRAM("python3");
  const auto cause = [&](const std::string& options, const std::string& body) {
    return why_no_score("k6", k6(options, body));
  };
  EXPECT_THAT(cause("", "get('/500')"), HasSubstr("1 of 1 requests failed"));
  EXPECT_THAT(cause("", "get('/hang-up')"), HasSubstr("no response"));
  EXPECT_THAT(cause("", "check(get('/200'), {never: () => false})"), HasSubstr("1 check failed"));
  EXPECT_THAT(
      cause("duration: '20s', thresholds: {http_reqs: [{threshold: 'count<1', abortOnFail: true}]}",
            "get('/200'); sleep(0.1)"),
      HasSubstr("abortOnFail"));
  EXPECT_THAT(cause("", "get('/200'); exec.test.abort()"), HasSubstr("aborted"));
  EXPECT_THAT(cause("scenarios: {a: {executor: 'constant-arrival-rate', rate: 50, duration: '1s', "
                    "preAllocatedVUs: 1}}",
                    "get('/200'); sleep(1)"),
              HasSubstr("dropped"));
}

}  // namespace
}  // namespace mitsuite
