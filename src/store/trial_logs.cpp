#include "store/trial_logs.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <set>

#include "model/errors.h"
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
  const std::string job = file_name_part(plan.jobs.at(trial.job).name);
  fs::path file = folder / fmt::format("{:02}-{}-{}.log", trial.job + 1, job, trial.number);
  write_private_log(result_folder, file.lexically_relative(result_folder), text);
  return file;
}

void write_private_log(const fs::path& result_folder, const fs::path& file, std::string_view text) {
  const fs::path path = result_folder / file;
  fs::create_directories(path.parent_path());
  // This protects the logs that are there already too. Some filesystems have no permissions.
  std::error_code unsupported;
  fs::permissions(result_folder / "logs", fs::perms::owner_all, unsupported);
  write_all(open_file(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW, 0600), text, path);
}

std::vector<TrialLog> find_trial_logs(const fs::path& result_folder, const Result& result) {
  if (const fs::path folder = result_folder / "logs";
      ::access(folder.c_str(), R_OK) != 0 && errno == EACCES)
    throw InputError(fmt::format("only their owner can read the logs in {}", folder.string()));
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
