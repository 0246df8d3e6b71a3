#include "routes/route.h"

#include <fmt/core.h>

#include "model/text.h"
#include "routes/current.h"
#include "routes/guest/guest.h"
#include "routes/reboot/reboot.h"
#include "routes/runtime.h"

namespace mitsuite {

std::vector<std::string> route_names() { return {"current", "guest", "reboot", "runtime"}; }

std::unique_ptr<Route> make_route(const std::string& name) {
  if (name == "current") return make_current_route();
  if (name == "guest") return make_guest_route();
  if (name == "reboot") return make_reboot_route();
  if (name == "runtime") return make_runtime_route();
  throw InputError(fmt::format("there is no route '{}'.{}", name, suggest(name, route_names())));
}

}  // namespace mitsuite
