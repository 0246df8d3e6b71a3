#include "host/machine.h"
#include "protection/attack_vectors.h"
#include "protection/effects.h"
#include "tests/systems/system_test.h"

namespace mitsuite {
namespace {

// Guests boot the kernel of Debian's unstable release.
class NewKernel : public SystemTest {
 protected:
  void SetUp() override {
    if (is_file("/boot/vmlinuz-" + kernel_release()))
      GTEST_SKIP() << "guests would boot this machine's own kernel";
    fs::create_directories(folder / "apt/lists");
    folder.write("apt/sources.list", "deb http://deb.debian.org/debian sid main\n");
    environment["APT_CONFIG"] =
        folder.write("apt/apt.conf", fmt::format(R"(
      Dir::Etc::SourceList "{0}/sources.list"; Dir::Etc::SourceParts "{0}/none";
      Dir::State::Lists "{0}/lists"; Dir::Cache "{0}/lists";)",
                                                 (folder / "apt").string()));
    environment["XDG_CACHE_HOME"] = folder / "cache";
    ASSERT_TRUE(run_program({{"apt-get", "update"}, environment}, 600).succeeded());
    ASSERT_THAT(run_program({{"apt-cache", "pkgnames", "linux-binary-"}, environment}).out,
                Not(IsEmpty()));
  }

  Output run_in_guests(const std::string& processor, Words arguments) const {
    arguments.insert(arguments.end(), {"--via", "guest", "--accel", "tcg", "--cpu", processor,
                                       "--quick", "--trials", "1", "--rounds", "1"});
    const Output output = run_program(command(arguments), 1200);
    EXPECT_EQ(output.exit_status, 0) << output.err;
    return output;
  }

  // By name: what `list configurations` prints in a default boot.
  std::map<std::string, Json> listed_in_guest(const std::string& processor) const {
    const std::string name = "list-" + processor;
    run_in_guests(processor,
                  {"run", "--command", program.string() + " list configurations --format json",
                   "--configs", "default", "--name", name});
    const std::string log = mitsuite({"result", "log", name}).out;
    const std::size_t start = log.find('{');
    const Json printed = Json::parse(log.substr(start, log.find("\n}", start) + 2 - start));
    std::map<std::string, Json> listed;
    for (const Json& one : printed["configurations"]) listed[one["name"]] = one;
    return listed;
  }
};

TEST_F(NewKernel, SlowEachSettingOpensWhatWasPredicted) {
  for (const std::string processor : {"Skylake-Server-v1", "EPYC-Rome"}) {
    SCOPED_TRACE(processor);
    const std::map<std::string, Json> listed = listed_in_guest(processor);
    const Output output =
        run_in_guests(processor, {"run", "syscall", "--only", "null", "--each-setting", "--configs",
                                  "default,off", "--name", processor});
    EXPECT_THAT(output.out, HasSubstr("what it opens"));
    const std::vector<Visit> visits = visits_of(processor);
    const State usual = std::ranges::find(visits, "default", &Visit::configuration)->state;
    ASSERT_TRUE(reads_opt_outs(usual.kernel, "x86_64")) << usual.kernel;
    EXPECT_TRUE(is_folder(folder / "cache/mitsuite/kernels" / usual.kernel));
    EXPECT_GE(visits.size(), 3U);
    std::set<TextMap> states;
    for (const Visit& visit : visits) {
      EXPECT_EQ(Json(observed_effects(usual, visit.state).cves()),
                listed.at(visit.configuration)["cves"])
          << visit.configuration;
      EXPECT_TRUE(states.insert(visit.state.vulnerabilities).second)
          << visit.configuration << " booted a state twice";
    }
  }
}

}  // namespace
}  // namespace mitsuite
