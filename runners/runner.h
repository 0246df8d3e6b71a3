#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/command.h"
#include "model/counters.h"
#include "model/errors.h"
#include "model/job.h"

// How a workload plugs in. A campaign asks a Runner what it needs and has it prepare its data once.
// Each visit then copies that data, calls start, and asks the Workload for trials. Anything that
// goes wrong is thrown as Failure, and becomes the reason of a failed trial.
namespace mitsuite {

// A server that runs until this object is destroyed.
class Server {
 public:
  virtual ~Server() = default;
  // Asks `ready` until it says yes. Throws if the server ends or the deadline passes first.
  virtual void wait_until(const std::string& what, const std::function<bool()>& ready) = 0;
  // Throws if the server has ended, or has ever been frozen.
  virtual void require_alive() = 0;
};

// A job's private folder, and the way to run programs in it: unprivileged, under a deadline, and
// logged. If the job is pinned, servers and daemons get the server's processors, and all else the
// load's. In the one-core layout, they all get the same processor.
class Workspace {
 public:
  virtual ~Workspace() = default;

  // Where there is prepared data that is not relocatable, the same path when preparing and in every
  // visit.
  virtual std::filesystem::path folder() const = 0;
  // A private folder whose path is short enough for sockets.
  virtual std::filesystem::path socket_folder() const = 0;
  virtual int free_port() = 0;
  // A file within folder(); folders on the way are made.
  virtual void write(const std::string& name, const std::string& content) = 0;

  // A private folder within folder(), unless it is there already.
  virtual std::filesystem::path make_folder(const std::string& name) = 0;

  // Copies a file or a folder from outside, which the workload itself might not be allowed to read.
  virtual void copy_in(const std::filesystem::path& source, const std::string& name) = 0;

  // Throws unless the program exits with status 0.
  virtual Output run(Command command) = 0;
  // Leaves the exit status to the caller.
  virtual Output try_run(Command command) = 0;
  virtual std::unique_ptr<Server> serve(Command command, int stop_signal) = 0;
  // Runs a trial's load generators, all at once, and leaves their exit status to the caller. Each
  // Output has the seconds until the last one ended. The servers' processor time is that during
  // this call; in a trial that makes none, it is that of the whole trial.
  virtual std::vector<Output> run_load(std::vector<Command> generators) = 0;
  // Counts processes that are not ours among the servers.
  virtual void add_server(ServerProcesses server) = 0;

  // How long to wait for one answer from a server.
  virtual double patience_seconds() const = 0;
  // How long the present step may take, for work that runs no program.
  virtual double allowed_seconds() const = 0;
};

// A started job. Its destructor stops everything.
class Workload {
 public:
  virtual ~Workload() = default;
  // The main reading has an empty name.
  virtual std::vector<Reading> trial() = 0;
  // As trial(), while its programs are paused for the turns of the other sides and their clocks run
  // on. Output::seconds leaves the pauses out. It gives only the readings that stay true.
  virtual std::vector<Reading> paused_trial(int /*sides*/) { return trial(); }
  // Facts about the last trial, which are stored with it. With `operation_count`, a job that has a
  // server gains that server's time for each request.
  virtual Counters counters() const { return {}; }
  // Called once after the last trial, for tidying that has to run programs.
  virtual void finish() {}
};

struct Tool {
  std::vector<std::string>
      programs;              // Any one of them will do. One with a slash is a pattern for any file.
  std::string package;       // Debian's name. packages.txt has the others'.
  std::string version_flag;  // Empty if it cannot tell its version.
  std::string how_to_get;    // For a tool that Debian lacks.
};

// Whether a trial in turns gives a true main reading.
enum class Pausing {
  // It waits for a disk, which works on during a pause; or holds a rate; or times itself in a way
  // that we do not know.
  unsound,
  sound,
  unproven,  // A user's workload or a plugin, which takes turns only while unpaused trials bear
             // them out.
};

// The defaults suit a workload of which nothing is known.
struct Needs {
  std::vector<Tool> tools;
  std::uint64_t disk_bytes = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t open_files = 0;
  std::string data;  // Jobs that name the same data share one prepare(); empty if there is nothing
                     // to prepare.
  bool as_caller = false;     // Runs as the user who asked, even if that is root.
  bool changes_data = false;  // Each trial then starts from a new copy.
  bool relocatable = false;   // The prepared data works at any path, so visits need not share one.
  bool self_contained = false;  // It uses only its workspace's folders and ports.
  Pausing pausing = Pausing::unproven;
  bool reports_latency = false;  // All readings but the main one then need an unpaused trial.
  bool fixed_time = false;       // A trial lasts as long on a slow side as on a fast one.
  bool can_be_pinned = true;     // False if it has neither a server nor a load generator.
  std::uint64_t threads = 0;     // If they are many.
  double readiness_seconds = 0;  // What its servers ask for to get ready; 0 for the usual time.
  // The most seconds to wait for its score to settle. With none, it warms up for one run.
  std::optional<double> warm_up_limit;
  // It uses something that two sides would share, and that takes no pause.
  bool runs_alone = false;
  bool starts_warm = false;  // Its first trial is as fast as any later one.

  // Whether turns take one more trial in each visit: for its latencies, or to check them.
  bool needs_unpaused_trial() const { return reports_latency || pausing == Pausing::unproven; }
  // Each start of a server has a speed of its own, which on one core is much of the noise.
  bool starts_for_each_trial(const Job& job) const {
    return changes_data || (starts_warm && job.placement.is_on_one_core());
  }
};

// The job and the workspace outlive the Workload.
class Runner {
 public:
  virtual ~Runner() = default;
  virtual Needs needs(const Job& job) const = 0;
  // What the user should know before the job runs.
  virtual std::vector<std::string> notes(const Job& /*job*/) const { return {}; }
  virtual void prepare(const Job& /*job*/, Workspace& /*workspace*/) const {}
  virtual std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const = 0;
};

}  // namespace mitsuite
