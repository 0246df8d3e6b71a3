#pragma once

#include <memory>
#include <optional>
#include <string_view>

namespace re2 {
class RE2;
}

namespace mitsuite {

// One of our own regular expressions. It works on bytes, since a tool's output need not be UTF-8.
class Pattern {
 public:
  explicit Pattern(std::string_view expression);

  bool found_in(std::string_view text) const { return capture(text).has_value(); }
  // The first group of the first match, or the whole match if there is no group.
  std::optional<std::string_view> capture(std::string_view text) const;

 private:
  std::shared_ptr<const re2::RE2> expression_;
};

}  // namespace mitsuite
