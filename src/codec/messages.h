#pragma once

#include <string>
#include <string_view>

#include "model/event.h"
#include "model/order.h"

// The model as it is written to the journal, to plan.json, and to the channel to a visit. Decoding
// throws InputError.
namespace mitsuite {

// Single lines of JSON.
std::string encode_event(const Event& event);
Event decode_event(std::string_view line);

std::string encode_plan(const Plan& plan);
Plan decode_plan(std::string_view text);

// The channel has CBOR, since a path or a variable need not be valid UTF-8, as JSON's text must.
std::string encode_reply(const Event& event);
Event decode_reply(std::string_view bytes);

std::string encode_request(const VisitRequest& request);
VisitRequest decode_request(std::string_view bytes);

std::string encode_order(const Order& order);
Order decode_order(std::string_view bytes);

}  // namespace mitsuite
