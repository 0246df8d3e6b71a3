#include <fmt/format.h>

#include <algorithm>

#include "parsers/json_output.h"
#include "parsers/load_tools.h"
#include "parsers/parsed.h"
#include "parsers/pattern.h"
#include "parsers/runs.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// What both the text and the JSON say.
struct K6Summary {
  std::int64_t requests = 0;
  double rate = 0;
  std::int64_t failed_requests = 0;
  std::int64_t failed_checks = 0;
  std::int64_t dropped_iterations = 0;
  double virtual_users = 0;
  std::string crossed_threshold;
  std::map<std::string, double> milliseconds;  // By statistic, such as "avg" or "p(95)".
};

void refuse_k6_errors(const Log& log) {
  // A script's exception or an abort, as logged to a file, to a terminal and as JSON.
  const Pattern error(R"(level=error|ERRO\[|"level":"error")");
  // With abortOnFail, the first of these goes on.
  const Pattern threshold(
      R"(thresholds on metrics '.*' have been crossed(?:$|"|\s)|some thresholds have failed)");
  for (const auto line : log.lines()) {
    if (error.found_in(line) && !threshold.found_in(line))
      log.fail("the run was broken: " + output_tail(line));
  }
  // The progress bar of a scenario that was stopped, which shows without stderr too.
  if (const auto bar = log.capture(R"(^\S+\s+✗ \[.*)"); !bar.empty())
    log.fail("the run was cut short: " + output_tail(bar));
  // k6 waited for these in vain, and the wait counts as part of the run.
  const auto hung = log.capture(R"(^running .* and ([1-9]\d*) interrupted iterations)");
  if (!hung.empty() && log.has_line("gracefulStop: ") && !log.has_line("gracefulRampDown: 0s"))
    log.fail(fmt::format("the run was broken: k6 had to interrupt {} of its iterations", hung));
}

// k6 counts error pages and socket errors as one, but logs a warning for each of the latter.
RequestTally k6_tally(const K6Summary& summary, const Log& log) {
  RequestTally tally{.errors = summary.failed_requests};
  const Pattern warning(R"(Request Failed\W+(?:error=)?(.*))");
  for (const auto line : log.lines()) {
    if (const auto cause = warning.capture(line)) tally.causes.emplace_back(*cause);
  }
  if (tally.errors > std::ssize(tally.causes) || tally.errors > summary.requests) {
    log.fail(fmt::format(
        "the run was broken: {} of {} requests failed, with an error status or no response",
        tally.errors, summary.requests));
  }
  tally.responses[200] = summary.requests - tally.errors;
  return tally;
}

// Such as "* browse: 50.00 iterations/s for 1m0s (maxVUs: 3, gracefulStop: 30s)".
void add_k6_scenarios(Parsed& parsed, const Log& log) {
  const Pattern scenario(R"(^\* [\w-]+: ([^(]*(?:VUs|iterations)[^(]*))");
  const Pattern arrival_rate(R"(^(.*[\d.]+ iterations/s))");
  std::vector<std::string> scenarios;
  std::vector<std::string> rates;
  for (const auto line : log.lines()) {
    const auto work = scenario.capture(line);
    if (!work) continue;
    scenarios.emplace_back(trim(*work));
    if (const auto rate = arrival_rate.capture(*work)) rates.push_back(lower(*rate));
  }
  add_setting(parsed, "scenarios", join(scenarios, " + "));
  const std::string_view script = log.capture(R"(^script: (.+))");
  add_setting(parsed, "script", script.substr(script.rfind('/') + 1));
  if (scenarios.empty()) {
    if (parsed.connections > 0) add_setting(parsed, "vus", fmt::format("{}", parsed.connections));
    parsed.warnings.emplace_back(
        "the output does not show whether k6 ran to its end. Save what k6 prints, without "
        "--quiet.");
  }
  if (rates.empty()) return;
  if (rates.size() < scenarios.size()) {
    log.fail(
        "some scenarios hold a rate and others do not, so neither throughput nor latency shows "
        "the cost. Run them apart");
  }
  set_fixed_rate(parsed, log, join(rates, " + "));
}

