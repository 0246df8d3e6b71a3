#include "report/json_fields.h"

#include "report/left_out_text.h"
#include "report/phrases.h"
#include "report/warning_text.h"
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
  json.objects("left_out", comparison.left_out, [&](const LeftOut& item) {
    json.field("machine", item.machine).field("configuration", item.configuration);
    json.field_or_null("test", item.test ? comparison.test_names[*item.test] : "");
    json.field("reason", reason_text(comparison, item.reason)).field_or_null("run", item.run);
  });
  json.field("identifications", comparison.identifications);
  json.field("warnings", warning_sentences(comparison));
}

}  // namespace mitsuite
