#include "visit/process_protections.h"

#include <fmt/format.h>
#include <sys/prctl.h>

#include "host/files.h"
#include "host/machine.h"
#include "model/errors.h"

namespace mitsuite {
namespace {

int speculation_control(const RuntimeSetting& setting) {
  return ::prctl(PR_GET_SPECULATION_CTRL, setting.prctl_feature, 0, 0, 0);
}

}  // namespace

std::string process_setting_obstacle(const RuntimeSetting& setting) {
  const int control = speculation_control(setting);
  if (control < 0) return "this kernel has no per-process control of it";
  if (control == PR_SPEC_NOT_AFFECTED) return "this processor is not affected";
  if ((control & PR_SPEC_ENABLE) == 0) {
    return "it is already on for this process, so nothing would be switched";
  }
  if ((control & PR_SPEC_PRCTL) == 0) {
    return "the kernel offers no per-process control of it here; the processor, its microcode or "
           "the hypervisor lacks it, or it is off at boot";
  }
  return {};
}

void turn_on_for_this_process(const std::string& token) {
  const RuntimeSetting& setting = setting_of(token);
  // To the kernel, disabling the speculation is the protection.
  if (::prctl(PR_SET_SPECULATION_CTRL, setting.prctl_feature, PR_SPEC_DISABLE, 0, 0) != 0) {
    fail_with_errno("turn on " + setting.name);
  }
  if ((speculation_control(setting) & PR_SPEC_DISABLE) == 0) {
    throw Failure(setting.name + " did not come on");
  }
}

std::optional<std::string> protection_difference(const std::string& name, pid_t thread) {
  const std::string& field = setting_of(name).status_field;
  const std::string ours = proc_field(read_if_present("/proc/self/status"), field);
  const std::string theirs =
      proc_field(read_if_present(fmt::format("/proc/{}/status", thread)), field);
  // "thread mitigated" and "conditional disabled", each perhaps with "force".
  const auto is_on = [](const std::string& text) {
    return text.ends_with("mitigated") || text.ends_with("disabled");
  };
  if (theirs.empty() || is_on(ours) == is_on(theirs)) return std::nullopt;
  return fmt::format("its {} is '{}', and this side's is '{}'", field, theirs, ours);
}

}  // namespace mitsuite
