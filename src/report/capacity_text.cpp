#include "report/capacity_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/phrases.h"
#include "report/service_table.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::string host_interval_text(const Interval& hosts) {
  return short_number(hosts.low) + " to " + short_number(hosts.high);
}

std::vector<std::string> host_sentences(const Capacity& capacity) {
  std::vector<std::string> shares;
  std::vector<std::string> sentences;
  for (const auto& [name, share, tests, obstacle] : capacity.services) {
    if (obstacle != nullptr) {
      sentences.push_back(
          fmt::format("The {:.0f} for {} are not counted: {}.", share.hosts, name, obstacle->text));
      continue;
    }
    const auto interval = share.interval();
    shares.push_back(fmt::format("{}: {} of {:.0f}{}.", name, short_number(share.for_protections()),
                                 share.hosts,
                                 interval ? " (" + host_interval_text(*interval) + ")" : ""));
  }
  if (capacity.services.size() > 1) sentences.insert(sentences.begin(), join(shares, " "));
  return sentences;
}

}  // namespace

std::string hosts_clause(const Capacity& capacity, const Subject& subject) {
  const HostShare total = capacity.total.value();
  const bool counts_all = std::ranges::none_of(
      capacity.services, [](const auto& one) { return one.obstacle != nullptr; });
  const std::string hosts = fmt::format("{} {}{}", counts_all ? "your" : "the",
                                        counted(static_cast<std::size_t>(total.hosts), "host"),
                                        counts_all ? "" : " that can be counted");
  std::string purpose = "go to " + subject.name;
  if (subject.kind == Subject::Kind::extra_protection)
    purpose = "would go to an extra protection: " + subject.name;
  if (subject.kind == Subject::Kind::other || subject.kind == Subject::Kind::less_protection)
    purpose = "go to the cost of " + subject.name;
  const auto interval = total.interval();
  const std::string sureness =
      interval ? "95% interval: " + host_interval_text(*interval) : "measured once";
  if (interval ? interval->high <= 0 : total.for_protections() <= 0)
    return fmt::format("none of {} {} ({})", hosts, purpose, sureness);
  if (interval && interval->low <= 0) {
    return fmt::format("at most {} of {} {}, and perhaps none",
                       short_number(std::ceil(10 * interval->high) / 10), hosts, purpose);
  }
  return fmt::format("about {} of {} {} ({})", short_number(total.for_protections()), hosts,
                     purpose, sureness);
}

std::vector<std::string> capacity_sentences(const Comparison& comparison) {
  if (comparison.capacity) return host_sentences(*comparison.capacity);
  if (!comparison.overview) return {};
  for (const ServiceFigure& service : comparison.overview->services) {
    const std::string more = extra_hosts_text(service);
    if (more.empty()) continue;
    return {fmt::format("For the same work, {} needs {}{} more hosts. For a total, give --hosts.",
                        comparison.test_names[service.test],
                        service.cost.estimate.replicated() ? "" : "about ", more)};
  }
  return {};
}

}  // namespace mitsuite
