#pragma once

#include "model/result.h"

namespace mitsuite {

// Sets Visit::build for the visits in rounds. A machine's builds are numbered as they first appear,
// and one ends where a program, a script or a profile of any job changes. A job that is added or
// left out is no new build.
void number_builds(Result& result);

}  // namespace mitsuite
