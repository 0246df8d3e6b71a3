#pragma once

#include <cstdint>
#include <vector>

namespace mitsuite {

// The order of `count` configurations in a round, from 1. Each even round reverses the one before,
// which cancels steady drift; with more than two, pairs of rounds go through a balanced Latin
// square. The seed draws which round of each pair comes first, and who takes which place in each
// square, so that no periodic noise can keep step. A seed of 0 draws nothing.
std::vector<std::size_t> round_order(std::size_t count, int round, std::uint32_t seed);

}  // namespace mitsuite
