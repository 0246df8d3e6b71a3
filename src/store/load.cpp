#include "store/load.h"

#include <fmt/format.h>

#include <algorithm>

#include "host/files.h"
#include "host/locations.h"
#include "input/file.h"
#include "model/errors.h"
#include "model/result_editor.h"
#include "model/text.h"
#include "parsers/parsers.h"
#include "phoronix/identify.h"
#include "phoronix/labels.h"
#include "phoronix/result_csv.h"
#include "phoronix/result_xml.h"
#include "store/combine.h"
#include "store/copies.h"
#include "store/csv_import.h"
#include "store/result_folder.h"
#include "store/spellings.h"

namespace mitsuite {
namespace {

[[noreturn]] void refuse_as_too_large(const std::string& source) {
  throw InputError(source + " holds more than fits in memory");
}

Input input_from_folder(const std::string& source) {
  if (const auto folder = result_folder_of(source)) {
    Input input{.source = source};
    input.result = folder->load(input.warnings);
    if (input.result.tests.empty())
      throw InputError(fmt::format("result '{}' holds no trials. {}", source, folder->early_end()));
    return input;
  }
  if (is_folder(source)) throw InputError(source + " holds no composite.xml");
  throw InputError(
      fmt::format("there is no file or result '{}'.{}", source,
                  contains(source, "/") ? "" : suggest(source, ResultFolder::names())));
}

Input input_from_table(const std::string& text, const std::string& source, DecimalMark mark) {
  try {
    if (auto result = read_phoronix_csv(text, source, mark))
      return {.source = source, .result = std::move(*result)};
    return read_csv_input(text, source, mark);
  } catch (const InputError&) {
    const auto tool = recognize_tool(text);
    if (!tool) throw;
    throw InputError(
        fmt::format("{0} is the output of {1}. Import it, and then name the result in its place:\n"
                    "  mitsuite import {1} {2} --name NAME --as 'MACHINE: CONFIGURATION'",
                    source, *tool, shell_quote(source)));
  }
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
  const std::size_t first_visit = result.visits.size();
  ResultEditor editor(result);
  // Not through the editor, for which a visit that two inputs have would be one.
  std::ranges::move(part.visits, std::back_inserter(result.visits));
  all.input_of_visit.resize(result.visits.size(), all.sources.size() - 1);
  for (Test& test : part.tests) {
    const std::size_t index = editor.add_test(test);
    for (Sample& sample : test.samples) {
      sample.visit += first_visit;
      result.tests[index].samples.push_back(std::move(sample));
    }
  }
}

}  // namespace

std::optional<ResultFolder> result_folder_of(const std::string& source) {
  for (const auto& folder : {ResultFolder(source), ResultFolder(results_folder() / source)}) {
    if (!source.empty() && folder.exists()) return folder;
  }
  return std::nullopt;
}

Input input_from_bytes(std::string bytes, const std::string& source, const ReadOptions& options) {
  try {
    std::string text = decode_text(std::move(bytes), source);
    const std::string_view content = trim(text);
    if (content.empty()) throw InputError(source + " is empty");
    if (!content.starts_with('<')) return input_from_table(text, source, options.decimal);
    return {.source = source, .result = read_result_xml(std::move(text), source)};
  } catch (const std::bad_alloc&) {
    refuse_as_too_large(source);
  }
}

Result parse_input(std::string bytes, const std::string& source, const ReadOptions& options) {
  return input_from_bytes(std::move(bytes), source, options).result;
}

Input read_input(const std::string& source, const ReadOptions& options) {
  try {
    std::error_code ignored;
    const bool is_plain_file = !is_folder(source) && fs::exists(source, ignored);
    if (!is_plain_file) return input_from_folder(source);
    return input_from_bytes(read_bytes(source), source, options);
  } catch (const std::bad_alloc&) {
    refuse_as_too_large(source);
  }
}

Result merge_inputs(std::vector<Input> inputs, const ReadOptions& options, Remarks& remarks) {
  for (const auto& input : inputs)
    remarks.warnings.insert(remarks.warnings.end(), input.warnings.begin(), input.warnings.end());
  apply_labels(inputs, options.labels);
  identify_foreign_visits(inputs, remarks);
  unify_units(inputs, remarks);
  drop_copies(inputs, remarks);
  warn_of_similar_configurations(inputs, remarks);
  return combine(std::move(inputs), remarks);
}

SeparateInputs keep_inputs_separate(std::vector<Input> inputs, const ReadOptions& options,
                                    Remarks& remarks) {
  apply_labels(inputs, options.labels);
  unify_units(inputs, remarks);
  SeparateInputs all;
  for (Input& input : inputs) {
    std::ranges::copy(input.warnings, std::back_inserter(remarks.warnings));
    all.sources.push_back(input.source);
    append_input(all, resolve_alone(std::move(input), remarks));
  }
  return all;
}

}  // namespace mitsuite
