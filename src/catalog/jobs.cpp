#include "catalog/jobs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "catalog/job_filter.h"
#include "catalog/phoronix_profile.h"
#include "catalog/service_file.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr std::size_t most_jobs = 10'000;

using Settings =
    std::map<std::pair<std::string, std::string>, std::vector<Choice>>;  // By profile and option.

Settings read_settings(const std::vector<std::string>& texts,
                       const std::vector<Selection>& selections, const std::string& encoding) {
  Settings settings;
  std::vector<std::string> names;
  names.reserve(selections.size());
  for (const auto& selection : selections) names.push_back(selection.profile.name);
  for (const auto& text : texts) {
    const std::string key(before(text, "="));
    const std::string list(after(text, "=").value_or(""));
    const auto dot = key.rfind('.');
    if (dot == std::string::npos || split_list(list).empty()) {
      throw InputError(fmt::format("--set takes PROFILE.OPTION=VALUE[,VALUE...], not '{}'", text));
    }
    const std::string name = key.substr(0, dot);
    const auto found = std::ranges::find_if(selections, [&](const Selection& selection) {
      return selection.profile.name == name || selection.profile.folder.filename() == name;
    });
    if (found == selections.end()) {
      throw InputError(fmt::format("--set {}: this run has no profile '{}'.{}", text, name,
                                   suggest(name, names)));
    }
    if (found->problem) std::rethrow_exception(found->problem);
    const Option& option = found->profile.option(key.substr(dot + 1));
    for (const auto& value : split_list(list))
      settings[{found->profile.name, option.id}].push_back(option.choose(value, {}, encoding));
  }
  return settings;
}

bool offers(const std::vector<Choice>& choices, const Choice& choice) {
  return std::ranges::count(choices, choice.value, &Choice::value) > 0;
}

std::optional<double> trial_seconds_for(const Profile& profile, const JobChoices& request) {
  // A service file has said how long its load needs, and takes no part in passes.
  if (!request.short_trials || profile.service) return request.duration;
  return profile.kind == WorkloadKind::application ? 0.5 : 0.2;
}

// Short trials keep an application's data and load, and else are as small as those of --quick.
bool takes_quick_values(const Option& option, const Profile& profile, const JobChoices& request) {
  const bool is_kept =
      option.per_core > 0 || (option.range && profile.kind == WorkloadKind::application);
  return request.quick || (request.short_trials && !is_kept);
}

// In rising order of say: the profile, the suite, --quick, --duration. --set overrides them all.
std::vector<Choice> choices_for(const Option& option, const Selection& selection,
                                const JobChoices& request) {
  const auto duration = trial_seconds_for(selection.profile, request);
  if (duration && option.per_second > 0 && option.range) {
    const double wanted =
        std::clamp(std::ceil(*duration * option.per_second), static_cast<double>(option.range->min),
                   static_cast<double>(option.range->max));
    return {option.choose(std::to_string(std::llround(wanted)))};
  }
  const bool chosen = selection.chosen.contains(option.id);
  std::vector<Choice> choices = chosen ? selection.chosen.at(option.id) : option.defaults;
  if (!takes_quick_values(option, selection.profile, request) || option.quick.empty())
    return choices;
  // --only may ask for a job that a quick run would leave out.
  if (option.in_name && !request.only.empty() && choices.size() > 1) return choices;
  std::vector<Choice> narrowed = option.quick;
  if (option.range) {
    // Quick is a ceiling: what a suite has made smaller stays so.
    const auto size = [](const Choice& choice) { return to_integer(choice.value); };
    for (auto& choice : choices) {
      if (choice.value != automatic_size)
        choice = std::ranges::min(choice, narrowed.back(), {}, size);
    }
    return choices;
  }
  if (!chosen) return narrowed;
  std::erase_if(narrowed, [&](const Choice& choice) { return !offers(choices, choice); });
  return narrowed.empty() && !choices.empty() ? std::vector{choices.front()} : narrowed;
}

double expected_seconds(const Profile& profile, const Job& job, const std::vector<Choice>& picks) {
  double seconds = profile.estimated_seconds;
  for (const auto& pick : picks) seconds = pick.seconds > 0 ? pick.seconds : seconds;
  double factor = 1;
  for (const auto& option : profile.options) {
    const double value = to_number(job.option_or(option.id, "")).value_or(1);
    const bool has_more_cores_for_it = std::ranges::count(job.sized_options, option.id) > 0;
    if (option.per_second > 0) seconds = value / option.per_second;
    if (option.time_power > 0 && !option.defaults.empty() && !has_more_cores_for_it) {
      const double usual = std::max(1.0, to_number(option.defaults.front().value).value_or(1));
      factor *= std::pow(value / usual, option.time_power);
    }
  }
  return seconds * factor;
}

// In what follows, `picks` holds one choice for each of the profile's options.

