#include <fmt/format.h>

#include <algorithm>

#include "parsers/json_output.h"
#include "parsers/parsed.h"
#include "text/names.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr std::array fio_directions = {"read", "write", "trim", "mixed"};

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

// Under --client they have another name, and their sum follows them.
std::vector<nlohmann::json> jobs_of(const nlohmann::json& document) {
  auto jobs = document.at(document.contains("jobs") ? "jobs" : "client_stats")
                  .get<std::vector<nlohmann::json>>();
  std::erase_if(jobs, [](const nlohmann::json& job) { return job.at("jobname") == "All clients"; });
  return jobs;
}

void add_clone(FioTraffic& traffic, const nlohmann::json& figures, const Log& log) {
  const double operations = figures.at("total_ios");
  // Before version 3, times are in microseconds, under keys with no unit.
  const std::string suffix = figures.contains("lat_ns") ? "_ns" : "";
  const double nanoseconds = suffix.empty() ? 1000 : 1;
  ++traffic.clones;
  traffic.operations += operations;
  traffic.operations_per_second += positive_field(figures.at("iops"), log, traffic.name + " IOPS");
  traffic.bytes_per_second += 1024 * figures.at("bw").get<double>();
  traffic.nanoseconds_in_all +=
      operations * nanoseconds * figures.at("lat" + suffix).at("mean").get<double>();
  // The percentiles of several clones cannot be combined.
  const nlohmann::json::json_pointer p99("/clat" + suffix + "/percentile/99.000000");
  traffic.p99_nanoseconds.reset();
  if (traffic.clones == 1 && figures.contains(p99))
    traffic.p99_nanoseconds = nanoseconds * figures.at(p99).get<double>();
}

// Of the direction that ran longest.
double job_milliseconds(const nlohmann::json& job) {
  double longest = 0;
  for (const char* direction : fio_directions) {
    if (job.contains(direction))
      longest = std::max(longest, job.at(direction).at("runtime").get<double>());
  }
  return longest;
}

// After Ctrl-C, fio reports as usual, and its complaint is no part of the JSON.
void refuse_cut_job(const nlohmann::json& document, const nlohmann::json& job,
                    const TextMap& options, const Log& log) {
  const auto has_option = [](const nlohmann::json& owner, const char* key) {
    return owner.contains(key) && owner.at(key).contains("time_based") &&
           owner.at(key).at("time_based") != "0";
  };
  if (!options.contains("runtime") ||
      !(has_option(job, "job options") || has_option(document, "global options")))
    return;
  const std::string planned = lower(options.at("runtime"));
  const std::size_t digits = planned.find_first_not_of("0123456789");
  const std::map<std::string, double> units = {{"", 1}, {"s", 1}, {"m", 60}, {"h", 3600}};
  const auto unit = units.find(digits == std::string::npos ? "" : planned.substr(digits));
  const double seconds = job_milliseconds(job) / 1000;
  if (unit != units.end() &&
      seconds < 0.9 * unit->second * to_number(planned.substr(0, digits)).value_or(0))
    log.fail(fmt::format("the run was cut short: a job with runtime={} lasted {:g} s", planned,
                         seconds));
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
  // Jobs of one name are clones, whose work adds up, only if they ran together and alike.
  std::map<std::string, std::vector<nlohmann::json>> kinds_by_name;
  for (const auto& job : jobs_of(document)) {
    const TextMap options = fio_options(document, job);
    std::string job_name = tidy_name(job.at("jobname").get<std::string>());
    const nlohmann::json kind = {job.value("groupid", 0), job.value("hostname", ""), options};
    auto& kinds = kinds_by_name[job_name];
    const auto place = std::ranges::find(kinds, kind) - kinds.begin();
    if (place == std::ssize(kinds)) kinds.push_back(kind);
    if (place > 0) job_name += fmt::format(" #{}", place + 1);
    // With continue_on_error, only first_error shows one.
    const double error = std::max(job.at("error").get<double>(), job.value("first_error", 0.0));
    if (error != 0) log.fail(fmt::format("the job '{}' met an error (errno {})", job_name, error));
    refuse_cut_job(document, job, options, log);
    for (const auto& [name, value] : options) add_setting(parsed, job_name + "." + name, value);
    // "read,write,trim", where an empty part or a 0 is no limit.
    const auto is_limited = [&](const char* option) {
      return options.contains(option) &&
             options.at(option).find_first_of("123456789") != std::string::npos;
    };
    for (const char* direction : fio_directions) {
      if (!job.contains(direction) || job.at(direction).at("total_ios").get<double>() <= 0)
        continue;
      // With unified_rw_reporting=both, it is the sum of the others.
      if (direction == std::string_view("mixed") && job.contains("read")) continue;
      const std::string name = fmt::format("{} {}", job_name, direction);
      auto traffic = std::ranges::find(all_traffic, name, &FioTraffic::name);
      if (traffic == all_traffic.end()) traffic = all_traffic.insert(traffic, {.name = name});
      traffic->is_paced = is_limited("rate") || is_limited("rate_iops");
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
  for (const auto& job : jobs_of(next))
    milliseconds_covered = std::max(milliseconds_covered, job_milliseconds(job));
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
  return read_json_output(output, log, {"jobs", "client_stats"}, "--output-format=json", read);
}

}  // namespace mitsuite
