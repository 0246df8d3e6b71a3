#include <fmt/format.h>

#include <algorithm>

#include "host/machine.h"
#include "host/process.h"
#include "host/programs.h"
#include "model/guess_role.h"
#include "parsers/phoronix_rule.h"
#include "runners/phoronix/downloads.h"
#include "runners/support.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// The profile's own folder is copied here, since the workload's account may not be able to read the
// original.
constexpr const char* profile_copy = ".profile-folder";

// A base is installed into a folder of its own, within the install folder of the profile.
fs::path base_folder(std::size_t index) { return fmt::format(".base-{}", index + 1); }

// Runs a Phoronix profile's scripts as Phoronix would: in the install folder, which is also HOME.
class ProfileScripts {
 public:
  // `home` is within the workspace.
  ProfileScripts(const Job& job, Workspace& workspace, const fs::path& home = {})
      : job_(job), workspace_(workspace), home_(workspace.folder() / home / "") {}

  void install() const {
    require_success(run_script(home_, "install", shell_quote(home_.parent_path().string())));
  }

  // `name` is pre, interim or post. The last two only tidy, and often end on a failing rm or kill.
  // Those of the bases follow, and were not written for this folder, so they may fail too.
  void run_if_present(const std::string& name, const std::string& arguments) const {
    const ScriptRun own = run_script(home_, name, arguments);
    if (name == "pre") require_success(own);
    for (std::size_t i = 0; i < job_.scripts.bases.size(); ++i)
      run_script(home_ / base_folder(i), name, arguments);
  }

  Output run_shell(const std::string& line, const std::string& status_file,
                   bool leaves_daemons) const {
    fs::remove(home_ / status_file);
    Output output = workspace_.try_run({.argv = {"bash", "-c", line},
                                        .environment = environment(),
                                        .folder = home_,
                                        .leaves_daemons = leaves_daemons});
    if (const std::string status = file(status_file); !status.empty() && status != "0") {
      throw Failure(fmt::format("{} holds {}: {}", status_file, output_tail(status),
                                output_tail(file("test.log") + output.text())));
    }
    if (fs::exists(home_ / "reboot-needed"))
      throw Failure("the profile asks for a reboot, which is not supported");
    return output;
  }

  std::string file(const std::string& name) const {
    const fs::path path = home_ / name;
    if (!fs::is_regular_file(fs::symlink_status(path))) return {};
    if (fs::file_size(path) > output_limit)
      throw Failure(
          fmt::format("{} is larger than the limit of {}", name, describe_bytes(output_limit)));
    return read_if_present(path);
  }

 private:
  struct ScriptRun {
    std::string file_name;  // Empty if there is no such script.
    Output output;
  };

  static void require_success(const ScriptRun& run) {
    if (!run.file_name.empty() && !run.output.succeeded())
      throw Failure(describe_ending(run.file_name, run.output));
  }

  // `owner` is the install folder of the profile whose script it is.
  ScriptRun run_script(const fs::path& owner, const std::string& name,
                       const std::string& arguments) const {
    const fs::path folder = owner / profile_copy;
    const fs::path script =
        folder / (fs::exists(folder / (name + "_linux.sh")) ? name + "_linux.sh" : name + ".sh");
    if (!fs::exists(script)) return {};
    const std::string status_file =
        name == "install" ? "install-exit-status" : name + "-test-exit-status";
    const std::string line =
        fmt::format("exec bash {} {}", shell_quote(script.string()), arguments);
    return {script.filename(), run_shell(line, status_file, name != "install")};
  }

  TextMap base_variables() const {
    TextMap variables;
    for (std::size_t i = 0; i < job_.scripts.bases.size(); ++i) {
      const BaseProfile& base = job_.scripts.bases[i];
      if (!base.is_installed) continue;
      const std::string folder = workspace_.folder() / base_folder(i) / "";
      variables.try_emplace("TEST_EXTENDS", folder);
      variables[base.folder_variable()] = folder;
      variables.try_emplace("PATH", search_path()).first->second.insert(0, folder + ":");
    }
    return variables;
  }

  TextMap environment() const {
    const std::string cores = std::to_string(planned_cores(job_));
    TextMap variables = {{"HOME", home_},
                         {"LOG_FILE", home_ / "test.log"},
                         {"PTS_TEST_ARGUMENTS", job_.arguments},
                         {"NUM_CPU_CORES", cores},
                         {"OMP_NUM_THREADS", cores},
                         {"NUM_CPU_PHYSICAL_CORES",
                          std::to_string(std::max(1, usable_cores() / threads_per_core()))},
                         {"CPU_THREADS_PER_CORE", std::to_string(threads_per_core())},
                         {"NUM_CPU_JOBS", std::to_string(2 * planned_cores(job_))},
                         {"SYS_MEMORY", std::to_string(memory_bytes() / mebibyte)},
                         {"OS_TYPE", "Linux"},
                         {"OS_ARCH", architecture()},
                         {"DEBUG_REAL_HOME", environment_value("HOME")},
                         {"DEBUG_PATH", search_path()}};
    variables.merge(base_variables());
    return variables;
  }