Parsed k6_run(K6Summary summary, const Log& log) {
  const RequestTally tally = k6_tally(summary, log);
  auto& times = summary.milliseconds;
  Parsed parsed = tallied_run(log, tally, summary.rate, summary.requests,
                              {.average = times["avg"],
                               .median = times["med"],
                               .p95 = times["p(95)"],
                               .p99 = times["p(99)"]});
  // A tolerated socket error may fail a check as well.
  if (summary.failed_checks > tally.errors) {
    log.fail(fmt::format("the run was broken: {} failed",
                         counted(static_cast<std::size_t>(summary.failed_checks), "check")));
  }
  // The slower side crosses it first, so refusing the run would hide the cost.
  if (!summary.crossed_threshold.empty()) {
    parsed.warnings.push_back(fmt::format(
        "it crossed a threshold of its script, {}. No request failed for that, so the run counts.",
        output_tail(summary.crossed_threshold)));
  }
  parsed.connections = summary.virtual_users;
  if (summary.dropped_iterations > 0) {
    log.fail(
        fmt::format("the run was broken: k6 dropped {}, for lack of VUs or of time",
                    counted(static_cast<std::size_t>(summary.dropped_iterations), "iteration")));
  }
  refuse_k6_errors(log);
  add_k6_scenarios(parsed, log);
  return parsed;
}

// What follows the dots. The totals come before the figures of any scenario or group.
std::string_view k6_metric(const Log& log, std::string_view name) {
  return log.capture(fmt::format(R"(^(?:✓ |✗ )?{}\.+:\s+(.+))", name));
}

// How many of "1.00% 2 out of 200", or of the older "1.00% ✓ 2 ✗ 198", are true and false.
std::pair<std::int64_t, std::int64_t> k6_shares(const Log& log, std::string_view text) {
  const auto parts = words(text);
  if (parts.size() != 5) log.fail_as_cut(text);
  const auto last = request_count(log, parts[4]);
  if (parts[1] == "✓") return {request_count(log, parts[2]), last};
  const auto first = request_count(log, parts[1]);
  return {first, last - first};
}

Parsed parse_k6_text(std::string_view output) {
  const Log log(output, "k6");
  // One of the last two ends the summary, depending on its layout.
  for (const char* name : {"http_reqs", "http_req_failed", "iterations", "data_sent"}) {
    if (!k6_metric(log, name).empty()) continue;
    refuse_k6_errors(log);
    log.fail_for_lack_of(fmt::format("'{}' line", name));
  }
  if (log.all("http_reqs.").size() > 1 && !log.has_line("^█ (?:SCENARIO|GROUP): "))
    log.fail("the output holds summaries in two layouts; save them apart");
  const auto requests = words(k6_metric(log, "http_reqs"));
  if (requests.size() != 2 || !requests[1].ends_with("/s"))
    log.fail_as_cut(k6_metric(log, "http_reqs"));
  K6Summary summary{
      .requests = request_count(log, requests[0]),
      .rate = log.positive(before(requests[1], "/s"), "the rate"),
      .failed_requests = k6_shares(log, k6_metric(log, "http_req_failed")).first,
      .crossed_threshold = std::string(log.capture(R"(^✗ ('.*'.*=.*|.*?[^.]\.{3,}: .*))"))};
  if (const auto failed = k6_metric(log, "checks_failed"); !failed.empty()) {
    summary.failed_checks = k6_shares(log, failed).first;
  } else if (const auto passed = k6_metric(log, "checks"); !passed.empty()) {
    summary.failed_checks = k6_shares(log, passed).second;
  }
  if (const auto dropped = k6_metric(log, "dropped_iterations"); !dropped.empty())
    summary.dropped_iterations = request_count(log, before(dropped, " "));
  for (const auto users :
       {log.capture(R"(^scenarios: .* (\d+) max VUs)"), log.capture(R"(^vus_max\.+: .*max=(\d+))")})
    summary.virtual_users = to_number(users).value_or(summary.virtual_users);
  // Both rates are over the whole run.
  const auto iterations = words(k6_metric(log, "iterations"));
  if (const auto pace =
          iterations.size() == 2 ? to_number(before(iterations[1], "/s")) : std::nullopt;
      pace > 0.001 && iterations[1].ends_with("/s"))
    require_rate_fits(log, summary.rate, summary.requests,
                      to_number(iterations[0]).value_or(0) / *pace, 0);
  for (const auto pair : words(k6_metric(log, "http_req_duration"))) {
    summary.milliseconds[std::string(before(pair, "="))] =
        go_milliseconds(after(pair, "=").value_or("")).value_or(0);
  }
  return k6_run(summary, log);
}

