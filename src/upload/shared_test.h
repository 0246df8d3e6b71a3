#pragma once

#include <map>
#include <optional>

#include "catalog/catalog.h"
#include "model/result.h"

namespace mitsuite {

// Says which test a shared result holds, without the text that a user typed for it. That text gives
// way to tags which are the same on every installation, so equal tests of two uploads still
// compare.
class TestSharing {
 public:
  TestSharing(const Result& result, const Catalog& catalog) : result_(result), catalog_(catalog) {}

  bool is_forbidden(const Test& test);
  // Has no samples.
  Test without_text(const Test& test);

 private:
  const std::optional<Profile>& profile_called(const std::string& name);
  bool was_imported(const Test& test) const;
  bool is_listed_value(const Test& test, const std::string& id, const std::string& value);
  std::string name_without_text(const std::string& name, const Test& test,
                                const TextMap& listed_options);
  std::string tagged_name(const std::string& name);
  std::string tag(const std::string& text);

  const Result& result_;
  const Catalog& catalog_;
  std::map<std::string, std::optional<Profile>> profiles_;
  TextMap tags_;
};

}  // namespace mitsuite
