#include <fmt/format.h>

#include <filesystem>

#include "parsers/parsed.h"
#include "parsers/pattern.h"
#include "parsers/runs.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr double skipped_limit_percent = 1;

// The count in "40/40" or "13650"; 0 if the line is absent.
std::int64_t pgbench_processed(const Log& log) {
  const auto counts =
      split(log.find("number of transactions actually processed:").value_or(""), "/");
  if (counts.size() == 2 && counts[0] != counts[1]) {
    log.fail(fmt::format("only {} of {} transactions were processed", counts[0], counts[1]));
  }
  if (counts[0] == "0") log.fail("no transaction finished; the run may be too short");
  return to_integer(counts[0]).value_or(0);
}

double pgbench_rate(const Log& log) {
  // Up to version 13 a first line includes the time to connect, and the second is the rate.
  const auto rates = log.all("tps = ");
  const bool has_two_lines = !rates.empty() && contains(rates.front(), "including connections");
  if (has_two_lines && rates.size() == 1) log.fail_for_lack_of("rate that excludes connecting");
  const std::string_view rate =
      has_two_lines && rates.size() == 2 ? rates.back() : log.require("tps = ");
  // The remark in brackets shows that the number is whole, and which of the rates it is.
  const bool has_remark = contains(rate, "(") && contains(rate, ")");
  const bool is_bare_number = Pattern(R"(^\d+\.\d{6}$)").found_in(rate) && !log.stops_in_number();
  if (!has_remark && !is_bare_number) log.fail_as_cut(fmt::format("tps = {}", rate));
  return log.positive(rate, "the rate");
}

// With -R and -L, transactions that are late are skipped, and their latency is not counted.
void add_skipped_share(Parsed& parsed, const Log& log) {
  const auto skipped = static_cast<double>(log.count("number of transactions skipped:"));
  if (skipped == 0) return;
  const double percent = 100 * skipped / (skipped + static_cast<double>(parsed.operations));
  if (percent >= skipped_limit_percent) {
    log.fail(fmt::format("{}% of the transactions were skipped as late; the limit is {}%",
                         plain_number(percent, 3), skipped_limit_percent));
  }
  add_error_share(parsed, "skipped transactions", percent);
}

// The lines that --log writes, if they follow the report: client, number, microseconds, script, the
// time of day in two parts, and perhaps the lag and the retries.
LatencyHistogram logged_latencies(const Log& log) {
  const Pattern transaction(R"(^\d{1,6} \d+ (\d{1,12}) \d+ \d{10} \d{1,6}(?: \d+){0,2}$)");
  LatencyHistogram histogram;
  for (const auto line : log.lines()) {
    const auto microseconds = to_number(transaction.capture(line).value_or(""));
    if (microseconds) ++histogram[*microseconds / 1000];
  }
  return histogram;
}

void add_pgbench_scripts(Parsed& parsed, const Log& log) {
  std::vector<std::string_view> scripts;
  for (const auto rest : log.all("SQL script ")) scripts.push_back(after(rest, ":").value_or(""));
  if (scripts.empty()) scripts = log.all("transaction type:");
  const auto weights = log.all("- weight");  // ": 3 (targets 75.0% of total)"

  std::vector<std::string> names;
  std::vector<std::string> folders;
  for (std::size_t i = 0; i < scripts.size(); ++i) {
    const std::filesystem::path path = std::filesystem::path(scripts[i]).lexically_normal();
    const auto builtin = after(scripts[i], "<builtin:");
    names.push_back(builtin ? std::string(before(*builtin, ">")) : path.filename().string());
    if (scripts.size() > 1 && i < weights.size()) {
      names.back() += fmt::format(" {}", before(after(weights[i], "targets").value_or(""), " "));
    }
    if (path.has_parent_path()) folders.push_back(path.parent_path());
  }
  add_setting(parsed, "script", join(names, " + "));
  add_setting(parsed, setting::script_folder, join(folders, " + "));
}

void add_pgbench_settings(Parsed& parsed, const Log& log) {
  add_pgbench_scripts(parsed, log);
  const TextMap labels = {{"scale", "scaling factor:"},
                          {"query-mode", "query mode:"},
                          {"clients", "number of clients:"},
                          {"threads", "number of threads:"},
                          {"length", "duration:"}};
  for (const auto& [name, label] : labels) add_setting(parsed, name, log.find(label).value_or(""));
  if (const auto count = log.find("number of transactions per client:")) {
    add_setting(parsed, "length", fmt::format("{} transactions a client", *count));
  }
  // pgbench prints the other lines only where they apply, so an excerpt cannot show their absence.
  if (!log.find("transaction type:")) return;
  add_setting(parsed, setting::rate, "unlimited");
  add_setting(parsed, "partitions", log.find("partitions:").value_or("0"));
  add_setting(parsed, "tries", log.find("maximum number of tries:").value_or("1"));
  const bool reconnects = log.has_line("including reconnection times");
  add_setting(parsed, "reconnect", reconnects ? "yes" : "no");
}

}  // namespace

Parsed parse_pgbench(std::string_view output) {
  const Log log(output, "pgbench");
  // An aborted run still prints a rate, and says that no transaction failed.
  log.refuse_lines_with({"aborted", "pgbench: error", "pgbench: fatal", "FATAL:", "PANIC:"});
  if (const auto failed = log.count("number of failed transactions:"); failed > 0) {
    log.fail(fmt::format("{} transactions failed", failed));
  }
  const std::int64_t processed = pgbench_processed(log);
  const double rate = pgbench_rate(log);
  Parsed parsed{.readings = {{"tps", rate, "transactions/s"}}, .operations = processed};
  add_latency(parsed, average_latency,
              to_number(log.capture(R"(^latency average ?[:=] (\S+) ms)")));
  add_percentiles(parsed, logged_latencies(log));
  parsed.connections = static_cast<double>(log.count("number of clients:"));
  add_skipped_share(parsed, log);
  add_pgbench_settings(parsed, log);
  if (log.find("rate limit schedule lag:")) {
    set_fixed_rate(parsed, log, estimate_target_rate(rate, processed));
    const auto limit = log.capture(R"(^number of transactions above the (\S+ ms) latency limit)");
    add_setting(parsed, "latency-limit", limit.empty() ? "none" : limit);
  }
  return parsed;
}

std::vector<Parsed> parse_pgbench_runs(std::string_view output) {
  return parse_each_run(output,
                        {R"(^pgbench \(\d)", "^transaction type:", "^scaling factor:",
                         "^number of clients:", "^number of transactions actually processed:",
                         "^latency average", "^tps = .*including connections", "^tps = "},
                        parse_pgbench);
}

}  // namespace mitsuite
