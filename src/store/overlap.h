#pragma once

#include "store/series.h"

// The rules that tell a copy from a replicate.
namespace mitsuite {

// A visit of a copy, and the same visit in the original.
struct Twins {
  const SeriesVisit* copy = nullptr;
  const SeriesVisit* original = nullptr;
};

struct Overlap {
  std::vector<Twins> twins;  // Empty if the series are independent measurements.
  std::size_t edits = 0;     // How often twins give other values for one test.
};

// A round, or a visit outside rounds.
using Block = std::vector<const SeriesVisit*>;
// The trials of each visit of a block, in an order that does not depend on the file's.
using BlockContent = std::vector<std::vector<Fingerprint>>;

struct BlockIndex {
  std::map<BlockContent, std::vector<Block>> by_content;
  std::size_t blocks = 0;
};

// The series must outlive the finder. It indexes an original once, however many copies it meets.
class OverlapFinder {
 public:
  Overlap find(const Series& copy, const Series& original);

 private:
  Overlap by_values(const Series& copy, const Series& original);

  // By the original, whether blocks are rounds, and the tests that count.
  std::map<std::tuple<const Series*, bool, std::set<Fingerprint>>, BlockIndex> indices_;
};

}  // namespace mitsuite
