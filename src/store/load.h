#pragma once

#include <string>
#include <vector>

#include "input/csv.h"
#include "model/input.h"
#include "store/result_folder.h"

namespace mitsuite {

struct ReadOptions {
  std::vector<std::string> labels;
  DecimalMark decimal = DecimalMark::unknown;
};

// Result XML or CSV, told apart by content. Throws InputError.
Input input_from_bytes(std::string bytes, const std::string& source, const ReadOptions& options);

// The same, without the warnings.
Result parse_input(std::string bytes, const std::string& source, const ReadOptions& options);

// The result that has this path or this name.
std::optional<ResultFolder> result_folder_of(const std::string& source);

// A file, a result's folder, or a result's name. Throws InputError.
Input read_input(const std::string& source, const ReadOptions& options);

// Names every visit, drops what inputs repeat of each other, and makes one result.
Result merge_inputs(std::vector<Input> inputs, const ReadOptions& options, Remarks& remarks);

// Likewise, but pools nothing between the inputs.
SeparateInputs keep_inputs_separate(std::vector<Input> inputs, const ReadOptions& options,
                                    Remarks& remarks);

}  // namespace mitsuite
