#include "input/file.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

using namespace std::string_literals;

TEST(Encoding, DecodesWhatPeopleSave) {
  EXPECT_EQ(decode_text("\xEF\xBB\xBFµs", "f"), "µs");
  EXPECT_EQ(decode_text("\xFF\xFE\xB5\0s\0"s, "f"), "µs");
  EXPECT_EQ(decode_text("\xFE\xFF\0\xB5\0s"s, "f"), "µs");
  EXPECT_EQ(decode_text("a\0b\0"s, "f"), "ab");
  EXPECT_EQ(decode_text("\xB5s \x80", "f"), "µs €");
  EXPECT_THAT(decode_text("<?xml version='1.0' encoding='KOI8-R'?>\xC1", "f"), HasSubstr("?>а"));
  EXPECT_THAT(complaint([] { decode_text("<?xml encoding=\"klingon\"?>", "f"); }),
              HasSubstr("'klingon' is not known"));
  EXPECT_THAT(complaint([] { decode_text("\177ELF\0\0\xC3\xA9\xFF"s, "f"); }),
              HasSubstr("not a text file"));
}

TEST(Encoding, ATableWithFewLettersBeyondAscii) {
  const TempFolder folder;
  for (const std::string name : {"Café", "Zoë", "µs", "5 €", "a – b", "Größe", "Xeon®"}) {
    const std::string text = "machine,configuration,test,value\n" + name + ",off,build,100\n";
    const std::string file = folder.write("utf-8.csv", text);
    for (const char* encoding : {"UTF-8", "CP1252", "UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32"}) {
      const Output saved = run_program({{"iconv", "-f", "UTF-8", "-t", encoding, file}});
      EXPECT_EQ(decode_text(saved.out, "f"), text) << encoding;
    }
  }
}

TEST(Encoding, OneBadByteInUtf8IsRefusedWithItsLine) {
  for (const char* text : {"Zoë\nb\xFF\n", "a\n\xE9 Zoë", "\xEF\xBB\xBFtitle\n\xE9", "µs\n\xC3"})
    EXPECT_THAT(complaint([&] { decode_text(text, "f"); }), HasSubstr("f:2: the file is UTF-8"));
}

}  // namespace
}  // namespace mitsuite
