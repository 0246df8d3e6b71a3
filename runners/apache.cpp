#include <fmt/core.h>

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

class ApacheRunner : public Runner {
 public:
  Needs needs(const Job& job) const override { return web_needs(job, apache_tool()); }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    return start_web_load(job, workspace, [&](int port) {
      // A process whose threads are all busy closes kept-alive connections, which wrk counts as
      // errors. So each has a thread for every connection.
      const std::int64_t threads = job.number("connections") + 16;
      const std::int64_t processes =
          std::min<std::int64_t>(threads_for(job.number("connections")), 8);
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
          {{program, "-d", workspace.folder(), "-f", "httpd.conf", "-DFOREGROUND"}}, SIGTERM);
    });
  }
};

}  // namespace

std::shared_ptr<Runner> make_apache_runner() { return std::make_shared<ApacheRunner>(); }

}  // namespace mitsuite
