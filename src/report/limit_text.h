#pragma once

#include <string>
#include <vector>

#include "analysis/comparison.h"

namespace mitsuite {

// What limited each service, and which figure therefore gives its cost.
std::vector<std::string> limit_sentences(const Comparison& comparison,
                                         const std::vector<const Pairing*>& pairings);

// Where two figures of a service disagree, or its figure may miss what its server pays.
std::vector<std::string> figure_sentences(const Comparison& comparison,
                                          const std::vector<const Pairing*>& pairings);

// What the same servers pay on the whole machine; empty if that was not checked.
std::string layout_check_text(const Overview& overview,
                              const std::vector<const Pairing*>& pairings);

// Names --layout one-core for the user's own services whose cost is noisy; empty if there are none.
std::string one_core_advice(const Comparison& comparison,
                            const std::vector<const Pairing*>& pairings);

}  // namespace mitsuite
