#include "report/records/records.h"

namespace mitsuite {
namespace {

void write_fields(JsonWriter& json, const Record& record) {
  for (const Record::Column& column : record.columns) {
    if (!column.is_in_json) continue;
    json.key(column.name);
    std::visit(
        [&]<typename Cell>(const Cell& cell) {
          if constexpr (std::is_same_v<Cell, Record::Nested>) {
            cell(json);
          } else {
            json.value(cell);
          }
        },
        column.cell);
  }
}

}  // namespace

void Record::write(JsonWriter& json) const {
  json.object([&] { write_fields(json, *this); });
}

std::string as_json(const Records& records) {
  return json_document([&](JsonWriter& json) {
    write_fields(json, records.head);
    for (const auto& table : records.tables)
      json.key(table.first).array([&] {
        table.second([&](const Record& record) { record.write(json); });
      });
  });
}

}  // namespace mitsuite
