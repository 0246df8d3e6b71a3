#pragma once

#include "analysis/comparison.h"
#include "report/page.h"

// The parts of a comparison that the table, Markdown and HTML share.
namespace mitsuite {

Table pairing_table(const Comparison& comparison, const Pairing& pairing);
Table groups_table(const Comparison& comparison);
Bullets left_out_list(const Comparison& comparison);

}  // namespace mitsuite
