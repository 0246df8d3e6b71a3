#include "visit/preparation.h"

#include "host/identity.h"
#include "host/secrets.h"
#include "runners/registry.h"
#include "visit/local_workspace.h"

namespace mitsuite {
namespace {

// Under sudo, a user's own lines run as that user, here as in the visits.
Account preparing_account(const Plan& plan, const Job& job, const Needs& needs) {
  if (job.service) return {plan.uid, plan.gid};
  return needs.as_caller ? Account() : workload_account();
}

// Gives the reason if it fails.
std::string prepare_job(const Plan& plan, const Job& job, const fs::path& folder,
                        const std::string& data, Ledger& ledger) {
  try {
    const Runner& runner = runner_for(job);
    const Needs needs = runner.needs(job);
    const TimeLimits limits = time_limits(job, needs, plan.timeout_seconds, false);
    LocalWorkspace workspace({.parent = folder,
                              .visit_folder = folder,
                              .account = preparing_account(plan, job, needs),
                              .ledger = &ledger,
                              .limits = limits,
                              .secrets = secrets_of(job)});
    const double budget = plan.budget_seconds > 0 ? plan.budget_seconds : limits.preparation;
    workspace.allow_each_program(std::min(limits.preparation, budget));
    runner.prepare(job, workspace);
    workspace.keep_as(folder / data);
    return {};
  } catch (const std::exception& error) {
    throw_if_interrupted();
    return std::string("could not be prepared: ") + error.what();
  } catch (...) {
    return std::string("could not be prepared: ") + foreign_exception;
  }
}

}  // namespace

PreparedData prepare_jobs(const Plan& plan, const fs::path& folder, Ledger& ledger,
                          const Notify& announce_step) {
  PreparedData prepared{.folder = folder};
  TextMap failures;  // By data folder; empty where it was prepared.
  for (const auto& job : plan.jobs) {
    const std::string kind = runner_for(job).needs(job).data;
    if (kind.empty()) {
      prepared.jobs.emplace_back();
      continue;
    }
    const std::string data = "prepared/" + id_for(job.folder + "\n" + kind);
    if (!failures.contains(data)) {
      announce_step(job.title + ": preparing data");
      failures[data] = prepare_job(plan, job, folder, data, ledger);
    }
    prepared.jobs.push_back({.data = data, .failure = failures[data]});
  }
  return prepared;
}

}  // namespace mitsuite
