#pragma once

#include "analysis/comparison.h"
#include "report/page.h"

namespace mitsuite {

// For --each-mitigation: what each protection costs each test, on each machine. None of it is
// escaped.
Page attribution_page(const Comparison& comparison);

}  // namespace mitsuite
