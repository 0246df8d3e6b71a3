#pragma once

#include <map>
#include <string>
#include <vector>

#include "catalog/profile.h"

namespace mitsuite {

// A profile as a suite or the command line asks for it.
struct Selection {
  Profile profile;
  std::map<std::string, std::vector<Choice>>
      chosen;  // By option id; other options take their defaults.
  // A suite may spell out a Phoronix profile's arguments and their description, in place of
  // options.
  std::optional<std::pair<std::string, std::string>> literal;
};

// A suite or a single profile, with nested suites flattened.
struct Target {
  std::string name;
  std::string title;
  std::string description;
  bool is_suite = false;
  std::vector<Selection> selections;
};

// Finds profiles and suites in the profiles/ and suites/ of some folders. An earlier folder wins.
class Catalog {
 public:
  explicit Catalog(std::vector<std::filesystem::path> roots) : roots_(std::move(roots)) {}
  // The user's own, then the shipped ones.
  static Catalog standard();

  // By name.
  std::map<std::string, std::filesystem::path> profiles() const;
  std::map<std::string, std::filesystem::path> suites() const;

  // A name, the path of a folder, or that of a service file. Throws InputError.
  Target find(const std::string& target) const;

 private:
  std::filesystem::path locate(const std::string& target, const std::filesystem::path& near) const;
  Target read(const std::filesystem::path& folder,
              std::vector<std::filesystem::path> including) const;

  std::vector<std::filesystem::path> roots_;
};

}  // namespace mitsuite
