#pragma once

#include <vector>

#include "model/input.h"

namespace mitsuite {

// Copies are not replication. A CSV file has no visit ids, so its copy is known by its values:
// saved again, sorted, grown, corrected, merged into XML, or exported from a result. This removes
// from each input the CSV trials that another input has too, and says so. What a copy adds to a
// visit or a round joins that visit or round.
void drop_copies(std::vector<Input>& inputs, Remarks& remarks);

}  // namespace mitsuite
