#pragma once

#include <string>

#include "analysis/comparison.h"

// None of this text is escaped.
namespace mitsuite {

// "it was not measured under default"
std::string reason_text(const Comparison& comparison, const left_out::Reason& reason);
// The reason, after the machine and its run, the configuration and the test.
std::string left_out_text(const Comparison& comparison, const LeftOut& item);

std::string omission_text(const Omission& omission);

}  // namespace mitsuite
