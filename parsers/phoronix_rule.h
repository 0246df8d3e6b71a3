#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/job.h"

namespace mitsuite {

// Applies one ResultsParser element of a Phoronix profile to a log. Nothing if the rule is for
// other arguments, or finds no number. Throws InputError rather than give a part of a number.
std::optional<double> apply_result_rule(const TextMap& rule, std::string_view log,
                                        const std::string& arguments,
                                        const std::string& chosen_arguments);

}  // namespace mitsuite
