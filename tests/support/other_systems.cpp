#include "tests/support/other_systems.h"

#include <fmt/format.h>

namespace mitsuite {

Output run_system_script(const std::string& text, const fs::path& folder) {
  constexpr double most_seconds = 5000;
  const std::string functions = fmt::format(
      "source {0}/scripts/packages.sh; source {0}/scripts/conda.sh; source "
      "{0}/tests/systems/debian.sh",
      shell_quote(SOURCE_DIR));
  Output output = run_program(
      {{"bash", "-euo", "pipefail", "-c", functions + "\n" + text}, whole_environment(), folder},
      most_seconds);
  EXPECT_TRUE(output.succeeded()) << text << "\n" << output.text();
  return output;
}

// Several tests use it, and may run side by side.
void unpack_bundle(const fs::path& root) {
  fs::create_directories(root);
  run_system_script(
      "exec 9<scripts/bundle; flock 9; bundle=$(scripts/bundle -DMITSUITE_WERROR=ON)\n"
      "tar --extract --file $bundle --strip-components=1 --directory " +
      shell_quote(root.string()));
}

}  // namespace mitsuite
