#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace mitsuite {

// Published Phoronix profiles and suites, where they lie: in folders REPOSITORY/NAME-x.y.z.
class PhoronixLibrary {
 public:
  PhoronixLibrary() = default;
  // Each place is a checkout of test-profiles or test-suites, a folder that holds both, or
  // Phoronix's own folder.
  explicit PhoronixLibrary(const std::vector<std::filesystem::path>& places);
  // The places in MITSUITE_PHORONIX, else those of an installed Phoronix. Throws InputError.
  static PhoronixLibrary standard();
  // The places around a profile or a suite; empty unless it lies in a repository's folder.
  static PhoronixLibrary around(const std::filesystem::path& folder);

  bool empty() const { return repositories_.empty(); }
  // "pts/NAME", "pts/NAME-x.y.z", or NAME from any repository. Empty if there is none.
  std::filesystem::path find(const std::string& name) const;
  // The newest version of each that has this file, by "REPOSITORY/NAME".
  std::map<std::string, std::filesystem::path> newest_with(const char* file) const;

 private:
  std::vector<std::filesystem::path> repositories_;
};

inline constexpr const char* profile_file_name = "test-definition.xml";
inline constexpr const char* suite_file_name = "suite-definition.xml";

// Of `folders`, NAME itself, else the newest NAME-x.y.z. "NAME-1.2.x" asks for the newest 1.2.
std::filesystem::path newest_version(const std::map<std::string, std::filesystem::path>& folders,
                                     const std::string& name);

// "pgbench" for "pts/pgbench-1.15.0".
std::string bare_name(const std::string& name);

}  // namespace mitsuite
