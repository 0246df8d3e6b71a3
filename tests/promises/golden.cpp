#include "tests/promises/golden.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>

namespace mitsuite::promises {
namespace {

std::string golden_text(const std::string& name, const std::string& to_record) {
  const fs::path file = promises_folder / "golden" / name;
  if (std::getenv("MITSUITE_RECORD") != nullptr) std::ofstream(file) << to_record;
  EXPECT_TRUE(fs::exists(file)) << file;
  return content_of(file);
}

void expect_same_number(double released, double printed, const std::string& place) {
  EXPECT_NEAR(printed, released, 1e-5 * std::abs(released) + 1e-9) << place;
}

// Keeps the recording machine's paths and measurements out of the golden files.
void blank_varying(Json& value, const Fields& varying) {
  if (!value.is_structured()) return;
  for (const auto& item : value.items()) {
    if (value.is_object() && varying.contains(item.key())) {
      item.value() = Json(item.value().type());
    } else {
      blank_varying(item.value(), varying);
    }
  }
}

void expect_same_type(const Json& released, const Json& printed, const std::string& place) {
  if (released.is_null() || printed.is_null()) return;
  EXPECT_STREQ(printed.type_name(), released.type_name()) << place;
  if (!printed.is_array()) return;
  for (const auto& element : printed) EXPECT_TRUE(element.is_primitive()) << place;
}

void expect_kept(const Json& released, const Json& printed, const Fields& varying,
                 const std::string& place);

void expect_list_kept(const Json& released, const Json& printed, const Fields& varying,
                      const std::string& place) {
  const bool named = !released.empty() && released[0].contains("name");
  if (!named) {
    ASSERT_EQ(printed.size(), released.size()) << place;
  }
  for (std::size_t i = 0; i < released.size(); ++i) {
    const auto same_name = [&](const Json& item) { return item["name"] == released[i]["name"]; };
    const auto item = named ? std::find_if(printed.begin(), printed.end(), same_name)
                            : printed.begin() + static_cast<std::ptrdiff_t>(i);
    ASSERT_TRUE(item != printed.end()) << place << " has lost " << released[i];
    expect_kept(released[i], *item, varying, place + "/" + std::to_string(i));
  }
}

void expect_kept(const Json& released, const Json& printed, const Fields& varying,
                 const std::string& place) {
  ASSERT_STREQ(printed.type_name(), released.type_name()) << place;
  if (released.is_object()) {
    for (const auto& item : released.items()) {
      const std::string field = place + "/" + item.key();
      ASSERT_TRUE(printed.contains(item.key())) << field << " is gone";
      if (varying.contains(item.key())) {
        expect_same_type(item.value(), printed[item.key()], field);
      } else {
        expect_kept(item.value(), printed[item.key()], varying, field);
      }
    }
  } else if (released.is_array()) {
    expect_list_kept(released, printed, varying, place);
  } else if (released.is_number()) {
    expect_same_number(released, printed, place);
  } else {
    EXPECT_EQ(printed, released) << place;
  }
}

// A quoted cell with a comma falls into two pieces, alike on both sides.
Words pieces_of(const std::string& text, char separator) {
  Words pieces;
  std::istringstream stream(text + separator);
  for (std::string piece; std::getline(stream, piece, separator);) pieces.push_back(piece);
  return pieces;
}

void expect_same_cell(const std::string& released, const std::string& printed,
                      const std::string& place) {
  const Json released_number = Json::parse(released, nullptr, false);
  const Json printed_number = Json::parse(printed, nullptr, false);
  if (released_number.is_number() && printed_number.is_number()) {
    expect_same_number(released_number, printed_number, place);
  } else {
    EXPECT_EQ(printed, released) << place;
  }
}

}  // namespace

void expect_golden_json(const std::string& name, const Json& printed, Fields varying) {
  varying.insert({"warnings", "identifications", "reason", "description"});
  Json to_record = printed;
  blank_varying(to_record, varying);
  expect_kept(Json::parse(golden_text(name, to_record.dump(1) + "\n")), printed, varying, name);
}

void expect_golden_csv(const std::string& name, const std::string& printed) {
  const Words released_rows = pieces_of(golden_text(name, printed), '\n');
  const Words printed_rows = pieces_of(printed, '\n');
  ASSERT_EQ(printed_rows.size(), released_rows.size()) << name;
  for (std::size_t row = 0; row < released_rows.size(); ++row) {
    const std::string place = name + ":" + std::to_string(row + 1);
    const Words released_cells = pieces_of(released_rows[row], ',');
    const Words printed_cells = pieces_of(printed_rows[row], ',');
    ASSERT_GE(printed_cells.size(), released_cells.size()) << place;
    for (std::size_t cell = 0; cell < released_cells.size(); ++cell) {
      expect_same_cell(released_cells[cell], printed_cells[cell], place);
    }
  }
}

void expect_golden_text(const std::string& name, const std::string& printed) {
  EXPECT_EQ(printed, golden_text(name, printed)) << name;
}

}  // namespace mitsuite::promises
