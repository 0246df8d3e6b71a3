#pragma once

#include "model/result.h"

namespace mitsuite {

// What the machine did during these trials: "system_calls", "context_switches", "page_faults" and
// "interrupts" for each second and core; "user_share", "system_share" and "steal_share" of the
// processors' time. Empty where nothing was recorded.
Counters activity_in(const Result& result, const std::vector<const Sample*>& samples);

}  // namespace mitsuite
