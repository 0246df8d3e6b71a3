#include <set>

#include "catalog/jobs.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

std::vector<Job> shipped_jobs(const std::string& target, const JobChoices& choices = {}) {
  return expand_jobs(Catalog({SOURCE_DIR}).find(target).selections, choices);
}

Words names_of(const std::vector<Job>& jobs) {
  Words names;
  for (const auto& job : jobs) names.push_back(job.name);
  return names;
}

std::string suite_xml(const std::string& body) {
  return "<PhoronixTestSuite>\n" + body + "\n</PhoronixTestSuite>";
}

TEST(Jobs, ServerSuiteHasNineProfilesAlsoWhenQuick) {
  for (const bool quick : {false, true}) {
    std::set<std::string> profiles;
    for (const auto& job : shipped_jobs("server-suite", {quick})) profiles.insert(job.profile);
    EXPECT_THAT(profiles, ElementsAre("apache", "compilebench", "gimp", "hackbench", "nginx",
                                      "osbench", "pgbench", "redis", "syscall"));
  }
}

TEST(Jobs, OtherSizesGiveOtherNames) {
  EXPECT_THAT(names_of(shipped_jobs("redis")), ElementsAre("Redis GET", "Redis SET"));
  EXPECT_THAT(names_of(shipped_jobs("redis", {.quick = true, .only = {"get"}})),
              ElementsAre("Redis GET (quick)"));
  EXPECT_THAT(names_of(shipped_jobs("nginx", {.duration = 2})), ElementsAre("nginx seconds=2"));
  EXPECT_THAT(
      names_of(shipped_jobs("redis", {.settings = {"redis.command=LPOP", "redis.clients=1,50"}})),
      ElementsAre("Redis LPOP clients=1", "Redis LPOP"));
}

TEST(Jobs, MistakesGetTheNearestName) {
  EXPECT_THAT(complaint([] { shipped_jobs("rediss"); }), HasSubstr("Did you mean 'redis'"));
  const auto setting = [](const char* text) {
    return complaint([&] { shipped_jobs("redis", {.settings = {text}}); });
  };
  EXPECT_THAT(setting("redis.client=1"), HasSubstr("Did you mean 'clients'"));
  EXPECT_THAT(setting("redis.command=gett"), HasSubstr("Did you mean 'get'"));
  EXPECT_THAT(setting("redis.clients=0"), HasSubstr("from 1 to 10000"));
  EXPECT_THAT(setting("nginx.client=ab"), HasSubstr("no profile 'nginx'"));
}

TEST(Suites, NestAndSelectOptions) {
  const TempFolder home;
  home.write("suites/inner/suite-definition.xml",
             suite_xml("<Execute><Test>redis</Test><OptionSelect>command=SET,command=SADD</"
                       "OptionSelect></Execute>"));
  home.write(
      "suites/outer/suite-definition.xml",
      suite_xml(
          "<Execute><Test>inner</Test></Execute><Execute><Test>local/redis</Test></Execute>"));
  EXPECT_THAT(
      names_of(expand_jobs(Catalog({home.path(), SOURCE_DIR}).find("outer").selections, {})),
      ElementsAre("Redis SET", "Redis SADD", "Redis GET"));
}

TEST(Suites, FaultsGiveFileLineAndCause) {
  const TempFolder home;
  const auto fault = [&](const std::string& body) {
    home.write("suites/s/suite-definition.xml", suite_xml(body));
    return complaint([&] { Catalog({home.path(), SOURCE_DIR}).find("s"); });
  };
  EXPECT_THAT(fault("<Execute><Test>s</Test></Execute>"),
              HasSubstr("suite-definition.xml:2: suite 's' includes itself"));
  EXPECT_THAT(fault("<Execute><Test>redsi</Test></Execute>"),
              HasSubstr(":2: there is no suite or profile 'redsi'"));
  EXPECT_THAT(fault("<Execute><Test>pts/redis</Test></Execute>"),
              HasSubstr("no suite or profile 'pts/redis'"));
  EXPECT_THAT(fault("<Execute><Test>redis</Test>\n<OptionSelect>x=1</OptionSelect></Execute>"),
              HasSubstr(":3: profile 'redis' has no option 'x'"));
  EXPECT_THAT(fault("<Execute>"), HasSubstr("not well-formed"));
}

TEST(ShippedDefinitions, AreValidPhoronixFiles) {
  REQUIRE_REFERENCE();
  const Catalog catalog({SOURCE_DIR});
  const auto validate = [](const fs::path& file, const char* schema) {
    const Output output = run_program(
        {{"xmllint", "--noout", "--schema", reference_folder() / "schemas" / schema, file}});
    EXPECT_TRUE(output.succeeded()) << output.err;
  };
  for (const auto& [name, folder] : catalog.profiles())
    validate(folder / "test-definition.xml", "test-profile.xsd");
  for (const auto& [name, folder] : catalog.suites())
    validate(folder / "suite-definition.xml", "test-suite.xsd");
}

}  // namespace
}  // namespace mitsuite
