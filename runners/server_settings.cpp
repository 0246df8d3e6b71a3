#include "runners/server_settings.h"

#include <fmt/format.h>

#include <algorithm>

#include "parsers/pattern.h"
#include "text/text.h"

namespace mitsuite {

ServerSettings private_settings(const Job& job, const std::string& reserved_names) {
  const Pattern setting_name(R"(^\s*(!?[\w.-]+))");
  const Pattern reserved("^(?:" + reserved_names + ")$");
  const Pattern absolute_path(R"(^[^#]*[\s='":;]/)");
  const std::string file = job.file("settings");
  ServerSettings settings;
  for (const auto line : lines(file)) {
    const std::string written(setting_name.capture(line).value_or(""));
    const std::string name = replace_all(lower(written), "-", "_");
    const bool stays = name.empty() || (!reserved.found_in(name) && !absolute_path.found_in(line));
    if (stays) {
      settings.text += line;
    } else if (name == "log_bin") {
      settings.text += written;  // MySQL's binary log is part of the work; only its path goes.
    } else if (std::ranges::count(settings.left_out, written) == 0) {
      settings.left_out.push_back(written);
    }
    settings.text += '\n';
  }
  return settings;
}

std::vector<std::string> notes_on(const ServerSettings& settings, const Job& job) {
  if (settings.left_out.empty()) return {};
  return {fmt::format("the server is a private one, so these lines of {}.settings are left out: {}",
                      job.profile, join(settings.left_out))};
}

}  // namespace mitsuite
