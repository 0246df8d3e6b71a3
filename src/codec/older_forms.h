#pragma once

#include "codec/json_codec.h"

// What earlier releases stored differently, or not at all. No other code knows of them.
namespace mitsuite {

// `stored` is what the plan was decoded from.
void convert_older_plan(Plan& plan, const Json& stored);

// Its tests must have their jobs by now.
void convert_older_result(Result& result);

// The record.json of a reboot campaign, with the fields that its release did not have.
Json convert_older_reboot_record(const Json& stored);

}  // namespace mitsuite
