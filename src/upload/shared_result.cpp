#include "upload/shared_result.h"

#include <fmt/format.h>

#include <algorithm>

#include "codec/json_codec.h"
#include "formats/phoronix/identifier_words.h"
#include "host/identity.h"
#include "model/errors.h"
#include "protection/command_line.h"
#include "text/text.h"
#include "upload/shared_test.h"

namespace mitsuite {
namespace {

constexpr const char* withheld_reason = "the reason was not uploaded";

// The JSON that another program wrote, cut down to these keys.
std::string with_only_keys(const std::string& text, std::initializer_list<const char*> keys) {
  const Json all = parse_json(text);
  Json listed = Json::object();
  for (const char* key : keys) {
    if (all.is_object() && all.contains(key)) listed[key] = all[key];
  }
  return listed.empty() ? "" : dump_json(listed);
}

bool is_listed_fact(const std::string& key, const std::string& value) {
  constexpr std::array listed = {fact::processor,    fact::vendor,         fact::cores,
                                 fact::load_cores,   fact::memory,         fact::board,
                                 fact::microcode,    fact::governor,       fact::os,
                                 fact::architecture, fact::virtualization, fact::filesystem,
                                 fact::clocksource,  fact::host_processor};
  if (std::ranges::count(listed, key) > 0) return true;
  // A plugin may name its tool by a path. The numbers are the sizes that "auto" stood for.
  return key.ends_with(fact::version_suffix) ? !contains(key, "/") : to_integer(value).has_value();
}

class ResultSharing {
 public:
  ResultSharing(const Result& result, const Catalog& catalog, const SharingOptions& options)
      : result_(result), options_(options), tests_(result, catalog, options.salt) {}

  Result share() {
    Result shared{.title = name("result", result_.title), .baseline = result_.baseline};
    if (options_.keep_text) {
      shared.description = result_.description;
      shared.foreign_header = result_.foreign_header;
    }
    for (const Visit& visit : result_.visits) {
      shared.visits.push_back(share(visit));
      if (visit.configuration == result_.baseline)
        shared.baseline = shared.visits.back().configuration;
    }
    for (const Test& test : result_.tests) shared.tests.push_back(share(test));
    for (const Omission& omission : result_.omissions) {
      const Omission bare{.kind = omission.kind, .source = "an input", .lines = omission.lines};
      shared.omissions.push_back(options_.keep_text ? omission : bare);
    }
    return shared;
  }

 private:
  std::string salted(const std::string& text) const { return id_for(options_.salt + text); }

  std::string name(const char* kind, const std::string& text) const {
    return options_.keep_names ? text : fmt::format("{}-{}", kind, salted(text).substr(0, 8));
  }

  std::string reason(const std::string& text) const {
    return options_.keep_text || text.empty() ? text : withheld_reason;
  }

  State share(const State& state) const {
    State shared{.kernel = state.kernel,
                 .command_line = state.command_line,
                 .vulnerabilities = state.vulnerabilities,
                 .smt = state.smt,
                 .process_flags = state.process_flags,
                 .switches = state.switches};
    if (!state.command_line || options_.keep_text) return shared;
    auto tokens = command_line_tokens(*state.command_line);
    std::erase_if(tokens, [](const std::string& token) {
      return token != "--" && !is_protection_parameter(token);
    });
    shared.command_line = join(tokens, " ");
    return shared;
  }

  ForeignSystem share(const ForeignSystem& system, const std::string& label) const {
    const bool keep_text = options_.keep_text;
    return {.identifier = options_.keep_names ? system.identifier : label,
            .hardware = system.hardware,
            .software = system.software,
            .user = options_.keep_names ? system.user : "",
            .timestamp = system.timestamp,
            .client_version = system.client_version,
            .notes = keep_text ? system.notes : "",
            .json = keep_text ? system.json
                              : with_only_keys(system.json, {"security", "cpu-microcode",
                                                             "cpu-scaling-governor"}),
            .cost = keep_text ? system.cost : ""};
  }

