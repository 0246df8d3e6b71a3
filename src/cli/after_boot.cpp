#include "cli/reboot_commands.h"
#include "routes/reboot/staging.h"

namespace mitsuite {
namespace {

Exit go_on_after_boot() {
  const Staging staging;
  if (::geteuid() != 0 || !staging.has_campaign())
    throw InputError("no run with --via reboot is under way, or this is not root");
  ::setenv("MITSUITE_HOME", staging.folder().c_str(), 1);
  return continue_reboot_campaign();
}

Action declare_after_boot(CLI::App& /*parser*/) { return go_on_after_boot; }

}  // namespace

// What mitsuite-resume.service runs.
CommandSpec after_boot_command() { return {"after-boot", "", declare_after_boot}; }

}  // namespace mitsuite
