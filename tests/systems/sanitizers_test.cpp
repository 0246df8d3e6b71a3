#include "tests/support/other_systems.h"

namespace mitsuite {
namespace {

TEST(Sanitizers, SlowTheUnitTestsPassUnderAsanAndUbsan) {
  EXPECT_THAT(run_system_script("scripts/sanitize").out, HasSubstr("[  PASSED  ]"));
}

}  // namespace
}  // namespace mitsuite
