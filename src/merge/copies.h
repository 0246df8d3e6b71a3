#pragma once

#include "model/input.h"

namespace mitsuite {

// Copies are not replication. Visits with ids count once when they are combined, but a sheet has no
// ids. So this removes a sheet's rows of a machine if another input has every one of them, exactly;
// and the visits that were exported from another input. Values that merely agree in part are no
// copy.
void drop_copies(std::vector<Input>& inputs, Remarks& remarks);

}  // namespace mitsuite
