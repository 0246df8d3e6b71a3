#pragma once

#include <optional>
#include <vector>

#include "model/plan.h"
#include "store/result_folder.h"

// What a campaign does next. It follows from the plan and the journal alone, so resuming is no
// special case.
namespace mitsuite {

struct PendingJob {
  std::size_t index = 0;           // In Plan::jobs.
  std::vector<int> trial_numbers;  // Those that the journal lacks.
};

struct PendingVisit {
  int round = 0;
  std::size_t configuration = 0;  // In Plan::configurations.
  int pair = 0;                   // Visit::pair
  std::vector<PendingJob> jobs;
};

// How many of a round's sides are open together.
enum class Grouping {
  singly,
  in_pairs,  // Each with its baseline, which so has a visit for each.
  all_at_once,
};
Grouping grouping_of(const Plan& plan);
std::size_t visits_per_round(const Plan& plan);
// Without those of configurations that were dropped.
std::size_t visits_per_round(const Plan& plan, const Journal& journal);

// Whether the job has had trials, and all of them failed. It then ends with the first round.
bool has_only_failed(const Journal& journal, std::size_t job);

// The plan's rounds; with --precision, more for each job whose first stage came out too wide.
std::vector<int> rounds_by_job(const Plan& plan, const Journal& journal);

// The visits to open together next, in the order in which they move; none once all is done.
std::vector<PendingVisit> next_visits(const Plan& plan, const Journal& journal);
// The first of them.
std::optional<PendingVisit> next_visit(const Plan& plan, const Journal& journal);

// The share of the campaign's time which the journal's trials stand for.
double share_done(const Plan& plan, const Journal& journal, const std::vector<int>& rounds);

}  // namespace mitsuite
