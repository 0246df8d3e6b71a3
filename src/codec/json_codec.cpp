#include "codec/json_codec.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/errors.h"
#include "model/event.h"
#include "model/order.h"
#include "text/text.h"

namespace mitsuite {

NLOHMANN_JSON_SERIALIZE_ENUM(Direction, {{Direction::none, "none"},
                                         {Direction::higher, "higher"},
                                         {Direction::lower, "lower"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Naming, {{Naming::stated, "stated"},
                                      {Naming::inferred, "inferred"},
                                      {Naming::labelled, "labelled"}})

namespace {

// One list of fields serves writing and reading: `field(name, member)` is called for each.
template <typename Value>
struct Fields;

#define MITSUITE_FIELDS(Type, ...)                                    \
  template <>                                                         \
  struct Fields<Type> {                                               \
    static void each(auto& value, const auto& field) { __VA_ARGS__; } \
  }
#define FIELD(member) field(#member, value.member)

MITSUITE_FIELDS(State, FIELD(kernel), FIELD(command_line), FIELD(vulnerabilities), FIELD(smt),
                FIELD(process_flags), FIELD(switches));
MITSUITE_FIELDS(LoneSwitch, FIELD(name), FIELD(within));
MITSUITE_FIELDS(ForeignSystem, FIELD(identifier), FIELD(hardware), FIELD(software), FIELD(user),
                FIELD(timestamp), FIELD(client_version), FIELD(notes), FIELD(json), FIELD(cost));
MITSUITE_FIELDS(Visit, FIELD(id), FIELD(machine), FIELD(configuration), FIELD(campaign),
                FIELD(round), FIELD(route), FIELD(started), FIELD(sequence), FIELD(emulated),
                FIELD(state), FIELD(host_state), FIELD(facts), FIELD(foreign), FIELD(naming),
                FIELD(lone_switch), FIELD(dropped), FIELD(first_stage), FIELD(seed),
                FIELD(turn_seconds), FIELD(pair), FIELD(tags), FIELD(exclusion), FIELD(quick),
                FIELD(uploaded), FIELD(order));
MITSUITE_FIELDS(Reading, FIELD(name), FIELD(value), FIELD(unit), FIELD(direction), FIELD(primary),
                FIELD(role));
MITSUITE_FIELDS(Usage, FIELD(cpu_seconds), FIELD(disk_wait_seconds));
MITSUITE_FIELDS(Trial, FIELD(visit), FIELD(job), FIELD(number), FIELD(readings), FIELD(error),
                FIELD(seconds), FIELD(counters), FIELD(log), FIELD(clock), FIELD(work),
                FIELD(usage));
MITSUITE_FIELDS(Outcome, FIELD(id), FIELD(value), FIELD(error), FIELD(seconds), FIELD(counters),
                FIELD(work));
MITSUITE_FIELDS(ForeignEntry, FIELD(value), FIELD(raw), FIELD(json));
MITSUITE_FIELDS(Sample, FIELD(trials), FIELD(stated), FIELD(foreign));
MITSUITE_FIELDS(Test, FIELD(profile), FIELD(name), FIELD(primary), FIELD(options), FIELD(repeat),
                FIELD(forbids_sharing), FIELD(kind), FIELD(job), FIELD(role), FIELD(layout),
                FIELD(checks));
MITSUITE_FIELDS(Omission, FIELD(kind), FIELD(source), FIELD(lines), FIELD(columns), FIELD(error));
MITSUITE_FIELDS(BaseProfile, FIELD(name), FIELD(folder), FIELD(downloads), FIELD(is_installed));
MITSUITE_FIELDS(PhoronixScripts, FIELD(executable), FIELD(chosen_arguments), FIELD(result_rules),
                FIELD(downloads), FIELD(programs), FIELD(timed), FIELD(needs_root),
                FIELD(forbids_sharing), FIELD(megabytes), FIELD(bases));
MITSUITE_FIELDS(Metric, FIELD(name), FIELD(pattern), FIELD(unit), FIELD(direction), FIELD(primary));
MITSUITE_FIELDS(ServiceServer, FIELD(name), FIELD(kind), FIELD(start), FIELD(existing), FIELD(host),
                FIELD(port), FIELD(ready), FIELD(timeout_seconds));
MITSUITE_FIELDS(Service, FIELD(digest), FIELD(variables), FIELD(prepare), FIELD(relocatable),
                FIELD(servers), FIELD(setup), FIELD(load), FIELD(load_host), FIELD(rate),
                FIELD(warm_up_limit), FIELD(teardown), FIELD(lasts_duration), FIELD(parser),
                FIELD(metrics), FIELD(request_count), FIELD(request_pattern));
MITSUITE_FIELDS(Placement, FIELD(cores), FIELD(server_cpus), FIELD(load_cpus), FIELD(layout));
MITSUITE_FIELDS(Job, FIELD(profile), FIELD(version), FIELD(title), FIELD(name), FIELD(runner),
                FIELD(folder), FIELD(options), FIELD(arguments), FIELD(unit), FIELD(direction),
                FIELD(expected_seconds), FIELD(environment), FIELD(scripts),
                FIELD(emulated_seconds), FIELD(emulated_start_seconds), FIELD(service),
                FIELD(files), FIELD(sized_options), FIELD(placement), FIELD(kind), FIELD(checks));
MITSUITE_FIELDS(Configuration, FIELD(name), FIELD(parameters), FIELD(kernel), FIELD(lone_switch),
                FIELD(release));
MITSUITE_FIELDS(GuestSettings, FIELD(kernel), FIELD(accelerator), FIELD(cpu), FIELD(cpus),
                FIELD(memory_bytes));
MITSUITE_FIELDS(TurnSettings, FIELD(seconds), FIELD(asked_for), FIELD(most_open_visits),
                FIELD(unfit_jobs));
MITSUITE_FIELDS(TurnsGivenUp, FIELD(job));
MITSUITE_FIELDS(Plan, FIELD(campaign), FIELD(machine), FIELD(route), FIELD(configurations),
                FIELD(jobs), FIELD(rounds), FIELD(trials), FIELD(warm_up), FIELD(timeout_seconds),
                FIELD(scratch), FIELD(guest), FIELD(repeat_command), FIELD(precision_percent),
                FIELD(budget_seconds), FIELD(first_round_trials), FIELD(boot_seconds),
                FIELD(explain), FIELD(each_mitigation), FIELD(default_state), FIELD(loader),
                FIELD(in_guest), FIELD(uid), FIELD(gid), FIELD(work), FIELD(turns), FIELD(seed),
                FIELD(host_is_emulated));
MITSUITE_FIELDS(PreparedJob, FIELD(data), FIELD(failure));
MITSUITE_FIELDS(PreparedData, FIELD(folder), FIELD(jobs));

// These only cross the channel to a visit, and are never stored.
MITSUITE_FIELDS(VisitRequest, FIELD(visit), FIELD(configuration), FIELD(configuration_index),
                FIELD(process_settings), FIELD(compared_settings), FIELD(default_state),
                FIELD(explain), FIELD(timeout_seconds), FIELD(data_folder), FIELD(scratch),
                FIELD(ledger_folder), FIELD(teardown_folder), FIELD(takes_turns), FIELD(pause_file),
                FIELD(uid), FIELD(gid));
MITSUITE_FIELDS(PrepareTrial, FIELD(job_index), FIELD(job), FIELD(prepared), FIELD(number),
                FIELD(trials), FIELD(warm_up));
MITSUITE_FIELDS(RunTrial, FIELD(in_turns), FIELD(sides_sharing_the_clock));
MITSUITE_FIELDS(ClockReading, FIELD(steady_seconds), FIELD(calendar_seconds));
MITSUITE_FIELDS(Step, FIELD(text), FIELD(limit_seconds));
MITSUITE_FIELDS(Notice, FIELD(text));
MITSUITE_FIELDS(Fault, FIELD(reason));

#undef FIELD
#undef MITSUITE_FIELDS

template <typename Value>
concept HasFields = requires { sizeof(Fields<Value>); };
template <typename Value>
concept IsOptional = requires(Value value) { value.has_value(); };
template <typename Value>
concept IsVector = std::is_same_v<Value, std::vector<typename Value::value_type>>;

// What is absent or empty is left out: PHP, through which Phoronix passes our JSON, would turn {}
// into [].
template <typename Value>
Json to_stored(const Value& value) {
  if constexpr (HasFields<Value>) {
    Json object = Json::object();
    Fields<Value>::each(value, [&](const char* name, const auto& member) {
      Json stored = to_stored(member);
      const bool blank =
          stored.is_string() && stored.template get_ref<const std::string&>().empty();
      if (!stored.empty() && (!blank || IsOptional<std::decay_t<decltype(member)>>))
        object[name] = std::move(stored);
    });
    return object;
  } else if constexpr (IsOptional<Value>) {
    return value ? to_stored(*value) : Json();
  } else if constexpr (IsVector<Value>) {
    Json array = Json::array();
    for (const auto& item : value) array.push_back(to_stored(item));
    return array;
  } else if constexpr (NamedEnum<Value>) {
    return name_of(value);
  } else if constexpr (std::is_empty_v<Value>) {
    return Json::object();
  } else {
    return value;
  }
}

template <typename Value>
void from_stored(const Json& json, Value& value) {
  if (json.is_null() || (json.is_array() && json.empty())) return;
  if constexpr (HasFields<Value>) {
    const auto& object = json.get_ref<const Json::object_t&>();
    Fields<Value>::each(value, [&](const char* name, auto& member) {
      if (const auto found = object.find(name); found != object.end())
        from_stored(found->second, member);
    });
  } else if constexpr (IsOptional<Value>) {
    value = typename Value::value_type{};
    from_stored(json, *value);
  } else if constexpr (IsVector<Value>) {
    for (const auto& item : json.get_ref<const Json::array_t&>())
      from_stored(item, value.emplace_back());
  } else if constexpr (std::is_integral_v<Value> && !std::is_same_v<Value, bool>) {
    if (!json.is_number_integer())
      throw InputError("mitsuite's JSON has a field that should be a whole number");
    json.get_to(value);
  } else if constexpr (NamedEnum<Value>) {
    const auto named = from_name<Value>(json.get<std::string>());
    if (!named) throw InputError("mitsuite's JSON has the unknown name " + dump_json(json));
    value = *named;
  } else if constexpr (!std::is_empty_v<Value>) {
    json.get_to(value);
  }
}

// The library parses at any depth, but copies and prints by recursion.
bool is_nested_too_deep(const Json& json, int depth) {
  if (!json.is_structured()) return false;
  return depth > nesting_limit || std::any_of(json.begin(), json.end(), [&](const Json& part) {
           return is_nested_too_deep(part, depth + 1);
         });
}

}  // namespace

Json parse_json(std::string_view text) {
  Json json = Json::parse(text, nullptr, false);
  if (is_nested_too_deep(json, 1)) {
    throw InputError(
        fmt::format("JSON is nested deeper than the limit of {} levels", nesting_limit));
  }
  return json;
}

std::string dump_json(const Json& value) {
  return replace_all(value.dump(-1, ' ', true, Json::error_handler_t::replace), "<", "\\u003c");
}

void require_known_format(const Json& holder) {
  const Json version = holder.is_object() ? holder.value("format", Json()) : Json();
  if (!version.is_number_integer()) throw InputError("mitsuite's JSON has no format version");
  if (version > format_version) {
    throw NewerFormat(
        fmt::format("this is format {}, and this release reads up to {}; use a newer mitsuite",
                    version.dump(), format_version));
  }
}

template <typename Value>
Json encode(const Value& value) {
  return to_stored(value);
}

template <typename Value>
Value decode(const Json& json) {
  Value value;
  try {
    from_stored(json, value);
  } catch (const Json::exception& error) {
    throw InputError(
        fmt::format("mitsuite's JSON is damaged: {}", after(error.what(), "]").value_or("")));
  }
  return value;
}

#define MITSUITE_CODEC(Type)         \
  template Json encode(const Type&); \
  template Type decode(const Json&)
MITSUITE_CODEC(State);
MITSUITE_CODEC(Visit);
MITSUITE_CODEC(Trial);
MITSUITE_CODEC(Sample);
MITSUITE_CODEC(Test);
MITSUITE_CODEC(Omission);
MITSUITE_CODEC(Plan);
MITSUITE_CODEC(PreparedData);
MITSUITE_CODEC(VisitRequest);
MITSUITE_CODEC(PrepareTrial);
MITSUITE_CODEC(RunUnpaused);
MITSUITE_CODEC(RunTrial);
MITSUITE_CODEC(ReadClock);
MITSUITE_CODEC(ClockReading);
MITSUITE_CODEC(StopJob);
MITSUITE_CODEC(Step);
MITSUITE_CODEC(Notice);
MITSUITE_CODEC(Done);
MITSUITE_CODEC(Fault);
MITSUITE_CODEC(TurnsGivenUp);
#undef MITSUITE_CODEC

}  // namespace mitsuite
