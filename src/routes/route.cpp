#include "routes/route.h"

#include "routes/current.h"
#include "routes/guest/guest.h"
#include "routes/reboot/reboot.h"
#include "routes/runtime.h"

namespace mitsuite {
namespace {

struct RouteEntry {
  std::unique_ptr<Route> (*make)();
  RouteTraits traits;
};

const RouteEntry& route_entry(RouteKind kind) {
  static const std::map<RouteKind, RouteEntry> routes = {
      {RouteKind::current, {make_current_route, {.makes_rounds = false}}},
      {RouteKind::guest, {make_guest_route, {.boots_guests = true, .offers_turns = true}}},
      {RouteKind::reboot, {make_reboot_route, {.reboots = true}}},
      {RouteKind::runtime, {make_runtime_route, {.reach = Reach::runtime, .offers_turns = true}}}};
  return routes.at(kind);
}

}  // namespace

RouteTraits traits_of(RouteKind kind) { return route_entry(kind).traits; }

bool measures_in_guest(const Plan& plan) {
  return traits_of(plan.route).boots_guests || plan.in_guest;
}

std::unique_ptr<Route> make_route(RouteKind kind) { return route_entry(kind).make(); }

}  // namespace mitsuite
