#include "campaign/work_identity.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "campaign/named_scripts.h"
#include "host/files.h"
#include "host/identity.h"
#include "model/errors.h"
#include "pooling/result_editor.h"
#include "runners/service/shell.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Empty if the file cannot be read.
std::string content_digest(const fs::path& file) {
  // A profile's folder may hold large downloads, whose checksums are in its other files.
  constexpr std::uintmax_t largest_read = std::uintmax_t{256} << 20U;
  // Files are looked at around every trial, so a larger one is read again only if it has changed.
  constexpr std::uintmax_t largest_read_each_time = std::uintmax_t{64} << 10U;
  try {
    const std::uintmax_t size = fs::file_size(file);
    if (size > largest_read) return id_for(std::to_string(size));
    if (size <= largest_read_each_time) return id_for(file_digest("SHA256", file));
    static std::map<std::tuple<fs::path, std::uintmax_t, fs::file_time_type>, std::string> known;
    std::string& digest = known[{file, size, fs::last_write_time(file)}];
    if (digest.empty()) digest = id_for(file_digest("SHA256", file));
    return digest;
  } catch (const std::runtime_error&) {
    return {};
  }
}

// What editors, builds and runs leave in a profile's folder, and notes for people. options.xml only
// chooses values, and those are part of the job.
bool is_ignored_file(const fs::path& path) {
  static const std::set<std::string> extensions = {".log", ".out", ".md", ".html", ".bak", ".orig"};
  static const std::set<std::string> names = {"CMakeFiles", "CMakeCache.txt", "__pycache__",
                                              "options.xml"};
  const std::string name = path.filename();
  return name.starts_with('.') || name.ends_with('~') || names.contains(name) ||
         extensions.contains(path.extension());
}

void list_digests(const fs::path& folder, const std::string& prefix, std::string& listing) {
  for (const auto& entry : folder_entries(folder)) {
    if (is_ignored_file(entry)) continue;
    const std::string name = prefix + entry.filename().string();
    if (is_file(entry)) {
      listing += name + " " + content_digest(entry) + "\n";
    } else if (is_folder(entry) && !fs::is_symlink(entry)) {
      list_digests(entry, name + "/", listing);
    }
  }
}

WorkIdentity identify_profile(const Job& job) {
  std::string listing;
  list_digests(job.folder, "", listing);
  for (const auto& base : job.scripts.bases)
    list_digests(base.folder, "../" + base.name + "/", listing);
  if (listing.empty()) return {};
  return {{profile_part, id_for(listing)}};
}

std::map<std::string, fs::path> script_parts(const Job& job) {
  std::map<std::string, fs::path> parts;
  for (const auto& line : service_of(job).all_lines()) {
    // "./" keeps a script that is called "folder" or "profile" apart from those parts.
    for (const auto& [name, file] : scripts_named_in(line, job.folder))
      parts[valid_text(contains(name, "/") ? name : "./" + name)] = file;
  }
  return parts;
}

WorkIdentity identify_command(const Job& job) {
  WorkIdentity work = {{folder_part, id_for(job.folder)}};
  const Service service = service_of(job);
  if (service.has_file()) work[service_part] = service.digest;
  for (const auto& [part, file] : script_parts(job)) {
    if (const std::string digest = content_digest(file); !digest.empty()) work[part] = digest;
  }
  return work;
}

bool is_test_of(const Test& test, const Job& job) {
  const Test own = make_test(job, {});
  const auto without_patch_number = [](const std::string& identifier) {
    return identifier.substr(0, identifier.rfind('.'));
  };
  // An edited service file gives other arguments, but its user still means the same test.
  const bool is_from_a_file = job.service && job.service->has_file();
  return test.profile == own.profile && (is_from_a_file || test.arguments == own.arguments) &&
         test.name.starts_with(own.name) &&
         without_patch_number(test.heading.identifier) ==
             without_patch_number(own.heading.identifier);
}

// How a job's work differs from what the result has of it on this machine.
struct WorkChanges {
  std::set<std::string> since_any_trial;
  std::vector<std::string> since_last_trial;
  bool needs_pooling = false;  // Some of those trials are outside rounds, and so have no build.
};

