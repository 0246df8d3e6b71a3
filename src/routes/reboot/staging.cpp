#include "routes/reboot/staging.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <optional>

#include "formats/text/file.h"
#include "host/identity.h"
#include "host/locations.h"
#include "merge/merge.h"
#include "model/errors.h"
#include "routes/reboot/ownership.h"
#include "store/recovery.h"
#include "store/result_writer.h"
#include "store/trial_logs.h"

namespace mitsuite {
namespace {

constexpr const char* abort_request_name = "abort-requested";

// Links are followed now, while the user is there to vouch for them; none is left to be redirected
// later.
void copy_for_root(const fs::path& from, const fs::path& to) {
  fs::copy(from, to, fs::copy_options::recursive);
  const auto restrict = [](const fs::path& path) {
    const bool runs = (fs::status(path).permissions() & fs::perms::owner_exec) != fs::perms::none;
    fs::permissions(path, fs::perms(runs ? 0755 : 0644));
  };
  restrict(to);
  if (!fs::is_directory(to)) return;
  for (const auto& entry : fs::recursive_directory_iterator(to)) restrict(entry);
}

void stage_profiles(Plan& plan, const fs::path& profiles) {
  fs::create_directory(profiles);
  fs::permissions(profiles, fs::perms::owner_all);
  const auto staged = [&](const std::string& folder) {
    fs::path copy = profiles / id_for(folder);
    if (!fs::exists(copy)) copy_for_root(folder, copy);
    return copy;
  };
  for (auto& job : plan.jobs) {
    if (job.runner == command_runner_name) continue;  // Its folder is where it runs, as its owner.
    for (auto& base : job.scripts.bases) base.folder = staged(base.folder);
    const fs::path copy = staged(job.folder);
    if (job.runner.ends_with(".so"))
      job.runner = copy / fs::path(job.runner).lexically_relative(job.folder);
    job.folder = copy;
  }
}

// It also shows, before any reboot, that the result can be handed back there.
Result load_destination(const RebootRecord& record) {
  const ActingAs owner(record.owner);
  fs::create_directories(record.destination);
  if (::faccessat(AT_FDCWD, record.destination.c_str(), W_OK, AT_EACCESS) != 0)
    fail_with_errno("write " + record.destination);
  return ResultFolder(record.destination).load();
}

}  // namespace

Staging::Staging(HostPaths paths)
    : paths_(std::move(paths)), folder_(paths_.file("/var/lib/mitsuite/campaign")) {}

// Trials that have lost their record are still somebody's only copy.
bool Staging::has_campaign() const {
  return is_file(record_path()) || is_folder(folder_ / "results");
}

std::optional<RebootRecord> Staging::record() const {
  try {
    return decode_record(read_if_present(record_path()));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::string Staging::campaign_name() const {
  if (!has_campaign()) return {};
  if (const auto found = record()) return found->name;
  const auto results = folder_entries(folder_ / "results");
  return results.empty() ? "unknown" : results.front().filename().string();
}

ResultFolder Staging::result(const std::string& name) const {
  return ResultFolder(folder_ / "results" / name);
}

bool Staging::result_is_damaged(const std::string& name) const {
  std::vector<std::string> warnings;
  result(name).load(warnings);
  return !warnings.empty() || !kept_damaged_files(result(name).path()).empty();
}

void Staging::copy_programs() {
  copy_for_root(own_program(), program());
  copy_for_root(workload_program(), folder_ / "mitsuite-workload");
  if (const fs::path libraries = bundled_libraries(); is_folder(libraries))
    copy_for_root(libraries, folder_ / libraries.filename());
}

void Staging::stage(const RebootRecord& record, Plan& plan) {
  ::umask(022);
  const Result earlier = load_destination(record);
  remove();
  fs::create_directories(folder_);
  copy_programs();
  stage_profiles(plan, folder_ / "profiles");
  ResultWriter staged(result(record.name));
  staged.save(earlier);
  staged.open_campaign(plan);
  if (const auto weak = weakness())
    throw InputError(weak->string() + " can be written by others than root");
  sync_filesystem(folder_);
}

std::optional<fs::path> Staging::weakness() const {
  if (auto weak = writable_by_others(folder_, paths_.root)) return weak;
  for (const auto& entry : fs::recursive_directory_iterator(folder_)) {
    if (!is_protected_from_others(entry) || entry.is_symlink()) return entry.path();
  }
  return std::nullopt;
}

std::optional<Descriptor> Staging::try_lock() const {
  const fs::path path = folder_ / "lock";
  Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600));
  // A lock that cannot be made, as on a read-only disk, must not keep the campaign from ending.
  if (file && ::flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return std::nullopt;
  return file;
}

RebootRecord Staging::trusted_record() const {
  if (const auto weak = weakness())
    throw InputError("others than root can write " + weak->string());
  return decode_record(read_if_present(record_path()));
}

void Staging::write_record(const RebootRecord& record) {
  replace_file(record_path(), encode_record(record), 0644);
}

void Staging::request_abort() {
  open_file(folder_ / abort_request_name, O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK, 0644);
  sync_folder(folder_);
}

bool Staging::abort_is_requested() const { return is_file(folder_ / abort_request_name); }

void Staging::hand_back(const RebootRecord& record) {
  const ResultFolder staged = result(record.name);
  std::vector<Input> inputs = {{record.name, staged.load()}};
  std::optional<ActingAs> owner(record.owner);
  ResultWriter destination{ResultFolder(record.destination)};
  if (destination.has_open_campaign()) throw Failure("another run is unfinished there");
  // The owner may have added to the result meanwhile.
  inputs.push_back({record.name, destination.load()});
  Remarks remarks;
  destination.save(merge_inputs(std::move(inputs), {}, remarks));
  // Only root can read the staged logs.
  owner.reset();
  std::error_code no_logs;
  for (const auto& entry : fs::recursive_directory_iterator(staged.path() / "logs", no_logs)) {
    if (!entry.is_regular_file()) continue;
    const std::string text = read_bytes(entry.path());
    const ActingAs writer(record.owner);
    write_private_log(destination.path(), entry.path().lexically_relative(staged.path()), text);
  }
  owner.emplace(record.owner);
  destination.set_early_end(record.trouble.empty() ? "" : "The run ended early: " + record.trouble);
  sync_filesystem(destination.path());
}

void Staging::remove() {
  // The rename closes the campaign in one step, so that half of it is never resumed.
  const fs::path closed = folder_.parent_path() / "closed";
  remove_tree(closed);
  if (fs::exists(folder_)) fs::rename(folder_, closed);
  remove_tree(closed);
  ::rmdir(folder_.parent_path().c_str());
}

fs::path Staging::set_aside() {
  const std::string name = campaign_name();
  const fs::path kept = folder_.parent_path() / ("kept-" + random_hex(4));
  fs::rename(folder_, kept);
  sync_folder(kept.parent_path());
  return kept / "results" / name;
}

}  // namespace mitsuite
