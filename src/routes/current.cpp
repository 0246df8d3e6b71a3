#include "routes/current.h"

#include <fmt/format.h>

#include "host/identity.h"
#include "protection/assessment.h"
#include "protection/state.h"
#include "routes/host_visit.h"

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

  std::unique_ptr<LiveVisit> open_visit(const Plan& /*plan*/, VisitRequest request, Ledger& ledger,
                                        EventSink report) override {
    // Runs within one boot share its noise, so they are one visit.
    request.visit.id = id_for(boot_id() + request.visit.label());
    return open_host_visit(std::move(request), ledger, report);
  }
};

}  // namespace

std::unique_ptr<Route> make_current_route() { return std::make_unique<CurrentRoute>(); }

}  // namespace mitsuite
