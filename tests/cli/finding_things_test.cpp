#include "tests/support/testing.h"

namespace mitsuite {
namespace {

using FindingThings = Program;

TEST_F(FindingThings, ConfigurationsAreListedWithoutARun) {
  const Json listed = json({"list", "configurations"})["configurations"];
  Words names;
  for (const Json& one : listed) {
    names.push_back(one["name"]);
    for (const char* list : {"parameters", "opens", "cves"}) EXPECT_TRUE(one[list].is_array());
    EXPECT_TRUE(one.at("same_as").is_null() || one["same_as"].is_string());
    EXPECT_EQ(one["cves"].empty(), one["opens"].empty()) << one["name"];
  }
  EXPECT_THAT(names, AllOf(Contains("default"), Contains("off")));
  EXPECT_THAT(mitsuite({"list", "configurations"}).out, HasSubstr("--each-setting"));
}

TEST_F(FindingThings, ExamplesAreListedAndCanBeStartedFrom) {
  EXPECT_THAT(mitsuite({"list"}).out, AllOf(HasSubstr("memcached"), HasSubstr("fio")));
  ASSERT_EQ(mitsuite({"new", "cache.toml", "--from", "memcached"}).exit_status, 0);
  EXPECT_EQ(read_if_present(folder / "cache.toml"),
            read_if_present(SOURCE_DIR "/examples/services/memcached.toml"));
  const Output unknown = mitsuite({"new", "other.toml", "--from", "memcache"});
  EXPECT_EQ(unknown.exit_status, 2);
  EXPECT_THAT(unknown.err, HasSubstr("memcached"));
}

TEST_F(FindingThings, AnExampleRunsByItsName) {
  for (const char* name : {"memcached", "fio"})
    EXPECT_EQ(json({"run", name, "--dry-run"})["jobs"].size(), 1U) << name;
}

}  // namespace
}  // namespace mitsuite
