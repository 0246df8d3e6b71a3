#pragma once

#include <fmt/format.h>

#include "store/result_folder.h"
#include "tests/support/other_systems.h"

namespace mitsuite {

struct DebianRoot {
  std::string name;  // Of its folder in the cache.
  std::string release;
  std::string packages;  // Shell text that gives a list with commas.
};

class SystemTest : public Program {
 protected:
  // The primary tests of a result, all of which must have a score.
  std::size_t scored_tests(const std::string& name) const {
    std::size_t count = 0;
    const Json rows = json({"show", name})["rows"];
    for (const auto& row : rows) {
      if (row["primary"] != true) continue;
      EXPECT_TRUE(row["score"].is_number() && row["error"].is_null()) << row;
      ++count;
    }
    return count;
  }

  std::vector<Visit> visits_of(const std::string& name) const {
    return ResultFolder(result_path(name)).load().visits;
  }

  std::string version_in(const std::string& name, const std::string& tool) const {
    return visits_of(name).at(0).fact(tool + fact::version_suffix);
  }

  // Makes that root if need be, and runs shell text there. Its results are this test's.
  Output in_debian(const DebianRoot& root, const std::string& text) const {
    const std::string include = root.packages.empty() ? "" : "--include=" + root.packages;
    return run_system_script(
        fmt::format("debian_root {0} {1} --variant=minbase {2}; in_debian {0} {3}", root.name,
                    root.release, include, shell_quote("export MITSUITE_HOME=/mnt/home; " + text)),
        folder.path());
  }
};

}  // namespace mitsuite
