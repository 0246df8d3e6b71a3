#pragma once

#include <memory>

#include "host/ledger.h"
#include "model/plan.h"
#include "protection/configurations.h"
#include "routes/live_visit.h"

namespace mitsuite {

// What a route can do. Callers ask this, and never which route it is.
struct RouteTraits {
  bool makes_rounds = true;   // It can reach other configurations than the present one.
  Reach reach = Reach::boot;  // Which configurations those are.
  bool boots_guests = false;  // Its visits are always guests.
  bool reboots = false;       // This process ends between its visits.
  bool offers_turns = false;  // It can keep two visits open, and pause each.
};

RouteTraits traits_of(RouteKind kind);

// Whether the plan's trials run in a guest.
bool measures_in_guest(const Plan& plan);

// A way to put a machine into a configuration, and back. It opens live visits; the campaign alone
// decides what they do, and in which order.
class Route {
 public:
  virtual ~Route() = default;

  // Throws InputError if the plan cannot be carried out here. It changes nothing.
  virtual void check(const Plan& plan) const = 0;

  // What the user must agree to first; empty if nothing.
  virtual std::vector<std::string> risks(const Plan& /*plan*/) const { return {}; }

  // Fills in what trying this machine can tell, such as how many sides it holds at once. It
  // fetches nothing and leaves nothing behind, so a dry run may call it.
  virtual void probe(Plan& /*plan*/, const Notify& /*notify*/) {}

  // Decides all that the plan leaves open, before it is stored.
  virtual void resolve_defaults(Plan& plan, Ledger& /*ledger*/, const Notify& notify) {
    probe(plan, notify);
  }

  // Sets out for the request's configuration. The visit's first wait() throws Failure if the state
  // there does not fit it. The visit sends its steps, notices and trials to `report`.
  virtual std::unique_ptr<LiveVisit> open_visit(const Plan& plan, VisitRequest request,
                                                Ledger& ledger, EventSink report) = 0;
};

std::unique_ptr<Route> make_route(RouteKind kind);

}  // namespace mitsuite
