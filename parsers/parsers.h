#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/job.h"

// One pure function per tool: its output becomes readings, or a Failure that says why the run is
// invalid.
namespace mitsuite {

// Rate times latency is the number of requests under way, by Little's law.
struct Waiting {
  // Of their time, how much the connections waited for an answer. Nothing if the output lacks
  // their number or the latency.
  std::optional<double> share;
};

// One run of a tool.
struct Parsed {
  // The tool's headline figure comes first. Errors that did not break the run have no
  // direction, so that they are stored and shown but never compared.
  std::vector<Reading> readings;
  std::int64_t operations = 0;  // How much work the tool says it did; 0 if it does not say.
  std::int64_t bytes = 0;       // Received in all, where the tool gives it exactly.
  // What the output says about the work, such as "clients". A setting that is absent is unknown.
  TextMap settings;
  std::vector<std::string> warnings;
  bool fixed_rate = false;         // The load was paced, so latency is the primary reading.
  std::int64_t other_lengths = 0;  // Responses that ab found longer or shorter than the first.
  bool names_its_tests = false;    // Each primary reading is a test that its name describes.
  // How many requests the load could have had under way at once; 0 if the output does not say.
  double connections = 0;
  std::optional<Waiting> waiting;  // Of a load that states no fixed rate.
  bool is_repetition = false;      // One of several that a single call of the tool may make.
};

// Keys and values of Parsed::settings that need more than a comparison of their text.
namespace setting {
inline constexpr const char* rate = "rate";
inline constexpr const char* estimated =
    "about ";  // Starts a rate or a share that varies a little.
// With an estimated rate: rate times latency. Runs that agree in it had as many connections and no
// pacing, so their rates are no settings.
inline constexpr const char* under_way = "under-way";
inline constexpr const char* query = "query";  // Of a URL.
inline constexpr const char* script_folder = "script-folder";
// redis-benchmark does not say whether the count or the time was given. Runs that agree in either
// do the same work.
inline constexpr const char* requests = "requests";
inline constexpr const char* whole_seconds = "seconds";
}  // namespace setting

// These read the output of exactly one run.
Parsed parse_ab(std::string_view output);
Parsed parse_compilebench(std::string_view output);
Parsed parse_duckdb(std::string_view output, std::string_view right_answer);
Parsed parse_gimp(std::string_view output);
Parsed parse_hackbench(std::string_view output);
// Also for the syscall profile, which prints the same shape.
Parsed parse_osbench(std::string_view output);
Parsed parse_pgbench(std::string_view output);
Parsed parse_redis(std::string_view output);
Parsed parse_sysbench(std::string_view output);  // Its database tests.
Parsed parse_wrk(std::string_view output);

// These read a saved log of one or more runs. One broken run fails them all.
std::vector<Parsed> parse_ab_runs(std::string_view output);
std::vector<Parsed> parse_compilebench_runs(std::string_view output);
std::vector<Parsed> parse_fio_runs(std::string_view output);
std::vector<Parsed> parse_go_runs(std::string_view output);
std::vector<Parsed> parse_google_benchmark_runs(std::string_view output);
std::vector<Parsed> parse_hackbench_runs(std::string_view output);
std::vector<Parsed> parse_hey_runs(std::string_view output);
std::vector<Parsed> parse_hyperfine_runs(std::string_view output);
std::vector<Parsed> parse_k6_runs(std::string_view output);
std::vector<Parsed> parse_memtier_runs(std::string_view output);
std::vector<Parsed> parse_oha_runs(std::string_view output);
std::vector<Parsed> parse_osbench_runs(std::string_view output);
std::vector<Parsed> parse_perf_runs(std::string_view output);
std::vector<Parsed> parse_pgbench_runs(std::string_view output);
std::vector<Parsed> parse_redis_runs(std::string_view output);
std::vector<Parsed> parse_sysbench_runs(std::string_view output);
std::vector<Parsed> parse_vegeta_runs(std::string_view output);
std::vector<Parsed> parse_wrk_runs(std::string_view output);

// What a tool is like, where that matters to how it is run or stored.
struct ToolTraits {
  std::string main_unit;           // Empty if it has several.
  bool is_client = false;          // It does nothing without a server.
  bool counts_operations = false;  // Its main reading is a count over the time on the wall.
  bool uses_all_cores = false;     // And does not say how many threads it has.
  bool has_several_tests = false;  // Each under a name of its own, even in a run that has one.
  bool has_settings = true;
  int exit_status_of_a_slow_run = 0;  // The run is whole, but missed a goal of its script.
  WorkloadKind kind = WorkloadKind::application;
  std::vector<std::string> microbenchmark_tests;  // Values of its setting "test".
  // Matches the names of its tests that hold no command of the user's.
  std::string harmless_names = ".*";
};

struct LogParser {
  std::vector<Parsed> (*parse_runs)(std::string_view);
  ToolTraits traits;

  // The runs of a log, with what rate times latency shows of each load.
  std::vector<Parsed> operator()(std::string_view output) const;
};

// The tools of `parse`, `import`, service files and --parser.
const std::map<std::string, LogParser>& parsers();
std::vector<std::string> parser_names();
// The tool whose parser reads this text, if one does.
std::optional<std::string> recognize_tool(std::string_view output);

// The defaults for a tool of which nothing is known, or for none.
ToolTraits traits_of_tool(const std::string& parser);

// The tool's kind, unless the settings that its log states say another.
WorkloadKind kind_of_run(const std::string& parser, const TextMap& settings);

// The unit and the direction under which a failed trial is filed; no unit if the tool has several.
Reading expected_main_reading(const Service& service);

}  // namespace mitsuite
