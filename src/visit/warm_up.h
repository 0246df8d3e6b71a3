#pragma once

#include <vector>

#include "model/visit.h"

namespace mitsuite {

// Follows the runs of a warm-up. It watches the server's processor time as well as the score, since
// that alone shows a server warming up behind a slow or paced load.
class WarmUp {
 public:
  void add(const Trial& run);

  // Whether the latest runs were clearly better than all before them.
  bool still_improves() const;
  bool has_settled() const;

 private:
  // Logarithms, higher for a better run.
  std::vector<double> scores_;
  std::vector<double> server_speeds_;
};

}  // namespace mitsuite
