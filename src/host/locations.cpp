#include "host/locations.h"

#include <pwd.h>

#include "host/files.h"
#include "host/programs.h"
#include "model/errors.h"

namespace mitsuite {
namespace {

fs::path user_folder(const char* variable, const char* below_home) {
  if (const fs::path chosen = environment_value(variable); chosen.is_absolute())
    return chosen / "mitsuite";
  if (const fs::path home = environment_value("HOME"); !home.empty())
    return home / below_home / "mitsuite";
  if (const passwd* user = ::getpwuid(::geteuid()))
    return fs::path(user->pw_dir) / below_home / "mitsuite";
  throw InputError("cannot find a home folder: set HOME");
}

fs::path beside_program(const fs::path& built, const fs::path& installed) {
  const fs::path folder = own_program().parent_path();
  return fs::weakly_canonical(folder / (fs::exists(folder / built) ? built : installed));
}

}  // namespace

fs::path own_program() { return fs::read_symlink("/proc/self/exe"); }

fs::path running_program() {
  std::error_code replaced;
  return fs::equivalent(own_program(), "/proc/self/exe", replaced) ? own_program()
                                                                   : "/proc/self/exe";
}

fs::path data_folder() { return beside_program("mitsuite-data", DATA_FROM_BIN); }

fs::path workload_program() {
  return beside_program("mitsuite-workload", HELPERS_FROM_BIN "/mitsuite-workload");
}

fs::path bundled_libraries() { return workload_program().parent_path() / "bundled-libraries"; }

fs::path home_folder() {
  const std::string chosen = environment_value("MITSUITE_HOME");
  return fs::absolute(chosen.empty() ? user_folder("XDG_DATA_HOME", ".local/share")
                                     : fs::path(chosen));
}

fs::path results_folder() { return home_folder() / "results"; }

fs::path ledger_folder() { return home_folder() / "running"; }

fs::path cache_folder() { return user_folder("XDG_CACHE_HOME", ".cache"); }

fs::path default_scratch_parent() {
  const std::string chosen = environment_value("TMPDIR");
  return fs::absolute(chosen.empty() || closed_folder(chosen, workload_account()) ? "/var/tmp"
                                                                                  : chosen);
}

}  // namespace mitsuite
