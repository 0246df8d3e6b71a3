#pragma once

#include <string>
#include <string_view>

#include "model/event.h"
#include "model/order.h"

// Events, plans, requests and orders as single lines of JSON: for the journal, plan.json, and the
// channel to a visit. Decoding throws InputError.
namespace mitsuite {

std::string encode_event(const Event& event);
Event decode_event(std::string_view line);

std::string encode_plan(const Plan& plan);
Plan decode_plan(std::string_view text);

std::string encode_prepared_data(const PreparedData& prepared);
PreparedData decode_prepared_data(std::string_view text);

std::string encode_request(const VisitRequest& request);
VisitRequest decode_request(std::string_view text);

std::string encode_order(const Order& order);
Order decode_order(std::string_view line);

}  // namespace mitsuite
