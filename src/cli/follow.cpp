#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/console.h"
#include "cli/measuring.h"
#include "cli/progress_display.h"
#include "cli/remote_watch.h"
#include "formats/read_result.h"
#include "host/locations.h"
#include "merge/merge.h"
#include "store/trial_logs.h"
#include "text/text.h"

namespace mitsuite {
namespace {

struct FollowArguments {
  std::string target;
  std::optional<std::string> ssh;
  std::optional<double> patience_seconds;
  Format format = Format::table;
};

// Shows each change once, and keeps what the last snapshots said.
class Follower {
 public:
  void show(const Snapshot& snapshot) {
    if (!snapshot.machine.empty())
      subject_ = {.baseline = snapshot.baseline, .machine = snapshot.machine};
    last_ = snapshot;
    for (const auto& failure : snapshot.failures) {
      if (failures_shown_.insert(failure).second) print_message(failure);
    }
    if (snapshot.stage != CampaignStage::running) return;
    if (snapshot.finished_rounds > rounds_shown_ && !snapshot.result_xml.empty()) {
      rounds_shown_ = snapshot.finished_rounds;
      display_.round_done(
          rounds_shown_,
          compare(input_from_bytes(snapshot.result_xml, "the run").result, subject_));
    }
    const Progress& progress = snapshot.progress;
    std::string line =
        progress.visit.empty() ? progress.step : progress.visit + ": " + progress.step;
    if (progress.seconds_left > 0) line = fmt::format("[{}] {}", progress_figures(progress), line);
    if (std::exchange(line_shown_, line) != line) print_message(line);
  }

  const Snapshot& last() const { return last_; }
  const CompareOptions& subject() const { return subject_; }

 private:
  ProgressDisplay display_;
  Snapshot last_;
  CompareOptions subject_;
  int rounds_shown_ = 0;
  std::string line_shown_;
  std::set<std::string> failures_shown_;
};

// Adds to a result of that name, if there is one here, and returns the whole. Trials that it has
// already count once.
Result bring_home(const std::string& name, const Input& remote, const TextMap& logs) {
  ResultWriter home(ResultFolder::named(name));
  require_no_open_campaign(home);
  Remarks remarks;
  Result merged = merge_inputs({{name, home.load()}, remote}, {}, remarks);
  home.save(merged);
  for (const auto& [path, text] : logs) {
    // The other machine must not choose any other place to write to.
    const fs::path file = fs::path(path).lexically_normal();
    if (file.string().starts_with("logs/")) write_private_log(home.path(), file, text);
  }
  print_message("Saved in " + home.path().string());
  return merged;
}

// The machine that was measured last gets a new name at home if an unlike one there has its own.
CompareOptions subject_at_home(CompareOptions subject, const Result& remote, const Result& home) {
  const auto latest = std::ranges::max_element(remote.visits, {}, &Visit::started);
  if (latest == remote.visits.end()) return subject;
  const auto at_home = std::ranges::find(home.visits, latest->id, &Visit::id);
  if (at_home != home.visits.end()) subject.machine = at_home->machine;
  return subject;
}

Exit follow_campaign(const FollowArguments& arguments) {
  constexpr double usual_patience_seconds = 900;
  const std::string& target = arguments.target;
  const auto colon = target.rfind(':');
  const bool is_remote = colon != std::string::npos && !is_folder(results_folder() / target);
  const std::string host = is_remote ? target.substr(0, colon) : "";
  const std::string name = is_remote ? target.substr(colon + 1) : target;
  const ResultFolder own = ResultFolder::named(name);
  if (is_remote && host.empty()) throw InputError("name the machine before the colon");

  catch_interrupts();
  Follower follower;
  const auto show = [&](const Snapshot& snapshot) { follower.show(snapshot); };
  if (is_remote) {
    watch_remote_campaign(
        {.ssh = arguments.ssh.value_or("ssh"),
         .host = host,
         .name = name,
         .patience_seconds = arguments.patience_seconds.value_or(usual_patience_seconds)},
        show, print_message);
  } else {
    watch_campaign(name, own.path(), show);
  }
  const Snapshot& last = follower.last();
  if (last.stage == CampaignStage::stopped) {
    throw Failure(
        fmt::format("the run stopped before it finished. `mitsuite resume {}`{} goes on with it",
                    shell_quote(name), is_remote ? " on " + host : ""));
  }
  if (!last.result_xml.empty() && is_remote) {
    const Input remote = input_from_bytes(last.result_xml, target);
    const Result home = bring_home(name, remote, last.logs);
    print_answer(own, subject_at_home(follower.subject(), remote.result, home), arguments.format);
  } else if (!last.result_xml.empty()) {
    print_answer(ResultFolder(last.folder), follower.subject(), arguments.format);
  }
  if (last.trouble.empty()) return Exit::done;
  print_message(last.trouble);
  return Exit::failed;
}

Action declare_follow(CLI::App& parser) {
  const auto arguments = std::make_shared<FollowArguments>();
  add_text(parser, {"RUN", "", "NAME for a result here, or HOST:NAME for one that ssh reaches"},
           arguments->target)
      ->required();
  add_text(parser, {"--ssh", "COMMAND", "How to reach HOST, as in 'ssh -i key.pem -p 2222'"},
           arguments->ssh);
  add_seconds(parser, {"--patience", "TIME", "How long HOST may stay away (default: 15m)"},
              arguments->patience_seconds);
  add_format_option(parser, arguments->format);
  parser.footer(
      "With HOST, it waits through each reboot, and at the end saves the result and its logs "
      "here.\n"
      "Stopping it does not stop the run.");
  return [arguments] { return follow_campaign(*arguments); };
}

}  // namespace

CommandSpec follow_command() {
  return {"follow", "Watch a run until it ends, here or through ssh", declare_follow};
}

}  // namespace mitsuite
