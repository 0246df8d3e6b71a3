#pragma once

#include "campaign/progress.h"
#include "routes/route.h"
#include "store/result_writer.h"

namespace mitsuite {

struct ProbeSetting {
  Route& route;
  const PreparedData& prepared;
  Ledger& ledger;
  CampaignObserver& observer;
};

// Runs one trial of each profile, and throws Unavailable if one fails. So a tool that is installed
// but cannot do its job is found before the first reboot.
void require_tools_work(const ResultFolder& folder, const Plan& plan, const ProbeSetting& setting);

// Runs one trial of each job before the first round, and keeps only its time. A job that is far
// slower than usual gets less work in a trial. Then it sizes the first round, and stores the plan
// again. Throws Unavailable if two rounds cannot fit, or if a job fails that reboots would be made
// for.
void size_by_probe(ResultWriter& folder, Plan& plan, const ProbeSetting& setting,
                   const Stopwatch& since_start);

}  // namespace mitsuite
