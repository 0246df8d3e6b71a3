#include "runners/command.h"

#include "host/process.h"
#include "model/secrets.h"
#include "model/text.h"
#include "model/visit.h"
#include "parsers/metric.h"
#include "runners/support.h"

namespace mitsuite {
namespace {

// A job's lines are stored, so a password that was typed into one stands there as its mask.
std::string line_to_run(const Job& job, const std::string& option) {
  std::string line = job.option(option);
  for (const auto& [name, value] : secrets_of(job)) line = replace_all(line, mask_for(name), value);
  return line;
}

Output with_secrets_masked(Output output, const Job& job) {
  output.out = mask_secrets(output.out, secrets_of(job));
  output.err = mask_secrets(output.err, secrets_of(job));
  return output;
}

// `option` is "setup", "command" or "teardown". Here alone a shell is given user text, because that
// is what was asked for.
Output run_line(const Job& job, Workspace& workspace, const std::string& option) {
  if (!job.options.contains(option)) return {};
  Output output = workspace.try_run({.argv = {"/bin/sh", "-c", line_to_run(job, option)},
                                     .environment = job.environment,
                                     .folder = job.folder,
                                     .leaves_daemons = option == "setup"});
  if (!output.succeeded()) {
    throw Failure(describe_ending("the " + option, with_secrets_masked(output, job)));
  }
  return output;
}

std::optional<double> metric_in(const Output& output, const Job& job) {
  const auto value = find_metric(job.option("metric"), output.out, job.unit);
  return value ? value : find_metric(job.option("metric"), output.err, job.unit);
}

double read_metric(const Job& job, const Output& output) {
  try {
    if (const auto value = metric_in(output, job)) return *value;
  } catch (const Failure&) {
    // The reason quotes the output and may cut it, so it is worded again from the masked output.
    metric_in(with_secrets_masked(output, job), job);
    throw Failure("--metric matches the value of an --env variable, which is no number");
  }
  throw Failure("--metric matches nothing in the output, which ends: " +
                output_tail(with_secrets_masked(output, job).text()));
}

bool is_timed(const Job& job) { return !job.options.contains("metric"); }

// What a line that does nothing takes. The least of a few runs, since noise only adds.
double time_empty_line(const Job& job, Workspace& workspace) {
  const Command empty{
      .argv = {"/bin/sh", "-c", ""}, .environment = job.environment, .folder = job.folder};
  constexpr int runs = 3;
  double least = workspace.run(empty).seconds;
  for (int run = 1; run < runs; ++run) least = std::min(least, workspace.run(empty).seconds);
  return least;
}

class CommandWorkload : public Workload {
 public:
  CommandWorkload(const Job& job, Workspace& workspace) : job_(job), workspace_(workspace) {
    if (is_timed(job)) counters_[launch_seconds] = time_empty_line(job, workspace);
  }

  std::vector<Reading> trial() override {
    const Output output = run_line(job_, workspace_, "command");
    return {{.value = is_timed(job_) ? output.seconds : read_metric(job_, output),
             .unit = job_.unit,
             .direction = job_.direction}};
  }

  Counters counters() const override { return counters_; }
  void finish() override { run_teardown(job_, workspace_); }

 private:
  const Job& job_;
  Workspace& workspace_;
  Counters counters_;
};

class CommandRunner : public Runner {
 public:
  Needs needs(const Job& job) const override {
    return {.as_caller = true,
            .pausing = is_timed(job) ? Pausing::sound_while_busy : Pausing::unsound};
  }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    run_line(job, workspace, "setup");
    return std::make_unique<CommandWorkload>(job, workspace);
  }
};

}  // namespace

std::optional<std::string> teardown_line(const Job& job) {
  if (job.runner != command_runner_name || !job.options.contains("teardown")) return std::nullopt;
  return job.option("teardown");
}

void run_teardown(const Job& job, Workspace& workspace) {
  if (teardown_line(job)) run_line(job, workspace, "teardown");
}

std::shared_ptr<Runner> make_command_runner() { return std::make_shared<CommandRunner>(); }

}  // namespace mitsuite