  const Job& job_;
  Workspace& workspace_;
  fs::path home_;  // With a slash at its end, as scripts expect.
};

class PhoronixWorkload : public Workload {
 public:
  PhoronixWorkload(const Job& job, Workspace& workspace)
      : job_(job), workspace_(workspace), scripts_(job, workspace) {
    scripts_.run_if_present("pre", job.arguments);
  }

  void finish() override { scripts_.run_if_present("post", job_.arguments); }

  std::vector<Reading> trial() override {
    if (has_run_) scripts_.run_if_present("interim", job_.arguments);
    has_run_ = true;
    workspace_.write("test.log", "");  // An earlier trial's log must not be read again.
    const std::string& executable = job_.scripts.executable;
    const Output output = scripts_.run_shell(
        fmt::format("./{} {}", shell_quote(executable), job_.arguments), "test-exit-status", false);
    const std::string log = scripts_.file("test.log") + "\n";
    workspace_.try_run({{"cat", "test.log"}});  // Into the trial's own log.
    if (!output.succeeded())
      throw Failure(describe_ending(
          executable, {log + output.out, output.err, output.exit_status, output.signal}));

    std::vector<Reading> readings;
    if (job_.scripts.timed) {
      if (output.seconds < 2)
        throw Failure(
            fmt::format("it took {:.3f} s, and Phoronix's rules accept no timed trial under 2 s",
                        output.seconds));
      readings.push_back(reading_for({}, output.seconds));
    }
    for (const auto& rule : job_.scripts.result_rules) {
      const auto value =
          apply_result_rule(rule, log, job_.arguments, job_.scripts.chosen_arguments);
      if (!value) continue;
      const Reading reading = reading_for(rule, *value);
      // Later rules for one result are fallbacks.
      const auto same = [&](const Reading& other) {
        return other.name == reading.name && other.unit == reading.unit;
      };
      if (std::ranges::none_of(readings, same)) readings.push_back(reading);
    }
    if (readings.empty())
      throw Failure("results-definition.xml finds no result in the log, which ends: " +
                    output_tail(log));
    return readings;
  }

 private:
  Reading reading_for(TextMap rule, double value) const {
    const auto first_of = [](std::initializer_list<std::string> texts) {
      const auto* found =
          std::ranges::find_if(texts, [](const std::string& text) { return !text.empty(); });
      return found == texts.end() ? std::string() : std::string(trim(*found));
    };
    Reading reading{
        join(split_list(rule["ArgumentsDescription"] + "\n" + rule["AppendToArgumentsDescription"],
                        "\n"),
             " - "),
        value, first_of({rule["ResultScale"], scripts_.file("pts-results-scale"), job_.unit}),
        job_.direction, lower(rule["Importance"]) != "secondary"};
    const std::map<std::string, Direction> directions = {
        {"HIB", Direction::higher}, {"LIB", Direction::lower}, {"ABSTRACT", Direction::none}};
    const auto stated = directions.find(
        first_of({rule["ResultProportion"], scripts_.file("pts-results-proportion")}));
    if (stated != directions.end()) reading.direction = stated->second;
    // A profile's menu may say what is measured, as in "Test: Latency Ping Pong".
    Reading described = reading;
    described.name = job_.name + ", " + reading.name;
    reading.role = guess_role(described);
    return reading;
  }

  const Job& job_;
  Workspace& workspace_;
  ProfileScripts scripts_;
  bool has_run_ = false;
};

class PhoronixRunner : public Runner {
 public:
  Needs needs(const Job& job) const override {
    Needs needs{.tools = {{{"bash"}, "bash"}},
                .disk_bytes = static_cast<std::uint64_t>(job.scripts.megabytes) * mebibyte,
                .data = "installed",
                .as_caller = job.scripts.needs_root,
                .pausing = Pausing::unsound,
                .can_be_pinned = false};
    for (const auto& program : job.scripts.programs) needs.tools.push_back({{program}});
    return needs;
  }

  void prepare(const Job& job, Workspace& workspace) const override {
    for (std::size_t i = 0; i < job.scripts.bases.size(); ++i) {
      const BaseProfile& base = job.scripts.bases[i];
      workspace.copy_in(base.folder, base_folder(i) / profile_copy);
      if (!base.is_installed) continue;
      Job base_job = job;
      base_job.profile = base.name;
      base_job.folder = base.folder;
      base_job.scripts.downloads = base.downloads;
      base_job.scripts.bases.resize(i);
      provide_downloads(base_job, workspace, base_folder(i));
      ProfileScripts(base_job, workspace, base_folder(i)).install();
    }
    workspace.copy_in(job.folder, profile_copy);
    provide_downloads(job, workspace, {});
    ProfileScripts(job, workspace).install();
    if (!fs::exists(workspace.folder() / job.scripts.executable))
      throw Failure("install.sh did not make ./" + job.scripts.executable);
    workspace.try_run({{"chmod", "+x", "./" + job.scripts.executable}});
  }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    return std::make_unique<PhoronixWorkload>(job, workspace);
  }
};

}  // namespace

std::shared_ptr<Runner> make_phoronix_runner() { return std::make_shared<PhoronixRunner>(); }

}  // namespace mitsuite
