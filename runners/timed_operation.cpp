#include "host/locations.h"
#include "runners/support.h"

namespace mitsuite {
namespace {

// osbench and syscall: our own helper repeats one operation for a while, by its own time.
class TimedOperationRunner : public Runner {
 public:
  Needs needs(const Job& /*job*/) const override {
    return {.disk_bytes = 8 * mebibyte,
            .memory_bytes = 128 * mebibyte,
            .self_contained = true,
            .pausing = Pausing::sound,
            .fixed_time = true,
            .can_be_pinned = false};
  }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    return each_trial([&] {
      const Command command{
          {workload_program(), job.runner, job.option("operation"), job.option("milliseconds")}};
      return job_readings(parse_osbench(workspace.run(command).text()));
    });
  }
};

}  // namespace

std::shared_ptr<Runner> make_osbench_runner() { return std::make_shared<TimedOperationRunner>(); }
std::shared_ptr<Runner> make_syscall_runner() { return std::make_shared<TimedOperationRunner>(); }

}  // namespace mitsuite
