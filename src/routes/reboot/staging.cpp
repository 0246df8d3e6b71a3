#include "routes/reboot/staging.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "codec/json_codec.h"
#include "host/identity.h"
#include "host/locations.h"
#include "input/file.h"
#include "model/errors.h"
#include "resume_unit.h"
#include "store/load.h"

namespace mitsuite {
namespace {

constexpr const char* unit_file = "/etc/systemd/system/mitsuite-resume.service";
constexpr const char* unit_link =
    "/etc/systemd/system/multi-user.target.wants/mitsuite-resume.service";

fs::path record_path() { return fs::path(staging_folder) / "record.json"; }

bool is_roots_alone(const fs::path& path) {
  struct stat status {};
  return ::lstat(path.c_str(), &status) == 0 && status.st_uid == 0 &&
         (S_ISLNK(status.st_mode) || (status.st_mode & (S_IWGRP | S_IWOTH)) == 0);
}

// Files are reached with the owner's rights, so that a link in their folder leads nowhere that they
// could not go.
class ActingAs {
 public:
  explicit ActingAs(const Account& account) {
    if (::setegid(account.gid) != 0 || ::seteuid(account.uid) != 0)
      fail_with_errno("act as the result's owner");
  }
  ActingAs(const ActingAs&) = delete;
  ActingAs& operator=(const ActingAs&) = delete;
  ~ActingAs() {
    if (::seteuid(0) != 0 || ::setegid(0) != 0) std::abort();
  }
};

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

void stage_jobs(Plan& plan) {
  const fs::path profiles = fs::path(staging_folder) / "profiles";
  fs::create_directory(profiles);
  fs::permissions(profiles, fs::perms::owner_all);
  for (auto& job : plan.jobs) {
    if (job.runner == "command") continue;  // Its folder is where it runs, as its owner.
    const fs::path copy = profiles / id_for(job.folder);
    if (!fs::exists(copy)) copy_for_root(job.folder, copy);
    if (job.runner.ends_with(".so"))
      job.runner = copy / fs::path(job.runner).lexically_relative(job.folder);
    job.folder = copy;
  }
}

}  // namespace

#define MITSUITE_RECORD_FIELDS(FIELD) \
  FIELD(name);                        \
  FIELD(destination);                 \
  FIELD(owner.uid);                   \
  FIELD(owner.gid);                   \
  FIELD(loader);                      \
  FIELD(search_path);                 \
  FIELD(boots);                       \
  FIELD(most_boots);                  \
  FIELD(deadline);                    \
  FIELD(armed_for);                   \
  FIELD(token);                       \
  FIELD(attempts);                    \
  FIELD(ending);                      \
  FIELD(trouble)

std::optional<RebootRecord> read_record() {
  const std::string text = read_if_present(record_path());
  if (text.empty()) return std::nullopt;
  try {
    const Json json = parse_json(text);
    RebootRecord record{.original = decode<State>(json.at("original"))};
#define MITSUITE_READ(member) json.at(#member).get_to(record.member)
    MITSUITE_RECORD_FIELDS(MITSUITE_READ);
    return record;
  } catch (const Json::exception&) {
    throw InputError(record_path().string() + " is damaged");
  }
}

void write_record(const RebootRecord& record) {
  Json json = {{"original", encode(record.original)}};
#define MITSUITE_WRITE(member) json[#member] = record.member
  MITSUITE_RECORD_FIELDS(MITSUITE_WRITE);
  replace_file(record_path(), dump_json(json), 0644);
}

std::optional<fs::path> writable_by_others(const fs::path& path) {
  std::error_code absent;
  for (const auto& spelling : {path, fs::canonical(path, absent)}) {
    fs::path walked;
    for (const auto& part : spelling) {
      walked /= part;
      if (!is_roots_alone(walked)) return walked;
    }
  }
  return std::nullopt;
}

std::optional<fs::path> staging_weakness() {
  if (auto weak = writable_by_others(staging_folder)) return weak;
  for (const auto& entry : fs::recursive_directory_iterator(staging_folder)) {
    if (!is_roots_alone(entry) || entry.is_symlink()) return entry.path();
  }
  return std::nullopt;
}

ResultFolder staged_result(const RebootRecord& record) {
  return ResultFolder(fs::path(staging_folder) / "results" / record.name);
}

ResultFolder stage(const RebootRecord& record, Plan& plan) {
  ::umask(022);
  const Result earlier = [&] {
    const ActingAs owner(record.owner);
    fs::create_directories(record.destination);
    if (::faccessat(AT_FDCWD, record.destination.c_str(), W_OK, AT_EACCESS) != 0)
      fail_with_errno("write " + record.destination);
    return ResultFolder(record.destination).load();
  }();
  remove_staging();
  fs::create_directories(staging_folder);
  copy_for_root(own_program(), fs::path(staging_folder) / "mitsuite");
  copy_for_root(workload_program(), fs::path(staging_folder) / "mitsuite-workload");
  stage_jobs(plan);
  ResultFolder folder = staged_result(record);
  folder.save(earlier);
  folder.open_campaign(plan);
  if (const auto weak = staging_weakness())
    throw Failure(weak->string() + " can be written by others than root");
  sync_filesystem(staging_folder);
  return folder;
}

void hand_back(const RebootRecord& record) {
  const ResultFolder staged = staged_result(record);
  std::vector<Input> inputs = {{record.name, staged.load()}};
  const ActingAs owner(record.owner);
  const ResultFolder destination(record.destination);
  fs::create_directories(destination.path());
  // The owner may have added to the result meanwhile.
  inputs.push_back({record.name, destination.load()});
  Remarks remarks;
  destination.save(merge_inputs(std::move(inputs), {}, remarks));
  if (fs::exists(staged.path() / "logs")) {
    fs::copy(staged.path() / "logs", destination.path() / "logs",
             fs::copy_options::recursive | fs::copy_options::overwrite_existing);
  }
  fs::remove(destination.path() / early_end_name);
  if (!record.trouble.empty())
    replace_file(destination.path() / early_end_name,
                 "The campaign ended early: " + record.trouble + "\n");
  sync_filesystem(destination.path());
}

void remove_staging() {
  ::unlink(record_path().c_str());
  remove_tree(staging_folder);
  ::rmdir(fs::path(staging_folder).parent_path().c_str());
}

void install_resume_unit() {
  replace_file(unit_file, resume_unit, 0644);
  fs::create_directories(fs::path(unit_link).parent_path());
  fs::remove(unit_link);
  fs::create_symlink(unit_file, unit_link);
  sync_filesystem(fs::path(unit_link).parent_path());
}

bool resume_unit_is_installed() { return is_file(unit_link); }

void remove_resume_unit() {
  fs::remove(unit_link);
  fs::remove(unit_file);
}

}  // namespace mitsuite
