#include "protection/state.h"

#include <sys/klog.h>

#include "host/files.h"
#include "host/machine.h"
#include "protection/mitigations.h"
#include "protection/runtime_settings.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Empty if we may not read it.
std::string kernel_log() {
  constexpr int read_all = 3;
  constexpr int buffer_size = 10;
  std::string log(std::max(0, ::klogctl(buffer_size, nullptr, 0)), '\0');
  log.resize(std::max(0, ::klogctl(read_all, log.data(), static_cast<int>(log.size()))));
  return log;
}

}  // namespace

std::optional<bool> kpti_in_arm64_log(std::string_view log) {
  // The features are listed after this line, which a long-running machine's log has lost.
  if (!contains(log, "Booting Linux on physical CPU")) return std::nullopt;
  return contains(log, "detected: Kernel page table isolation");
}

State read_running_state() {
  State state;
  state.kernel = kernel_release();
  state.command_line = read_if_present("/proc/cmdline");
  for (const auto& file : folder_entries("/sys/devices/system/cpu/vulnerabilities")) {
    if (std::string line = read_if_present(file); !line.empty())
      state.vulnerabilities[file.filename()] = line;
  }
  state.smt = read_if_present("/sys/devices/system/cpu/smt/control");
  for (const auto& setting : runtime_settings()) {
    if (setting.path.empty() || setting.name == "smt") continue;
    if (std::string value = read_if_present(setting.path); !value.empty())
      state.switches[fs::path(setting.path).filename()] = value;
  }
  if (const auto kpti =
          architecture() == "aarch64" ? kpti_in_arm64_log(kernel_log()) : std::nullopt)
    state.switches[kpti_switch] = *kpti ? "1" : "0";
  const std::string status = read_if_present("/proc/self/status");
  for (const auto& setting : runtime_settings()) {
    const std::string& flag = setting.status_field;
    if (flag.empty()) continue;
    if (std::string value = proc_field(status, flag); !value.empty())
      state.process_flags[flag] = value;
  }
  return state;
}

}  // namespace mitsuite
