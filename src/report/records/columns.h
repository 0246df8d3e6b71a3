#pragma once

#include "report/records/records.h"

// The columns that several subjects share.
namespace mitsuite {

// profile, test, unit and direction.
void add_test_columns(Record& record, const Test& test, const std::string& name);
// relative, cost_percent, slowdown, interval, basis and verdict; null without an estimate.
void add_estimate_columns(Record& record, const std::optional<Estimate>& estimate);
std::optional<Interval> cost_interval(const std::optional<Estimate>& estimate);
std::vector<std::string> names_of(const Comparison& comparison,
                                  const std::vector<std::size_t>& tests);

// Both are without the machine's version, so that a series goes on through an update.
Record::Labels side_labels(const Comparison& comparison, const Pairing& pairing);
std::string test_group(const Comparison& comparison, const Pairing& pairing);
void add_test_labels(Record& record, const Comparison& comparison, std::size_t test);
Record::Gauge loss_gauge(std::string name, std::string_view help, const Estimate& estimate);

// The records of one pairing's latest figures, for Records::current.
void give_current_costs(const Comparison& comparison, const Pairing& pairing,
                        const std::vector<std::size_t>& missing_tests, const Records::Sink& sink);

// With the answers and the findings, which every command has.
Records records_with_remarks(const Comparison& comparison, Answers answers,
                             std::string gauge_prefix);

// An array with an object for each item, which `make` turns into a Record.
template <typename Items, typename Make>
Record::Nested each_of(const Items& items, Make make) {
  return [&items, make](JsonWriter& json) {
    json.array(items, [&](const auto& item) { make(item).write(json); });
  };
}

}  // namespace mitsuite
