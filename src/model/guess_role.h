#pragma once

#include "model/reading.h"

namespace mitsuite {

// The role of a figure that someone else named: in a sheet, a Phoronix file, a plugin or a user's
// metric. What mitsuite measures itself states its role.
ReadingRole guess_role(const Reading& reading);

}  // namespace mitsuite
