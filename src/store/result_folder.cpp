#include "store/result_folder.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <set>

#include "codec/messages.h"
#include "formats/phoronix/result_xml.h"
#include "formats/text/file.h"
#include "host/locations.h"
#include "model/errors.h"
#include "pooling/failed_trials.h"
#include "pooling/result_editor.h"
#include "pooling/runs.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::string trial_id(const Plan& plan, const Trial& trial) {
  return fmt::format("{}.{}.{}", plan.campaign, trial.job, trial.number);
}

// The XML may have been saved before they were discarded.
void remove_discarded_trials(Result& result, const Plan& plan, const Journal& journal) {
  std::set<std::pair<std::string, std::string>> discarded;  // Visit and trial.
  for (const auto& trial : journal.trials) {
    if (trial.is_discarded) discarded.emplace(trial.visit, trial_id(plan, trial));
  }
  if (discarded.empty()) return;
  std::set<std::size_t> emptied_visits;
  for (std::size_t i = 0; i < result.visits.size(); ++i) {
    if (result.visits[i].campaign == plan.campaign && !result.visits[i].dropped)
      emptied_visits.insert(i);
  }
  for (Test& test : result.tests) {
    std::erase_if(test.samples, [&](Sample& sample) {
      const auto is_discarded = [&](const Outcome& trial) {
        return discarded.contains({result.visits[sample.visit].id, trial.id});
      };
      return std::erase_if(sample.trials, is_discarded) > 0 && sample.trials.empty();
    });
    for (const Sample& sample : test.samples) emptied_visits.erase(sample.visit);
  }
  remove_visits(result, emptied_visits);
}

void add_journal(Result& result, const Plan& plan, const Journal& journal) {
  if (result.baseline.empty() && plan.configurations.size() > 1) {
    result.baseline = plan.configurations.front().name;
  }
  std::set<std::string> visits_with_trials;
  for (const auto& trial : journal.trials) visits_with_trials.insert(trial.visit);
  int order = 0;
  for (const Visit& visit : result.visits) order = std::max(order, visit.order);
  ResultEditor editor(result);
  for (Visit visit : journal.visits) {
    visit.quick = plan.quick;
    if (!editor.find_visit(visit.id)) visit.order = ++order;
    if (visits_with_trials.contains(visit.id) || visit.dropped) editor.add_visit(std::move(visit));
  }
  for (const auto& trial : journal.trials) {
    editor.add_trial(plan.jobs[trial.job], trial, trial_id(plan, trial));
  }
}

bool is_present(const fs::path& file) {
  std::error_code ignored;
  return fs::exists(file, ignored);
}

// Either file alone is a campaign that has lost the other.
bool holds_a_campaign(const fs::path& folder) {
  return is_present(folder / plan_name) || is_present(folder / journal_name);
}

}  // namespace

// A writer moves trials from the journal to the ended campaign's, and from either to the XML. They
// are read in that order, so that none is missed.
ResultFolder::Contents ResultFolder::read_contents() const {
  Contents contents;
  std::vector<std::pair<Plan, Journal>> campaigns;
  const bool is_open = holds_a_campaign(folder_);
  if (const auto plan = is_open ? recover_plan_for_reading(folder_, contents.damage) : std::nullopt)
    campaigns.emplace_back(*plan, recover_journal(folder_, *plan, contents.damage));
  if (auto ended = read_unsaved_campaign(folder_)) campaigns.push_back(std::move(*ended));
  if (is_open) {
    contents.result = recover_composite(folder_, contents.damage);
  } else if (const fs::path composite = folder_ / composite_name; is_present(composite)) {
    contents.result = read_result_xml(read_text(composite), composite);
  }
  for (const auto& [plan, journal] : campaigns) {
    contents.has_new_trials = contents.has_new_trials || !journal.trials.empty();
    add_journal(contents.result, plan, journal);
    remove_discarded_trials(contents.result, plan, journal);
  }
  if (contents.result.title.empty()) contents.result.title = folder_.filename();
  file_failed_trials_with_their_jobs(contents.result);
  find_runs(contents.result);
  return contents;
}

ResultFolder ResultFolder::named(const std::string& name) {
  if (name.empty() || name.starts_with('.') || name.size() > 120 ||
      name.find_first_of("/\t\r\n") != std::string::npos || valid_text(name) != name) {
    throw InputError(fmt::format(
        "'{}' cannot name a result: use one path component that does not start with a dot",
        valid_text(name)));
  }
  return ResultFolder(results_folder() / name);
}

ResultFolder ResultFolder::existing(const std::string& name) {
  ResultFolder folder = named(name);
  if (!folder.exists())
    throw InputError(fmt::format("there is no result '{}'.{}", name, suggest(name, names())));
  return folder;
}

