#pragma once

#include "host/ledger.h"
#include "model/event.h"
#include "model/plan.h"

namespace mitsuite {

// Measures here and now: reports the Visit with the state that it finds, then each trial. Every
// route ends here. Throws Failure, before any trial, if the state does not fit the configuration.
void run_visit(const VisitRequest& request, Ledger& ledger, const EventSink& report);

// Prepares the data of every job, once for all jobs that share it. Gives each job's
// Assignment::data and failure.
std::vector<Assignment> prepare_jobs(const std::vector<Job>& jobs, const fs::path& scratch,
                                     Ledger& ledger, const EventSink& report);

}  // namespace mitsuite
