#include <mitsuite/plugin.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

// Uses every member of version 1 of the interface. A check that does not hold fails the trial.
// The calls that it gets are noted in the file "calls" of its profile's folder.
#define CHECK(condition) \
  if (!(condition)) throw mitsuite::Failure("this does not hold: " #condition)

namespace {

namespace fs = std::filesystem;

void note(const mitsuite::Job& job, const std::string& call) {
  std::ofstream(job.folder + "/calls", std::ios::app) << call << "\n";
}

// Tells the exception's classes apart as a plugin's own handlers would.
template <typename Error, typename Action>
bool throws(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return *error.what() != '\0';
  }
  return false;
}

struct OwnFailure : mitsuite::Failure {
  using Failure::Failure;
};

void check_job(const mitsuite::Job& job) {
  CHECK(job.profile == "every-member");
  CHECK(job.version == "1.2.3");
  CHECK(job.title == "Every member");
  CHECK(job.name.starts_with("Every member"));
  CHECK(job.runner == job.folder + "/libevery-member.so");
  CHECK(job.options.size() == 2 && job.number("items") == 42);
  CHECK(job.arguments.find("42") != std::string::npos);
  CHECK(job.unit == "items/s");
  CHECK(job.direction == mitsuite::Direction::higher);
  CHECK(job.expected_seconds == 7);
  CHECK(job.environment.empty());
  CHECK(job.scripts.result_rules.empty() && !job.scripts.timed && job.scripts.megabytes == 0);
}

void check_programs(mitsuite::Workspace& workspace) {
  const mitsuite::Output output =
      workspace.try_run({.argv = {"sh", "-c", "cat; basename \"$PWD\"; echo $WORD >&2; exit 3"},
                         .environment = {{"WORD", "word"}},
                         .folder = workspace.folder() / "data",
                         .input = "data/input"});
  CHECK(output.out == "prepared\ndata\n" && output.err == "word\n");
  CHECK(output.text() == "prepared\ndata\nword\n");
  CHECK(output.exit_status == 3 && output.signal == 0 && !output.succeeded());
  CHECK(output.seconds > 0);
  CHECK(workspace.try_run({{"sh", "-c", "kill -9 $$"}}).signal == SIGKILL);
  CHECK(throws<mitsuite::Failure>([&] { workspace.run({{"false"}}); }));
  CHECK(workspace.run({{"id", "-u"}}).out == std::to_string(geteuid()) + "\n");

  workspace.run({.argv = {"sh", "-c", "sleep 600 & echo $! >daemon"}, .leaves_daemons = true});
  workspace.run({{"sh", "-c", "kill -0 $(cat daemon)"}});
}

void check_folders(mitsuite::Workspace& workspace) {
  CHECK(workspace.run({{"cat", "prepared-in"}}).out == workspace.folder().string());
  CHECK(fs::exists(workspace.folder() / "copied/definition.xml"));
  CHECK(!fs::exists(workspace.folder() / "changed"));
  workspace.write("changed", "by a trial");
  CHECK(fs::is_directory(workspace.socket_folder()));
  CHECK(workspace.free_port() > 0);
  CHECK(workspace.patience_seconds() > 0);
}

void check_servers(mitsuite::Workspace& workspace) {
  const auto never = [] { return false; };
  const auto broken = workspace.serve({{"false"}}, SIGTERM);
  CHECK(throws<mitsuite::Failure>([&] { broken->wait_until("answer", never); }));
  CHECK(throws<mitsuite::Failure>([&] { broken->require_alive(); }));

  auto server = workspace.serve(
      {{"sh", "-c", "trap 'touch stopped; exit' USR1; touch ready; while :; do sleep 0.05; done"}},
      SIGUSR1);
  server->wait_until("get ready", [&] { return fs::exists(workspace.folder() / "ready"); });
  server->require_alive();
  CHECK(throws<OwnFailure>(
      [&] { server->wait_until("answer", []() -> bool { throw OwnFailure("own"); }); }));
  server.reset();
  CHECK(fs::exists(workspace.folder() / "stopped"));
}

class EveryMemberWorkload : public mitsuite::Workload {
 public:
  EveryMemberWorkload(const mitsuite::Job& job, mitsuite::Workspace& workspace)
      : job_(job), workspace_(workspace) {}
  ~EveryMemberWorkload() override { note(job_, "destroy"); }

  std::vector<mitsuite::Reading> trial() override {
    note(job_, "trial");
    const std::string act = job_.option("act");
    if (act == "fail") throw OwnFailure("the plugin's own reason");
    if (act == "time-out") throw mitsuite::Timeout("the plugin's own deadline");
    if (act == "wait") wait_in_vain();
    if (act == "sleep") sleep_until_interrupted();
    check_job(job_);
    check_programs(workspace_);
    check_folders(workspace_);
    check_servers(workspace_);
    return {{"", 42, job_.unit, job_.direction},
            {"latency", 1.5, "ms", mitsuite::Direction::lower, false},
            {"size", 9, "MB", mitsuite::Direction::none, false}};
  }

  void finish() override {
    workspace_.run({{"true"}});
    note(job_, "finish");
  }

 private:
  void wait_in_vain() {
    try {
      workspace_.serve({{"sleep", "600"}}, SIGKILL)->wait_until("answer", [] { return false; });
    } catch (const mitsuite::Timeout&) {
      note(job_, "caught Timeout");
      throw;
    }
  }

  void sleep_until_interrupted() {
    try {
      workspace_.run({{"sh", "-c", "touch \"$0\"/sleeping; sleep 600", job_.folder}});
    } catch (const mitsuite::Interrupted&) {
      note(job_, "caught Interrupted");
      throw;
    }
  }

  const mitsuite::Job& job_;
  mitsuite::Workspace& workspace_;
};

class EveryMemberRunner : public mitsuite::Runner {
 public:
  mitsuite::Needs needs(const mitsuite::Job& job) const override {
    const std::string act = job.option("act");
    if (act == "refuse") throw mitsuite::InputError("the plugin's own refusal");
    mitsuite::Needs needs{.tools = {{{"no-such-cat", "cat"}, "coreutils", "--version"}},
                          .data = "input",
                          .as_caller = true,
                          .changes_data = true};
    if (act == "need-a-tool") needs.tools.push_back({{"no-such-tool"}, "", "", "ask the vendor"});
    if (act == "need-memory") needs.memory_bytes = 1ULL << 55U;
    if (act == "need-disk") needs.disk_bytes = 1ULL << 55U;
    if (act == "need-files") needs.open_files = 1ULL << 40U;
    return needs;
  }

  void prepare(const mitsuite::Job& job, mitsuite::Workspace& workspace) const override {
    note(job, "prepare");
    workspace.write("data/input", "prepared\n");
    workspace.write("prepared-in", workspace.folder());
    workspace.copy_in(job.folder + "/test-definition.xml", "copied/definition.xml");
  }

  std::unique_ptr<mitsuite::Workload> start(const mitsuite::Job& job,
                                            mitsuite::Workspace& workspace) const override {
    note(job, "start");
    return std::make_unique<EveryMemberWorkload>(job, workspace);
  }
};

}  // namespace

MITSUITE_PLUGIN(EveryMemberRunner)
