#pragma once

#include "analysis/finding_types.h"
#include "analysis/samples.h"

namespace mitsuite {

// Gathers, test by test, what else went into one pairing's scores besides the work itself.
class SurroundingsCheck {
 public:
  explicit SurroundingsCheck(const Result& result) : result_(result) {}

  void add(const TestSides& sides);
  Findings warnings() const;

 private:
  void check_load(const TestSides& sides);
  void check_turns(const TestSides& sides);
  void check_launch(const TestSides& sides);
  void check_operations(const TestSides& sides);

  const Result& result_;
  Finding unequal_load_{&finding::unequal_load};
  Finding unequal_turns_{&finding::unequal_turns};
  Finding discarded_turns_{&finding::turns_given_up};
  Finding short_commands_{&finding::short_command};
  Finding few_operations_{&finding::few_requests};
  double greatest_load_difference_ = 0;
  double longest_launch_ = 0;
};

}  // namespace mitsuite
