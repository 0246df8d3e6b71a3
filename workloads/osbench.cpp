#include <fcntl.h>
#include <malloc.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <thread>
#include <vector>

#include "workloads/workloads.h"

namespace mitsuite::workloads {
namespace {

void create_files(double seconds) {
  constexpr int count = 1000;
  std::vector<std::string> names(count);
  for (int i = 0; i < count; ++i) names[i] = "file-" + std::to_string(i);
  const std::string content(32, 'x');
  const auto create = [&] {
    for (const auto& name : names) {
      const int file = ::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0600);
      require(file >= 0, "open");
      require(::write(file, content.data(), content.size()) == std::ssize(content), "write");
      require(::close(file) == 0, "close");
    }
  };
  measure(seconds, {count, "us", "file"}, create, [&] {
    for (const auto& name : names) require(::unlink(name.c_str()) == 0, "unlink");
  });
}

// Starts a hundred and then waits for them all, as OSBench does.
template <typename Start, typename Finish>
void measure_lifetimes(double seconds, const char* noun, Start start, Finish finish) {
  constexpr int count = 100;
  std::array<decltype(start()), count> started{};
  const auto batch = [&] {
    for (auto& one : started) one = start();
    for (auto& one : started) finish(one);
  };
  measure(seconds, {count, "us", noun}, batch, [] {});
}

pid_t fork_child() {
  const pid_t child = ::fork();
  if (child == 0) ::_exit(0);
  require(child > 0, "fork");
  return child;
}

pid_t launch_program() {
  std::string program = "/proc/self/exe";
  std::string verb = "exit";
  const std::array<char*, 3> argv = {program.data(), verb.data(), nullptr};
  pid_t child = 0;
  errno = ::posix_spawn(&child, argv[0], nullptr, nullptr, argv.data(), environ);
  require(errno == 0, "posix_spawn");
  return child;
}

// Enough small blocks that the heap grows and shrinks through the kernel in every batch.
void allocate_memory(double seconds) {
  constexpr int count = 1'000'000;
  std::vector<void*> blocks(count);
  const auto batch = [&] {
    for (int i = 0; i < count; ++i) {
      blocks[i] = std::malloc(4 + 4 * (i % 32));
      require(blocks[i] != nullptr, "malloc");
      *static_cast<volatile char*>(blocks[i]) = 1;
    }
    for (void* block : blocks) std::free(block);
    ::malloc_trim(0);
  };
  measure(seconds, {count, "ns", "alloc"}, batch, [] {});
}

}  // namespace

void osbench(const std::string& operation, double seconds) {
  if (operation == "files") {
    create_files(seconds);
  } else if (operation == "threads") {
    const auto start = [] { return std::jthread([] {}); };
    measure_lifetimes(seconds, "thread", start, [](std::jthread& thread) { thread.join(); });
  } else if (operation == "processes") {
    measure_lifetimes(seconds, "process", fork_child, require_clean_exit);
  } else if (operation == "programs") {
    measure_lifetimes(seconds, "program", launch_program, require_clean_exit);
  } else if (operation == "memory") {
    allocate_memory(seconds);
  } else {
    throw std::invalid_argument("unknown operation " + operation);
  }
}

}  // namespace mitsuite::workloads
