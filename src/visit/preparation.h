#pragma once

#include "host/ledger.h"
#include "model/event.h"
#include "model/plan.h"

namespace mitsuite {

// Prepares the data of every job in `folder`, once for all jobs that share it. A job that cannot be
// prepared gets its reason. No visit may be open, since this ends every child that is left over.
PreparedData prepare_jobs(const Plan& plan, const fs::path& folder, Ledger& ledger,
                          const Notify& announce_step);

}  // namespace mitsuite
