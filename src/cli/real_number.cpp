#include "cli/real_number.h"

#include <fmt/format.h>

#include "campaign/budget.h"
#include "host/locations.h"
#include "routes/reboot/reboot.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// How the user can name this program in a command, also under sudo.
std::string program_as_typed() {
  const fs::path folder = own_program().parent_path();
  const bool is_on_every_path = folder == "/usr/bin" || folder == "/usr/local/bin";
  return is_on_every_path ? "mitsuite" : shell_quote(own_program().string());
}

}  // namespace

std::string real_number_advice(const std::string& work, const std::vector<Job>& jobs,
                               bool guests_run_natively, std::size_t sides) {
  const auto obstacle = why_it_cannot_reboot_itself();
  const bool in_guests = obstacle && guests_run_natively;
  Plan plan{.route = in_guests ? RouteKind::guest : RouteKind::reboot,
            .configurations = std::vector<Configuration>(sides),
            .jobs = jobs,
            .first_round_trials = std::vector<int>(jobs.size(), 1)};
  if (!obstacle) make_route(plan.route)->probe(plan, [](const std::string& /*note*/) {});
  const double minutes = ample_budget_seconds(plan) / 60;
  const std::string command =
      fmt::format("{}{} run {} --via {} --budget {}m", in_guests ? "" : "sudo ", program_as_typed(),
                  work, name_of(plan.route), minutes);
  if (in_guests) {
    return fmt::format("For a real number, from guests on this processor, in {} minutes:\n  {}",
                       minutes, command);
  }
  if (obstacle) {
    return fmt::format(
        "This machine cannot give its own real number, since {}. On a spare machine of its kind, "
        "which "
        "then reboots itself for {} minutes:\n  {}",
        *obstacle, minutes, command);
  }
  return fmt::format("For this machine's real number, let it reboot itself for {} minutes:\n  {}",
                     minutes, command);
}

}  // namespace mitsuite
