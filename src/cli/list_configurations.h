#pragma once

#include "cli/options.h"

namespace mitsuite {

// What `list configurations` prints.
void print_configurations(Format format);

}  // namespace mitsuite
