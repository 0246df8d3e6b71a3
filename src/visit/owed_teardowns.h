#pragma once

#include "host/ledger.h"
#include "model/event.h"
#include "model/order.h"

// From a --setup to its --teardown, a small file in the result's folder says that the teardown is
// owed. After SIGKILL or a power cut, `resume` and `abort` find the file and run the teardown.
namespace mitsuite {

bool has_a_teardown(const Plan& plan);

// These two do nothing if the request has no teardown folder or the job has no teardown. The first
// throws Failure if it cannot write its note, and the setup must then not run.
void note_teardown_owed(const VisitRequest& request, std::size_t job_index, const Job& job);
void note_teardown_done(const VisitRequest& request, std::size_t job_index);

// Runs each teardown that is owed, and says that it did or why it could not. `plan` is null if it
// cannot be read. No visit may be open.
void run_owed_teardowns(const fs::path& folder, const Plan* plan, Ledger& ledger,
                        const Notify& notify);

// Only names them, for a folder that cannot be trusted.
void report_owed_teardowns(const fs::path& folder, const Notify& notify);

}  // namespace mitsuite
