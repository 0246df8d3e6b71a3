#include "host/ledger.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <csignal>

#include "host/identity.h"
#include "host/kernel_settings.h"
#include "host/process_table.h"
#include "host/waiting.h"
#include "model/errors.h"
#include "text/text.h"

// Records end in NUL, which no path holds: "boot ID", "folder PATH", "process PID START_TIME SIGNAL
// SECONDS", "setting PATH VALUE", and "restored", which cancels the settings before it.
namespace mitsuite {
namespace {

constexpr std::string_view scratch_prefix = "mitsuite-";

struct Leftovers {
  struct Child {
    pid_t pid;
    std::int64_t start_time;
    int stop_signal;
    std::int64_t seconds_to_end = 0;  // Only a visit that runs a teardown needs more than a few.
  };
  std::vector<Child> children;
  std::vector<fs::path> folders;
  TextMap settings;
};

bool is_ours(const fs::path& path) {
  struct stat status{};
  return ::lstat(path.c_str(), &status) == 0 && status.st_uid == ::geteuid() &&
         !S_ISLNK(status.st_mode);
}

Leftovers read_leftovers(const fs::path& ledger) {
  Leftovers found;
  bool same_boot = false;
  const std::string text = read_if_present(ledger);
  for (const auto record : split(text, std::string_view("\0", 1))) {
    const auto fields = words(record);
    const auto number = [&](std::size_t index) { return to_integer(fields[index]).value_or(0); };
    if (record.starts_with("boot ")) {
      same_boot = fields.back() == boot_id();
    } else if (record.starts_with("folder ")) {
      const fs::path folder = record.substr(fields[0].size() + 1);
      if (folder.filename().string().starts_with(scratch_prefix) && is_ours(folder))
        found.folders.push_back(folder);
    } else if (record == "restored") {
      found.settings.clear();
    } else if (same_boot && record.starts_with("setting /sys/") && fields.size() == 3) {
      found.settings.emplace(fields[1], fields[2]);
    } else if (same_boot && fields.size() >= 4 && number(1) > 1) {
      found.children.push_back({static_cast<pid_t>(number(1)), number(2),
                                static_cast<int>(number(3)), fields.size() > 4 ? number(4) : 0});
    }
  }
  return found;
}

bool still_runs(const Leftovers::Child& child) {
  const auto process = find_process(child.pid);
  return process && process->start_time == child.start_time &&
         process->state != ProcessState::zombie;
}

// A session's id is free again once the session is empty, so membership alone does not prove that a
// process is ours. Servers that overwrite their environment with a title are known by their working
// folder.
bool descends_from(const ProcessEntry& process, const Leftovers& found) {
  const auto in_session = [&](const Leftovers::Child& child) {
    return process.session == child.pid && process.start_time >= child.start_time;
  };
  const std::string environment = read_if_present(fmt::format("/proc/{}/environ", process.pid));
  std::error_code ignored;
  const std::string place = fs::read_symlink(fmt::format("/proc/{}/cwd", process.pid), ignored);
  return std::ranges::any_of(found.folders, [&](const fs::path& folder) {
    return contains(environment, fmt::format("{}={}", owner_variable, folder.string())) ||
           contains(environment, "MITSUITE_SCRATCH=" + folder.string()) ||
           (place.starts_with(folder.string()) && std::ranges::any_of(found.children, in_session));
  });
}

constexpr std::int64_t usual_seconds_to_end = 5;

void wait_for_end(const std::vector<Leftovers::Child>& children,
                  std::int64_t seconds = usual_seconds_to_end) {
  // They are not our children, so no signal tells us of their end.
  const Deadline deadline(static_cast<double>(seconds));
  const Stopwatch waited;
  while (std::ranges::any_of(children, still_runs) && !deadline.passed()) {
    if (seconds > usual_seconds_to_end) throw_if_interrupted();
    wait_for_activity({}, std::min({waited.seconds() / 4, 1.0, deadline.left()}));
  }
}

void end_leftovers(const Leftovers& found, const Notify& notify) {
  for (const auto& child : found.children) {
    if (!still_runs(child)) continue;
    ::kill(child.pid, child.stop_signal);
    ::kill(child.pid, SIGCONT);
  }
  wait_for_end(found.children);
  for (const auto& child : found.children) {
    if (child.seconds_to_end <= usual_seconds_to_end || !still_runs(child)) continue;
    if (notify)
      notify(
          fmt::format("Waiting for process {} of a killed run, which is tidying up.", child.pid));
    wait_for_end({child}, child.seconds_to_end);
  }
  std::vector<Leftovers::Child> killed;
  for (const auto& child : found.children) {
    if (still_runs(child) && ::kill(-child.pid, SIGKILL) == 0) killed.push_back(child);
  }
  for (const auto& process : all_processes()) {
    if (descends_from(process, found) && ::kill(process.pid, SIGKILL) == 0) {
      killed.push_back({process.pid, process.start_time, SIGKILL});
    }
  }
  wait_for_end(killed);
}

bool sweep_unless_in_use(const fs::path& ledger, const Notify& notify) {
  const Descriptor file(::open(ledger.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file || ::flock(file.get(), LOCK_EX | LOCK_NB) != 0) return false;
  const Leftovers found = read_leftovers(ledger);
  // The settings first: they may weaken the machine, and the processes may take their time.
  const std::string problem = apply_settings(found.settings);
  end_leftovers(found, notify);
  if (!problem.empty()) {
    throw Failure(
        fmt::format("cannot restore what a killed run changed ({}): {}", ledger.string(), problem));
  }
  bool all_removed = true;
  for (const auto& folder : found.folders) {
    if (!remove_tree(folder)) all_removed = false;
  }
  if (all_removed) fs::remove(ledger);
  return true;
}

}  // namespace

Ledger::Ledger(const fs::path& ledger_folder)
    : path_(ledger_folder / (random_hex(8) + ".ledger")) {}

// The file is made for the first record, so that a command which needs none works on a full disk.
void Ledger::append(const std::string& record) {
  if (!file_) {
    fs::create_directories(folder());
    Descriptor file = open_file(path_, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_NOFOLLOW, 0600);
    ::flock(file.get(), LOCK_EX);  // Held while we live, which tells sweep_up to keep off.
    write_all(file, "boot " + boot_id() + '\0', path_);
    file_ = std::move(file);
  }
  write_all(file_, record + '\0', path_);
}

Ledger::~Ledger() {
  bool clean = apply_settings(settings_).empty();
  for (const auto& folder : folders_) clean = remove_tree(folder) && clean;
  if (clean) ::unlink(path_.c_str());
}

fs::path Ledger::make_folder(const fs::path& parent) {
  // Listed before it exists, which mkdtemp would not allow.
  fs::path folder = fs::canonical(parent) / (std::string(scratch_prefix) + random_hex(6));
  append("folder " + folder.string());
  ::fdatasync(file_.get());
  if (::mkdir(folder.c_str(), 0700) != 0)
    fail_with_errno("make a scratch folder in " + parent.string());
  folders_.push_back(folder);
  return folder;
}

fs::path Ledger::make_passable_folder(const fs::path& parent) {
  fs::path folder = make_folder(parent);
  fs::permissions(folder, fs::perms::others_exec | fs::perms::group_exec, fs::perm_options::add);
  return folder;
}

void Ledger::add_process(pid_t pid, int stop_signal, int sweep_seconds) noexcept {
  try {
    if (const auto process = find_process(pid))
      append(
          fmt::format("process {} {} {} {}", pid, process->start_time, stop_signal, sweep_seconds));
  } catch (const std::exception&) {
    return;  // A full disk must not keep the child from being stopped; it still dies with us.
  }
}

void Ledger::remember_setting(const fs::path& path) {
  const std::string value = read_if_present(path);
  if (words(value).size() != 1 || !settings_.try_emplace(path, value).second) return;
  append(fmt::format("setting {} {}", path.string(), value));
}

void Ledger::restore_settings() {
  if (settings_.empty()) return;
  if (const std::string problem = apply_settings(settings_); !problem.empty())
    throw Failure("cannot restore " + problem);
  settings_.clear();
  append("restored");
}

std::size_t sweep_up(const fs::path& ledger_folder, const Notify& notify) {
  std::size_t swept = 0;
  std::vector<fs::path> in_use;
  for (const auto& ledger : folder_entries(ledger_folder)) {
    if (ledger.extension() != ".ledger" || !is_ours(ledger)) continue;
    if (sweep_unless_in_use(ledger, notify)) {
      ++swept;
    } else {
      in_use.push_back(ledger);
    }
  }
  // Each visit has a ledger of its own, which is free now if its process has just been ended.
  for (const auto& ledger : in_use) {
    if (swept > 0) sweep_unless_in_use(ledger, notify);
  }
  return swept;
}

}  // namespace mitsuite
