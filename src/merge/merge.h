#pragma once

#include "model/input.h"

namespace mitsuite {

// Names every visit, converts like units, drops exact copies, and makes one result. `labels` are
// the texts of --label. Throws InputError.
Result merge_inputs(std::vector<Input> inputs, const std::vector<std::string>& labels,
                    Remarks& remarks);
// Likewise, but pools nothing between the inputs.
SeparateInputs keep_inputs_separate(std::vector<Input> inputs,
                                    const std::vector<std::string>& labels, Remarks& remarks);

}  // namespace mitsuite
