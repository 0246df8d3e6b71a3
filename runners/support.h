#pragma once

#include <optional>

#include "parsers/parsers.h"
#include "runners/runner.h"

// What several runners share.
namespace mitsuite {

inline constexpr std::uint64_t mebibyte = 1U << 20U;

// A workload that keeps nothing running between trials.
std::unique_ptr<Workload> each_trial(std::function<std::vector<Reading>()> trial);

// A parser's readings as a job's: the first loses its name, and the others lose that name as a
// prefix.
std::vector<Reading> job_readings(Parsed parsed);

// As Workspace::run_load, and throws Failure unless every generator succeeds.
std::vector<Output> run_generators(Workspace& workspace, const std::vector<Command>& generators);

// What a tool's output says of its load, for Workload::counters.
Counters load_counters(const Parsed& parsed);

// One run of a load generator.
struct LoadRun {
  Parsed parsed;
  double own_seconds = 0;   // From its start to its end, without pauses.
  double wall_seconds = 0;  // With them.

  // By the clock on the wall: what went to connecting and reporting, which its own rate leaves out.
  double startup_seconds() const;
  // The main reading of a run that was paused, given that figure from one that was not.
  Reading rate_without_pauses(double unpaused_startup_seconds) const;
};

// A workload that is driven by a load generator, which runs for a time by the clock on the wall.
class LoadWorkload : public Workload {
 public:
  std::vector<Reading> trial() final;
  // The main reading alone, since the generator's latencies would take in the pauses.
  std::vector<Reading> paused_trial(int sides) final;
  Counters counters() const final { return counters_; }

 private:
  // Runs for as long as the trials of this many sides take together.
  virtual LoadRun run_load(int sides) = 0;

  double unpaused_startup_seconds_ = 0;  // Of the last trial that was not paused.
  Counters counters_;
};

// A file of the job's profile, with each @NAME@ replaced.
std::string profile_file(const Job& job, const std::string& name, const TextMap& values = {});

// The first of a tool's programs that is installed.
std::optional<std::filesystem::path> locate_tool(const Tool& tool);
// Likewise, and throws if there is none.
std::string installed_program(const Tool& tool);

// The cores that the job's thread counts follow, on every side.
std::int64_t planned_cores(const Job& job);
// Threads for each side of a client-server pair: one for each core that it is pinned to, else half
// the cores, and no more than there are connections.
std::int64_t server_threads(const Job& job, std::int64_t connections);
std::int64_t load_threads(const Job& job, std::int64_t connections);
// Likewise, for a tool that gives each thread the same number of connections and drops the rest.
std::int64_t evenly_loaded_threads(const Job& job, std::int64_t connections);

// Throws unless the server's own count covers the work that the client claims.
void require_confirmed(const std::string& server, std::int64_t counted_by_server,
                       std::int64_t claimed);

}  // namespace mitsuite
