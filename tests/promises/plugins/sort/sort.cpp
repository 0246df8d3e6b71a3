#include <mitsuite/plugin.h>

// Measures how fast sort(1) orders a shuffled file.
namespace {

class SortWorkload : public mitsuite::Workload {
 public:
  SortWorkload(const mitsuite::Job& job, mitsuite::Workspace& workspace) : job_(job), workspace_(workspace) {}

  std::vector<mitsuite::Reading> trial() override {
    const mitsuite::Output sorting = workspace_.run({{"sort", "--numeric-sort", "--output=sorted", "shuffled"}});
    // A broken run is no score: run() throws unless the program exits with 0.
    workspace_.run({{"cmp", "sorted", "ordered"}});
    return {{"", static_cast<double>(job_.number("lines")) / sorting.seconds, job_.unit, job_.direction}};
  }

 private:
  const mitsuite::Job& job_;
  mitsuite::Workspace& workspace_;
};

class SortRunner : public mitsuite::Runner {
 public:
  mitsuite::Needs needs(const mitsuite::Job& job) const override {
    mitsuite::Needs needs;
    needs.tools = {{{"sort"}, "coreutils", "--version"}};
    needs.data = job.option("lines");
    return needs;
  }

  void prepare(const mitsuite::Job& job, mitsuite::Workspace& workspace) const override {
    workspace.write("ordered", workspace.run({{"seq", job.option("lines")}}).out);
    workspace.run({{"shuf", "--random-source=ordered", "--output=shuffled", "ordered"}});
  }

  std::unique_ptr<mitsuite::Workload> start(const mitsuite::Job& job, mitsuite::Workspace& workspace) const override {
    return std::make_unique<SortWorkload>(job, workspace);
  }
};

}  // namespace

MITSUITE_PLUGIN(SortRunner)
