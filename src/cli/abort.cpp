#include <fmt/core.h>

#include "cli/console.h"
#include "cli/measuring.h"

namespace mitsuite {
namespace {

Exit abort_campaign(const Arguments& arguments) {
  const std::string name = arguments.text("NAME");
  ResultFolder folder = ResultFolder::existing(name);
  const Session session;
  const auto plan = folder.open_plan();
  if (!plan) {
    tell(fmt::format("Result '{}' has no open campaign.", name));
    return Exit::done;
  }
  make_route(plan->route)->restore(*plan);
  folder.close_campaign();
  tell(fmt::format("The campaign of '{}' has ended. Its finished trials are kept.", name));
  return Exit::done;
}

}  // namespace

CommandSpec abort_command() {
  return {"abort",
          "End a campaign and undo all that it set up",
          {{"NAME", Parameter::required, "", "The result"}},
          abort_campaign};
}

}  // namespace mitsuite
