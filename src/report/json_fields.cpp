#include "report/json_fields.h"

#include "report/finding_text.h"
#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite {

void write_estimate(JsonWriter& json, const Estimate& estimate) {
  json.field("relative", estimate.relative).field("cost_percent", estimate.cost_percent());
  json.field("slowdown", estimate.slowdown());
  json.field("interval", estimate.interval);
  json.field("basis", name_of(estimate.basis)).field("verdict", name_of(estimate.verdict()));
  json.field("replicates", estimate.replicates).field("rounds_needed", estimate.rounds_needed());
}

void write_test(JsonWriter& json, const Test& test, const std::string& name, bool primary) {
  json.field("profile", test.profile).field("test", name).field("unit", test.unit);
  json.field_or_null("direction", direction_word(test.direction)).field("primary", primary);
  json.field("kind", name_of(test.kind));
}

void write_test_names(JsonWriter& json, std::string_view name, const Comparison& comparison,
                      const std::vector<std::size_t>& tests) {
  json.key(name).array(tests, [&](std::size_t test) { json.value(comparison.test_names[test]); });
}

void write_answers(JsonWriter& json, const Comparison& comparison, const Answers& answers) {
  const Caption& caption = comparison.caption;
  json.field_or_null("title", caption.title).field("notes", caption.notes);
  json.field("answer", answers.headline);
  json.objects("answers", answers.topics, [&](const Answers::Topic& topic) {
    json.field("topic", topic.name).field("text", join(topic.sentences, " "));
  });
}

void write_remarks(JsonWriter& json, const Comparison& comparison) {
  const auto write_subject = [&](const Finding& one) {
    json.field("machine", one.machine)
        .field("configuration", one.configuration)
        .field_or_null("run", one.run);
  };
  json.key("left_out").array(comparison.findings, [&](const Finding& one) {
    if (one.type->listing != Listing::left_out) return;
    json.object([&] {
      write_subject(one);
      json.field_or_null("test", one.tests.empty() ? "" : comparison.test_names[one.tests.front()]);
      json.field("reason", text_of(comparison, one));
    });
  });
  json.objects("findings", comparison.findings, [&](const Finding& one) {
    json.field("code", one.type->code).field("text", text_of(comparison, one));
    write_subject(one);
    write_test_names(json, "tests", comparison, one.tests);
    json.field("current", !one.superseded);
  });
  json.field("identifications", comparison.identifications);
  json.field("warnings", warning_sentences(comparison));
}

}  // namespace mitsuite
