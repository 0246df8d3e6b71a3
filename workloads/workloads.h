#pragma once

#include <sys/wait.h>

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <system_error>

#include "host/waiting.h"

// The benchmarks that we bring ourselves. They work in the current folder, and throw if any call
// fails.
namespace mitsuite::workloads {

void compilebench(const std::string& phase, std::size_t files, int passes);
void osbench(const std::string& operation, double seconds);
void system_call(const std::string& operation, double seconds);

inline void require(bool succeeded, const char* call) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), call);
}

inline void require_clean_exit(pid_t child) {
  int status = 0;
  require(::waitpid(child, &status, 0) == child, "waitpid");
  if (status != 0) throw std::runtime_error("a child process failed");
}

struct PerOperation {
  int batch;  // Operations in one timed batch.
  const char* unit;
  const char* noun;
};

// Repeats `batch` for about `seconds`, with `tidy` untimed in between, and prints the mean time of
// one operation.
template <typename Batch, typename Tidy>
void measure(double seconds, const PerOperation& per, Batch batch, Tidy tidy) {
  const Deadline deadline(seconds);
  double timed = 0;
  double operations = 0;
  while (operations == 0 || !deadline.passed()) {
    const Stopwatch watch;
    batch();
    timed += watch.seconds();
    operations += per.batch;
    tidy();
  }
  const double scale = std::string(per.unit) == "ns" ? 1e9 : 1e6;
  std::printf("Benchmark: %.0f operations\n%f %s / %s\n", operations, timed / operations * scale,
              per.unit, per.noun);
}

// For an operation that needs no tidying.
template <typename Operation>
void measure_each(double seconds, const PerOperation& per, Operation operation) {
  const auto batch = [&] {
    for (int i = 0; i < per.batch; ++i) operation();
  };
  measure(seconds, per, batch, [] {});
}

}  // namespace mitsuite::workloads
