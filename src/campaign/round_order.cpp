#include "campaign/round_order.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace mitsuite {
namespace {

enum class Draw : std::uint32_t { first_of_pair, places };

// Only the engine is used, since the standard's distributions differ between libraries, and a
// campaign may be resumed by another build.
std::minstd_rand engine_for(std::uint32_t seed, Draw what, std::size_t number) {
  std::seed_seq sequence{seed, static_cast<std::uint32_t>(what),
                         static_cast<std::uint32_t>(number)};
  return std::minstd_rand(sequence);
}

std::vector<std::size_t> places_in_square(std::size_t count, std::size_t square,
                                          std::uint32_t seed) {
  std::vector<std::size_t> places(count);
  std::iota(places.begin(), places.end(), 0);
  if (seed == 0) return places;
  std::minstd_rand engine = engine_for(seed, Draw::places, square);
  for (std::size_t left = count; left > 1; --left) {
    std::swap(places[left - 1], places[engine() % left]);
  }
  return places;
}

}  // namespace

std::vector<std::size_t> round_order(std::size_t count, int round, std::uint32_t seed) {
  const std::size_t pair = round > 0 ? (round - 1) / 2 : 0;
  const std::size_t shift = count > 2 ? pair : 0;
  const auto places = places_in_square(count, pair / count, seed);
  std::vector<std::size_t> order;
  order.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    // 0, 1, n-1, 2, n-2, ...: the first row of a Williams square.
    const std::size_t in_first_row = i % 2 == 1 ? (i + 1) / 2 : count - i / 2;
    order.push_back(places[(in_first_row + shift) % count]);
  }
  const bool is_second_of_pair = round > 0 && round % 2 == 0;
  const bool pair_is_swapped = seed != 0 && engine_for(seed, Draw::first_of_pair, pair)() % 2 == 1;
  if (is_second_of_pair != pair_is_swapped) std::ranges::reverse(order);
  return order;
}

}  // namespace mitsuite
