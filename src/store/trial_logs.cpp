#include "store/trial_logs.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <set>

#include "text/text.h"

namespace mitsuite {
namespace {

std::string file_name_part(const std::string& text) {
  std::string part;
  for (const char letter : lower(text).substr(0, 80)) {
    const bool plain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
    if (plain || !part.ends_with('-')) part += plain ? letter : '-';
  }
  return part.ends_with('-') ? part.substr(0, part.size() - 1) : part;
}

fs::path log_folder(const fs::path& result_folder, const std::string& campaign,
                    const Visit& visit) {
  const std::string round = visit.round > 0 ? fmt::format("-round-{}", visit.round) : "";
  return result_folder / "logs" / file_name_part(campaign) /
         (file_name_part(visit.configuration) + round);
}

// A stored trial's id is "CAMPAIGN.JOB.NUMBER". Imported trials have other ids, and no log.
std::optional<TrialLog> log_of(const fs::path& result_folder, const Test& test, const Visit& visit,
                               const Outcome& trial) {
  const auto id = split_list(trial.id, ".");
  const auto job = id.size() == 3 ? to_integer(id[1]) : std::nullopt;
  if (!job || *job < 0 || *job > INT_MAX) return std::nullopt;
  const std::string start = fmt::format("{:02}-", *job + 1);
  const std::string end = fmt::format("-{}.log", id[2]);
  for (const auto& file : folder_entries(log_folder(result_folder, id[0], visit))) {
    const std::string name = file.filename();
    if (!name.starts_with(start) || !name.ends_with(end)) continue;
    const std::string round = visit.round > 0 ? fmt::format(", round {}", visit.round) : "";
    return TrialLog{
        .file = file,
        .trial = fmt::format("{}, {}{}, trial {}", test.name, visit.configuration, round, id[2]),
        .failed = !trial.value};
  }
  return std::nullopt;
}

}  // namespace

fs::path write_trial_log(const fs::path& result_folder, const Plan& plan, const Visit& visit,
                         const Trial& trial) {
  std::string text = trial.log;
  if (!trial.error.empty()) {
    if (!text.empty() && !text.ends_with('\n')) text += '\n';
    text += "The trial failed: " + trial.error + "\n";
  }
  if (text.empty()) return {};
  const fs::path folder = log_folder(result_folder, plan.campaign, visit);
  fs::create_directories(folder);
  const std::string job = file_name_part(plan.jobs.at(trial.job).name);
  fs::path file = folder / fmt::format("{:02}-{}-{}.log", trial.job + 1, job, trial.number);
  write_file(file, text);
  return file;
}

std::vector<TrialLog> find_trial_logs(const fs::path& result_folder, const Result& result) {
  std::vector<TrialLog> logs;
  std::set<fs::path> files;  // A trial with several readings stands under several tests.
  for (const Test& test : result.tests) {
    for (const Sample& sample : test.samples) {
      for (const Outcome& trial : sample.trials) {
        const auto log = log_of(result_folder, test, result.visits[sample.visit], trial);
        if (!log || files.contains(log->file)) continue;
        files.insert(log->file);
        logs.push_back(*log);
      }
    }
  }
  std::ranges::stable_sort(logs, {},
                           [](const TrialLog& log) { return fs::last_write_time(log.file); });
  return logs;
}

}  // namespace mitsuite
