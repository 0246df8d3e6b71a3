#pragma once

#include "tests/support/testing.h"

namespace mitsuite::promises {

inline const fs::path promises_folder = SOURCE_DIR "/tests/promises";

std::string content_of(const fs::path& file);

// The program in a folder that holds a copy of inputs/, with inputs/results as its stored results.
class Promise : public Program {
 protected:
  Promise();

  // `line` is what a user would type after "mitsuite".
  Output typed(const std::string& line) const;
  // Adds --format json, and expects exit status 0.
  Json typed_json(const std::string& line) const;
  void expect_status(int status, const Words& lines) const;
};

// The job that the stored results and open campaigns hold.
inline const std::string own_command =
    " --command 'sh bench.sh' --metric 'rate: ([0-9]+)' --unit ops/s --higher --machine lab";

}  // namespace mitsuite::promises
