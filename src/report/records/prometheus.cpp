#include <fmt/format.h>

#include <map>

#include "report/gate_text.h"
#include "report/records/records.h"
#include "text/text.h"

// Prometheus's text format, for node_exporter's textfile collector. That refuses a file with
// timestamps or with a series that stands twice.
namespace mitsuite {
namespace {

std::string label_value(const std::string& text) {
  return replace_all(replace_all(replace_all(valid_text(text), "\\", "\\\\"), "\"", "\\\""), "\n",
                     "\\n");
}

class GaugeFamilies {
 public:
  explicit GaugeFamilies(const Records& records) : records_(records) {}

  void add(const Record& record) {
    for (const auto& [name, unit, help, value, interval] : record.gauges) {
      add(fmt::format("{}{}", name, unit), help, record.labels, value);
      if (!interval) continue;
      add(fmt::format("{}_low{}", name, unit), "The lower end of its 95% interval.", record.labels,
          interval->low);
      add(fmt::format("{}_high{}", name, unit), "The upper end of its 95% interval.", record.labels,
          interval->high);
    }
  }

  void add(const std::string& name, std::string_view help, const Record::Labels& labels,
           double value) {
    const std::string& prefix = records_.gauge_prefix;
    std::string& family = families_[name];
    if (family.empty())
      family = fmt::format("# HELP {0}{1} {2}\n# TYPE {0}{1} gauge\n", prefix, name, help);
    constexpr std::size_t longest_title = 100;
    std::string series =
        fmt::format(R"({}{}{{result="{}")", prefix, name,
                    label_value(shorten(records_.comparison->result->title, longest_title)));
    for (const auto& [label, text] : labels)
      series += fmt::format(R"(,{}="{}")", label, label_value(text));
    // Names may differ in nothing but bytes that are no text.
    if (const int count = ++times_added_[series]; count > 1)
      series += fmt::format(R"(,repeat="{}")", count);
    family += fmt::format("{}}} {}\n", series, value);
  }

  std::string text() const {
    std::string all;
    for (const auto& [name, family] : families_) all += family;
    return all;
  }

 private:
  const Records& records_;
  std::map<std::string, std::string> families_;  // The lines of one name must stand together.
  std::map<std::string, int> times_added_;
};

}  // namespace

std::string as_prometheus(const Records& records, const std::vector<GateDecision>& gates) {
  GaugeFamilies families(records);
  records.current([&](const Record& record) { families.add(record); });
  for (const GateDecision& gate : gates) {
    const Record::Labels labels = {{"gate", replace_all(gate_option(gate.kind), "--", "")}};
    families.add("gate_failed", "1 if the gate failed.", labels,
                 gate.outcome == GateOutcome::failed ? 1 : 0);
    families.add("gate_cannot_tell", "1 if the gate could not tell.", labels,
                 gate.outcome == GateOutcome::cannot_tell ? 1 : 0);
  }
  return families.text();
}

}  // namespace mitsuite
