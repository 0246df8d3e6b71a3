#include "host/locations.h"
#include "runners/support.h"

namespace mitsuite {
namespace {

class CompilebenchRunner : public Runner {
 public:
  Needs needs(const Job& job) const override {
    constexpr std::uint64_t bytes_per_file =
        28'000;  // With its share of object files, in whole blocks.
    return {.disk_bytes = bytes_per_file * job.number("files"),
            .self_contained = true,
            .pausing = Pausing::unsound,
            .can_be_pinned = false};
  }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    const auto run = [&](const std::string& phase) {
      return workspace.run(
          {{workload_program(), "compilebench", phase, job.option("files"), job.option("passes")}});
    };
    if (job.option("phase") != "create") run("set-up-" + job.option("phase"));
    return each_trial(
        [&job, run] { return job_readings(parse_compilebench(run(job.option("phase")).text())); });
  }
};

}  // namespace

std::shared_ptr<Runner> make_compilebench_runner() {
  return std::make_shared<CompilebenchRunner>();
}

}  // namespace mitsuite
