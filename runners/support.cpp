#include "runners/support.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <ranges>

#include "host/files.h"
#include "host/machine.h"
#include "host/process.h"
#include "host/programs.h"
#include "parsers/parsed.h"
#include "text/text.h"

namespace mitsuite {
namespace {

class FunctionWorkload : public Workload {
 public:
  explicit FunctionWorkload(std::function<std::vector<Reading>()> trial)
      : trial_(std::move(trial)) {}
  std::vector<Reading> trial() override { return trial_(); }

 private:
  std::function<std::vector<Reading>()> trial_;
};

std::int64_t threads_on(const CpuList& pinned, const Job& job, std::int64_t connections) {
  const std::int64_t cores = pinned.empty() ? planned_cores(job) / 2 : std::ssize(pinned);
  return std::clamp<std::int64_t>(cores, 1, connections);
}

}  // namespace

std::unique_ptr<Workload> each_trial(std::function<std::vector<Reading>()> trial) {
  return std::make_unique<FunctionWorkload>(std::move(trial));
}

std::vector<Reading> job_readings(Parsed parsed) {
  const std::string prefix = std::exchange(parsed.readings.front().name, "") + " ";
  for (auto& reading : parsed.readings) {
    if (reading.name.starts_with(prefix)) reading.name.erase(0, prefix.size());
  }
  return std::move(parsed.readings);
}

std::vector<Output> run_generators(Workspace& workspace, const std::vector<Command>& generators) {
  std::vector<Output> outputs = workspace.run_load(generators);
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (!outputs[i].succeeded())
      throw Failure(describe_ending(generators[i].shown_name(), outputs[i]));
  }
  return outputs;
}

Counters load_counters(const Parsed& parsed) {
  Counters counters = waiting_counters(parsed);
  if (parsed.operations > 0) counters[operation_count] = static_cast<double>(parsed.operations);
  if (parsed.fixed_rate) counters[fixed_rate_mark] = 1;
  if (const auto threads = parsed.settings.find("threads"); threads != parsed.settings.end())
    counters[load_threads_count] = to_number(threads->second).value_or(1);
  return counters;
}

double LoadRun::startup_seconds() const {
  const double load_seconds =
      static_cast<double>(parsed.operations) / parsed.readings.front().value;
  return std::max(0.0, wall_seconds - load_seconds);
}

Reading LoadRun::rate_without_pauses(double unpaused_startup_seconds) const {
  // Either may be too long: the first after a cold start, the second by the pauses in it.
  const double startup = std::min(unpaused_startup_seconds, startup_seconds());
  const double load_seconds = own_seconds - startup;
  if (load_seconds <= 0) {
    throw Failure("connecting took longer than the load; raise --duration, or use --turn off");
  }
  return {.value = static_cast<double>(parsed.operations) / load_seconds,
          .unit = parsed.readings.front().unit};
}

std::vector<Reading> LoadWorkload::trial() {
  const LoadRun run = run_load(1);
  unpaused_startup_seconds_ = run.startup_seconds();
  counters_ = load_counters(run.parsed);
  return job_readings(run.parsed);
}

std::vector<Reading> LoadWorkload::paused_trial(int sides) {
  const LoadRun run = run_load(sides);
  counters_ = load_counters(run.parsed);
  return {run.rate_without_pauses(unpaused_startup_seconds_)};
}

std::string profile_file(const Job& job, const std::string& name, const TextMap& values) {
  const fs::path path = fs::path(job.folder) / name;
  std::string text = read_if_present(path);
  if (text.empty()) throw Failure("cannot read " + path.string());
  for (const auto& [key, value] : values) text = replace_all(text, "@" + key + "@", value);
  return text + "\n";
}

std::optional<fs::path> locate_tool(const Tool& tool) {
  for (const fs::path program : tool.programs) {
    if (!program.has_parent_path()) {
      if (auto path = find_program(program)) return path;
      continue;
    }
    // GCC 11 takes no view of a temporary.
    const auto entries = folder_entries(program.parent_path());
    for (const auto& entry : entries | std::views::reverse) {
      if (::fnmatch(program.filename().c_str(), entry.filename().c_str(), 0) == 0) return entry;
    }
  }
  return std::nullopt;
}

std::string installed_program(const Tool& tool) {
  const auto path = locate_tool(tool);
  if (!path) throw Failure(tool.programs.front() + " is not installed");
  return *path;
}

std::int64_t planned_cores(const Job& job) {
  if (job.placement.is_on_one_core()) return 1;
  return job.placement.cores > 0 ? job.placement.cores : usable_cores();
}

std::int64_t server_threads(const Job& job, std::int64_t connections) {
  return threads_on(job.placement.server_cpus, job, connections);
}

std::int64_t load_threads(const Job& job, std::int64_t connections) {
  return threads_on(job.placement.load_cpus, job, connections);
}

std::int64_t evenly_loaded_threads(const Job& job, std::int64_t connections) {
  std::int64_t threads = load_threads(job, connections);
  while (connections % threads != 0) --threads;
  return threads;
}

void require_confirmed(const std::string& server, std::int64_t counted_by_server,
                       std::int64_t claimed) {
  if (claimed <= 0 || counted_by_server < claimed) {
    throw Failure(fmt::format("the client claims {} operations, but {} counted {}", claimed, server,
                              counted_by_server));
  }
}

}  // namespace mitsuite
