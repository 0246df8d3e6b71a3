#include "host/topology.h"

#include <fmt/format.h>

#include <algorithm>

#include "host/files.h"

namespace mitsuite {
namespace {

CpuList cpus_listed_in(const fs::path& file) {
  return parse_cpu_list(read_if_present(file)).value_or(CpuList());
}

std::vector<CpuList> usable_cpus_by_node(const CpuList& usable, const fs::path& system) {
  std::vector<CpuList> nodes;
  for (const auto& node : folder_entries(system / "node")) {
    CpuList cpus;
    std::ranges::set_intersection(cpus_listed_in(node / "cpulist"), usable,
                                  std::back_inserter(cpus));
    if (!cpus.empty()) nodes.push_back(cpus);
  }
  return nodes.empty() ? std::vector<CpuList>(1, usable)
                       : nodes;  // A kernel without NUMA lists none.
}

}  // namespace

CpuList cpus_on_one_node(const CpuList& usable, int count, const fs::path& system) {
  const auto is_first_of_its_core = [&](int cpu) {
    const CpuList siblings =
        cpus_listed_in(system / fmt::format("cpu/cpu{}/topology/thread_siblings_list", cpu));
    return siblings.empty() || siblings.front() == cpu;
  };
  for (CpuList cpus : usable_cpus_by_node(usable, system)) {
    if (std::ssize(cpus) < count) continue;
    std::ranges::stable_partition(cpus, is_first_of_its_core);
    cpus.resize(count);
    std::ranges::sort(cpus);
    return cpus;
  }
  return usable;
}

}  // namespace mitsuite