bool is_replaced(const Option& option, const Profile& profile, const std::vector<Choice>& picks) {
  for (std::size_t i = 0; i < picks.size(); ++i) {
    const Option& other = profile.options[i];
    if (other.replaces == option.id && !other.is_default(picks[i])) return true;
  }
  return false;
}

// "Redis GET clients=1 (quick)"
std::string job_name(const Profile& profile, const std::vector<Choice>& picks,
                     const JobChoices& request) {
  std::string name = profile.title;
  std::string unusual;
  std::set<std::string> remarks;
  for (std::size_t i = 0; i < picks.size(); ++i) {
    const Option& option = profile.options[i];
    const Choice& pick = picks[i];
    if (is_replaced(option, profile, picks)) continue;
    const std::string setting = option.id + "=" + (pick.content ? pick.name : pick.value);
    if (option.in_name) {
      name += " " + (option.range ? setting : pick.name);
    } else if (option.is_default(pick)) {
      continue;
    } else if (option.per_core > 0 && pick.value == automatic_size) {
      remarks.insert("full load");
    } else if (request.quick && offers(option.quick, pick)) {
      remarks.insert("quick");
    } else if (request.short_trials && (option.per_second > 0 || offers(option.quick, pick))) {
      remarks.insert("short");
    } else {
      unusual += " " + setting;
    }
  }
  if (remarks.empty()) return name + unusual;
  return fmt::format("{}{} ({})", name, unusual, join({remarks.begin(), remarks.end()}));
}

Job make_job(const Profile& profile, const std::vector<Choice>& picks, const JobChoices& request) {
  Job job{.profile = profile.name,
          .version = profile.version,
          .title = profile.title,
          .name = job_name(profile, picks, request),
          .runner = profile.runner,
          .folder = profile.folder,
          .unit = profile.unit,
          .direction = profile.direction};
  std::vector<std::string> arguments;
  for (std::size_t i = 0; i < picks.size(); ++i) {
    const Option& option = profile.options[i];
    const Choice& pick = picks[i];
    if (is_replaced(option, profile, picks)) continue;
    job.options[option.id] = pick.value;
    if (option.per_core > 0 && pick.value == automatic_size) {
      job.options[option.id] = std::to_string(option.size_for(request.cores));
      job.sized_options.push_back(option.id);
    }
    if (pick.content) job.files[option.id] = *pick.content;
    if (!pick.unit.empty()) job.unit = pick.unit;
    if (!option.omits_default || !option.is_default(pick)) {
      arguments.push_back(option.id + "=" + pick.value);
    }
  }
  job.arguments = join(arguments, " ");
  job.expected_seconds = expected_seconds(profile, job, picks);
  const Profile::Emulation& emulation = profile.emulation;
  job.emulated_seconds = emulation.factor * job.expected_seconds + emulation.extra_seconds;
  job.emulated_start_seconds = emulation.start_seconds;
  return job;
}

bool chooses_any(const Selection& selection, const Settings& settings,
                 const std::function<bool(const Option&)>& is_meant) {
  return std::ranges::any_of(selection.profile.options, [&](const Option& option) {
    return is_meant(option) && (selection.chosen.contains(option.id) ||
                                settings.contains({selection.profile.name, option.id}));
  });
}

// The sizes of a load belong together, so one that is chosen leaves all others at their defaults.
bool follows_the_cores(const Selection& selection, const Settings& settings,
                       const JobChoices& request) {
  const Profile& profile = selection.profile;
  return profile.auto_from_cores > 0 && request.cores >= profile.auto_from_cores &&
         !request.quick && !chooses_any(selection, settings, [](const Option& option) {
           return option.per_core > 0;
         });
}

std::vector<std::vector<Choice>> combinations(const Selection& selection, const Settings& settings,
                                              const JobChoices& request) {
  const bool is_at_full_load = follows_the_cores(selection, settings, request);
  std::vector<std::vector<Choice>> found(1);
  for (const auto& option : selection.profile.options) {
    const auto set = settings.find({selection.profile.name, option.id});
    if (selection.literal && set != settings.end()) {
      throw InputError(fmt::format("--set cannot change '{}', whose arguments the suite spells out",
                                   selection.profile.name));
    }
    if (selection.literal) continue;
    auto choices = set != settings.end() ? set->second : choices_for(option, selection, request);
    if (is_at_full_load && option.per_core > 0) choices = {option.choose(automatic_size)};
    if (choices.empty()) {
      throw Unavailable(
          fmt::format("profile '{0}' needs a value for '{2}': add --set {0}.{1}=VALUE",
                      selection.profile.name, option.id, option.display_name));
    }
    if (found.size() * choices.size() > most_jobs) {
      throw InputError(
          fmt::format("profile '{}' gives more than the limit of {} jobs; narrow it with --set",
                      selection.profile.name, most_jobs));
    }
    std::vector<std::vector<Choice>> longer;
    for (const auto& start : found) {
      for (const auto& choice : choices) longer.emplace_back(start).push_back(choice);
    }
    found = std::move(longer);
  }
  return found;
}

