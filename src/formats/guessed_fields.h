#pragma once

#include "model/result.h"

namespace mitsuite {

// "AMD" for "EPYC 7601". Empty if the name does not show it.
std::string guess_vendor(const std::string& processor);

// Gives a job, a role and a kind to each test that has no job. Sheets and Phoronix's files state
// none, so these come from the names here, and nowhere else.
void guess_missing_fields(Result& result);

}  // namespace mitsuite
