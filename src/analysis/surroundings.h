#pragma once

#include "analysis/samples.h"
#include "analysis/warnings.h"

namespace mitsuite {

// Gathers, test by test, what else went into one pairing's scores besides the work itself.
class SurroundingsCheck {
 public:
  SurroundingsCheck(const Result& result, const std::string& configuration);

  void add(const TestSides& sides);
  std::vector<WarningKind> warnings() const;

 private:
  void check_load(const TestSides& sides);
  void check_turns(const TestSides& sides);
  void check_launch(const TestSides& sides);
  void check_operations(const TestSides& sides);

  const Result& result_;
  warning::UnequalLoad unequal_load_;
  warning::UnequalTurns unequal_turns_;
  warning::DiscardedTurns discarded_turns_;
  warning::ShortCommands short_commands_;
  warning::FewOperations few_operations_;
};

}  // namespace mitsuite
