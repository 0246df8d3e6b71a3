#pragma once

#include "analysis/comparison.h"
#include "report/page.h"

// The parts of a comparison that the table, Markdown and HTML share.
namespace mitsuite {

Table pairing_table(const Comparison& comparison, const Pairing& pairing);
// What each switch costs, and what turning it off would open.
Table attribution_table(const Comparison& comparison, const Attribution& attribution);
Bullets exposure_list(const Attribution& attribution);
inline constexpr const char* attribution_note =
    "Each cost is that of default against all protections but that one. Protections overlap and "
    "compound, so the parts need not make up the whole. This is no advice to turn any off.";

Table groups_table(const Comparison& comparison);
Bullets left_out_list(const Comparison& comparison);

}  // namespace mitsuite
