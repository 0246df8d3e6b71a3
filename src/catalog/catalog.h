#pragma once

#include <exception>
#include <map>
#include <string>
#include <vector>

#include "catalog/phoronix_library.h"
#include "catalog/profile.h"

namespace mitsuite {

class XmlNode;

// A profile as a suite or the command line asks for it.
struct Selection {
  Profile profile;
  std::map<std::string, std::vector<Choice>>
      chosen;  // By option id; other options take their defaults.
  // A suite may spell out a Phoronix profile's arguments and their description, in place of
  // options.
  std::optional<std::pair<std::string, std::string>> literal;
  // The InputError of a suite's member that could not be read. `profile` then has only a name.
  std::exception_ptr problem;
  bool is_of_a_suite = false;
};

// A suite or a single profile, with nested suites flattened.
struct Target {
  std::string name;
  std::string title;
  std::string description;
  bool is_suite = false;
  std::vector<Selection> selections;
};

// Finds profiles and suites in the profiles/ and suites/ of some folders, where an earlier folder
// wins, and then among Phoronix's.
class Catalog {
 public:
  // `encoding` is that of service files.
  explicit Catalog(std::vector<std::filesystem::path> roots, PhoronixLibrary published = {},
                   std::string encoding = {})
      : roots_(std::move(roots)),
        published_(std::move(published)),
        encoding_(std::move(encoding)) {}
  // The user's own, then the shipped ones, then Phoronix's.
  static Catalog standard(const std::string& encoding = {});

  // By name. Phoronix's are called "pts/NAME".
  std::map<std::string, std::filesystem::path> profiles() const;
  std::map<std::string, std::filesystem::path> suites() const;

  // A name, the path of a folder, or that of a service file. Throws InputError, also for a suite's
  // member, unless that is only Unavailable.
  Target find(const std::string& target) const;
  // Leaves every member's problem in its Selection, so that a run can still exclude the member.
  Target find_with_problems(const std::string& target) const;

 private:
  std::filesystem::path locate(const std::string& target, const std::filesystem::path& near) const;
  std::filesystem::path locate_by_name(const std::string& target,
                                       const std::filesystem::path& near) const;
  Target read(const std::filesystem::path& folder,
              std::vector<std::filesystem::path> including) const;
  std::vector<Selection> read_member(const XmlNode& execute,
                                     const std::vector<std::filesystem::path>& including) const;

  std::vector<std::filesystem::path> roots_;
  PhoronixLibrary published_;
  std::string encoding_;
};

}  // namespace mitsuite
