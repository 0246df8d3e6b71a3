#pragma once

#include <string>
#include <vector>

#include "model/likeness.h"
#include "model/result.h"

// The settings that a tool's log states, as a part of an imported test.
namespace mitsuite {

// With a digest in place of text that may be private, since results are shared and uploaded.
TextMap storable_settings(TextMap settings);

// "clients=4; scale=10", and back.
std::string settings_text(const TextMap& settings);
TextMap settings_from_text(const std::string& text);

// Without those that may differ between runs of the same work.
TextMap defining_settings(TextMap settings);

// The defining settings that both state, with unlike values.
std::vector<Difference> setting_differences(const TextMap& first, const TextMap& second);

}  // namespace mitsuite
