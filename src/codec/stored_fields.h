#pragma once

#include "codec/json_codec.h"
#include "model/event.h"
#include "model/order.h"

// Which members of the model are stored. The names are the format: add to them, and change none.
namespace mitsuite {

NLOHMANN_JSON_SERIALIZE_ENUM(Direction, {{Direction::none, "none"},
                                         {Direction::higher, "higher"},
                                         {Direction::lower, "lower"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Naming, {{Naming::stated, "stated"},
                                      {Naming::inferred, "inferred"},
                                      {Naming::labelled, "labelled"}})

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
MITSUITE_FIELDS(StoredSample, field("visit", value.visit_id),
                Fields<Sample>::each(value.sample, field));
MITSUITE_FIELDS(StoredEntry, FIELD(test), FIELD(identifier), FIELD(samples));
MITSUITE_FIELDS(StoredSystem, FIELD(format), FIELD(identifier), FIELD(baseline), FIELD(omissions),
                FIELD(visits));
MITSUITE_FIELDS(ElementJson<StoredEntry>, FIELD(mitsuite));
MITSUITE_FIELDS(ElementJson<StoredSystem>, FIELD(mitsuite));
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
                FIELD(files), FIELD(sized_options), FIELD(placement), FIELD(kind), FIELD(checks),
                FIELD(probed_seconds), FIELD(probed_start_seconds));
MITSUITE_FIELDS(Configuration, FIELD(name), FIELD(parameters), FIELD(kernel), FIELD(lone_switch),
                FIELD(release));
MITSUITE_FIELDS(GuestSettings, FIELD(kernel), FIELD(accelerator), FIELD(cpu), FIELD(cpus),
                FIELD(memory_bytes));
MITSUITE_FIELDS(TurnSettings, FIELD(seconds), FIELD(asked_for), FIELD(most_open_visits),
                FIELD(unfit_jobs));
MITSUITE_FIELDS(TurnsGivenUp, FIELD(job));
MITSUITE_FIELDS(Plan, FIELD(campaign), FIELD(machine), FIELD(route), FIELD(configurations),
                FIELD(jobs), FIELD(rounds), FIELD(trials), FIELD(quick), FIELD(timeout_seconds),
                FIELD(scratch), FIELD(guest), FIELD(repeat_command), FIELD(precision_percent),
                FIELD(budget_seconds), FIELD(first_round_trials), FIELD(boot_seconds),
                FIELD(explain), FIELD(each_mitigation), FIELD(default_state), FIELD(loader),
                FIELD(in_guest), FIELD(uid), FIELD(gid), FIELD(work), FIELD(turns), FIELD(seed),
                FIELD(host_is_emulated), FIELD(preparing_seconds), FIELD(each_setting));
MITSUITE_FIELDS(PreparedJob, FIELD(data), FIELD(failure));
MITSUITE_FIELDS(PreparedData, FIELD(folder), FIELD(jobs));

// These only cross the channel to a visit, and are never stored.
MITSUITE_FIELDS(VisitRequest, FIELD(visit), FIELD(configuration), FIELD(configuration_index),
                FIELD(process_settings), FIELD(compared_settings), FIELD(default_state),
                FIELD(explain), FIELD(timeout_seconds), FIELD(data_folder), FIELD(scratch),
                FIELD(ledger_folder), FIELD(teardown_folder), FIELD(takes_turns), FIELD(pause_file),
                FIELD(uid), FIELD(gid));
MITSUITE_FIELDS(PrepareTrial, FIELD(job_index), FIELD(job), FIELD(prepared), FIELD(number),
                FIELD(trials), FIELD(warm_up), FIELD(most_warm_up_seconds), FIELD(seconds_left));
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

template <typename Value>
concept IsMap = requires { typename Value::mapped_type; };

// The types that encode() and decode() take.
#define MITSUITE_STORED_TYPES(EACH) \
  EACH(State);                      \
  EACH(Visit);                      \
  EACH(Trial);                      \
  EACH(StoredEntry);                \
  EACH(StoredSystem);               \
  EACH(Plan);                       \
  EACH(PreparedData);               \
  EACH(VisitRequest);               \
  EACH(PrepareTrial);               \
  EACH(RunUnpaused);                \
  EACH(RunTrial);                   \
  EACH(ReadClock);                  \
  EACH(ClockReading);               \
  EACH(StopJob);                    \
  EACH(Step);                       \
  EACH(Notice);                     \
  EACH(Done);                       \
  EACH(Fault);                      \
  EACH(TurnsGivenUp);               \
  EACH(BudgetSpent)

}  // namespace mitsuite
