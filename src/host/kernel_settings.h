#pragma once

#include <string>

#include "model/job.h"

namespace mitsuite {

// Writes each value to its file under /sys unless it is there already, then reads all of them back.
// Gives the first that is not as asked, with the reason; empty if all are.
std::string apply_settings(const TextMap& values);

}  // namespace mitsuite
