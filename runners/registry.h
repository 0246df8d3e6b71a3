#pragma once

#include "runners/runner.h"

namespace mitsuite {

// Throws InputError if the job's profile names no runner that we have.
const Runner& runner_for(const Job& job);

}  // namespace mitsuite
