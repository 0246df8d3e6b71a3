#include "store/messages.h"

#include "codec/json_codec.h"
#include "model/errors.h"

namespace mitsuite {
namespace {

Json parse_object(std::string_view text) {
  Json json = parse_json(text);
  if (!json.is_object()) throw InputError("it is not a JSON object");
  return json;
}

}  // namespace

std::string encode_event(const Event& event) {
  if (const auto* visit = std::get_if<Visit>(&event))
    return dump_json({{"visit", encode(*visit)}}) + "\n";
  if (const auto* trial = std::get_if<Trial>(&event))
    return dump_json({{"trial", encode(*trial)}}) + "\n";
  const auto& step = std::get<Step>(event);
  return dump_json({{"step", step.text},
                    {"limit_seconds", step.limit_seconds},
                    {"is_warning", step.is_warning}}) +
         "\n";
}

Event decode_event(std::string_view line) {
  Json json = parse_object(line);
  if (json.contains("visit")) return decode<Visit>(json["visit"]);
  if (json.contains("trial")) return decode<Trial>(json["trial"]);
  if (!json["step"].is_string() || !json["limit_seconds"].is_number())
    throw InputError("it is no known event");
  return Step{json["step"], json["limit_seconds"], json["is_warning"] == true};
}

std::string encode_plan(const Plan& plan) {
  Json json = encode(plan);
  json["format"] = format_version;
  return dump_json(json) + "\n";
}

Plan decode_plan(std::string_view text) {
  const Json json = parse_object(text);
  require_known_format(json);
  Plan plan = decode<Plan>(json);
  if (plan.jobs.empty() || plan.configurations.empty() || plan.trials < 1 || plan.rounds < 0) {
    throw InputError("the plan is incomplete");
  }
  return plan;
}

std::string encode_request(const VisitRequest& request) {
  return dump_json(encode(request)) + "\n";
}

VisitRequest decode_request(std::string_view text) {
  return decode<VisitRequest>(parse_object(text));
}

}  // namespace mitsuite
