#include "host/machine.h"

#include "tests/support/testing.h"

namespace mitsuite {
namespace {

TEST(Machine, AFoldersFileSystemIsThatOfTheNearestMount) {
  const TempFolder folder;
  fs::create_directory_symlink("/proc/self", folder / "link");
  EXPECT_EQ(filesystem_type(folder / "link"), "proc");
  EXPECT_THAT(filesystem_type(folder.path()), AllOf(Not(IsEmpty()), Not("proc")));
  EXPECT_EQ(filesystem_type(folder / "absent"), "");
}

}  // namespace
}  // namespace mitsuite
