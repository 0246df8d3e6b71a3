#include <map>

#include "report/finding_text.h"
#include "report/records/columns.h"
#include "report/report.h"

// The subjects of `show`.
namespace mitsuite {
namespace {

Record score_record(const Score& row) {
  Record record;
  record.column("machine", row.visit->versioned_machine())
      .column("configuration", row.visit->configuration);
  add_test_columns(record, *row.test, row.name);
  record.column("primary", row.test->primary).column("kind", name_of(row.test->kind));
  record.column("score", row.value)
      .list("trials", row.trials)
      .column("error", or_null(row.error))
      .column("text", or_null(row.text));
  record.column("visits", row.samples.size()).column("emulated", row.visit->emulated);
  return record.column("identifier",
                       row.visit->foreign ? row.visit->foreign->identifier : row.visit->label());
}

Record trial_record(const Visit& visit, const Test& test, const std::string& name, double value,
                    std::optional<std::size_t> round) {
  Record record;
  record.column("machine", visit.versioned_machine()).column("configuration", visit.configuration);
  add_test_columns(record, test, name);
  record.column("value", value)
      .column("round", round)
      .column("visit", visit.id)
      .column("vendor", visit.fact(fact::vendor));
  return record.column("primary", test.primary).column("emulated", visit.emulated);
}

}  // namespace

std::string scores_json(const Scores& scores) {
  Records records;
  records.head.nested("rows", each_of(scores.rows, score_record))
      .list("warnings", warning_sentences(scores));
  return as_json(records);
}

std::string scores_csv(const Scores& scores) {
  Records records{.csv_header = trial_record({}, {}, {}, 0, {})};
  records.tables.emplace_back("trials", [&](const Records::Sink& sink) {
    std::map<std::pair<std::string, int>, std::size_t> rounds;  // Numbered through all campaigns.
    for (const Score& row : scores.rows) {
      for (const Sample* sample : row.samples) {
        const Visit& visit = scores.result->visits[sample->visit];
        std::optional<std::size_t> round;
        if (visit.round > 0)
          round =
              rounds.try_emplace({visit.campaign, visit.round}, rounds.size() + 1).first->second;
        for (const double value : sample->values())
          sink(trial_record(visit, *row.test, row.name, value, round));
      }
    }
  });
  return as_csv(records);
}

}  // namespace mitsuite
