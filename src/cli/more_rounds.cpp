#include "cli/more_rounds.h"

#include "host/locations.h"
#include "routes/route.h"
#include "store/result_folder.h"

namespace mitsuite {

bool can_be_repeated(const Plan& plan) {
  const RouteTraits traits = traits_of(plan.route);
  return traits.makes_rounds && !traits.reboots;
}

std::string resumable_result(const std::string& source) {
  std::error_code absent;
  const fs::path path = fs::canonical(
      fs::exists(source, absent) ? fs::path(source) : results_folder() / source, absent);
  if (!fs::equivalent(path.parent_path(), results_folder(), absent)) return {};
  const ResultFolder folder(path);
  return folder.keeps_a_plan() && !folder.has_open_campaign() ? path.filename() : "";
}

}  // namespace mitsuite
