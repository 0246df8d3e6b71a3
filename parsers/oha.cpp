#include "parsers/hey.h"
#include "parsers/json_output.h"
#include "parsers/parsed.h"
#include "parsers/runs.h"
#include "text/text.h"

namespace mitsuite {
namespace {

Parsed parse_oha_text(std::string_view output) {
  const Log log(output, "oha");
  log.require("Success rate:");  // hey has no such line.
  return hey_summary_run(log, read_hey_summary(log));
}

Parsed read_oha_json(const nlohmann::json& report, const Log& log) {
  HeySummary counts;
  for (const auto& [status, count] : report.at("statusCodeDistribution").items())
    counts.tally.responses[request_count(log, status)] = request_count(log, count.dump());
  for (const auto& [cause, count] : report.at("errorDistribution").items())
    counts.add_error(cause, request_count(log, count.dump()));
  const auto& summary = report.at("summary");
  const auto& percentiles = report.at("latencyPercentiles");
  // Always in seconds, whatever --time-unit says, and null if no request was answered.
  const auto milliseconds = [](const nlohmann::json& seconds) {
    return seconds.is_null() ? 0 : 1000 * seconds.get<double>();
  };
  Parsed parsed = tallied_run(log, counts.tally, summary.at("requestsPerSec"), counts.sent(),
                              {.average = milliseconds(summary.at("average")),
                               .median = milliseconds(percentiles.at("p50")),
                               .p99 = milliseconds(percentiles.at("p99"))});
  require_rate_fits(log, summary.at("requestsPerSec"), counts.sent(), summary.value("total", 0.0),
                    0);
  parsed.bytes = to_integer(summary.at("totalData").dump()).value_or(0);
  return parsed;
}

}  // namespace

std::vector<Parsed> parse_oha_runs(std::string_view output) {
  const std::string text = without_terminal_codes(output);
  const Log log(text, "oha");
  if (log.has_line("^(?:Summary|Success rate):")) {
    return parse_each_run(text, {"^Summary:", "^Requests/sec:", "^Status code distribution:"},
                          parse_oha_text);
  }
  const auto read = [&](const JsonDocuments& reports) {
    std::vector<Parsed> runs;
    for (const auto& report : reports) runs.push_back(read_oha_json(report, log));
    return runs;
  };
  // oha ends its JSON without a line feed, so an appended run starts on the same line.
  return read_json_output(replace_all(text, "\n}{", "\n}\n{"), log, {"statusCodeDistribution"},
                          "--output-format json", read);
}

}  // namespace mitsuite
