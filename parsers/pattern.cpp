#include "parsers/pattern.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>

namespace mitsuite {

Pattern::Pattern(std::string_view expression)
    : expression_(std::make_shared<RE2>(std::string(expression), RE2::Latin1)) {}

std::optional<std::string_view> Pattern::capture(std::string_view text) const {
  const int group = std::min(1, expression_->NumberOfCapturingGroups());
  std::array<re2::StringPiece, 2> match;
  const bool found = expression_->Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED,
                                        match.data(), 1 + group);
  if (!found) return std::nullopt;
  return std::string_view(match.at(group).data(), match.at(group).size());
}

}  // namespace mitsuite
