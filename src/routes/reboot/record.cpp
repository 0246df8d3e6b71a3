#include "routes/reboot/record.h"

#include "codec/json_codec.h"
#include "codec/older_forms.h"
#include "model/errors.h"

namespace mitsuite {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BootEntry, release, kernel, initrds, command_line)
// The remaining fields have a stored form of their own; see encode_record.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RebootRecord, name, destination, search_path, entries,
                                   most_boots, deadline, boots, armed_for, token, attempts, ending,
                                   trouble, left_boots, armed_in, started, program)

std::string encode_record(const RebootRecord& record) {
  Json json = record;
  json["owner.uid"] = record.owner.uid;
  json["owner.gid"] = record.owner.gid;
  json["loader"] = name_of(record.loader);
  json["original"] = encode(record.original);
  json["prepared"] = encode(record.prepared);
  return dump_json(json);
}

RebootRecord decode_record(std::string_view text) {
  try {
    const Json json = convert_older_reboot_record(parse_json(text));
    auto record = json.get<RebootRecord>();
    json.at("owner.uid").get_to(record.owner.uid);
    json.at("owner.gid").get_to(record.owner.gid);
    const auto loader = from_name<LoaderKind>(json.at("loader").get<std::string>());
    if (!loader) throw InputError("record.json is damaged: it names no known loader");
    record.loader = *loader;
    record.original = decode<State>(json.at("original"));
    record.prepared = decode<PreparedData>(json.at("prepared"));
    return record;
  } catch (const Json::exception&) {
    throw InputError("record.json is damaged");
  }
}

}  // namespace mitsuite
