#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "analysis/diff.h"
#include "analysis/gate.h"
#include "analysis/scores.h"
#include "report/answers.h"
#include "report/json_writer.h"

// What programs read. Each subject, such as a test's cost, makes a Record in one function, and
// JSON, CSV, Prometheus and JUnit are each written once from those. A new column is one line in
// that function. In CSV it must come last, since programs may count the columns.
namespace mitsuite {

class Record {
 public:
  using Nested = std::function<void(JsonWriter&)>;
  // Nothing is null in JSON, and empty in CSV. There an interval has two columns, NAME_low and
  // NAME_high.
  using Cell = std::variant<std::optional<std::string>, std::optional<double>,
                            std::optional<std::size_t>, std::optional<Interval>, bool, Nested>;
  using Labels = std::vector<std::pair<std::string_view, std::string>>;

  struct Column {
    std::string_view name;
    Cell cell;
    bool is_in_json = true;
    bool is_in_csv = true;
  };

  // Its name is NAME + UNIT. The ends of its interval are NAME_low + UNIT and NAME_high + UNIT.
  struct Gauge {
    std::string name;
    std::string_view unit;
    std::string_view help;
    double value = 0;
    std::optional<Interval> interval;
  };

  struct TestCase {
    std::string group;
    std::string name;
    GateOutcome outcome = GateOutcome::passed;
    std::string text;
  };

  template <typename Value>
  Record& column(std::string_view name, const Value& value) {
    return add({name, cell_of(value)});
  }
  template <typename Value>
  Record& json_only(std::string_view name, const Value& value) {
    return add({name, cell_of(value), true, false});
  }
  template <typename Value>
  Record& csv_only(std::string_view name, const Value& value) {
    return add({name, cell_of(value), false, true});
  }
  // A list or an object. What it refers to must outlive the record.
  Record& nested(std::string_view name, Nested write) {
    return add({name, std::move(write), true, false});
  }
  template <typename Value>
  Record& list(std::string_view name, Value items) {
    return nested(name, [own = std::move(items)](JsonWriter& json) { json.value(own); });
  }

  // As an object.
  void write(JsonWriter& json) const;

  std::vector<Column> columns;
  Labels labels;  // Of all its gauges.
  std::vector<Gauge> gauges;
  std::vector<TestCase> test_cases;

 private:
  template <typename Value>
  static Cell cell_of(const Value& value) {
    if constexpr (std::is_same_v<Value, bool> || requires { value.has_value(); }) {
      return Cell(std::in_place_type<Value>, value);
    } else if constexpr (std::is_constructible_v<std::string, Value>) {
      return std::optional<std::string>(value);
    } else {
      return Cell(std::in_place_type<std::optional<Value>>, value);
    }
  }

  Record& add(Column added) {
    columns.push_back(std::move(added));
    return *this;
  }
};

inline std::optional<std::string> or_null(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional<std::string>(text);
}

// All that one command gives to programs. It refers to the values from which it was made.
struct Records {
  using Sink = std::function<void(const Record&)>;
  // Makes its records one at a time, since all at once would take more memory than the input.
  using Source = std::function<void(const Sink&)>;

  const Comparison* comparison = nullptr;
  Answers answers;
  Record head;  // The fields of the JSON document itself.
  std::vector<std::pair<std::string_view, Source>> tables;  // For JSON. The first is also the CSV.
  Record csv_header;         // Any record of the first table, for where that has none.
  std::string gauge_prefix;  // Each command has its own, so that their files can share a folder.
  Source current;            // The records whose gauges and test cases count.
};

Records records_of(const Comparison& comparison);
Records records_of(const Diff& diff);
Records records_of(const History& history);

std::string as_json(const Records& records);
std::string as_csv(const Records& records);
std::string as_prometheus(const Records& records, const std::vector<GateDecision>& gates);
std::string as_junit(const Records& records, const std::vector<GateDecision>& gates);

}  // namespace mitsuite
