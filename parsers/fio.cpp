#include <fmt/format.h>

#include <algorithm>

#include "model/names.h"
#include "model/text.h"
#include "parsers/json_output.h"
#include "parsers/parsed.h"

namespace mitsuite {
namespace {

constexpr std::array fio_directions = {"read", "write", "trim"};

// One direction of a job, over the clones that `numjobs` makes.
struct FioTraffic {
  std::string name;
  int clones = 0;
  double operations = 0;
  double operations_per_second = 0;
  double bytes_per_second = 0;
  double nanoseconds_in_all = 0;
  std::optional<double> p99_nanoseconds;
  bool is_paced = false;
};

// Those that shape the work. The job's own come before the global ones.
TextMap fio_options(const nlohmann::json& document, const nlohmann::json& job) {
  constexpr std::string_view shaping =
      "rw readwrite rwmixread rwmixwrite bs blocksize ioengine iodepth direct buffered sync fsync "
      "fdatasync numjobs size runtime rate rate_iops";
  TextMap options;
  for (const auto& [owner, key] : {std::pair(&job, "job options"), {&document, "global options"}}) {
    if (!owner->contains(key)) continue;
    for (const auto name : words(shaping)) {
      const auto value = owner->at(key).find(std::string(name));
      if (value != owner->at(key).end()) options.emplace(name, value->get<std::string>());
    }
  }
  return options;
}

void add_clone(FioTraffic& traffic, const nlohmann::json& figures, const Log& log) {
  const double operations = figures.at("total_ios");
  ++traffic.clones;
  traffic.operations += operations;
  traffic.operations_per_second += positive_field(figures.at("iops"), log, traffic.name + " IOPS");
  traffic.bytes_per_second += 1024 * figures.at("bw").get<double>();
  traffic.nanoseconds_in_all += operations * figures.at("lat_ns").at("mean").get<double>();
  // The percentiles of several clones cannot be combined.
  const nlohmann::json::json_pointer p99("/clat_ns/percentile/99.000000");
  traffic.p99_nanoseconds.reset();
  if (traffic.clones == 1 && figures.contains(p99))
    traffic.p99_nanoseconds = figures.at(p99).get<double>();
}

void add_fio_readings(Parsed& parsed, const FioTraffic& traffic, const Log& log) {
  parsed.readings.push_back({.name = traffic.name,
                             .value = traffic.operations_per_second,
                             .unit = "IOPS",
                             .primary = !traffic.is_paced});
  if (traffic.bytes_per_second > 0) {
    parsed.readings.push_back({.name = traffic.name + " bandwidth",
                               .value = traffic.bytes_per_second / (1024 * 1024),
                               .unit = "MiB/s",
                               .primary = false});
  }
  const double milliseconds = traffic.nanoseconds_in_all / traffic.operations / 1e6;
  add_latency(parsed, fmt::format("{} {}", traffic.name, average_latency), milliseconds);
  if (traffic.is_paced) {
    if (milliseconds <= 0) log.fail("the rate was fixed, and the output gives no latency");
    parsed.readings.back().primary = true;
  }
  add_latency(parsed, fmt::format("{} {}", traffic.name, p99_latency),
              traffic.p99_nanoseconds.value_or(0) / 1e6);
}

Parsed read_fio_run(const nlohmann::json& document, const Log& log) {
  Parsed parsed{.names_its_tests = true};
  std::vector<FioTraffic> all_traffic;
  for (const auto& job : document.at("jobs")) {
    const std::string job_name = tidy_name(job.at("jobname").get<std::string>());
    // With continue_on_error, only first_error shows one.
    const double error = std::max(job.at("error").get<double>(), job.value("first_error", 0.0));
    if (error != 0) log.fail(fmt::format("the job '{}' met an error (errno {})", job_name, error));
    const TextMap options = fio_options(document, job);
    for (const auto& [name, value] : options) add_setting(parsed, job_name + "." + name, value);
    for (const char* direction : fio_directions) {
      if (!job.contains(direction) || job.at(direction).at("total_ios").get<double>() <= 0)
        continue;
      const std::string name = fmt::format("{} {}", job_name, direction);
      auto traffic = std::ranges::find(all_traffic, name, &FioTraffic::name);
      if (traffic == all_traffic.end()) traffic = all_traffic.insert(traffic, {.name = name});
      traffic->is_paced = options.contains("rate") || options.contains("rate_iops");
      add_clone(*traffic, job.at(direction), log);
    }
  }
  if (all_traffic.empty()) log.fail("no job read or wrote anything");
  for (const auto& traffic : all_traffic) add_fio_readings(parsed, traffic, log);
  return parsed;
}

// With --status-interval, each report covers the run from its start.
bool is_interim_report(const nlohmann::json& report, const nlohmann::json& next) {
  double milliseconds_covered = 0;
  for (const auto& job : next.at("jobs")) {
    for (const char* direction : fio_directions) {
      if (!job.contains(direction)) continue;
      milliseconds_covered =
          std::max(milliseconds_covered, job.at(direction).at("runtime").get<double>());
    }
  }
  const double gap = next.value("timestamp_ms", 0.0) - report.value("timestamp_ms", 0.0);
  return gap > 0 && gap < milliseconds_covered;
}

}  // namespace

std::vector<Parsed> parse_fio_runs(std::string_view output) {
  const Log log(output, "fio");
  log.refuse_lines_with({"fio: terminating on signal", "fio: pid=", "fio: io_u error"});
  const auto read = [&](const JsonDocuments& reports) {
    std::vector<Parsed> runs;
    for (std::size_t i = 0; i < reports.size(); ++i) {
      if (i + 1 < reports.size() && is_interim_report(reports[i], reports[i + 1])) continue;
      runs.push_back(read_fio_run(reports[i], log));
    }
    return runs;
  };
  return read_json_output(output, log, "jobs", "--output-format=json", read);
}

}  // namespace mitsuite
