#pragma once

#include <map>
#include <optional>
#include <set>

#include "catalog/catalog.h"
#include "model/result.h"

namespace mitsuite {

// Says which test a shared result holds, without the text that a user typed for it. That text gives
// way to tags, which are made with the home's secret so that nobody can try guesses against them. A
// test whose name can be sent is known by that name, and so compares between homes.
class TestSharing {
 public:
  TestSharing(const Result& result, const Catalog& catalog, std::string salt);

  bool is_forbidden(const Test& test);
  // Has no samples.
  Test without_text(const Test& test);

 private:
  const std::optional<Profile>& profile_called(const std::string& name);
  bool was_imported(const Test& test) const;
  bool is_listed_value(const Test& test, const std::string& id, const std::string& value);
  std::string name_without_text(const std::string& name, const Test& test,
                                const TextMap& listed_options);
  std::string arguments_without_text(const Test& test, const Test& shared) const;
  std::string tagged_name(const std::string& name) const;
  std::string tag(const std::string& text) const;

  const Result& result_;
  const Catalog& catalog_;
  std::map<std::string, std::optional<Profile>> profiles_;
  std::string salt_;
  // By profile and job.
  std::map<std::pair<std::string, std::string>, std::set<std::string>> arguments_by_name_;
};

}  // namespace mitsuite
