#include "host/process.h"
#include "model/text.h"
#include "parsers/metric.h"
#include "runners/support.h"

namespace mitsuite {
namespace {

// The user's own shell line. Here alone a shell is given user text, because that is what was asked
// for.
class CommandWorkload : public Workload {
 public:
  CommandWorkload(const Job& job, Workspace& workspace) : job_(job), workspace_(workspace) {}

  void set_up() { run_line("setup"); }
  void finish() override { run_line("teardown"); }

  std::vector<Reading> trial() override {
    const Output output = run_line("command");
    if (!job_.options.contains("metric")) return {{"", output.seconds, job_.unit, job_.direction}};
    auto value = find_metric(job_.option("metric"), output.out);
    if (!value) value = find_metric(job_.option("metric"), output.err);
    if (!value)
      throw Failure("--metric matches nothing in the output, which ends: " +
                    output_tail(output.text()));
    return {{"", *value, job_.unit, job_.direction}};
  }

 private:
  Output run_line(const std::string& which) {
    if (!job_.options.contains(which)) return {};
    const Command command{.argv = {"/bin/sh", "-c", job_.option(which)},
                          .environment = job_.environment,
                          .folder = job_.folder,
                          .leaves_daemons = which == "setup"};
    Output output = workspace_.try_run(command);
    if (!output.succeeded()) throw Failure(describe_ending("the " + which, output));
    return output;
  }

  const Job& job_;
  Workspace& workspace_;
};

class CommandRunner : public Runner {
 public:
  Needs needs(const Job& /*job*/) const override { return {.as_caller = true}; }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    auto workload = std::make_unique<CommandWorkload>(job, workspace);
    try {
      workload->set_up();
    } catch (const Failure&) {
      // Half a set-up wants undoing too.
      if (job.options.contains("teardown"))
        workspace.try_run({{"/bin/sh", "-c", job.option("teardown")}, job.environment, job.folder});
      throw;
    }
    return workload;
  }
};

}  // namespace

std::shared_ptr<Runner> make_command_runner() { return std::make_shared<CommandRunner>(); }

}  // namespace mitsuite
