#include "analysis/left_out.h"

#include <set>
#include <tuple>
#include <utility>

namespace mitsuite {

void name_runs(std::vector<LeftOut>& items,
               const std::function<std::string(std::size_t visit)>& run_of_visit) {
  std::set<std::tuple<std::string, std::string, std::optional<std::size_t>>> listed;
  for (LeftOut& item : std::exchange(items, {})) {
    const bool holds_in_every_run = std::holds_alternative<left_out::NotAScore>(item.reason) ||
                                    std::holds_alternative<left_out::NoDirection>(item.reason);
    if (holds_in_every_run) {
      if (!listed.emplace(item.machine, item.configuration, item.test).second) continue;
    } else if (item.visit) {
      item.run = run_of_visit(*item.visit);
    }
    items.push_back(std::move(item));
  }
}

}  // namespace mitsuite
