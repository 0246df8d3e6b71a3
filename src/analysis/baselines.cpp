#include "analysis/baselines.h"

#include <algorithm>
#include <ranges>

#include "pooling/likeness.h"
#include "text/text.h"

namespace mitsuite {
namespace {

class BaselineFinder {
 public:
  BaselineFinder(const Comparison& comparison, const SidesByConfiguration& sides)
      : result_(*comparison.result), sides_(sides), baseline_(sides.at(comparison.baseline)) {}

  BaselineChoice choose(const SideSamples& side, bool across_kernels) const {
    const std::string& kernel = kernel_of(side);
    const std::string& baseline_kernel = kernel_of(baseline_);
    if (kernel.empty() || baseline_kernel.empty() || kernel == baseline_kernel) return &baseline_;
    const SideSamples* own = own_baseline(kernel);
    if (own != nullptr && own != &side) return own;
    if (own != nullptr && sides_on(kernel) > 1) return IsBaseline{};
    if (across_kernels || was_meant_for_the_baseline(side)) return &baseline_;
    return Finding{.type = &finding::other_kernel,
                   .values = {kernel, baseline_kernel, shell_quote(baseline_.configuration)}};
  }

 private:
  const Visit& first_visit(const SideSamples& side) const {
    return result_.visits[side.visits.front()];
  }

  const std::string& kernel_of(const SideSamples& side) const {
    return first_visit(side).state.kernel;
  }

  std::ptrdiff_t sides_on(const std::string& kernel) const {
    return std::ranges::count_if(sides_ | std::views::values, [&](const SideSamples& side) {
      return kernel_of(side) == kernel;
    });
  }

  // From --also-kernel, or from a --define that gives a kernel and mitigations=off.
  const SideSamples* own_baseline(const std::string& kernel) const {
    for (const auto& [name, side] : sides_) {
      if (kernel_of(side) != kernel) continue;
      const std::string command_line = first_visit(side).state.command_line.value_or("");
      const bool is_off = std::ranges::count(words(command_line), "mitigations=off") > 0;
      if (name.starts_with(baseline_.configuration + kernel_mark)) return &side;
      if (baseline_.configuration == "off" && is_off) return &side;
    }
    return nullptr;
  }

  bool was_meant_for_the_baseline(const SideSamples& side) const {
    const Visit& visit = first_visit(side);
    const Visit& baseline_visit = first_visit(baseline_);
    if (visit.naming == Naming::labelled || baseline_visit.naming == Naming::labelled) return true;
    const bool share_a_campaign = std::ranges::any_of(baseline_.visits, [&](std::size_t other) {
      return visit.round > 0 && result_.visits[other].campaign == visit.campaign;
    });
    // Before 2019, people switched protections by booting another kernel. In such a file the
    // baseline's kernel has no other side.
    const bool switched_by_kernel =
        visit.foreign && baseline_visit.foreign && sides_on(kernel_of(baseline_)) == 1;
    return share_a_campaign || switched_by_kernel;
  }

  const Result& result_;
  const SidesByConfiguration& sides_;
  const SideSamples& baseline_;
};

}  // namespace

BaselineChoice choose_baseline(const Comparison& comparison, const SideSamples& side,
                               const SidesByConfiguration& sides, bool across_kernels) {
  const bool changed_nothing = std::ranges::all_of(
      side.visits, [&](std::size_t visit) { return comparison.result->visits[visit].dropped; });
  if (changed_nothing) return Finding{&finding::switch_changed_nothing};
  if (!sides.contains(comparison.baseline)) return Finding{&finding::no_baseline};
  if (sides.size() == 1) return Finding{&finding::only_baseline};
  if (side.configuration == comparison.baseline) return IsBaseline{};
  return BaselineFinder(comparison, sides).choose(side, across_kernels);
}

}  // namespace mitsuite
