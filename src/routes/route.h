#pragma once

#include <memory>

#include "host/ledger.h"
#include "model/errors.h"
#include "model/event.h"
#include "model/plan.h"
#include "store/result_folder.h"

namespace mitsuite {

// The machine went away in the middle of a visit. Another visit may still work.
class VisitLost : public Failure {
 public:
  using Failure::Failure;
};

enum class Arrival { there, after_reboot };

// A way to put a machine into a configuration. A campaign calls enter and visit for each of its
// visits, and restore however it ends.
class Route {
 public:
  virtual ~Route() = default;

  // Throws InputError if the plan cannot be carried out here. It changes nothing.
  virtual void check(const Plan& plan) const = 0;
  // Decides what the plan leaves open, before it is stored.
  virtual void settle(Plan& /*plan*/, Ledger& /*ledger*/, const Notify& /*notify*/) {}

  // What the user must agree to first; empty if nothing.
  virtual std::vector<std::string> risks(const Plan& /*plan*/) const { return {}; }

  // Opens the campaign for this result, and gives the folder in which it runs until close.
  virtual ResultFolder open(ResultFolder result, Plan& plan) {
    result.open_campaign(plan);
    return result;
  }
  virtual void close(ResultFolder& folder) { folder.close_campaign(); }

  virtual Arrival enter(const Plan& /*plan*/, const Configuration& /*configuration*/,
                        int /*round*/) {
    return Arrival::there;
  }
  virtual void visit(const Plan& plan, VisitRequest request, Ledger& ledger,
                     const EventSink& report) = 0;
  // Safe to call twice. `trouble` says why the campaign ends early, if it does.
  virtual Arrival restore(const std::string& /*trouble*/) { return Arrival::there; }
  // Whether a campaign that stops early stays open for `resume`.
  virtual bool can_pause() const { return true; }
};

std::vector<std::string> route_names();
// Throws InputError with the nearest name.
std::unique_ptr<Route> make_route(const std::string& name);

}  // namespace mitsuite
