#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "model/omission.h"

// Something that is wrong with an input, or that a reader must know before trusting a figure.
namespace mitsuite {

// Where the reports list a finding. JSON's "findings" has them all.
enum class Listing {
  warning,
  answered,  // A warning that the answers repeat in their own words.
  left_out,
  nowhere,  // It only explains a gate, or why --hosts does not count a service.
};

// finding_types.h has one for each code.
struct FindingType {
  std::string_view code;  // Never changes, since programs read it.
  Listing listing = Listing::warning;
  // May hold {0} and so on for Finding::values, and the fields that report/finding_text.cpp fills
  // in. A warning follows "MACHINE: ", and the others "MACHINE: CONFIGURATION, TEST: ".
  std::string_view text;
  std::string_view topic;  // A few words for a warning. The first screen has one of each topic.
  // Why no gate can pass, with the same fields. Empty if one can.
  std::string_view gate_text;

  bool is_warning() const { return listing == Listing::warning || listing == Listing::answered; }
  bool blocks_gate() const { return !gate_text.empty(); }
};

struct Finding {
  using Value = std::variant<std::string, std::size_t, double>;  // A double is a score.

  const FindingType* type = nullptr;
  std::vector<std::size_t> tests;  // In Result::tests.
  std::vector<Value> values;
  std::string configuration;
  std::string machine;  // Empty where it concerns the whole comparison.
  std::string baseline;
  std::optional<std::size_t> visit;  // The first of the side that it concerns, if any.
  std::string run;                   // Which input of a diff, or run of a history, that is from.
  bool superseded = false;           // As that side's pairing is.

  bool is(const FindingType& other) const { return type == &other; }
};

using Findings = std::vector<Finding>;

Finding finding_for(const Omission& omission);

// Several runs of a machine may leave out the same thing. This says which run each finding is from,
// and keeps only once what holds for a test in every run.
void name_runs(Findings& findings,
               const std::function<std::string(std::size_t visit)>& run_of_visit);

}  // namespace mitsuite
