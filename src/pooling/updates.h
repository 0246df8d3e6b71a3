#pragma once

#include <string>
#include <vector>

#include "model/result.h"
#include "pooling/likeness.h"

// A machine's kernel and microcode, and the build of the user's programs, are its version. Visits
// from before and after an update may share a result and a name, but are never pooled.
namespace mitsuite {

// The kernel, the microcode and a guest's host kernel, where both visits record them and they
// differ.
std::vector<Difference> version_differences(const Visit& first, const Visit& second);

// Sets Visit::version on each machine that has one configuration in several versions. The rounds of
// a campaign stay together, even if it measures two kernels on purpose.
void mark_updates(Result& result);

// Between the names of a configuration and of a further kernel: "off@6.12.9".
inline constexpr const char* kernel_mark = "@";

}  // namespace mitsuite
