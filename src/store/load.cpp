#include "store/load.h"

#include <fmt/core.h>

#include "host/files.h"
#include "host/locations.h"
#include "input/file.h"
#include "model/errors.h"
#include "model/text.h"
#include "phoronix/result_xml.h"
#include "store/combine.h"
#include "store/csv_import.h"
#include "store/result_folder.h"

namespace mitsuite {

Result parse_input(std::string bytes, const std::string& source, const ReadOptions& options) {
  if (bytes.starts_with("PK\x03\x04"))
    throw InputError(source + " is a zip file or a workbook; save it as CSV");
  std::string text = decode_text(std::move(bytes), source);
  const std::string_view content = trim(text);
  if (content.empty()) throw InputError(source + " is empty");
  try {
    if (content.starts_with('<')) return read_result_xml(std::move(text), source);
    return read_result_csv(text, source, options.decimal);
  } catch (const std::bad_alloc&) {
    throw InputError(source + " holds more than fits in memory");
  }
}

Input read_input(const std::string& source, const ReadOptions& options) {
  std::error_code ignored;
  if (!is_folder(source) && fs::exists(source, ignored))
    return {source, parse_input(read_bytes(source), source, options)};
  for (const auto& folder : {ResultFolder(source), ResultFolder(results_folder() / source)}) {
    if (source.empty() || !folder.exists()) continue;
    Input input{source, folder.load()};
    if (input.result.tests.empty())
      throw InputError(fmt::format("result '{}' holds no trials. {}", source, folder.early_end()));
    return input;
  }
  if (is_folder(source)) throw InputError(source + " holds no composite.xml");
  throw InputError(
      fmt::format("there is no file or result '{}'.{}", source,
                  contains(source, "/") ? "" : suggest(source, ResultFolder::names())));
}

Result merge_inputs(std::vector<Input> inputs, const ReadOptions& options, Remarks& remarks) {
  apply_labels(inputs, options.labels);
  identify_foreign_visits(inputs, remarks);
  return combine(std::move(inputs), remarks);
}

}  // namespace mitsuite
