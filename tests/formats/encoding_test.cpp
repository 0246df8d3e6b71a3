#include "formats/text/file.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

using namespace std::string_literals;

TEST(Encoding, AMarkOrADeclarationNamesIt) {
  EXPECT_EQ(decode_text("\xEF\xBB\xBFµs", "f"), "µs");
  EXPECT_EQ(decode_text("\xFF\xFE\xB5\0s\0"s, "f"), "µs");
  EXPECT_EQ(decode_text("\xFE\xFF\0\xB5\0s"s, "f"), "µs");
  EXPECT_THAT(decode_text("<?xml version='1.0' encoding='KOI8-R'?>\xC1", "f"), HasSubstr("?>а"));
  EXPECT_THAT(complaint([] { decode_text("<?xml encoding=\"klingon\"?>", "f"); }),
              HasSubstr("'klingon' is not known"));
  EXPECT_THAT(complaint([] { decode_text("\177ELF\0\0"s, "f"); }), HasSubstr("not a text file"));
}

TEST(Encoding, WithoutAMarkItIsReadOnlyWhenNamed) {
  const TempFolder folder;
  for (const std::string name : {"Café", "Zoë", "µs", "5 €", "a – b", "Größe", "Xeon®"}) {
    const std::string text = "machine,configuration,test,value\n" + name + ",off,build,100\n";
    const auto saved_as = [&](const char* encoding) {
      return run_program({{"iconv", "-f", "UTF-8", "-t", encoding, folder.write("f", text)}}).out;
    };
    for (const char* marked : {"UTF-8", "UTF-16", "UTF-32"})
      EXPECT_EQ(decode_text(saved_as(marked), "f"), text) << marked;
    for (const char* unmarked : {"CP1252", "UTF-16LE", "UTF-16BE"}) {
      EXPECT_THAT(complaint([&] { decode_text(saved_as(unmarked), "f"); }),
                  HasSubstr("--encoding"));
      EXPECT_EQ(decode_text(saved_as(unmarked), "f", unmarked), text) << unmarked;
    }
  }
}

TEST(Encoding, OneBadByteIsRefusedWithItsLine) {
  for (const char* text : {"Zoë\nb\xFF\n", "a\n\xE9 Zoë", "\xEF\xBB\xBFtitle\n\xE9", "µs\n\xC3"})
    EXPECT_THAT(complaint([&] { decode_text(text, "f"); }), HasSubstr("f:2: the byte 0x"));
}

}  // namespace
}  // namespace mitsuite
