#include <fmt/format.h>

#include <ctime>
#include <map>

#include "report/gate_text.h"
#include "report/report.h"
#include "text/text.h"

// Prometheus's text format, for node_exporter's textfile collector. That refuses a file with
// timestamps or with a series that stands twice. Each command has names of its own, so that their
// files can share a folder.
namespace mitsuite {
namespace {

using Labels = std::vector<std::pair<const char*, std::string>>;

Labels joined(Labels first, const Labels& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string label_value(const std::string& text) {
  return replace_all(replace_all(replace_all(valid_text(text), "\\", "\\\\"), "\"", "\\\""), "\n",
                     "\\n");
}

std::optional<double> unix_time(const std::string& utc) {
  std::tm time{};
  const char* rest = ::strptime(utc.c_str(), "%Y-%m-%d", &time);
  if (rest == nullptr) return std::nullopt;
  ::strptime(rest, " %H:%M:%S", &time);  // A sheet may give only the day.
  return static_cast<double>(::timegm(&time));
}

class Gauges {
 public:
  Gauges(std::string prefix, const Comparison& comparison)
      : prefix_(std::move(prefix)), comparison_(comparison) {}

  void add(const std::string& name, const std::string& help, const Labels& labels, double value) {
    std::string& family = families_[name];
    if (family.empty())
      family = fmt::format("# HELP {0}{1} {2}\n# TYPE {0}{1} gauge\n", prefix_, name, help);
    constexpr std::size_t longest_title = 100;
    std::string series =
        fmt::format(R"({}{}{{result="{}")", prefix_, name,
                    label_value(shorten(comparison_.result->title, longest_title)));
    for (const auto& [label, text] : labels)
      series += fmt::format(R"(,{}="{}")", label, label_value(text));
    // Names may differ in nothing but bytes that are no text.
    if (const int count = ++times_added_[series]; count > 1)
      series += fmt::format(R"(,repeat="{}")", count);
    family += fmt::format("{}}} {}\n", series, value);
  }

  void add_with_interval(const std::string& name, const std::string& unit, const std::string& help,
                         const Labels& labels, double value,
                         const std::optional<Interval>& interval) {
    add(name + unit, help, labels, value);
    if (!interval) return;
    add(name + "_low" + unit, "The lower end of its 95% interval.", labels, interval->low);
    add(name + "_high" + unit, "The upper end of its 95% interval.", labels, interval->high);
  }

  void add_loss(const std::string& name, const std::string& help, const Labels& labels,
                const Estimate& estimate) {
    std::optional<Interval> losses;
    if (estimate.replicated() && estimate.interval)
      losses = {1 - estimate.interval->high, 1 - estimate.interval->low};
    add_with_interval(name, "_ratio", help, labels, 1 - estimate.relative, losses);
  }

  void add_shift(const std::string& scope, const Labels& labels, const Shift& shift) {
    if (shift.cost)
      add_loss(scope + "cost_change", "The further share of the speed that the protections take.",
               labels, shift.cost->change);
    if (shift.speed)
      add_loss(scope + "speed_loss", "The share of its earlier speed that the protected side lost.",
               labels, *shift.speed);
  }

  // Without the machine's version, so that a series goes on through an update.
  Labels labels_of(const Pairing& pairing) const {
    return {{"machine", comparison_.result->visits[pairing.visits.front()].machine},
            {"configuration", pairing.configuration},
            {"emulated", pairing.emulated ? "true" : "false"}};
  }

  Labels labels_of(std::size_t test) const {
    return {{"test", comparison_.test_names[test]},
            {"kind", name_of(comparison_.result->tests[test].kind)}};
  }

  void add_pairing(const Pairing& pairing, std::size_t missing_tests) {
    const Labels side = labels_of(pairing);
    add("missing_tests", "The primary tests that the summary lacks.", side,
        static_cast<double>(missing_tests));
    if (const auto time = unix_time(pairing.measured))
      add("measured_timestamp_seconds", "When the last visit started.", side, *time);
    if (!pairing.has_baseline()) return;
    const Labels sides = joined(side, {{"baseline", pairing.baseline}});
    for (const Row& row : pairing.rows) {
      add_loss(
          "cost", "The share of the baseline's speed that a test loses.",
          joined(joined(sides, labels_of(row.test)), {{"primary", row.primary ? "true" : "false"}}),
          row.estimate);
    }
    if (pairing.summary)
      add_loss("overall_cost", "The cost over the applications, where there are any.", sides,
               *pairing.summary);
    if (const auto& summary = pairing.microbenchmarks.summary)
      add_loss("microbenchmark_cost", "The cost over the microbenchmarks beside them.", sides,
               *summary);
  }

  std::string text(const GateDecisions& gates) && {
    for (const GateDecision& gate : gates) {
      const Labels labels = {{"gate", replace_all(gate_option(gate.kind), "--", "")}};
      add("gate_failed", "1 if the gate failed.", labels,
          gate.outcome == GateOutcome::failed ? 1 : 0);
      add("gate_cannot_tell", "1 if the gate could not tell.", labels,
          gate.outcome == GateOutcome::cannot_tell ? 1 : 0);
    }
    std::string all;
    for (const auto& [name, family] : families_) all += family;
    return all;
  }

 private:
  std::string prefix_;
  const Comparison& comparison_;
  std::map<std::string, std::string> families_;  // The lines of one name must stand together.
  std::map<std::string, int> times_added_;
};

void add_host_gauges(Gauges& gauges, const std::string& scope, const Labels& labels,
                     const HostShare& share) {
  gauges.add(scope + "hosts", "The machines that --hosts gave, and that are counted.", labels,
             share.hosts);
  gauges.add_with_interval(scope + "hosts_for_protections", "",
                           "How many of them go to the protections.", labels,
                           share.for_protections(), share.interval());
}

}  // namespace

std::string comparison_prometheus(const Comparison& comparison, const GateDecisions& gates) {
  Gauges gauges("mitsuite_", comparison);
  for (const auto* pairings : {&comparison.pairings, &comparison.empty_pairings}) {
    for (const Pairing& pairing : *pairings) {
      if (!pairing.superseded) gauges.add_pairing(pairing, pairing.missing_tests.size());
    }
  }
  const Capacity capacity = comparison.capacity.value_or(Capacity());
  if (capacity.total) add_host_gauges(gauges, "", {}, *capacity.total);
  for (const Capacity::Service& service : capacity.services) {
    if (service.obstacle == nullptr)
      add_host_gauges(gauges, "service_", {{"service", service.name}}, service.share);
  }
  return std::move(gauges).text(gates);
}

std::string diff_prometheus(const Diff& diff, const GateDecisions& gates) {
  Gauges gauges("mitsuite_diff_", diff.costs);
  for (const Change& change : diff.changes()) {
    const Pairing& after = diff.costs.pairings[change.after];
    const Labels side = gauges.labels_of(after);
    gauges.add_pairing(after, change.missing_tests.size());
    for (const Change::TestChange& row : change.rows)
      gauges.add_shift("", joined(side, gauges.labels_of(row.test)), row.shift);
    gauges.add_shift("overall_", side, change.summary);
  }
  return std::move(gauges).text(gates);
}

std::string history_prometheus(const History& history, const GateDecisions& gates) {
  Gauges gauges("mitsuite_history_", history.costs);
  for (const History::Line& line : history.lines) {
    if (line.is_retired) continue;
    const History::Entry& latest = line.runs.back();
    const Pairing& pairing = history.pairing_of(latest);
    gauges.add_pairing(pairing, latest.missing_tests.size());
    gauges.add_shift("overall_", gauges.labels_of(pairing), latest.against_earlier());
  }
  return std::move(gauges).text(gates);
}

}  // namespace mitsuite
