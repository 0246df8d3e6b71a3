#include <fstream>

#include "fuzz/targets.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// The corpus holds the seeds, and every input with which a fuzzer has ever found a fault.
TEST(FuzzCorpus, NoInputCrashesOrThrowsTheUnexpected) {
  for (const auto& entry : fuzz_targets()) {
    const auto files = folder_entries(SOURCE_DIR "/fuzz/corpus/" + entry.first);
    EXPECT_THAT(files, Not(IsEmpty())) << entry.first;
    for (const auto& path : files) {
      std::ifstream file(path, std::ios::binary);
      EXPECT_NO_THROW(entry.second({std::istreambuf_iterator<char>(file), {}})) << path;
    }
  }
}

}  // namespace
}  // namespace mitsuite
