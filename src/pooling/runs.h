#pragma once

#include "model/result.h"

namespace mitsuite {

// Fills in Result::runs, and each visit's run and version. Call it once a result is put together.
//
// A machine's kernel and microcode, and the build of the user's programs, are its version. Runs
// from before and after an update may share a result and a name, but are never pooled. A campaign
// is one run, even if it measures two kernels on purpose. Visits outside rounds make one run for
// each day that has two sides, or for each day where the machine has only one.
void find_runs(Result& result);

// Puts Result::runs into the order of their last visits.
void sort_runs(Result& result);

}  // namespace mitsuite
