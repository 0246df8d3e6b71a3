#pragma once

#include <initializer_list>
#include <vector>

#include "model/run.h"
#include "model/visit.h"
#include "pooling/likeness.h"

namespace mitsuite {

enum class Aspect { hardware, cores, load_size, version, pacing };

// All that a visit knows of it; the build and the pacing are its run's.
Environment environment_of(const Visit& visit);

// Where two environments differ, in these aspects. Pooling, `diff` and `history` all ask here.
std::vector<Difference> environment_differences(const Environment& first, const Environment& second,
                                                std::initializer_list<Aspect> aspects);
std::vector<Difference> environment_differences(const Visit& first, const Visit& second,
                                                std::initializer_list<Aspect> aspects);

}  // namespace mitsuite
