#include "protection/state.h"

#include <fmt/core.h>

#include "host/files.h"
#include "host/machine.h"
#include "model/errors.h"
#include "model/text.h"
#include "protection/mitigations.h"
#include "protection/runtime_settings.h"

namespace mitsuite {
namespace {

// "spectre_v2" for "/sys/.../spectre_v2", "Vulnerability Spectre v2" and "Spectre v2"; empty for
// other keys.
std::string vulnerability_name(std::string_view key, std::string_view value) {
  const bool announced = key.starts_with("Vulnerability ") || contains(key, "vulnerabilities/");
  if (key.starts_with("Vulnerability ")) key.remove_prefix(key.find(' '));
  std::string name = replace_all(lower(trim(key.substr(key.rfind('/') + 1))), " ", "_");
  if (value.empty() ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos)
    return {};
  const bool reads_like_one = status_of(value) != Status::unknown || value.starts_with("Unknown");
  // A wrapped line can start with a field of spectre_v2, such as "BHI: Not affected".
  const bool is_field = key.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
  return announced || find_mitigation(name) != nullptr || (reads_like_one && !is_field) ? name : "";
}

// lscpu cuts at the terminal's edge, in the middle of a word if need be; people and reports wrap
// between words.
bool cut_inside_word(std::string_view previous, std::string_view next, std::size_t width) {
  const bool aligned_under_value = next.size() > trim(next).size() + 20;
  return aligned_under_value && previous.size() == width && !previous.ends_with(' ');
}

}  // namespace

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
  const std::string status = read_if_present("/proc/self/status");
  for (const char* flag : {"Speculation_Store_Bypass", "SpeculationIndirectBranch"}) {
    if (std::string value = proc_field(status, flag); !value.empty())
      state.process_flags[flag] = value;
  }
  return state;
}

State parse_state_dump(std::string_view text, const std::string& source) {
  State state;
  const auto all = lines(text);
  std::size_t width = 0;
  for (const auto line : all) width = std::max(width, line.size());
  std::string* open = nullptr;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::string_view line = trim(all[i]);
    std::string value(after(line, ":").value_or(""));
    if (value.starts_with("Mitigation;")) value[value.find(';')] = ':';  // lscpu's spelling
    if (const std::string name = vulnerability_name(trim(before(line, ":")), value);
        !name.empty()) {
      const auto [entry, fresh] = state.vulnerabilities.try_emplace(name, value);
      if (!fresh && !entry->second.starts_with(value)) {
        throw InputError(
            fmt::format("{}:{}: {} stands twice with different values; give one dump per file",
                        source, i + 1, name));
      }
      open = fresh ? &entry->second : nullptr;
    } else if (open != nullptr && all[i].starts_with(' ') && !line.empty() &&
               !contains(line, ":  ")) {
      open->append(cut_inside_word(all[i - 1], all[i], width) ? "" : " ").append(line);
    } else if (!line.empty()) {
      open = nullptr;
    }
  }
  if (state.vulnerabilities.empty()) {
    throw InputError(source +
                     " holds no vulnerability lines; save the output of "
                     "`grep -r . /sys/devices/system/cpu/vulnerabilities` or of `lscpu`");
  }
  return state;
}

}  // namespace mitsuite
