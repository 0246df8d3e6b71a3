#pragma once

#include <optional>
#include <vector>

#include "model/plan.h"
#include "store/result_folder.h"

// What a campaign does next. It follows from the plan and the journal alone, so resuming is no
// special case.
namespace mitsuite {

// The order of `count` configurations in a round, from 1. Each even round reverses the one before,
// which cancels steady drift; with more than two, pairs of rounds go through a balanced Latin
// square.
std::vector<std::size_t> round_order(std::size_t count, int round);

struct PendingJob {
  std::size_t index = 0;           // In Plan::jobs.
  std::vector<int> trial_numbers;  // Those that the journal lacks.
};

struct PendingVisit {
  int round = 0;
  std::size_t configuration = 0;  // In Plan::configurations.
  std::vector<PendingJob> jobs;
};

// The plan's rounds; with --precision, more for each job whose first stage came out too wide.
std::vector<int> rounds_by_job(const Plan& plan, const Journal& journal);

std::optional<PendingVisit> next_visit(const Plan& plan, const Journal& journal);

// On ordinary hardware. Jobs that do not know their length count as a second.
double estimated_visit_seconds(const Plan& plan);
double estimated_seconds(const Plan& plan);
// The share of that which the journal's trials stand for.
double share_done(const Plan& plan, const Journal& journal, const std::vector<int>& rounds);

}  // namespace mitsuite
