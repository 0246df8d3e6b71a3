#include "host/distribution.h"

#include <set>

#include "catalog/jobs.h"
#include "tests/support/testing.h"
#include "visit/requirements.h"

namespace mitsuite {
namespace {

using ::testing::EndsWith;

Words ask_package_script(const std::string& call) {
  return split_list(
      run_program({{"bash", "-c", "source " SOURCE_DIR "/scripts/packages.sh; " + call}}).out,
      "\n");
}

TEST(Distribution, TheProgramAndTheScriptsFindTheSameFamily) {
  const std::vector<std::tuple<std::string, Family, std::string>> releases = {
      {"ID=debian\n", Family::debian, "debian"},
      {"VERSION_ID=\"22.04\"\nID=ubuntu\nID_LIKE=debian\n", Family::debian, "debian"},
      {"ID=fedora\nVARIANT_ID=server\n", Family::fedora, "fedora"},
      {"ID=\"rhel\"\nID_LIKE=\"fedora\"\n", Family::rhel, "rhel"},
      {"ID=\"rocky\"\nID_LIKE=\"rhel centos fedora\"\n", Family::rhel, "rhel"},
      {"ID='opensuse-leap'\nID_LIKE='suse opensuse'\n", Family::other, "other"},
      {"", Family::other, "other"}};
  const TempFolder folder;
  for (const auto& [text, family, name] : releases) {
    EXPECT_EQ(family_of(text), family) << text;
    EXPECT_THAT(ask_package_script("distribution_family " + folder.write("os-release", text)),
                ElementsAre(name));
  }
}

TEST(Distribution, AdviceNamesItsOwnPackages) {
  const Words wanted = {"postgresql", "redis-server", "redis-tools", "nginx", "wrk"};
  EXPECT_THAT(install_advice(wanted, Family::debian),
              ElementsAre(EndsWith("apt-get install --no-install-recommends nginx postgresql "
                                   "redis-server redis-tools wrk")));
  EXPECT_THAT(install_advice(wanted, Family::fedora),
              ElementsAre(EndsWith("dnf install /usr/bin/initdb /usr/bin/pgbench nginx valkey"),
                          EndsWith("what Debian calls wrk")));
  EXPECT_THAT(install_advice({"redis-tools"}, Family::rhel),
              ElementsAre(HasSubstr("dnf install valkey ")));
  EXPECT_THAT(install_advice({"nginx"}, Family::other),
              ElementsAre(EndsWith("what Debian calls nginx")));
}

TEST(Distribution, TheScriptsInstallWhatTheProgramAdvises) {
  const Words on_debian = ask_package_script("packages_for debian build workloads guest");
  ASSERT_THAT(on_debian, AllOf(Contains("g++"), Contains("wrk"), Not(Contains("lintian"))));
  for (const auto& [name, family] : {std::pair("fedora", Family::fedora), {"rhel", Family::rhel}}) {
    std::set<std::string> advised;
    for (const auto& package : on_debian) {
      for (const auto& local : packages_for(package, family)) advised.insert(local);
    }
    EXPECT_THAT(ask_package_script(std::string("packages_for ") + name + " build workloads guest"),
                ::testing::UnorderedElementsAreArray(advised));
  }
}

TEST(BuildScript, ASmallMachineRunsOneCompiler) {
  const TempFolder folder;
  for (const char* kibibytes : {"300000", "1700000"}) {
    const std::string meminfo =
        folder.write("meminfo", std::string("MemAvailable: ") + kibibytes + " kB\n");
    EXPECT_THAT(ask_package_script("source " SOURCE_DIR "/scripts/build.sh; build_jobs " + meminfo),
                ElementsAre("1"));
  }
}

TEST(BuildScript, ConfiguresAgainAfterAFailure) {
  REQUIRE_PROGRAM("ninja");
  const TempFolder folder;
  folder.write("CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.22)\nproject(p NONE)\n"
               "find_file(needed needed PATHS ${CMAKE_SOURCE_DIR} REQUIRED NO_DEFAULT_PATH)\n");
  const auto build = [&] {
    return run_program(
        {.argv = {"bash", "-ec", "source " SOURCE_DIR "/scripts/build.sh; build_project"},
         .folder = folder.path()});
  };
  EXPECT_NE(build().exit_status, 0);
  folder.write("needed", "");
  EXPECT_EQ(build().exit_status, 0);
}

TEST(Distribution, TheTableHasEveryToolOfTheShippedProfiles) {
  const Words in_table =
      ask_package_script("packages_for debian build workloads guest test advice");
  const Catalog shipped({SOURCE_DIR});
  for (const auto& [name, folder] : shipped.profiles()) {
    for (const auto& tool : tools_for(expand_jobs({{read_profile(folder)}}, {}))) {
      if (tool.package.empty()) continue;
      EXPECT_THAT(in_table, Contains(tool.package));
    }
  }
}

}  // namespace
}  // namespace mitsuite