std::optional<ResultFolder> ResultFolder::find(const std::string& path_or_name) {
  for (const auto& folder :
       {ResultFolder(path_or_name), ResultFolder(results_folder() / path_or_name)}) {
    if (!path_or_name.empty() && folder.exists()) return folder;
  }
  return std::nullopt;
}

std::vector<std::string> ResultFolder::names() {
  std::vector<std::string> found;
  for (const auto& folder : folder_entries(results_folder())) {
    if (ResultFolder(folder).exists()) found.push_back(folder.filename());
  }
  return found;
}

bool ResultFolder::exists() const {
  return is_present(folder_ / composite_name) || is_present(folder_ / unsaved_journal_name) ||
         has_open_campaign() || !early_end().empty();
}

std::vector<fs::path> ResultFolder::files() const {
  std::vector<fs::path> paths;
  for (const char* name : {composite_name, plan_name, journal_name, unsaved_plan_name,
                           unsaved_journal_name, last_plan_name, early_end_name, refusal_name}) {
    paths.push_back(folder_ / name);
  }
  return paths;
}

std::string ResultFolder::revision() const {
  std::string stamps;
  for (const auto& file : files()) {
    struct stat status{};
    ::stat(file.c_str(), &status);
    stamps += fmt::format("{} {} {}.{}\n", status.st_ino, status.st_size, status.st_mtim.tv_sec,
                          status.st_mtim.tv_nsec);
  }
  return stamps;
}

std::string ResultFolder::early_end() const { return read_if_present(folder_ / early_end_name); }

std::string ResultFolder::unfinished_run() const {
  if (has_open_campaign()) return "Its latest run was cut short, or is still under way.";
  const std::string refusal = read_if_present(folder_ / refusal_name);
  return refusal.empty() ? early_end() : refusal;
}

bool ResultFolder::has_open_campaign() const { return holds_a_campaign(folder_); }

std::optional<Plan> ResultFolder::open_plan() const {
  if (!has_open_campaign()) return std::nullopt;
  std::vector<Damage> damage;
  auto plan = recover_plan(folder_, damage);
  if (plan) return plan;
  throw InputError(fmt::format("{} The run cannot go on; `mitsuite abort {}` ends it",
                               damage.front().sentence, shell_quote(folder_.filename().string())));
}

bool ResultFolder::plan_is_damaged() const {
  if (!has_open_campaign()) return false;
  std::vector<Damage> damage;
  recover_plan(folder_, damage);
  return !damage.empty();
}

Journal ResultFolder::journal(const Plan& plan) const {
  std::vector<Damage> reported_by_load;
  Journal journal = recover_journal(folder_, plan, reported_by_load);
  if (contains(read_if_present(folder_ / composite_name), plan.campaign))
    add_saved_trials(journal, plan, recover_composite(folder_, reported_by_load));
  return journal;
}

bool ResultFolder::is_quick_to_rewrite() const {
  constexpr std::uintmax_t most_bytes = 2 << 20;  // About a tenth of a second's work.
  std::error_code is_absent;
  const std::uintmax_t bytes = fs::file_size(folder_ / composite_name, is_absent);
  return is_absent || bytes <= most_bytes;
}

Result result_of_campaign(const Plan& plan, const Journal& journal) {
  Result result;
  add_journal(result, plan, journal);
  remove_discarded_trials(result, plan, journal);
  file_failed_trials_with_their_jobs(result);
  find_runs(result);
  return result;
}

Result ResultFolder::load() const { return read_contents().result; }

Result ResultFolder::load(std::vector<std::string>& warnings) const {
  Contents contents = read_contents();
  for (const auto& damage : contents.damage) warnings.push_back(damage.sentence);
  // A damaged plan or journal is made up for by the others, but the XML alone had earlier runs.
  for (const auto& file : kept_damaged_files(folder_)) {
    if (!file.filename().string().starts_with(composite_name)) continue;
    warnings.push_back(fmt::format(
        "This result was rebuilt after damage, and may lack trials. Remove {} once you have "
        "looked at it.",
        file.string()));
  }
  return std::move(contents.result);
}

bool ResultFolder::keeps_a_plan() const { return is_file(folder_ / last_plan_name); }

std::optional<Plan> ResultFolder::last_plan() const {
  if (!keeps_a_plan()) return std::nullopt;
  const fs::path file = folder_ / last_plan_name;
  try {
    Plan plan = decode_plan(read_bytes(file));
    take_secrets_from_our_environment(plan);
    return plan;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} is damaged: {}", file.string(), error.what()));
  }
}

}  // namespace mitsuite
