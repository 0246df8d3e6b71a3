#include "store/result_folder.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <set>

#include "host/locations.h"
#include "input/file.h"
#include "model/errors.h"
#include "model/result_editor.h"
#include "model/text.h"
#include "phoronix/result_xml.h"
#include "store/messages.h"

namespace mitsuite {
namespace {

constexpr const char* composite_name = "composite.xml";
constexpr const char* plan_name = "plan.json";
constexpr const char* journal_name = "journal.jsonl";

std::string file_name_part(const std::string& text) {
  std::string part;
  for (const char letter : lower(text).substr(0, 80)) {
    const bool plain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
    if (plain || !part.ends_with('-')) part += plain ? letter : '-';
  }
  return part.ends_with('-') ? part.substr(0, part.size() - 1) : part;
}

}  // namespace

Journal parse_journal(std::string_view text, const Plan& plan, const std::string& source) {
  Journal journal;
  std::set<std::string> visits;
  auto complete = split(text, "\n");
  complete.pop_back();
  for (std::size_t i = 0; i < complete.size(); ++i) {
    try {
      const Event event = decode_event(complete[i]);
      if (const auto* visit = std::get_if<Visit>(&event)) {
        journal.visits.push_back(*visit);
        visits.insert(visit->id);
      } else if (const auto* trial = std::get_if<Trial>(&event)) {
        if (trial->job >= plan.jobs.size() || !visits.contains(trial->visit))
          throw InputError("it does not fit the plan");
        journal.trials.push_back(*trial);
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: the line is damaged: {}", source, i + 1, error.what()));
    }
  }
  return journal;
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

std::vector<std::string> ResultFolder::names() {
  std::vector<std::string> found;
  for (const auto& folder : folder_entries(results_folder())) {
    if (ResultFolder(folder).exists()) found.push_back(folder.filename());
  }
  return found;
}

bool ResultFolder::exists() const {
  std::error_code ignored;
  return fs::exists(folder_ / composite_name, ignored) ||
         fs::exists(folder_ / plan_name, ignored) || !early_end().empty();
}

std::string ResultFolder::early_end() const { return read_if_present(folder_ / early_end_name); }

std::optional<Plan> ResultFolder::open_plan() const {
  if (!fs::exists(folder_ / plan_name)) return std::nullopt;
  const std::string text = read_bytes(folder_ / plan_name);
  try {
    return decode_plan(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", (folder_ / plan_name).string(), error.what()));
  }
}

Journal ResultFolder::journal(const Plan& plan) const {
  const fs::path path = folder_ / journal_name;
  return fs::exists(path) ? parse_journal(read_bytes(path), plan, path) : Journal();
}

Result ResultFolder::load() const {
  // The journal first: if a campaign closes meanwhile, the XML has all that the journal had.
  const auto plan = open_plan();
  const Journal done = plan ? journal(*plan) : Journal();
  const fs::path composite = folder_ / composite_name;
  Result result =
      fs::exists(composite) ? read_result_xml(read_text(composite), composite) : Result();
  if (result.title.empty()) result.title = folder_.filename();
  if (!plan) return result;
  if (result.baseline.empty() && plan->configurations.size() > 1)
    result.baseline = plan->configurations.front().name;
  std::set<std::string> fruitful;
  for (const auto& trial : done.trials) fruitful.insert(trial.visit);
  ResultEditor editor(result);
  for (const auto& visit : done.visits) {
    if (fruitful.contains(visit.id) || visit.dropped) editor.add_visit(visit);
  }
  for (const auto& trial : done.trials) {
    editor.add_trial(plan->jobs[trial.job], trial,
                     fmt::format("{}.{}.{}", plan->campaign, trial.job, trial.number));
  }
  return result;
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
  Descriptor file =
      std::move(journal_);  // After a failed write, the next one starts by mending the file.
  write_all(file, encode_event(event), path);
  if (::fdatasync(file.get()) != 0) fail_with_errno("write " + path.string());
  journal_ = std::move(file);
}

void ResultFolder::record(const Visit& visit) { append(visit); }

void ResultFolder::record(const Trial& trial, const Plan& plan, const Visit& visit) {
  Trial without_log = trial;
  without_log.log.clear();
  append(without_log);
  if (trial.log.empty()) return;
  const std::string round = visit.round > 0 ? fmt::format("-round-{}", visit.round) : "";
  const fs::path logs =
      folder_ / "logs" / plan.campaign / (file_name_part(visit.configuration) + round);
  fs::create_directories(logs);
  const std::string job = file_name_part(plan.jobs.at(trial.job).name);
  write_file(logs / fmt::format("{:02}-{}-{}.log", trial.job + 1, job, trial.number), trial.log);
}

void ResultFolder::save() const {
  if (const auto plan = open_plan(); plan && !journal(*plan).trials.empty()) save(load());
}

void ResultFolder::save(const Result& result) const {
  if (result.tests.empty()) return;
  fs::create_directories(folder_);
  replace_file(folder_ / composite_name, write_result_xml(result));
}

void ResultFolder::close_campaign() {
  save();
  journal_.close();
  fs::remove(folder_ / plan_name);
  fs::remove(folder_ / journal_name);
  ::rmdir(folder_.c_str());
}

}  // namespace mitsuite
