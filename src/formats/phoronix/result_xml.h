#pragma once

#include <string>

#include "model/result.h"

// The Phoronix result format. What it has no element for lies under a "mitsuite" key in its JSON
// elements.
namespace mitsuite {

// Visits of other programs come back without machine and configuration names; see identify.h.
// Throws InputError.
Result read_result_xml(std::string text, const std::string& source);

// `modified` is the time of writing unless it is given.
std::string write_result_xml(const Result& result, const std::optional<std::string>& modified = {});

}  // namespace mitsuite
