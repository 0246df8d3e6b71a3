#pragma once

#include <vector>

#include "campaign/schedule.h"
#include "visit/requirements.h"

// A visit that runs alone cannot take turns with another side, so its jobs take turns instead: it
// goes round them, one trial at a time. Each job then meets the noise of the whole visit, and not
// that of one stretch of it.
namespace mitsuite {

// Splits a visit's jobs into groups that can be alive together within `room`. A job that might
// collide with another is a group of its own.
std::vector<std::vector<PendingJob>> pass_groups(const Plan& plan,
                                                 const std::vector<PendingJob>& jobs,
                                                 const Resources& room);

struct PassStep {
  std::size_t member = 0;  // In the group.
  int trial_number = 0;
};

// A group's trials, with each job's spread evenly from the start to the end.
std::vector<PassStep> pass_order(const std::vector<PendingJob>& group);

}  // namespace mitsuite
