#pragma once

#include "analysis/comparison.h"
#include "report/json_writer.h"
#include "report/page.h"

// The fields that the JSON of several commands shares.
namespace mitsuite {

void write_estimate(JsonWriter& json, const Estimate& estimate);
void write_test(JsonWriter& json, const Test& test, const std::string& name, bool primary);
void write_test_names(JsonWriter& json, std::string_view name, const Comparison& comparison,
                      const std::vector<std::size_t>& tests);
// "title", "notes", "answer" and "answers".
void write_answers(JsonWriter& json, const Comparison& comparison, const Answers& answers);
// "left_out", "findings", "identifications" and "warnings".
void write_remarks(JsonWriter& json, const Comparison& comparison);

}  // namespace mitsuite
