#include "store/result_folder.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "host/locations.h"
#include "input/file.h"
#include "model/errors.h"
#include "model/result_editor.h"
#include "model/text.h"
#include "model/updates.h"
#include "phoronix/result_xml.h"
#include "store/messages.h"
#include "store/recovery.h"
#include "store/trial_logs.h"

namespace mitsuite {
namespace {

constexpr const char* last_plan_name = "last-plan.json";

// What the folder's files hold together.
struct Contents {
  Result result;
  bool has_new_trials = false;  // From the journal, so that the XML may be behind.
  std::vector<Damage> damage;
};

void add_journal(Result& result, const Plan& plan, const Journal& journal) {
  if (result.baseline.empty() && plan.configurations.size() > 1) {
    result.baseline = plan.configurations.front().name;
  }
  std::set<std::string> visits_with_trials;
  for (const auto& trial : journal.trials) visits_with_trials.insert(trial.visit);
  ResultEditor editor(result);
  for (const auto& visit : journal.visits) {
    if (visits_with_trials.contains(visit.id) || visit.dropped) editor.add_visit(visit);
  }
  for (const auto& trial : journal.trials) {
    const std::string id = fmt::format("{}.{}.{}", plan.campaign, trial.job, trial.number);
    editor.add_trial(plan.jobs[trial.job], trial, id);
  }
}

// Either file alone is a campaign that has lost the other.
bool holds_a_campaign(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / plan_name, ignored) || fs::exists(folder / journal_name, ignored);
}

Contents read_contents(const fs::path& folder) {
  Contents contents;
  if (holds_a_campaign(folder)) {
    // The journal first: if the campaign closes meanwhile, the XML has all that the journal had.
    const auto plan = recover_plan(folder, contents.damage);
    const Journal journal = plan ? recover_journal(folder, *plan, contents.damage) : Journal();
    contents.result = recover_composite(folder, contents.damage);
    contents.has_new_trials = !journal.trials.empty();
    if (plan) add_journal(contents.result, *plan, journal);
  } else if (const fs::path composite = folder / composite_name; fs::exists(composite)) {
    contents.result = read_result_xml(read_text(composite), composite);
  }
  if (contents.result.title.empty()) contents.result.title = folder.filename();
  mark_updates(contents.result.visits);
  return contents;
}

}  // namespace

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

std::vector<std::string> ResultFolder::names() {
  std::vector<std::string> found;
  for (const auto& folder : folder_entries(results_folder())) {
    if (ResultFolder(folder).exists()) found.push_back(folder.filename());
  }
  return found;
}

bool ResultFolder::exists() const {
  std::error_code ignored;
  return fs::exists(folder_ / composite_name, ignored) || has_open_campaign() ||
         !early_end().empty();
}

std::string ResultFolder::early_end() const { return read_if_present(folder_ / early_end_name); }

bool ResultFolder::has_open_campaign() const { return holds_a_campaign(folder_); }

std::optional<Plan> ResultFolder::open_plan() const {
  if (!has_open_campaign()) return std::nullopt;
  std::vector<Damage> damage;
  auto plan = recover_plan(folder_, damage);
  if (plan) return plan;
  throw InputError(fmt::format("{} The campaign cannot go on; `mitsuite abort {}` ends it",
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
  add_saved_trials(journal, plan, recover_composite(folder_, reported_by_load));
  return journal;
}

Result ResultFolder::load() const { return read_contents(folder_).result; }

Result ResultFolder::load(std::vector<std::string>& warnings) const {
  Contents contents = read_contents(folder_);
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

void ResultFolder::open_campaign(const Plan& plan) {
  fs::create_directories(folder_);
  fs::remove(folder_ / journal_name);
  fs::remove(folder_ / early_end_name);
  replace_file(folder_ / plan_name, encode_plan(plan), 0600);  // It may hold the values of --env.
  sync_folder(folder_.parent_path());
}

void ResultFolder::append(const Event& event) {
  const fs::path path = folder_ / journal_name;
  if (!journal_) {
    journal_ = open_file(path, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW);
    fs::resize_file(path, read_bytes(path).rfind('\n') + 1);  // Drops a torn line.
    sync_folder(folder_);
  }
  // Taken out, so that after a failed write the next one starts by mending the file.
  Descriptor file = std::move(journal_);
  if (fs::is_empty(path)) write_all(file, journal_header(open_plan().value()), path);
  write_all(file, encode_event(event), path);
  if (::fdatasync(file.get()) != 0) fail_with_errno("write " + path.string());
  journal_ = std::move(file);
}

void ResultFolder::record(const Visit& visit) { append(visit); }

fs::path ResultFolder::record(const Trial& trial, const Plan& plan, const Visit& visit) {
  Trial without_log = trial;
  without_log.log.clear();
  append(without_log);
  return write_trial_log(folder_, plan, visit, trial);
}

void ResultFolder::keep_last_plan(const Plan& plan) const {
  replace_file(folder_ / last_plan_name, encode_plan(without_secrets(plan)));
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

void ResultFolder::save() const {
  const Contents contents = read_contents(folder_);
  const fs::path composite = folder_ / composite_name;
  const bool composite_is_damaged =
      std::ranges::count(contents.damage, composite, &Damage::file) > 0;
  if (composite_is_damaged) keep_damaged_file(composite);
  if (composite_is_damaged && contents.result.tests.empty()) fs::remove(composite);
  if (composite_is_damaged || contents.has_new_trials) save(contents.result);
}

void ResultFolder::save(const Result& result) const {
  if (result.tests.empty()) return;
  fs::create_directories(folder_);
  replace_file(folder_ / composite_name, write_result_xml(result));
}

void ResultFolder::close_campaign() {
  save();
  journal_.close();
  for (const auto& damage : read_contents(folder_).damage) keep_damaged_file(damage.file);
  fs::remove(folder_ / journal_name);
  fs::remove(folder_ / plan_name);
  ::rmdir(folder_.c_str());
}

}  // namespace mitsuite
