#include <fmt/format.h>

#include <algorithm>

#include "parsers/json_output.h"
#include "parsers/load_tools.h"
#include "parsers/parsed.h"
#include "parsers/runs.h"
#include "text/text.h"

namespace mitsuite {
namespace {

struct VegetaReport {
  std::int64_t requests = 0;
  double sending_rate = 0;
  std::optional<double> throughput;  // Since version 12.7.
  double seconds = 0;                // Until the last answer.
  std::int64_t bytes = 0;
  RequestTally tally;
  LoadLatencies latencies;
};

Parsed vegeta_run(VegetaReport report, const Log& log) {
  RequestTally& tally = report.tally;
  if (tally.answered() != report.requests) {
    log.fail(fmt::format("the output is damaged: it gives the status of {} of {} requests",
                         tally.answered(), report.requests));
  }
  // The status 0 stands for no response.
  tally.errors = tally.responses[0];
  tally.responses.erase(0);
  if (!report.throughput && report.seconds <= 0) log.fail_for_lack_of("duration");
  const double throughput =
      report.throughput.value_or(static_cast<double>(tally.answered()) / report.seconds);
  Parsed parsed = tallied_run(log, tally, throughput, tally.answered(), report.latencies);
  if (report.requests < 2) log.fail("one request gives no rate");
  require_rate_fits(log, throughput, tally.answered(), report.seconds, 0.0005);
  parsed.bytes = report.bytes;
  // No report shows -rate=0, so all count as paced. Latency shows a cost either way, whereas a
  // paced throughput would hide it. vegeta divides N requests by the N - 1 even gaps between them.
  const auto requests = static_cast<double>(report.requests);
  set_fixed_rate(parsed, log, estimate_target_rate(report.sending_rate * (1 - 1 / requests), 0));
  add_setting(parsed, setting::under_way,
              fmt::format("{:.4g}", throughput * report.latencies.average.value_or(0) / 1000));
  return parsed;
}

// One value from a row such as "Bytes In  [total, mean]  1200, 12.00". Versions differ in columns.
std::string_view vegeta_cell(const Log& log, std::string_view label, const std::string& column) {
  const std::string_view row = log.capture(fmt::format(R"(^{}\s+\[(.*))", label));
  const auto names = split_list(before(row, "]"));
  const auto values = split(after(row, "]").value_or(""), ",");
  const auto name = std::ranges::find(names, column);
  if (name == names.end() || names.size() != values.size())
    log.fail_for_lack_of(fmt::format("'{}' in a '{}' line", column, label));
  return trim(values[name - names.begin()]);
}

Parsed parse_vegeta_text(std::string_view output) {
  const Log log(output, "vegeta");
  log.require("Error Set:");
  VegetaReport report{
      .requests = request_count(log, vegeta_cell(log, "Requests", "total")),
      .sending_rate = log.positive(vegeta_cell(log, "Requests", "rate"), "the rate"),
      .throughput =
          log.has_line(R"(^Requests\s+\[.*throughput)")
              ? std::optional(to_number(vegeta_cell(log, "Requests", "throughput")).value_or(0))
              : std::nullopt,
      .seconds = go_milliseconds(vegeta_cell(log, "Duration", "total")).value_or(0) / 1000,
      .bytes = to_integer(vegeta_cell(log, "Bytes In", "total")).value_or(0),
      .latencies = {.average = go_milliseconds(vegeta_cell(log, "Latencies", "mean")),
                    .median = go_milliseconds(vegeta_cell(log, "Latencies", "50")),
                    .p99 = go_milliseconds(vegeta_cell(log, "Latencies", "99"))}};
  for (const auto pair : words(vegeta_cell(log, "Status Codes", "code:count"))) {
    report.tally.responses[request_count(log, before(pair, ":"))] +=
        request_count(log, after(pair, ":").value_or(""));
  }
  for (const auto line : lines(after(output, "Error Set:").value_or(""))) {
    if (report.tally.responses.contains(0)) report.tally.causes.emplace_back(line);
  }
  return vegeta_run(report, log);
}

Parsed read_vegeta_json(const nlohmann::json& document, const Log& log) {
  const auto latency = [&](const char* key) {
    return document.at("latencies").at(key).get<double>() / 1e6;
  };
  VegetaReport report{
      .requests = request_count(log, document.at("requests").dump()),
      .sending_rate = positive_field(document.at("rate"), log, "the rate"),
      .throughput = document.contains("throughput")
                        ? std::optional(document.at("throughput").get<double>())
                        : std::nullopt,
      .seconds = (document.value("duration", 0.0) + document.value("wait", 0.0)) / 1e9,
      .bytes = to_integer(document.at("bytes_in").at("total").dump()).value_or(0),
      .latencies = {.average = latency("mean"), .median = latency("50th"), .p99 = latency("99th")}};
  for (const auto& [status, count] : document.at("status_codes").items())
    report.tally.responses[request_count(log, status)] = request_count(log, count.dump());
  if (!document.at("errors").is_null()) document.at("errors").get_to(report.tally.causes);
  return vegeta_run(report, log);
}

// With -every, each report covers the attack from its start.
bool is_interim_attack(const nlohmann::json& report, const nlohmann::json& next) {
  return report.at("requests") == 0 || next.at("earliest") == report.at("earliest");
}

}  // namespace

std::vector<Parsed> parse_vegeta_runs(std::string_view output) {
  const std::string text = without_terminal_codes(output);
  const Log log(text, "vegeta");
  if (log.has_line(R"(^Requests\s+\[total)")) {
    // -every clears the screen before each report.
    if (contains(output, "\x1b[2J"))
      log.fail("the output holds interim reports; leave out -every, or add -type=json");
    return parse_each_run(text, {R"(^Requests\s+\[)", R"(^Latencies\s+\[)", "^Error Set:"},
                          parse_vegeta_text);
  }
  const auto read = [&](const JsonDocuments& reports) {
    std::vector<Parsed> runs;
    for (std::size_t i = 0; i < reports.size(); ++i) {
      if (i + 1 < reports.size() && is_interim_attack(reports[i], reports[i + 1])) continue;
      runs.push_back(read_vegeta_json(reports[i], log));
    }
    return runs;
  };
  return read_json_output(text, log, {"status_codes"}, "vegeta report -type=json", read);
}

}  // namespace mitsuite
