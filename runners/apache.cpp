#include <fmt/format.h>

#include <csignal>

#include "runners/support.h"
#include "runners/web_load.h"

namespace mitsuite {
namespace {

const Tool& apache_tool() {
  static const Tool tool{{"apache2", "httpd"}, "apache2-bin", "-v"};
  return tool;
}

// Distributions differ in where modules lie, and in which they compile in.
std::string apache_module_lines(const std::filesystem::path& program) {
  const std::filesystem::path prefix = program.parent_path().parent_path();
  std::string text;
  for (const char* name : {"mpm_event", "authz_core", "unixd"}) {
    for (const char* folder :
         {"lib/apache2/modules", "lib64/httpd/modules", "lib/httpd/modules", "modules"}) {
      const auto file = prefix / folder / fmt::format("mod_{}.so", name);
      if (!exists(file)) continue;
      text += fmt::format("LoadModule {}_module \"{}\"\n", name, file.string());
      break;
    }
  }
  return text;
}

// A process whose threads are all busy closes kept-alive connections, which wrk counts as errors.
// So each has a thread for every connection.
std::int64_t apache_threads(const Job& job) { return job.number("connections") + 16; }

std::int64_t apache_processes(const Job& job) {
  constexpr std::int64_t usual_limit = 8;
  constexpr std::int64_t most_threads_at_full_load = 16'384;
  const std::int64_t limit =
      job.sized_options.empty()
          ? usual_limit
          : std::max(usual_limit, most_threads_at_full_load / apache_threads(job));
  return std::min(server_threads(job, job.number("connections")), limit);
}

class ApacheRunner : public Runner {
 public:
  Needs needs(const Job& job) const override {
    constexpr std::uint64_t bytes_per_thread = 64 << 10U;
    Needs needs = web_needs(job, apache_tool());
    needs.threads = apache_processes(job) * apache_threads(job);
    needs.memory_bytes += bytes_per_thread * needs.threads;
    return needs;
  }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    return start_web_load(job, workspace, [&](int port) {
      const std::int64_t threads = apache_threads(job);
      const std::int64_t processes = apache_processes(job);
      const std::string program = installed_program(apache_tool());
      workspace.write(
          "httpd.conf",
          profile_file(job, "httpd.conf",
                       {{"PORT", std::to_string(port)},
                        {"MODULES", apache_module_lines(std::filesystem::canonical(program))},
                        {"PROCESSES", std::to_string(processes)},
                        {"THREADS", std::to_string(threads)},
                        {"WORKERS", std::to_string(processes * threads)}}));
      return workspace.serve(
          {.argv = {program, "-d", workspace.folder(), "-f", "httpd.conf", "-DFOREGROUND"}},
          SIGTERM);
    });
  }
};

}  // namespace

std::shared_ptr<Runner> make_apache_runner() { return std::make_shared<ApacheRunner>(); }

}  // namespace mitsuite
