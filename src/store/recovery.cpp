#include "store/recovery.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <set>

#include "codec/json_codec.h"
#include "codec/messages.h"
#include "formats/phoronix/result_xml.h"
#include "formats/text/file.h"
#include "host/programs.h"
#include "host/secrets.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr const char* damaged_extension = ".damaged";

std::string bytes_if_present(const fs::path& file) {
  return fs::exists(file) ? read_bytes(file) : std::string();
}

// A torn file has lost its end. The systems come first, and each test is one element.
Result whole_tests_of(std::string_view xml, const fs::path& file) {
  constexpr std::string_view end_of_test = "</Result>";
  const auto last = xml.rfind(end_of_test);
  if (last == std::string_view::npos) return {};
  const std::string mended =
      std::string(xml.substr(0, last + end_of_test.size())) + "</PhoronixTestSuite>";
  try {
    return read_result_xml(mended, file);
  } catch (const NewerFormat&) {
    throw;
  } catch (const InputError&) {
    return {};
  }
}

using TrialKey = std::tuple<std::string, std::size_t, int>;  // The visit, the job and the number.

// A stored trial's id is "CAMPAIGN.JOB.NUMBER".
std::optional<TrialKey> key_in_plan(const Plan& plan, const Visit& visit, const Outcome& outcome) {
  const auto parts = split(outcome.id, ".");
  if (parts.size() != 3 || parts[0] != plan.campaign) return std::nullopt;
  const auto job = static_cast<std::size_t>(to_integer(parts[1]).value_or(-1));
  if (job >= plan.jobs.size()) return std::nullopt;
  return TrialKey(visit.id, job, to_integer(parts[2]).value_or(0));
}

// As much of the campaign's trials as scheduling needs.
std::map<TrialKey, Trial> saved_trials_of(const Plan& plan, const Result& saved) {
  std::map<TrialKey, Trial> trials;
  for (const auto& test : saved.tests) {
    for (const auto& sample : test.samples) {
      for (const auto& outcome : sample.trials) {
        const auto key = key_in_plan(plan, saved.visits[sample.visit], outcome);
        if (!key) continue;
        Trial& trial = trials[*key];
        std::tie(trial.visit, trial.job, trial.number) = *key;
        trial.error = outcome.error;
        trial.counters.merge(outcome.counters.to_map());
        if (!outcome.value) continue;
        const std::string prefix = plan.jobs[trial.job].name + ", ";
        trial.readings.push_back({.name = std::string(after(test.name, prefix).value_or("")),
                                  .value = *outcome.value,
                                  .unit = test.unit,
                                  .direction = test.direction,
                                  .primary = test.primary,
                                  .role = test.role});
      }
    }
  }
  return trials;
}

}  // namespace

std::optional<Plan> recover_plan(const fs::path& folder, std::vector<Damage>& damage) {
  const fs::path file = folder / plan_name;
  const std::string text = bytes_if_present(file);
  std::string problem;
  try {
    return decode_plan(text);
  } catch (const NewerFormat& error) {
    throw NewerFormat(file.string() + ": " + error.what());
  } catch (const InputError& error) {
    problem = fmt::format("{} is damaged ({})", file.string(),
                          fs::exists(file) ? error.what() : "it is missing");
  }
  auto plan = plan_in_journal(bytes_if_present(folder / journal_name));
  if (plan) {
    take_secrets_from_our_environment(*plan);
    damage.push_back({file, problem + "; the journal's copy of the plan is used. What is left of "
                                      "the file is kept, with any values of --env."});
    return plan;
  }
  damage.push_back({file, problem + ", and the journal has no copy of the plan."});
  if (fs::exists(folder / journal_name)) {
    damage.push_back({folder / journal_name,
                      "Without the plan, the journal's trials cannot be named. Only those that "
                      "had reached composite.xml are in the result."});
  }
  return std::nullopt;
}

// plan.json may hold passwords, so only its owner can read it. The journal's copy has none.
std::optional<Plan> recover_plan_for_reading(const fs::path& folder, std::vector<Damage>& damage) {
  const bool is_anothers = ::access((folder / plan_name).c_str(), R_OK) != 0 && errno == EACCES;
  const auto copy =
      is_anothers ? plan_in_journal(bytes_if_present(folder / journal_name)) : std::nullopt;
  return copy ? copy : recover_plan(folder, damage);
}

