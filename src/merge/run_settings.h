#pragma once

#include "pooling/likeness.h"

// The settings that a tool's log states, as a part of an imported test.
namespace mitsuite {

// With a digest in place of text that may be private, since results are shared.
TextMap storable_settings(TextMap settings);

// "clients=4; scale=10"
std::string settings_as_arguments(const TextMap& settings);

// Empty if the two are the same work. A setting that only one states is a difference.
std::vector<Difference> setting_differences(const TextMap& first, const TextMap& second);

}  // namespace mitsuite
