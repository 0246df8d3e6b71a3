#pragma once

#include "analysis/comparison.h"
#include "report/json_writer.h"
#include "report/page.h"

// The fields that the JSON of several commands shares.
namespace mitsuite {

void write_estimate(JsonWriter& json, const Estimate& estimate);
void write_test(JsonWriter& json, const Test& test, const std::string& name, bool primary);
// "title", "notes", "answer" and "answers".
void write_answers(JsonWriter& json, const Comparison& comparison, const Answers& answers);
// "left_out", "identifications" and "warnings".
void write_remarks(JsonWriter& json, const Comparison& comparison);

}  // namespace mitsuite
