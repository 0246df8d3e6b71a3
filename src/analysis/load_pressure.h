#pragma once

#include <optional>

#include "analysis/samples.h"

// How hard a user's load pushed. Its rate is the server's only if its connections were kept
// waiting.
namespace mitsuite {

enum class Pressure {
  mostly_idle,   // As with a script that sleeps. The latency is the score.
  unclear,       // In between, or the output does not show it. The rate and the latency both stand.
  kept_waiting,  // The rate is the score.
};

bool has_pressure_record(const Sample& sample);
// The lower of the two sides'. Nothing if no trial recorded it.
std::optional<Pressure> find_pressure(const Samples& samples, const Samples& baseline_samples);

}  // namespace mitsuite
