#include "routes/current.h"

#include <fmt/core.h>

#include "host/identity.h"
#include "protection/assessment.h"
#include "protection/state.h"
#include "visit/visit.h"

namespace mitsuite {
namespace {

class CurrentRoute : public Route {
 public:
  void check(const Plan& plan) const override {
    const Configuration& configuration = plan.configurations.front();
    if (const auto mismatch = label_mismatch(configuration, read_running_state())) {
      throw InputError(fmt::format("this boot cannot be stored as '{}', because {}",
                                   configuration.name, *mismatch));
    }
  }

  void visit(const Plan& /*plan*/, VisitRequest request, Ledger& ledger,
             const EventSink& report) override {
    // Runs within one boot share its noise, so they are one visit.
    request.visit.id = id_for(boot_id() + request.visit.label());
    run_visit(request, ledger, report);
  }
};

}  // namespace

std::unique_ptr<Route> make_current_route() { return std::make_unique<CurrentRoute>(); }

}  // namespace mitsuite
