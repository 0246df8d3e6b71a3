#include "host/topology.h"

#include <fmt/format.h>

#include "tests/support/testing.h"

namespace mitsuite {
namespace {

TEST(Topology, ChoosesWholeCoresOfOneNode) {
  const TempFolder system;
  system.write("node/node0/cpulist", "0-3\n");
  system.write("node/node1/cpulist", "4-7\n");
  for (int cpu = 0; cpu < 8; ++cpu) {
    system.write(fmt::format("cpu/cpu{}/topology/thread_siblings_list", cpu),
                 fmt::format("{}-{}\n", cpu / 2 * 2, cpu / 2 * 2 + 1));
  }
  const CpuList all = {0, 1, 2, 3, 4, 5, 6, 7};
  EXPECT_THAT(cpus_on_one_node(all, 2, system.path()), ElementsAre(0, 2));
  EXPECT_THAT(cpus_on_one_node({3, 4, 5, 6, 7}, 3, system.path()), ElementsAre(4, 5, 6));
  EXPECT_EQ(cpus_on_one_node(all, 5, system.path()), all);
  EXPECT_THAT(cpus_on_one_node(all, 2, system / "absent"), ElementsAre(0, 1));
}

}  // namespace
}  // namespace mitsuite
