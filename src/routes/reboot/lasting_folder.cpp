#include "routes/reboot/lasting_folder.h"

#include <sys/stat.h>

#include <algorithm>

#include "host/identity.h"
#include "host/machine.h"
#include "model/errors.h"
#include "routes/reboot/ownership.h"

namespace mitsuite {
namespace {

fs::path path_note(const Staging& staging) { return staging.folder() / "data-folder"; }

// A file within the folder that repeats its name, which tells it from any other folder of root's.
fs::path seal_of(const fs::path& folder) { return folder / ".seal"; }

bool lies_where_boots_clean(const fs::path& folder, const HostPaths& paths) {
  const std::string path = fs::weakly_canonical(folder).string() + "/";
  return std::ranges::any_of(std::array{"/tmp/", "/run/", "/dev/shm/"}, [&](const char* place) {
    return path.starts_with(paths.file(place).string());
  });
}

bool is_kept_in_memory(const fs::path& folder) {
  const std::string type = filesystem_type(folder);
  return type == "tmpfs" || type == "ramfs";
}

bool is_our_lasting_folder(const fs::path& folder, const HostPaths& paths) {
  return folder.filename().string().starts_with("mitsuite-data-") &&
         fs::is_directory(fs::symlink_status(folder)) && is_protected_from_others(folder) &&
         !swappable_by_others(folder.parent_path(), paths.root);
}

}  // namespace

fs::path make_lasting_folder(const Staging& staging, const fs::path& scratch) {
  const bool scratch_will_do = !lies_where_boots_clean(scratch, staging.paths()) &&
                               !is_kept_in_memory(scratch) &&
                               !swappable_by_others(scratch, staging.paths().root);
  const fs::path parent = scratch_will_do ? fs::canonical(scratch) : staging.folder().parent_path();
  fs::path folder = parent / ("mitsuite-data-" + random_hex(6));
  replace_file(path_note(staging), folder.string(), 0644);
  // Workloads have to pass through it.
  if (::mkdir(folder.c_str(), 0711) != 0) fail_with_errno("make a folder in " + parent.string());
  write_file(seal_of(folder), folder.filename().string());
  return folder;
}

void check_lasting_folder(const Staging& staging) {
  const fs::path folder = read_if_present(path_note(staging));
  const bool sealed = read_if_present(seal_of(folder)) == folder.filename();
  if (sealed && is_our_lasting_folder(folder, staging.paths())) return;
  throw Failure("the prepared data in " + folder.string() +
                " did not outlive the reboot; choose another --scratch");
}

bool remove_lasting_folder(const Staging& staging) {
  const fs::path folder = read_if_present(path_note(staging));
  return !is_our_lasting_folder(folder, staging.paths()) || remove_tree(folder);
}

void restore_scratch_folder(const Plan& plan, const HostPaths& paths) {
  if (!lies_where_boots_clean(plan.scratch, paths)) return;
  fs::path walked;
  for (const auto& part : fs::path(plan.scratch)) {
    walked /= part;
    ::mkdir(walked.c_str(), 0755);
    struct stat status{};
    if (::lstat(walked.c_str(), &status) != 0) fail_with_errno("make " + walked.string());
    if (status.st_uid != 0 && status.st_uid != plan.uid)
      throw Failure("after the reboot, " + walked.string() + " belongs to another user");
  }
}

}  // namespace mitsuite
