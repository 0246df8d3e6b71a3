#include "catalog/job_filter.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "model/errors.h"
#include "pooling/search.h"
#include "text/text.h"

namespace mitsuite {
namespace {

bool is_called_by(const Job& job, const std::string& text) {
  return is_called(job.name, job.profile, text);
}

bool is_called_by(const Dropout& dropout, const std::string& text) {
  const Profile& profile = *dropout.profile;
  return is_called(profile.title.empty() ? profile.name : profile.title, profile.name, text);
}

// Keeps what one of the values names, or with `keep_named` false the others.
void filter_jobs(std::vector<Job>& jobs, std::vector<Dropout>& dropouts,
                 const std::vector<std::string>& values, bool keep_named) {
  if (values.empty()) return;
  const auto finds_any = [&](const std::string& text) {
    const auto is_found = [&](const auto& each) { return is_called_by(each, text); };
    return std::ranges::any_of(jobs, is_found) || std::ranges::any_of(dropouts, is_found);
  };
  const std::vector<std::string> texts = search_texts(values, finds_any);
  if (const auto text = std::ranges::find_if_not(texts, finds_any); text != texts.end()) {
    std::vector<std::string> names;
    for (const Job& job : jobs) names.insert(names.end(), {job.name, job.profile});
    throw InputError(fmt::format("no job's name has '{}'.{}", *text, suggest(*text, names)));
  }
  const auto is_unwanted = [&](const auto& each) {
    const auto names_it = [&](const std::string& text) { return is_called_by(each, text); };
    return std::ranges::any_of(texts, names_it) != keep_named;
  };
  std::erase_if(jobs, is_unwanted);
  std::erase_if(dropouts, is_unwanted);
}

// For those that the user has not excluded.
void skip_or_refuse(const std::vector<Dropout>& dropouts, const JobChoices& choices,
                    bool others_remain) {
  std::set<std::string> told;
  for (const auto& [profile, problem] : dropouts) {
    try {
      std::rethrow_exception(problem);
    } catch (const Unavailable& error) {
      if (!choices.skip_missing && !others_remain) throw;
      if (!choices.skip_missing)
        throw Unavailable(fmt::format("{}\n--skip-missing runs the other jobs.", error.what()));
      if (told.insert(profile->name).second)
        choices.notify(fmt::format("Skipping {}: {}.", profile->name, error.what()));
    }
  }
}

// Phoronix's suites have tens of profiles, so those that --only or --skip excludes share one line.
void tell_of_excluded(const std::vector<Dropout>& all, const std::vector<Dropout>& wanted,
                      const JobChoices& choices) {
  std::set<std::string> names;
  for (const auto& dropout : all) names.insert(dropout.profile->name);
  for (const auto& dropout : wanted) names.erase(dropout.profile->name);
  if (names.empty()) return;
  choices.notify(
      "Note: left out, and could not run here anyway: " + join({names.begin(), names.end()}) + ".");
}

}  // namespace

std::vector<Job> keep_wanted_jobs(std::vector<Job> jobs, const std::vector<Dropout>& dropouts,
                                  const JobChoices& choices) {
  std::vector<Dropout> wanted = dropouts;
  filter_jobs(jobs, wanted, choices.only, /*keep_named=*/true);
  filter_jobs(jobs, wanted, choices.skipped, /*keep_named=*/false);
  tell_of_excluded(dropouts, wanted, choices);
  skip_or_refuse(wanted, choices, !jobs.empty());
  if (jobs.empty())
    throw InputError(wanted.empty() ? "--skip leaves no job" : "no job can run here");
  return jobs;
}

}  // namespace mitsuite
