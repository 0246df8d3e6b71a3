#include "parsers/hey.h"

#include <fmt/format.h>

#include <cmath>

#include "parsers/pattern.h"
#include "parsers/runs.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// hey has only "secs". oha picks a unit to suit the slowest request.
std::optional<double> hey_unit_milliseconds(std::string_view time) {
  static const std::map<std::string_view, double> units = {
      {"ns", 1e-6},     {"us", 1e-3},  {"ms", 1},         {"sec", 1e3},  {"secs", 1e3},
      {"10 sec", 10e3}, {"min", 60e3}, {"10 min", 600e3}, {"hr", 3600e3}};
  const auto unit = units.find(after(time, " ").value_or(""));
  return unit == units.end() ? std::nullopt : std::optional(unit->second);
}

// "0.0213 secs", "1.5000 10 sec"
std::optional<double> hey_milliseconds(std::string_view time) {
  const auto number = to_number(before(time, " "));
  const auto unit = hey_unit_milliseconds(time);
  if (!number || !unit || *number > 1e15) return std::nullopt;
  return *number * *unit;
}

// The errors come last, so only the totals show that they were cut off.
void require_all_counted(const Log& log, double rate, std::int64_t sent) {
  const std::string_view total = log.require("Total:");
  const auto milliseconds = hey_milliseconds(total);
  if (!milliseconds) log.fail(fmt::format("'{}' is not a time", output_tail(total)));
  const double seconds = *milliseconds / 1000;
  const double unit_seconds = hey_unit_milliseconds(total).value_or(0) / 1000;
  const double rounding = 0.5 + 0.00005 * (rate * unit_seconds + seconds);
  if (std::abs(rate * seconds - static_cast<double>(sent)) <= rounding) return;
  log.fail(fmt::format("the output is cut short or damaged: it accounts for {} of {:.0f} requests",
                       sent, rate * seconds));
}

Parsed parse_hey(std::string_view output) {
  const Log log(output, "hey");
  log.require("resp wait:");  // oha has no such line.
  const HeySummary summary = read_hey_summary(log);
  // Beyond these, hey records no status, and divides all the latencies' sum by too few.
  constexpr std::int64_t results_kept = 1'000'000;
  const double seconds = hey_milliseconds(log.require("Total:")).value_or(0) / 1000;
  const double made = log.positive(log.require("Requests/sec:"), "the rate") * seconds;
  constexpr double rounding = 100;
  if (summary.sent() >= results_kept && made > results_kept + rounding) {
    log.fail(
        "hey keeps only its first 1,000,000 responses, so later error pages would not show. "
        "Stay below that with -z or -n, or use wrk or oha");
  }
  return hey_summary_run(log, summary);
}

}  // namespace

void HeySummary::add_error(std::string_view cause, std::int64_t count) {
  if (cause == "aborted due to deadline") {
    aborted += count;
    return;
  }
  tally.errors += count;
  tally.causes.emplace_back(cause);
}

HeySummary read_hey_summary(const Log& log) {
  log.require("Status code distribution:");
  const Pattern row(R"(^\[(\d+)\]\s)");
  const Pattern responses(R"(^(\d+) responses$)");
  HeySummary summary;
  std::string_view section;
  for (const auto line : log.lines()) {
    if (line.ends_with(" distribution:")) section = line;
    const auto number = row.capture(line);
    if (!number) continue;
    const std::string_view rest = after(line, "]").value_or("");
    if (section == "Error distribution:") {
      summary.add_error(rest, request_count(log, *number));
    } else if (section == "Status code distribution:") {
      const auto count = responses.capture(rest);
      if (!count) log.fail_as_cut(line);
      summary.tally.responses[request_count(log, *number)] += request_count(log, *count);
    }
  }
  if (log.lines().back() == "Error distribution:") log.fail_as_cut(log.lines().back());
  return summary;
}

Parsed hey_summary_run(const Log& log, const HeySummary& summary) {
  const double rate = log.positive(log.require("Requests/sec:"), "the rate");
  require_all_counted(log, rate, summary.sent());
  // Some builds of hey double the percent sign.
  return tallied_run(log, summary.tally, rate, summary.sent(),
                     {.average = hey_milliseconds(log.require("Average:")),
                      .median = hey_milliseconds(log.capture(R"(^50(?:\.00)?%+ in (.+))")),
                      .p99 = hey_milliseconds(log.capture(R"(^99(?:\.00)?%+ in (.+))"))});
}

std::vector<Parsed> parse_hey_runs(std::string_view output) {
  return parse_each_run(output, {"^Summary:", "^Requests/sec:", "^Status code distribution:"},
                        parse_hey);
}

}  // namespace mitsuite
