#include "runners/support.h"

namespace mitsuite {
namespace {

class HackbenchRunner : public Runner {
 public:
  Needs needs(const Job& job) const override {
    constexpr std::uint64_t descriptors_per_group = 40;
    return {.tools = {{{"hackbench"}, "rt-tests"}},
            .open_files = descriptors_per_group * job.number("groups") + 64};
  }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    return each_trial([&] {
      const Output output =
          workspace.run({{"hackbench", job.option("mode") == "threads" ? "--threads" : "--process",
                          "--groups", job.option("groups"), "--loops", job.option("loops")}});
      return job_readings(parse_hackbench(output.text()));
    });
  }
};

}  // namespace

std::shared_ptr<Runner> make_hackbench_runner() { return std::make_shared<HackbenchRunner>(); }

}  // namespace mitsuite
