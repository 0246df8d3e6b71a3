#include "host/process_tree.h"

#include "tests/support/testing.h"

namespace mitsuite {
namespace {

TEST(ProcessTree, KnowsWhenAMemberCannotBePaused) {
  REQUIRE_ROOT();
  ProcessTree tree(::getpid());
  EXPECT_TRUE(tree.accepts_signals());
  const auto ask_as_nobody = [&] {
    constexpr uid_t nobody = 65534;
    const bool is_refused = ::setuid(nobody) == 0 && !tree.accepts_signals();
    ::_exit(is_refused ? 0 : 1);
  };
  EXPECT_EXIT(ask_as_nobody(), ::testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace mitsuite
