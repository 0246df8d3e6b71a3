#include "runners/registry.h"

#include <fmt/format.h>

#include "runners/plugin_loader.h"
#include "text/text.h"

// One line per workload. Each is defined in a file of this folder.
#define MITSUITE_RUNNERS(RUNNER) \
  RUNNER(analytics)              \
  RUNNER(apache)                 \
  RUNNER(command)                \
  RUNNER(compilebench)           \
  RUNNER(gimp)                   \
  RUNNER(hackbench)              \
  RUNNER(kernel_build)           \
  RUNNER(mysql)                  \
  RUNNER(nginx)                  \
  RUNNER(osbench)                \
  RUNNER(pgbench)                \
  RUNNER(phoronix)               \
  RUNNER(redis)                  \
  RUNNER(syscall)

#define MITSUITE_DECLARE(name) std::shared_ptr<Runner> make_##name##_runner();
#define MITSUITE_ENTRY(name) {#name, make_##name##_runner()},

namespace mitsuite {

MITSUITE_RUNNERS(MITSUITE_DECLARE)

const Runner& runner_for(const Job& job) {
  static const std::map<std::string, std::shared_ptr<Runner>> runners = {
      MITSUITE_RUNNERS(MITSUITE_ENTRY)};
  if (job.runner.ends_with(".so")) return load_plugin(job.runner);
  if (runners.contains(job.runner)) return *runners.at(job.runner);
  std::vector<std::string> names;
  names.reserve(runners.size());
  for (const auto& [name, runner] : runners) names.push_back(name);
  throw InputError(fmt::format("profile '{}' names the unknown runner '{}'.{}", job.profile,
                               job.runner, suggest(job.runner, names)));
}

}  // namespace mitsuite
