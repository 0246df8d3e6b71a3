#include <fmt/format.h>

#include <span>
#include <utility>

#include "parsers/load_tools.h"
#include "parsers/parsed.h"
#include "parsers/pattern.h"
#include "parsers/runs.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Reads redis-benchmark's long, quiet and CSV forms line by line, into one Parsed for each test.
class RedisReader {
 public:
  explicit RedisReader(const Log& log) : log_(log) {}

  std::vector<Parsed> read_tests() {
    bool latency_follows = false;
    for (const auto line : log_.lines()) {
      if (latency_follows) {
        read_latency_row(line);
      } else {
        read_line(line);
      }
      // Before a test's rate, Valkey may print a like table of rates.
      latency_follows = section_.empty() && line.starts_with("avg") && contains(line, "p50");
    }
    if (tests_.empty()) log_.fail_for_lack_of("rate");
    require_finished();
    const std::string_view last = log_.lines().back();
    const bool is_cut = log_.stops_in_number() && !latency_row_.found_in(last);
    if (is_cut || cut_quiet_line_.found_in(last)) log_.fail_as_cut(last);
    for (Parsed& test : tests_) {
      if (test.settings.contains(setting::rate))
        set_fixed_rate(test, log_, test.settings.at(setting::rate));
    }
    return tests_;
  }

 private:
  void read_line(std::string_view line) {
    if (line.starts_with('"')) {
      read_csv_row(line);
    } else if (line.starts_with("====== ")) {
      if (!section_.empty()) require_finished();
      section_ = trim(before(line.substr(7), "======"));
      start_test(section_);
    } else if (const auto summary = after(line, "throughput summary:")) {
      if (!contains(*summary, " ")) log_.fail_as_cut(line);
      finish_test(section_, *summary);
    } else if (contains(line, " requests per second")) {
      const std::string_view head = before(line, " requests per second");
      const auto colon = head.rfind(": ");  // Only -q names the test here.
      finish_test(colon == std::string_view::npos ? section_ : head.substr(0, colon),
                  head.substr(head.rfind(' ') + 1));
      add_test_latency(median_latency, quiet_median_.capture(line).value_or(""));
    } else if (contains(line, ": rps=")) {
      start_test(before(line, ": rps="));
    } else if (!section_.empty()) {
      read_setting(line);
    }
  }

  // "SET","25146.69","1.278",... of which versions before 6.2 print two fields.
  void read_csv_row(std::string_view line) {
    if (line.size() < 2 || !line.ends_with('"')) log_.fail_as_cut(line);
    const auto fields = split(line.substr(1, line.size() - 2), "\",\"");
    if (fields.size() != 2 && fields.size() != 8) log_.fail_as_cut(line);
    if (fields[0] == "test") {
      require_finished();
      awaits_csv_row_ = true;
      return;
    }
    finish_test(fields[0], fields[1]);
    if (fields.size() > 2) add_test_latencies(std::span(fields).subspan(2));
  }

  void read_latency_row(std::string_view line) {
    if (!latency_row_.found_in(line)) log_.fail_as_cut(line);
    if (!tests_.empty()) add_test_latencies(words(line));
  }

  void read_setting(std::string_view line) {
    if (const auto seconds = seconds_line_.capture(line))
      seconds_ = to_number(*seconds).value_or(0);
    for (const auto& [name, pattern] : setting_lines_) {
      const auto value = pattern.capture(line);
      if (value) add_setting(current_, name, value->empty() ? "none" : *value);
    }
  }

  void start_test(std::string_view name) {
    if (name != running_) require_finished();
    running_ = name;
  }

  void finish_test(std::string_view name, std::string_view rate) {
    if (name.empty()) log_.fail("a rate appears without the name of its test");
    awaits_csv_row_ = false;
    start_test(name);
    const double value = log_.positive(rate, fmt::format("the rate of {}", name));
    current_.readings.push_back({std::string(name), value, "requests/s"});
    if (const auto count = current_.settings.find(setting::requests);
        count != current_.settings.end())
      current_.operations = request_count(log_, count->second);
    require_rate_fits(log_, value, current_.operations, std::exchange(seconds_, 0), 0.005);
    if (current_.settings.contains("clients"))
      current_.connections = to_number(current_.settings.at("clients")).value_or(0);
    tests_.push_back(current_);
    current_ = {};
    running_ = {};
    section_ = {};
  }

  // The columns are avg, min, p50, p95, p99 and max.
  void add_test_latencies(std::span<const std::string_view> columns) {
    constexpr std::size_t column_count = 6;
    if (columns.size() != column_count) log_.fail_for_lack_of("whole row of latencies");
    add_test_latency(average_latency, columns[0]);
    add_test_latency(median_latency, columns[2]);
    add_test_latency(p99_latency, columns[4]);
  }

  void add_test_latency(std::string_view kind, std::string_view milliseconds) {
    Parsed& test = tests_.back();
    add_latency(test, fmt::format("{} {}", test.readings.front().name, kind),
                to_number(milliseconds));
  }

  void require_finished() const {
    if (running_.empty() && !awaits_csv_row_) return;
    log_.fail(fmt::format("the output is cut short: after {}, {} has no rate",
                          counted(tests_.size(), "whole test"),
                          running_.empty() ? "the next" : shorten(valid_text(running_), 40)));
  }

  const Log& log_;
  std::vector<Parsed> tests_;
  Parsed current_;
  std::string_view running_;  // A test that has started and has no rate yet.
  std::string_view section_;  // The same, once the long form has printed its heading.
  bool awaits_csv_row_ = false;
  double seconds_ = 0;  // Of the running test, if the output says.
  Pattern seconds_line_{R"( requests completed in ([\d.]+) seconds)"};

  Pattern latency_row_{R"(^(?:\S+\s+){5}\d+\.\d{3}$)"};
  Pattern quiet_median_{R"(, p50=(\S+) msec)"};
  Pattern cut_quiet_line_{R"(^[A-Z_\d]+(?: \(.*\))?: [\d.]+(?: r[a-z ]{0,17})?$)"};
  std::map<std::string, Pattern> setting_lines_ = {
      {setting::requests, Pattern(R"(^(\d+) requests completed)")},
      {setting::rate, Pattern(R"(^target RPS: (\S+))")},
      {setting::whole_seconds, Pattern(R"( requests completed in ([1-9]\d*)\.0[01] seconds)")},
      {"clients", Pattern(R"(^(\d+) parallel clients)")},
      {"payload", Pattern(R"(^(\d+ bytes) payload)")},
      {"keep-alive", Pattern(R"(^keep alive: (\d+))")},
      {"save", Pattern(R"(^host configuration "save":\s*(.*))")},
      {"appendonly", Pattern(R"(^host configuration "appendonly":\s*(.*))")},
      {"multi-thread", Pattern(R"(^multi-thread: (\w+))")},
      {"threads", Pattern(R"(^threads: (\d+))")}};
};

}  // namespace

std::vector<Parsed> parse_redis_runs(std::string_view output) {
  const Log log(output, "redis-benchmark");
  log.refuse_lines_with(
      {"Error:", "Error from server", "Could not connect", "NOAUTH", "All clients disconnected"});
  return group_into_runs(RedisReader(log).read_tests());
}

Parsed parse_redis(std::string_view output) {
  return only_run(parse_redis_runs(output), "redis-benchmark");
}

}  // namespace mitsuite
