#include "codec/json_codec.h"
#include "formats/phoronix/result_xml.h"
#include "tests/support/made_up.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// Its entries are long enough to be decoded ahead, on two threads.
Result long_result() {
  Result result =
      made_up({{.services = {{.server_cores = 0.9, .load_cores = 0.5}}, .rounds = 1000}});
  for (Test& test : result.tests) test.layout = Layout::whole_machine;
  return result;
}

TEST(LongResult, ReadsBackAsItWasWritten) {
  const std::string modified = "2026-01-01 00:00:00";
  const std::string xml = write_result_xml(long_result(), modified);
  const std::string again = write_result_xml(read_result_xml(xml, "f"), modified);
  const std::size_t same = std::ranges::mismatch(xml, again).in1 - xml.begin();
  EXPECT_EQ(xml.substr(same, 200), again.substr(same, 200));
}

TEST(LongResult, DamageInALongEntryIsFoundWithItsLine) {
  std::string xml = write_result_xml(long_result());
  const std::size_t place = xml.rfind("\"value\":");
  xml.insert(place, R"("seconds":"soon",)");
  const auto line = 1 + std::ranges::count(xml.substr(0, xml.rfind("<Entry>")), '\n');
  EXPECT_THAT([&] { read_result_xml(xml, "f"); },
              ::testing::ThrowsMessage<InputError>(
                  HasSubstr("f:" + std::to_string(line) + ": mitsuite's JSON is damaged")));
}

TEST(StoredJson, AValueOfAnotherShapeIsDamageAndAnUnknownKeyIsPassedOver) {
  for (const char* text : {R"({"id": [1]})", R"({"facts": 3})", R"({"tags": {"a": "b"}})",
                           R"({"round": 1.5})", R"({"state": {"switches": {"a": 1}}})"})
    EXPECT_THROW(decode<Visit>(Json::parse(text)), InputError) << text;
  EXPECT_EQ(decode<Visit>(Json::parse(R"({"new": [{"id": 1}], "id": "v", "facts": []})")),
            Visit{.id = "v"});
}

TEST(CompactMap, AddsByNameInAnyOrder) {
  CompactMap<double> sums = {{"b", 1}};
  sums += {{"a", 2}, {"b", 3}};
  sums += {{"a", 1}, {"c", 5}};
  EXPECT_EQ(sums.to_map(), (Counters{{"a", 3}, {"b", 4}, {"c", 5}}));
  EXPECT_FALSE(sums.contains("d"));
}

}  // namespace
}  // namespace mitsuite
