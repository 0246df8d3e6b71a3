#include "catalog/jobs.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class ServiceFileReading : public ::testing::Test {
 protected:
  Job job_from(const std::string& text, const JobChoices& choices = {}) const {
    return expand_jobs(Catalog({}).find(folder.write("s.toml", text)).selections, choices).at(0);
  }

  TempFolder folder;
  std::string smallest = "name = 'orders API'\n[load]\nrun = 'true'\n";
};

TEST_F(ServiceFileReading, FaultsGiveLineAndCause) {
  const std::string metric = smallest + "[[metric]]\npattern = '(x)'\n";
  const TextMap faults = {
      {"", "s.toml:1: the file needs a section [load]"},
      {"[load]\nrun = 'x'", ":1: the file needs 'name'"},
      {"name = 'a'\n\n[load]\nparser = 'wrk'", ":3: [load] needs 'run'"},
      {"name = 'a'\nload = 'x'", ":2: 'load' is a section"},
      {"name = 7\n[load]\nrun = 'x'", ":1: 'name' takes text"},
      {"name = \"a\\nb\"\n[load]\nrun = 'x'", ":1: 'name' takes up to 60"},
      {"name = 'a'\n[load]\nrun = 'echo \"x'", ":3: the shell cannot read 'run'"},
      {"name = 'a'\n[load]\nrun = ' '", ":3: 'run' is empty"},
      {"name = 'a'\n[load\n", ":2: this is not valid TOML"},
      {"env = ['A=b']\n" + smallest, ":1: 'env' takes the names"},
      {"env = 'A'\n" + smallest, ":1: 'env' takes a list"},
      {smallest + "run = 'again'", ":4: this is not valid TOML"},
      {smallest + "parsr = 'wrk'", ":4: there is no key 'parsr' in [load]. Did you mean 'parser'?"},
      {smallest + "prepare = 'x'", "It belongs above the first section."},
      {smallest + "parser = 'wrk2'", ":4: there is no parser 'wrk2'. Did you mean 'wrk'?"},
      {smallest + "duration = '5s'", ":4: 'duration' takes a whole number"},
      {smallest + "[servr]\nstart = 'x'", "Did you mean 'server'?"},
      {smallest + "[server]\nstart = 'x'\nunit = 'y'",
       ":6: a server has 'start' or 'unit', and not"},
      {smallest + "[server]\nunit = '--all'", ":5: 'unit' takes one name"},
      {smallest + "[server]\nunit = 'y'\naddress = 'http://h:80/'", ":6: 'address' takes a host"},
      {smallest + "[server]\nunit = 'y'\naddress = '::1'", ":6: 'address' takes a host"},
      {smallest + "host = '-oProxyCommand=x'", ":4: 'host' takes one name"},
      {smallest + "host = 'h'", ":4: a load on another machine needs a parser"},
      {smallest + "rate = 5", ":4: a load at a fixed rate needs a parser"},
      {smallest + "[server]\nready = 'x'", ":4: [server] needs 'start'"},
      {smallest + "[server]\nname = '1st'\nstart = 'x'", ":5: a server's name makes a variable"},
      {smallest + "[[server]]\nname='a b'\nstart='x'\n[[server]]\nname='A-B'\nstart='x'",
       ":8: a second server's port would be called A_B_PORT"},
      {smallest + "[[metric]]\npattern = \"(\\S+)\"", "'single quotes' keeps its backslashes"},
      {smallest + "[[metric]]\npattern = '(x'", ":5: 'pattern' is not a valid"},
      {smallest + "[[metric]]\npattern = '(a)(b)'", ":5: 'pattern' needs one group"},
      {metric + "direction = 'low'", ":6: 'direction' is \"higher\" or \"lower\""},
      {metric + "unit = 'points'", ":6: the unit 'points' does not tell"},
      {metric + "primary = 'yes'", ":6: 'primary' takes true or false"},
      {metric + "primary = false", ":6: no metric is primary"},
      {metric + "[[metric]]\npattern = '(y)'", ":6: [[metric]] needs 'name'"},
      {metric + "name = 'a'\n[[metric]]\nname = 'a'\npattern = '(y)'", ":8: a second metric"},
      {smallest + "#" + std::string(40'000, 'x'), "larger than the limit"}};
  for (const auto& fault : faults) {
    EXPECT_THAT(complaint([&] { job_from(fault.first); }), HasSubstr(fault.second));
  }
}

TEST_F(ServiceFileReading, HowItIsSavedIsNoPartOfItsIdentity) {
  const std::string plain = "name = 'café'\n[load]\nrun = '''\none\ntwo'''\n";
  const Job job = job_from(plain);
  for (const auto& saved : {"\xEF\xBB\xBF" + replace_all(plain, "\n", "\r\n"),
                            "# A comment.\n\n" + replace_all(plain, " = ", "\t=  ")}) {
    EXPECT_EQ(job_from(saved).name, "café");
    EXPECT_EQ(job_from(saved).arguments, job.arguments) << saved;
  }
  EXPECT_THAT(complaint([&] { job_from(replace_all(plain, "é", "\xE9")); }),
              AllOf(HasSubstr("s.toml:1: "), HasSubstr("--encoding")));
  EXPECT_NE(job_from(replace_all(plain, "two", "three")).arguments, job.arguments);
}

TEST_F(ServiceFileReading, TheDurationIsWholeSecondsAndMakesAnotherTestOfTheSameName) {
  EXPECT_EQ(job_from(smallest).option("seconds"), "5");
  EXPECT_EQ(job_from(smallest + "duration = 30").option("seconds"), "30");
  EXPECT_EQ(job_from(smallest + "duration = 30", {.quick = true}).option("seconds"), "1");
  const Job shorter = job_from(smallest, {.duration = 1.5});
  EXPECT_EQ(shorter.option("seconds"), "2");
  EXPECT_EQ(shorter.name, "orders API");
  EXPECT_NE(shorter.arguments, job_from(smallest).arguments);
}

TEST_F(ServiceFileReading, ASuiteFindsServicesAndScriptsBesideIt) {
  folder.write("mine/services/a.toml", smallest);
  folder.write("mine/orders.sql", "SELECT 1;\r\n");
  folder.write("mine/suite-definition.xml",
               "<PhoronixTestSuite><Execute><Test>services/a.toml</Test></Execute><Execute><Test>"
               "pgbench</Test><OptionSelect>script=orders.sql</OptionSelect></Execute>"
               "</PhoronixTestSuite>");
  const auto jobs = expand_jobs(Catalog({SOURCE_DIR}).find(folder / "mine").selections, {});
  ASSERT_EQ(jobs.size(), 2U) << "a script takes the place of both modes";
  EXPECT_EQ(jobs[0].name, "orders API");
  EXPECT_EQ(jobs[0].folder, fs::canonical(folder / "mine/services"));
  EXPECT_EQ(jobs[1].name, "PostgreSQL script=orders.sql");
  EXPECT_EQ(jobs[1].file("script"), "SELECT 1;\n");
}

}  // namespace
}  // namespace mitsuite