WorkChanges changes_since_stored(const Job& job, const WorkIdentity& now, const Result& stored,
                                 const std::string& machine) {
  WorkChanges changes;
  std::size_t last_run = 0;
  for (const auto& test : stored.tests) {
    if (!is_test_of(test, job)) continue;
    for (const auto& sample : test.samples) {
      const Visit& visit = stored.visits[sample.visit];
      if (visit.machine != machine) continue;
      for (const auto& trial : sample.trials) {
        const std::vector<std::string> changed = changed_parts(trial.work.to_map(), now);
        changes.since_any_trial.insert(changed.begin(), changed.end());
        if (!changed.empty() && visit.round == 0) changes.needs_pooling = true;
        if (trial.work.empty() || visit.run < last_run) continue;
        last_run = visit.run;
        changes.since_last_trial = changed;
      }
    }
  }
  return changes;
}

}  // namespace

WorkIdentity identify_work(const Job& job) {
  return job.runner == command_runner_name ? identify_command(job) : identify_profile(job);
}

WorkIdentity modification_stamps(const Job& job) {
  if (job.runner != command_runner_name) return identify_profile(job);
  WorkIdentity times;
  for (const auto& [part, file] : script_parts(job)) {
    std::error_code gone;
    times[part] = std::to_string(fs::last_write_time(file, gone).time_since_epoch().count());
  }
  return times;
}

std::vector<std::string> changed_parts(const WorkIdentity& before, const WorkIdentity& now) {
  std::vector<std::string> changed;
  for (const auto& [part, digest] : now) {
    const auto earlier = before.find(part);
    if (earlier != before.end() && earlier->second != digest) changed.push_back(part);
  }
  return changed;
}

std::vector<WorkIdentity> latest_work(const Plan& plan, const std::vector<Trial>& trials) {
  std::vector<WorkIdentity> work(plan.jobs.size());
  for (const auto& trial : trials) {
    for (const auto& [part, digest] : trial.work) work.at(trial.job)[part] = digest;
  }
  return work;
}

std::string describe_parts(const std::vector<std::string>& parts) {
  std::vector<std::string> names = parts;
  std::ranges::replace(names, std::string(folder_part), "the folder in which it runs");
  std::ranges::replace(names, std::string(profile_part), "the profile's files");
  std::ranges::replace(names, std::string(service_part), "the service file");
  return join(names, " and ");
}

void require_same_work_as_stored(const Plan& plan, const Result& stored, const Notify& warn) {
  for (std::size_t i = 0; i < plan.work.size(); ++i) {
    const Job& job = plan.jobs[i];
    WorkChanges changes = changes_since_stored(job, plan.work[i], stored, plan.machine);
    std::set<std::string>& unlike = changes.since_any_trial;
    if (plan.rounds > 0 && !changes.needs_pooling && !unlike.contains(service_part)) {
      // The run is kept apart from other builds, so only the last one matters.
      unlike = {changes.since_last_trial.begin(), changes.since_last_trial.end()};
      if (std::ranges::any_of(unlike, is_part_of_build)) {
        warn(fmt::format(
            "'{}' has a new build: {} changed. This run is kept apart from the earlier ones.",
            job.name, describe_parts(changes.since_last_trial)));
        continue;
      }
    }
    if (unlike.empty()) continue;
    if (unlike == std::set<std::string>{folder_part}) {
      warn(fmt::format(
          "Warning: result '{}' has trials of '{}' that ran in another folder. If the work there "
          "was not the same, stop this run and choose another --name.",
          stored.title, job.name));
      continue;
    }
    throw InputError(
        fmt::format("result '{}' has trials of '{}' that did other work: since then, {} changed. "
                    "The two cannot be combined: choose another --name",
                    stored.title, job.name, describe_parts({unlike.begin(), unlike.end()})));
  }
}

void require_same_work(const Job& job, const WorkIdentity& before, const WorkIdentity& now,
                       const std::string& result_name) {
  const auto changed = changed_parts(before, now);
  if (changed.empty()) return;
  throw InputError(fmt::format(
      "'{}' would now do other work: since the run began, {} changed. The two cannot be "
      "combined: "
      "undo the change and resume, or keep the finished trials with `mitsuite abort {}`",
      job.name, describe_parts(changed), shell_quote(result_name)));
}

void require_same_work_as_journal(const Plan& plan, const std::vector<Trial>& trials,
                                  const std::string& result_name) {
  const std::vector<WorkIdentity> done = latest_work(plan, trials);
  for (std::size_t i = 0; i < plan.jobs.size(); ++i)
    require_same_work(plan.jobs[i], done[i], identify_work(plan.jobs[i]), result_name);
}

}  // namespace mitsuite
