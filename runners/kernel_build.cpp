#include <fmt/format.h>

#include "host/files.h"
#include "host/machine.h"
#include "runners/support.h"

namespace mitsuite {
namespace {

const Tool& debian_kernel_source() {
  static const Tool tool{{"/usr/src/linux-source-*.tar.xz"}, "linux-source"};
  return tool;
}

Output run_make(Workspace& workspace, const std::vector<std::string>& arguments) {
  Command command{{"make", "--silent"},
                  {{"KBUILD_BUILD_TIMESTAMP", "2018-01-03"}},
                  workspace.folder() / "tree"};
  command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
  return workspace.run(command);
}

class KernelBuildRunner : public Runner {
 public:
  Needs needs(const Job& job) const override {
    Needs needs{.tools = {{{"gcc"}, "gcc", "--version"},
                          {{"make"}, "make"},
                          {{"flex"}, "flex"},
                          {{"bison"}, "bison"},
                          {{"bc"}, "bc"},
                          {{"xz"}, "xz-utils"}},
                .disk_bytes = (job.option("config") == "defconfig" ? 2800 : 1900) * mebibyte,
                .memory_bytes = 1024 * mebibyte,
                .data = job.option("config") + " of " + job.option("source"),
                .relocatable = true,
                .self_contained = true,
                .pausing = Pausing::sound,
                .can_be_pinned = false};
    if (job.option("source") == "debian") needs.tools.push_back(debian_kernel_source());
    if (job.option("config") == "defconfig") {
      needs.tools.push_back({{"/usr/include/gelf.h"}, "libelf-dev"});
      needs.tools.push_back({{"/usr/include/openssl/bio.h"}, "libssl-dev"});
    }
    return needs;
  }

  void prepare(const Job& job, Workspace& workspace) const override {
    if (job.option("source") == "debian") {
      workspace.run({{"mkdir", "tree"}});
      workspace.run({{"tar", "--extract", "--strip-components=1", "--directory=tree", "--file",
                      installed_program(debian_kernel_source())}});
    } else {
      workspace.copy_in(job.option("source"), "tree");  // The user's own tree is never built in.
      run_make(workspace, {"mrproper"});
    }
    run_make(workspace, {job.option("config")});
  }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    return each_trial([&job, &workspace]() -> std::vector<Reading> {
      const fs::path kernel = workspace.folder() / "tree/vmlinux";
      run_make(workspace, {"clean"});
      if (fs::exists(kernel)) throw Failure("`make clean` left vmlinux behind");
      sync_filesystem(workspace.folder());
      const Output build = run_make(workspace, {fmt::format("--jobs={}", planned_cores(job))});
      if (!fs::exists(kernel) || fs::is_empty(kernel)) throw Failure("`make` built no vmlinux");
      return {{"", build.seconds, "s", Direction::lower}};
    });
  }
};

}  // namespace

std::shared_ptr<Runner> make_kernel_build_runner() { return std::make_shared<KernelBuildRunner>(); }

}  // namespace mitsuite
