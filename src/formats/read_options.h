#pragma once

#include <string>
#include <vector>

#include "model/enum_names.h"

namespace mitsuite {

enum class DecimalMark { unknown, point, comma };
constexpr auto enum_names(DecimalMark /*unused*/) {
  return std::array{"unknown", "point", "comma"};
}

// What the user has settled that a file does not say.
struct ReadOptions {
  DecimalMark decimal = DecimalMark::unknown;
  std::string encoding;
  std::vector<std::string> columns;  // "TITLE=ROLE"
};

}  // namespace mitsuite