  // Another program's identifier may be a host name, and stands in for a configuration that it does
  // not name.
  std::string configuration_of(const Visit& visit) const {
    const bool is_identifier = visit.foreign &&
                               visit.configuration.starts_with(visit.foreign->identifier) &&
                               usual_configuration(visit.configuration).empty();
    return is_identifier ? name("system", visit.configuration) : visit.configuration;
  }

  Visit share(const Visit& visit) const {
    const bool keep_names = options_.keep_names;
    // Another program's visit has a digest of its names for an id.
    // An imported one's is a digest of its trials' ids.
    const bool keeps_id = keep_names && (visit.route != import_route || options_.keep_text);
    Visit shared{
        .id = keeps_id ? visit.id : salted(visit.id),
        .machine = name("machine", visit.machine),
        .configuration = configuration_of(visit),
        .campaign = keep_names || visit.campaign.empty() ? visit.campaign : salted(visit.campaign),
        .round = visit.round,
        .route = visit.route,
        .started = visit.started,
        .sequence = visit.sequence,
        .emulated = visit.emulated,
        .state = share(visit.state),
        .naming = visit.naming == Naming::inferred && !keep_names ? Naming::stated : visit.naming,
        .lone_switch = visit.lone_switch,
        .dropped = visit.dropped,
        .first_stage = visit.first_stage,
        .seed = visit.seed,
        .turn_seconds = visit.turn_seconds,
        .pair = visit.pair,
        .exclusion = reason(visit.exclusion),
        .quick = visit.quick,
        .uploaded = !(keep_names && options_.keep_text),
        .order = visit.order,
        .version = visit.version};
    if (visit.host_state) shared.host_state = share(*visit.host_state);
    for (const auto& [key, value] : visit.facts) {
      if (options_.keep_text || is_listed_fact(key, value)) shared.facts[key] = value;
    }
    for (const auto& tag : visit.tags) shared.tags.push_back(name("tag", tag));
    if (visit.foreign) shared.foreign = share(*visit.foreign, shared.label());
    return shared;
  }

  // Without a salt, a digest would confirm a guess at a folder's path or a script's content.
  WorkIdentity share(const WorkIdentity& work) const {
    if (options_.keep_text) return work;
    WorkIdentity shared;
    for (const auto& [part, digest] : work) {
      const bool is_script = part != folder_part && part != profile_part && part != service_part;
      shared[is_script ? "script-" + salted(part).substr(0, 8) : part] = salted(digest);
    }
    return shared;
  }

  Sample share(const Sample& sample) const {
    Sample shared{.visit = sample.visit, .stated = sample.stated};
    // An imported trial's id is a digest of its log, which may quote a command line.
    const bool hides_ids = result_.visits[sample.visit].route == import_route &&
                           !(options_.keep_text && options_.keep_names);
    for (const Outcome& trial : sample.trials) {
      shared.trials.push_back({.id = hides_ids ? salted(trial.id) : trial.id,
                               .value = trial.value,
                               .error = reason(trial.error),
                               .seconds = trial.seconds,
                               .counters = trial.counters,
                               .work = share(trial.work.to_map())});
    }
    if (const auto& entry = sample.foreign) {
      shared.foreign = ForeignEntry{.value = entry->value,
                                    .raw = entry->raw,
                                    .json = options_.keep_text
                                                ? entry->json
                                                : with_only_keys(entry->json, {"test-run-times"})};
    }
    return shared;
  }

  Test share(const Test& test) {
    if (tests_.is_forbidden(test)) {
      throw InputError(fmt::format(
          "the profile of '{}' does not allow its results to be shared (AllowResultsSharing), so "
          "nothing is sent. Upload a result without it; `run --skip` leaves a job out",
          test.name));
    }
    Test shared = options_.keep_text ? test : tests_.without_text(test);
    shared.samples.clear();
    for (const Sample& sample : test.samples) shared.samples.push_back(share(sample));
    return shared;
  }

  const Result& result_;
  const SharingOptions& options_;
  TestSharing tests_;
};

}  // namespace

Result shared_result(const Result& result, const Catalog& catalog, const SharingOptions& options) {
  return ResultSharing(result, catalog, options).share();
}

}  // namespace mitsuite
