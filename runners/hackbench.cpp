#include "runners/support.h"

namespace mitsuite {
namespace {

class HackbenchWorkload : public Workload {
 public:
  HackbenchWorkload(const Job& job, Workspace& workspace) : job_(job), workspace_(workspace) {}

  std::vector<Reading> trial() override { return job_readings(parse_hackbench(run().text())); }

  std::vector<Reading> paused_trial(int /*sides*/) override {
    const Output output = run();
    auto readings = job_readings(parse_hackbench(output.text()));
    readings.front().value = output.seconds;
    return readings;
  }

 private:
  Output run() {
    return workspace_.run(
        {{"hackbench", job_.option("mode") == "threads" ? "--threads" : "--process", "--groups",
          job_.option("groups"), "--loops", job_.option("loops")}});
  }

  const Job& job_;
  Workspace& workspace_;
};

class HackbenchRunner : public Runner {
 public:
  Needs needs(const Job& job) const override {
    constexpr std::uint64_t descriptors_per_group = 40;
    return {.tools = {{{"hackbench"}, "rt-tests"}},
            .open_files = descriptors_per_group * job.number("groups") + 64,
            .self_contained = true,
            .pausing = Pausing::sound,
            .can_be_pinned = false};
  }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    return std::make_unique<HackbenchWorkload>(job, workspace);
  }
};

}  // namespace

std::shared_ptr<Runner> make_hackbench_runner() { return std::make_shared<HackbenchRunner>(); }

}  // namespace mitsuite