Job job_for_picks(const Selection& selection, const std::vector<Choice>& picks,
                  const JobChoices& request) {
  const Profile& profile = selection.profile;
  if (profile.service) return make_service_job(profile, picks.front());
  Job job = profile.is_phoronix() ? make_phoronix_job(profile, picks, selection.literal)
                                  : make_job(profile, picks, request);
  job.kind = profile.kind;
  return job;
}

std::vector<Job> jobs_as_chosen(const Selection& selection, const Settings& settings,
                                const JobChoices& request) {
  std::vector<Job> jobs;
  for (const auto& picks : combinations(selection, settings, request))
    jobs.push_back(job_for_picks(selection, picks, request));
  for (const Option& option : selection.profile.options) {
    const bool is_set = settings.contains({selection.profile.name, option.id});
    if (option.slow_divisor <= 1 || !option.range || is_set) continue;
    for (Job& job : jobs) {
      const auto smaller =
          std::llround(static_cast<double>(job.number_or(option.id, 0)) / option.slow_divisor);
      if (smaller >= option.range->min && smaller > 0)
        job.smaller_options[option.id] = std::to_string(smaller);
    }
  }
  return jobs;
}

// They are the same on a machine of any size.
std::vector<Job> jobs_on_one_core(Selection selection, const Settings& settings,
                                  JobChoices request) {
  request.cores = 1;
  for (Option& option : selection.profile.options) {
    if (!option.one_core.empty()) option.defaults = option.one_core;
  }
  std::vector<Job> jobs = jobs_as_chosen(selection, settings, request);
  for (Job& job : jobs) job.move_to_one_core();
  return jobs;
}

// "Redis GET (short, whole machine)"
std::string name_of_check(std::string name) {
  if (!name.ends_with(')')) return name + " (whole machine)";
  return name.insert(name.size() - 1, ", whole machine");
}

std::vector<Job> jobs_in_their_layout(const Selection& selection, const Settings& settings,
                                      const JobChoices& request) {
  const Layout usual = chooses_any(selection, settings, &Option::sizes_load) ? Layout::whole_machine
                                                                             : Layout::one_core;
  if (selection.profile.layout == Layout::whole_machine ||
      request.layout.value_or(usual) == Layout::whole_machine)
    return jobs_as_chosen(selection, settings, request);
  std::vector<Job> jobs = jobs_on_one_core(selection, settings, request);
  if (!request.checks_layout || !selection.is_of_a_suite) return jobs;
  std::vector<Job> checks = jobs_as_chosen(selection, settings, request);
  if (checks.size() != jobs.size()) return jobs;
  for (std::size_t i = 0; i < checks.size(); ++i) {
    checks[i].checks = jobs[i].name;
    checks[i].name = name_of_check(checks[i].name);
    jobs.push_back(checks[i]);
  }
  return jobs;
}

}  // namespace

std::vector<Job> expand_jobs(const std::vector<Selection>& selections, const JobChoices& choices) {
  const Settings settings = read_settings(choices.settings, selections, choices.encoding);
  std::vector<Job> jobs;
  std::vector<Dropout> dropouts;
  std::set<std::pair<std::string, std::string>> seen;
  for (const auto& selection : selections) {
    try {
      if (selection.problem) std::rethrow_exception(selection.problem);
      for (Job& job : jobs_in_their_layout(selection, settings, choices)) {
        const bool is_new = seen.emplace(job.folder, job.arguments).second;
        if (is_new) jobs.push_back(std::move(job));
      }
    } catch (const InputError&) {
      dropouts.push_back({&selection.profile, std::current_exception()});
    }
  }
  return keep_wanted_jobs(std::move(jobs), dropouts, choices);
}

std::vector<std::string> profile_notes(const std::vector<Selection>& selections,
                                       const std::vector<Job>& jobs) {
  std::set<std::string> untold_folders;
  for (const auto& job : jobs) untold_folders.insert(job.folder);
  std::vector<ProfileNote> firsts;
  std::map<std::string, std::size_t> times_met;
  for (const auto& selection : selections) {
    if (untold_folders.erase(selection.profile.folder) == 0) continue;
    for (const auto& note : selection.profile.notes) {
      if (times_met[note.text]++ == 0) firsts.push_back(note);
    }
  }
  std::vector<std::string> notes;
  notes.reserve(firsts.size());
  for (const auto& [place, text] : firsts) {
    const std::size_t others = times_met[text] - 1;
    notes.push_back(fmt::format("{}{}: {}", place,
                                others == 0 ? "" : " and " + counted(others, "other place"), text));
  }
  return notes;
}

}  // namespace mitsuite
