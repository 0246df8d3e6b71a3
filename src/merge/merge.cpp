#include "merge/merge.h"

#include <algorithm>

#include "merge/combine.h"
#include "merge/copies.h"
#include "merge/identify.h"
#include "merge/labels.h"
#include "merge/units.h"
#include "merge/uploads.h"
#include "pooling/result_editor.h"
#include "pooling/run_order.h"
#include "pooling/runs.h"

namespace mitsuite {
namespace {

// One input has its own order already.
void order_inputs(std::vector<Input>& inputs) {
  std::vector<Result*> results(inputs.size());
  std::ranges::transform(inputs, results.begin(), [](Input& input) { return &input.result; });
  if (results.size() > 1) put_in_one_order(results);
}

// Names the visits of one input without regard to any other.
Result resolve_alone(Input input, Remarks& remarks) {
  std::vector<Input> alone;
  alone.push_back(std::move(input));
  identify_foreign_visits(alone, remarks);
  return combine(std::move(alone), remarks);
}

void append_input(SeparateInputs& all, Result part) {
  Result& result = all.result;
  if (result.baseline.empty()) result.baseline = part.baseline;
  if (all.sources.size() <= 2) result.title += (result.title.empty() ? "" : ", ") + part.title;
  if (all.sources.size() == 3) result.title += " and more";
  std::ranges::move(part.omissions, std::back_inserter(result.omissions));
  const std::size_t first_visit = result.visits.size();
  ResultEditor editor(result);
  // Not through the editor, for which a visit that two inputs have would be one.
  std::ranges::move(part.visits, std::back_inserter(result.visits));
  for (Run& run : part.runs) {
    run.input = all.sources.size() - 1;
    for (std::size_t& visit : run.visits) visit += first_visit;
    result.runs.push_back(std::move(run));
  }
  for (Test& test : part.tests) {
    const std::size_t index = editor.add_test(test);
    std::vector<Sample>& samples = result.tests[index].samples;
    for (Sample& sample : test.samples) sample.visit += first_visit;
    if (samples.empty()) samples.swap(test.samples);
    std::ranges::move(test.samples, std::back_inserter(samples));
  }
}

}  // namespace

Result merge_inputs(std::vector<Input> inputs, const std::vector<std::string>& labels,
                    Remarks& remarks) {
  for (const auto& input : inputs)
    remarks.warnings.insert(remarks.warnings.end(), input.warnings.begin(), input.warnings.end());
  restore_uploads(inputs);
  apply_labels(inputs, labels);
  identify_foreign_visits(inputs, remarks);
  unify_units(inputs, remarks);
  drop_copies(inputs, remarks);
  warn_of_similar_configurations(inputs, remarks);
  order_inputs(inputs);
  return combine(std::move(inputs), remarks);
}

SeparateInputs keep_inputs_separate(std::vector<Input> inputs,
                                    const std::vector<std::string>& labels, Remarks& remarks) {
  restore_uploads(inputs);
  apply_labels(inputs, labels);
  unify_units(inputs, remarks);
  order_inputs(inputs);
  SeparateInputs all;
  for (Input& input : inputs) {
    std::ranges::copy(input.warnings, std::back_inserter(remarks.warnings));
    all.sources.push_back(input.source);
    append_input(all, resolve_alone(std::move(input), remarks));
  }
  sort_runs(all.result);
  return all;
}

}  // namespace mitsuite
