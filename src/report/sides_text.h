#pragma once

#include "analysis/comparison.h"

namespace mitsuite {

// What a comparison is about, in words for someone who does not know the configurations' names.
struct Subject {
  enum class Kind { usual_protections, extra_protection, less_protection, other };

  Kind kind = Kind::other;
  std::string name;   // "the protections", "Speculative Store Bypass Disable" or "'lean'".
  std::string title;  // "What the protections cost"
  std::string explanation;
};

// Takes at least one pairing. All have the same configuration. Nothing is escaped.
Subject subject_of(const Result& result, const std::vector<const Pairing*>& pairings);

}  // namespace mitsuite