Result recover_composite(const fs::path& folder, std::vector<Damage>& damage) {
  const fs::path file = folder / composite_name;
  if (!fs::exists(file)) return {};
  const std::string bytes = read_bytes(file);
  try {
    return read_result_xml(decode_text(bytes, file), file);
  } catch (const NewerFormat&) {
    throw;
  } catch (const InputError& error) {
    Result rest = whole_tests_of(bytes, file);
    damage.push_back(
        {file, fmt::format("The result is damaged: {}. {} could be read from it. The unfinished "
                           "run's trials are in its journal; earlier ones may be missing.",
                           error.what(), counted(rest.tests.size(), "test"))});
    return rest;
  }
}

Journal recover_journal(const fs::path& folder, const Plan& plan, std::vector<Damage>& damage) {
  const fs::path file = folder / journal_name;
  const std::string text = bytes_if_present(file);
  Journal journal = parse_journal(text, plan, file);
  if (journal.damage.empty()) return journal;
  std::vector<Damage> reported_elsewhere;
  journal = parse_journal(text, plan, file, recover_composite(folder, reported_elsewhere).visits);
  damage.push_back(
      {file, fmt::format("The journal is damaged, and {} of it cannot be used; `resume` measures "
                         "what they held again. The first is {}.",
                         counted(journal.damage.size(), "line"), journal.damage.front())});
  return journal;
}

std::optional<std::pair<Plan, Journal>> read_unsaved_campaign(const fs::path& folder) {
  const fs::path file = folder / unsaved_journal_name;
  const std::string text = bytes_if_present(file);
  if (text.empty()) return std::nullopt;
  auto plan = plan_in_journal(text);
  if (!plan) plan = decode_plan(read_bytes(folder / unsaved_plan_name));
  return std::pair(*plan, parse_journal(text, *plan, file));
}

void add_saved_trials(Journal& journal, const Plan& plan, const Result& saved) {
  std::set<std::string> known_visits;
  for (const auto& visit : journal.visits) known_visits.insert(visit.id);
  std::set<TrialKey> known;
  for (const auto& trial : journal.trials) known.emplace(trial.visit, trial.job, trial.number);
  std::vector<Trial> trials;
  for (auto& [key, trial] : saved_trials_of(plan, saved)) {
    if (!known.contains(key)) trials.push_back(std::move(trial));
  }
  std::set<std::string> wanted_visits;
  for (const auto& trial : trials) wanted_visits.insert(trial.visit);
  for (const auto& visit : saved.visits) {
    if (wanted_visits.contains(visit.id) && !known_visits.contains(visit.id))
      journal.visits.push_back(visit);
  }
  // In front, since the journal's last trial has the campaign's clock.
  journal.trials.insert(journal.trials.begin(), trials.begin(), trials.end());
}

std::set<std::size_t> jobs_that_gave_up_turns(const Plan& plan, const Result& saved) {
  std::set<std::size_t> jobs;
  for (const auto& [key, trial] : saved_trials_of(plan, saved)) {
    if (trial.counters.contains(discarded_trials)) jobs.insert(trial.job);
  }
  return jobs;
}

void keep_damaged_file(const fs::path& file) {
  if (!fs::exists(file)) return;
  fs::path copy = file.string() + damaged_extension;
  for (int number = 2; fs::exists(copy); ++number) {
    if (read_if_present(copy) == read_if_present(file)) return;
    copy = fmt::format("{}.{}{}", file.string(), number, damaged_extension);
  }
  // A link needs no room on the disk, and keeps the plan's narrow permissions.
  std::error_code no_links_here;
  fs::create_hard_link(file, copy, no_links_here);
  if (no_links_here) fs::copy_file(file, copy);
}

std::vector<fs::path> kept_damaged_files(const fs::path& folder) {
  std::vector<fs::path> files = folder_entries(folder);
  std::erase_if(files, [](const fs::path& file) { return file.extension() != damaged_extension; });
  return files;
}

}  // namespace mitsuite
