#include "store/load.h"

#include <fmt/core.h>

#include "host/files.h"
#include "host/locations.h"
#include "input/file.h"
#include "model/errors.h"
#include "model/text.h"
#include "phoronix/identify.h"
#include "phoronix/labels.h"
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
  for (const auto& folder : {ResultFolder(source), ResultFolder(results_folder() / source)}) {
    if (source.empty() || !folder.exists()) continue;
    Input input{.source = source};
    input.result = folder.load(input.warnings);
    if (input.result.tests.empty())
      throw InputError(fmt::format("result '{}' holds no trials. {}", source, folder.early_end()));
    return input;
  }
  if (is_folder(source)) throw InputError(source + " holds no composite.xml");
  throw InputError(
      fmt::format("there is no file or result '{}'.{}", source,
                  contains(source, "/") ? "" : suggest(source, ResultFolder::names())));
}

}  // namespace

Input input_from_bytes(std::string bytes, const std::string& source, const ReadOptions& options) {
  try {
    std::string text = decode_text(std::move(bytes), source);
    const std::string_view content = trim(text);
    if (content.empty()) throw InputError(source + " is empty");
    if (!content.starts_with('<')) return read_csv_input(text, source, options.decimal);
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

}  // namespace mitsuite
