#pragma once

#include "model/result.h"

namespace mitsuite {

// A failed trial has no readings, and so belongs to its job and to no test. It is kept with the
// job's first primary test. Only a job that never gave a reading stands in the result under its
// bare name. Call this once a result is put together, since the job's tests may come from any part
// of it.
void file_failed_trials_with_their_jobs(Result& result);

}  // namespace mitsuite
