#include <fmt/format.h>

#include "formats/text/file.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class Limits : public Program {
 protected:
  // Within 1 GiB of memory.
  std::string refusal(const Words& arguments) const {
    Command capped = command(arguments);
    capped.argv.insert(capped.argv.begin(), {"prlimit", "--as=1073741824"});
    const Output output = run_program(capped);
    EXPECT_EQ(output.exit_status, 2) << output.err;
    return output.err;
  }
};

TEST_F(Limits, AGzipBombAndAnEndlessFile) {
  std::string bomb;
  const std::string member = compress(std::string(16U << 20U, 'x'), Packing::gzip);
  for (int i = 0; i < 128; ++i) bomb += member;
  EXPECT_THAT(refusal({"show", folder.write("bomb.xml.gz", bomb)}), HasSubstr("limit of 256 MiB"));
  EXPECT_THAT(refusal({"parse", "wrk", "/dev/zero"}), HasSubstr("limit of 256 MiB"));
}

TEST_F(Limits, DeepNestingAndEntities) {
  const std::string xml = foreign_xml({{"a", "Xeon"}});
  const std::string deep = std::string(100'000, '[');
  EXPECT_THAT(
      refusal({"show", folder.write("a.xml", replace_all(xml, "[1,2]",
                                                         deep + replace_all(deep, "[", "]")))}),
      HasSubstr("limit of 64 levels"));
  EXPECT_THAT(refusal({"show", folder.write("b.xml", replace_all(xml, "<Data>",
                                                                 replace_all(deep, "[", "<a>")))}),
              HasSubstr("nested deeper than the limit"));
  EXPECT_THAT(
      refusal({"show",
               folder.write("c.xml", replace_all(xml, "?>", "?><!DOCTYPE a [<!ENTITY b 'c'>]>"))}),
      HasSubstr("entities"));
}

TEST_F(Limits, ShortRowsUnderAVeryWideHeader) {
  std::string csv = "machine,configuration,test,value" + std::string(60'000, ',') + "note\n";
  for (int i = 0; i < 10'000; ++i) csv += "m\n";
  EXPECT_THAT(refusal({"show", folder.write("wide.csv", csv)}), HasSubstr("wide.csv:2: "));
}

TEST_F(Limits, MillionsOfEmptyFieldsOrElements) {
  const std::string commas(50U << 20U, ',');
  EXPECT_THAT(
      refusal({"show", folder.write("a.csv", "machine,configuration,test,value\n" + commas + "x")}),
      HasSubstr("a.csv:2: the row has 52428801 fields"));
  const std::string elements = replace_all(commas.substr(0, 10U << 20U), ",", "<a/>");
  EXPECT_THAT(refusal({"show", folder.write("a.xml", "<PhoronixTestSuite>" + elements +
                                                         "</PhoronixTestSuite>")}),
              HasSubstr("a.xml holds more than fits in memory"));
}

TEST_F(Limits, RunningOutOfMemoryAtAnyPointIsAMessage) {
  std::string csv = "machine,configuration,test,unit,round,value\n";
  for (int i = 0; i < 20'000; ++i)
    csv += fmt::format("m,{},t{},s,{},{}\n", i % 2 == 0 ? "off" : "default", i / 2 % 1000,
                       1 + i / 2000, 100 + i % 7);
  ASSERT_EQ(mitsuite({"merge", folder.write("a.csv", csv), "-o", "a.xml"}).exit_status, 0);
  for (const char* file : {"a.csv", "a.xml"}) {
    int refusals = 0;
    for (int mebibytes = 4; mebibytes < 400; mebibytes += 3) {
      Command capped = command({"compare", file, "--format", "json"});
      capped.argv.insert(capped.argv.begin(),
                         {"prlimit", fmt::format("--data={}", mebibytes << 20)});
      const Output output = run_program(capped);
      if (output.succeeded()) break;
      ++refusals;
      EXPECT_THAT(output.err, AllOf(StartsWith("mitsuite: "), HasSubstr("memory")))
          << file << " in " << mebibytes;
    }
    EXPECT_GT(refusals, 0);
  }
}

TEST_F(Program, AnEntryThatLostItsSamplesIsRefusedAndNotDropped) {
  std::string stored = read_text(SOURCE_DIR "/tests/fixtures/format-1.xml");
  stored.replace(stored.find("\"samples\""), 2, "\"x");
  EXPECT_THAT(mitsuite({"show", folder.write("a.xml", stored)}).err,
              HasSubstr(": the entry has no samples"));
}

// Written by format version 1. It must never be edited or regenerated: every later release has to
// open it whole.
TEST_F(Program, AStoredResultOfFormatOneOpensWhole) {
  const std::string stored = SOURCE_DIR "/tests/fixtures/format-1.xml";
  ASSERT_EQ(mitsuite({"merge", stored, "-o", "again.xml"}).exit_status, 0);
  const Json expected =
      Json::parse(read_text(SOURCE_DIR "/tests/fixtures/format-1.expected.json")).flatten();
  for (const auto& file : {stored, std::string("again.xml")}) {
    const Json found =
        Json{{"show", json({"show", file})}, {"compare", json({"compare", file})}}.flatten();
    for (const auto& [path, value] : expected.items()) {
      if (value.is_number()) {
        EXPECT_NEAR(found.value(path, NAN), value, 1e-6 * std::abs(value.get<double>())) << path;
      } else {
        EXPECT_EQ(found.value(path, Json()), value) << path;
      }
    }
  }
}

}  // namespace
}  // namespace mitsuite
