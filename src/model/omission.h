#pragma once

#include <string>
#include <vector>

#include "model/enum_names.h"

namespace mitsuite {

enum class OmissionKind { unreadable_input, commented_rows, incomplete_rows, derived_columns };
constexpr auto enum_names(OmissionKind /*unused*/) {
  return std::array{"unreadable input", "commented rows", "incomplete rows", "derived columns"};
}

// A part of the input that may hold scores, and that was not read. It stays with the result through
// a merge, so that every report and every gate knows of it.
struct Omission {
  OmissionKind kind = OmissionKind::unreadable_input;
  std::string source;
  std::vector<std::size_t> lines;    // Of rows.
  std::vector<std::string> columns;  // By their titles.
  std::string error;                 // Why an input could not be read.

  bool operator==(const Omission&) const = default;
};

}  // namespace mitsuite
