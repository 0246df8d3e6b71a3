#include "formats/text/file.h"

#include "formats/text/xml.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

TEST(InputFile, UnpacksGzipAndRefusesACutOne) {
  const TempFolder folder;
  const std::string packed = compress(std::string(100'000, 'x'), Packing::gzip);
  EXPECT_EQ(read_bytes(folder.write("whole", packed)), std::string(100'000, 'x'));
  EXPECT_THAT(complaint([&] { read_bytes(folder.write("cut", packed.substr(0, 60))); }),
              HasSubstr("cut short"));
}

TEST(InputFile, UnpacksEveryMemberInMemoryAndPassesOtherBytesThrough) {
  EXPECT_EQ(unpack(compress("ab", Packing::gzip) + compress("c", Packing::gzip), "f"), "abc");
  EXPECT_EQ(unpack("plain", "f"), "plain");
  EXPECT_THAT(complaint([] { unpack("\x1F\x8Bnonsense", "the URL"); }), HasSubstr("the URL"));
  EXPECT_THAT(complaint([] { read_bytes("/"); }), HasSubstr("cannot read /"));
}

TEST(InputXml, ErrorsCarryTheLine) {
  EXPECT_THAT(complaint([] { XmlFile("<a>\n<b>\n</a>", "f.xml", "a"); }),
              HasSubstr("f.xml:2: not well-formed"));
  EXPECT_THAT(complaint([] { XmlFile("\n<b/>", "f.xml", "a"); }),
              HasSubstr("f.xml:2: expected <a>"));
}

TEST(InputXml, TakesAStylesheetAfterAComment) {
  EXPECT_EQ(
      XmlFile("<?xml version='1.0'?><!-- <c> --><?xml-stylesheet x?><a><b>1</b></a>", "f", "a")
          .root()
          .text("b"),
      "1");
}

TEST(InputXml, NestingHasALimit) {
  const auto nested = [](int depth) {
    std::string text;
    for (int i = 0; i < depth; ++i) text = "<a>" + text + "</a>";
    return text;
  };
  EXPECT_NO_THROW(XmlFile(nested(64), "f", "a"));
  EXPECT_THAT(complaint([&] { XmlFile(nested(5000), "f", "a"); }), HasSubstr("nested deeper"));
}

}  // namespace
}  // namespace mitsuite