Parsed read_k6_json(const nlohmann::json& document, const Log& log) {
  const auto& metrics = document.at("metrics");
  // What handleSummary() gets has them one level deeper than --summary-export.
  const auto figures = [&](const char* name) -> const nlohmann::json& {
    const auto& metric = metrics.at(name);
    return metric.contains("values") ? metric.at("values") : metric;
  };
  const auto count = [&](const char* metric, const char* key) {
    return request_count(log, figures(metric).at(key).dump());
  };
  if (!metrics.contains("http_reqs")) log.fail("the script made no HTTP request");
  // A "pass" of http_req_failed is a request that failed.
  K6Summary summary{.requests = count("http_reqs", "count"),
                    .rate = figures("http_reqs").at("rate"),
                    .failed_requests = count("http_req_failed", "passes")};
  if (metrics.contains("checks")) summary.failed_checks = count("checks", "fails");
  if (metrics.contains("dropped_iterations"))
    summary.dropped_iterations = count("dropped_iterations", "count");
  if (metrics.contains("vus_max")) summary.virtual_users = figures("vus_max").at("max");
  for (const auto& [name, metric] : metrics.items()) {
    if (!metric.contains("thresholds")) continue;
    for (const auto& [rule, outcome] : metric.at("thresholds").items()) {
      const bool is_crossed =
          outcome.is_object() ? !outcome.at("ok").get<bool>() : outcome.get<bool>();
      if (is_crossed) summary.crossed_threshold = fmt::format("{} {}", name, rule);
    }
  }
  for (const auto& [name, value] : figures("http_req_duration").items()) {
    if (value.is_number()) summary.milliseconds[name] = value;
  }
  if (document.contains("state") && summary.rate > 0)
    require_rate_fits(log, summary.rate, summary.requests,
                      document.at("state").value("testRunDurationMs", 0.0) / 1000, 0);
  return k6_run(summary, log);
}

// The export ends without a line feed, so an appended one starts on the same line.
std::vector<Parsed> parse_k6_exports(std::string_view output) {
  const Log log(output, "k6");
  const auto read = [&](const JsonDocuments& documents) {
    std::vector<Parsed> runs;
    for (const auto& document : documents) runs.push_back(read_k6_json(document, log));
    return runs;
  };
  return read_json_output(replace_all(std::string(output), "}{", "}\n{"), log, {"root_group"},
                          "--summary-export", read);
}

}  // namespace

std::vector<Parsed> parse_k6_runs(std::string_view output) {
  const std::string text = without_terminal_codes(output);
  const Log log(text, "k6");
  constexpr std::string_view heading = "^execution: ";
  if (log.has_line("^█ TOTAL RESULTS"))
    return parse_each_run(text, {heading, "^█ TOTAL RESULTS"}, parse_k6_text);
  if (!k6_metric(log, "http_reqs").empty() || !contains(text, R"("metrics")")) {
    return parse_each_run(text,
                          {heading, R"(^(?:✓ |✗ )?checks\.+:)", R"(^(?:✓ |✗ )?data_received\.+:)",
                           R"(^(?:✓ |✗ )?http_reqs\.+:)"},
                          parse_k6_text);
  }
  if (log.all("execution:").size() > 1)
    log.fail("the exports of several runs cannot be matched with their scenarios; save them apart");
  return parse_k6_exports(text);
}

}  // namespace mitsuite
