#pragma once

#include <vector>

#include "model/input.h"

namespace mitsuite {

// Two exports of one log may overlap. If two sheets give the same values for every visit and test
// that both name, the later sheet's are removed. Where only some agree, they are separate runs that
// number their visits alike, or a corrected copy; a warning names them.
void drop_shared_visits(std::vector<Input>& inputs, Remarks& remarks);

}  // namespace mitsuite
