#include "report/finding_text.h"
#include "report/page.h"
#include "report/phrases.h"
#include "report/report.h"
#include "text/text.h"

namespace mitsuite {
namespace {

Table::Line score_line(const Score& row) {
  const std::string no_score = row.text.empty() ? "failed" : shorten(row.text, 20);
  const std::string direction = direction_word(row.test->direction);
  return {{row.name, row.value ? score_text(*row.value) : no_score, row.test->unit,
           direction.empty() || !row.value ? "" : direction, std::to_string(row.samples.size()),
           std::to_string(row.trials.size()), row.error}};
}

Page scores_page(const Scores& scores) {
  Page page = {Bullets{"Warnings", warning_sentences(scores)}};
  std::string system;
  for (const auto& row : scores.rows) {
    if (row.visit->label() != system) {
      system = row.visit->label();
      page.emplace_back(Heading{marked_name(system, row.visit->emulated)});
      if (const std::string machine = machine_text(*row.visit); !machine.empty())
        page.emplace_back(Paragraph{machine});
      page.emplace_back(
          Table{"lrllrrl", {"test", "score", "unit", "better", "visits", "trials", ""}});
    }
    auto& table = std::get<Table>(page.back());
    table.lines.push_back(score_line(row));
    if (!row.error.empty()) table.header.back() = "failures";
  }
  return page;
}

}  // namespace

std::string scores_table(const Scores& scores, const Terminal& terminal) {
  return as_terminal_text(scores_page(scores), terminal);
}

std::string scores_markdown(const Scores& scores) { return as_markdown(scores_page(scores)); }

}  // namespace mitsuite
