#include "analysis/finding.h"

#include <algorithm>
#include <set>
#include <utility>

#include "analysis/finding_types.h"
#include "text/text.h"

namespace mitsuite {

Finding finding_for(const Omission& omission) {
  std::vector<std::string> numbers(omission.lines.size());
  std::ranges::transform(omission.lines, numbers.begin(),
                         [](std::size_t line) { return std::to_string(line); });
  const std::string lines = (numbers.size() == 1 ? "line " : "lines ") + short_list_text(numbers);
  const auto about = [&](const FindingType& type, const std::string& detail) {
    return Finding{.type = &type, .values = {omission.source, detail}};
  };
  if (omission.kind == OmissionKind::commented_rows) return about(finding::commented_rows, lines);
  if (omission.kind == OmissionKind::incomplete_rows) return about(finding::incomplete_rows, lines);
  if (omission.kind == OmissionKind::derived_columns)
    return about(finding::derived_columns, join(omission.columns, "', '"));
  return about(finding::unreadable_input, std::string(before(omission.error, "\n")));
}

void name_runs(Findings& findings,
               const std::function<std::string(std::size_t visit)>& run_of_visit) {
  std::set<std::tuple<std::string, std::string, std::vector<std::size_t>>> listed;
  for (Finding& item : std::exchange(findings, {})) {
    if (item.is(finding::not_a_score) || item.is(finding::no_direction)) {
      if (!listed.emplace(item.machine, item.configuration, item.tests).second) continue;
    } else if (item.visit) {
      item.run = run_of_visit(*item.visit);
    }
    findings.push_back(std::move(item));
  }
}

}  // namespace mitsuite
