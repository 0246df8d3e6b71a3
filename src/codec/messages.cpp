#include "codec/messages.h"

#include <array>

#include "codec/json_codec.h"
#include "codec/older_forms.h"
#include "model/errors.h"

namespace mitsuite {
namespace {

// A message holds one member, whose name says which alternative of the variant it is. The first,
// the fourth and the last two of the events are the journal's format.
constexpr std::array event_names = {"visit", "step",  "notice",         "trial",       "done",
                                    "fault", "clock", "turns_given_up", "budget_spent"};
constexpr std::array order_names = {"prepare_trial", "run_unpaused", "run_trial", "stop_job",
                                    "read_clock"};
static_assert(event_names.size() == std::variant_size_v<Event>);
static_assert(order_names.size() == std::variant_size_v<Order>);

Json parse_object(std::string_view text) {
  Json json = parse_json(text);
  if (!json.is_object()) throw InputError("it is not a JSON object");
  return json;
}

std::string as_line(const Json& json) { return dump_json(json) + "\n"; }

std::string as_cbor(const Json& json) {
  std::string bytes;
  Json::to_cbor(json, bytes);
  return bytes;
}

Json parse_cbor(std::string_view bytes) {
  Json json = Json::from_cbor(bytes, /*strict=*/true, /*allow_exceptions=*/false);
  if (!json.is_object()) throw InputError("it is not a CBOR map");
  return json;
}

template <typename Variant, typename Names>
Json encode_variant(const Variant& message, const Names& names) {
  const Json content = std::visit([](const auto& value) { return encode(value); }, message);
  return {{names.at(message.index()), content}};
}

template <typename Variant, std::size_t index = 0, typename Names>
Variant decode_variant(const Json& json, const Names& names) {
  if constexpr (index == std::variant_size_v<Variant>) {
    throw InputError("it is no known message");
  } else {
    const auto content = json.find(names[index]);
    if (content == json.end()) return decode_variant<Variant, index + 1>(json, names);
    return decode<std::variant_alternative_t<index, Variant>>(*content);
  }
}

}  // namespace

std::string encode_event(const Event& event) { return as_line(encode_variant(event, event_names)); }

Event decode_event(std::string_view line) {
  return decode_variant<Event>(parse_object(line), event_names);
}

std::string encode_plan(const Plan& plan) {
  Json json = encode(plan);
  json["format"] = format_version;
  return as_line(json);
}

Plan decode_plan(std::string_view text) {
  const Json json = parse_object(text);
  require_known_format(json);
  Plan plan = decode<Plan>(json);
  if (plan.jobs.empty() || plan.configurations.empty() || plan.trials < 1 || plan.rounds < 0) {
    throw InputError("the plan is incomplete");
  }
  convert_older_plan(plan, json);
  return plan;
}

std::string encode_reply(const Event& event) { return as_cbor(encode_variant(event, event_names)); }

Event decode_reply(std::string_view bytes) {
  return decode_variant<Event>(parse_cbor(bytes), event_names);
}

std::string encode_request(const VisitRequest& request) { return as_cbor(encode(request)); }

VisitRequest decode_request(std::string_view bytes) {
  return decode<VisitRequest>(parse_cbor(bytes));
}

std::string encode_order(const Order& order) { return as_cbor(encode_variant(order, order_names)); }

Order decode_order(std::string_view bytes) {
  return decode_variant<Order>(parse_cbor(bytes), order_names);
}

}  // namespace mitsuite
