#include <fmt/format.h>

#include <algorithm>

#include "cli/console.h"
#include "cli/measuring.h"
#include "cli/reboot_commands.h"
#include "cli/result_listings.h"
#include "model/errors.h"
#include "store/annotations.h"
#include "text/text.h"

namespace mitsuite {
namespace {

enum class ResultAction { log, note, tag, rename, drop, remove };
constexpr auto enum_names(ResultAction /*unused*/) {
  return std::array{"log", "note", "tag", "rename", "drop", "remove"};
}

struct ResultArguments {
  ResultAction action = ResultAction::log;
  std::string name;
  std::vector<std::string> values;
  std::optional<std::string> reason;
  std::string machine;
  bool list = false;
  bool undo = false;
  bool yes = false;
  Format format = Format::table;
};

// An option that did nothing would pass for one that worked.
void require_options_fit(ResultAction action, const CLI::App& parser) {
  using enum ResultAction;
  const std::map<std::string, std::vector<ResultAction>> actions_of = {
      {"--list", {log}},
      {"--machine", {tag}},
      {"--reason", {drop}},
      {"--undo", {note, tag, drop}},
      {"--yes", {remove}}};
  for (const auto& given : options_as_given(parser)) {
    const auto fitting = actions_of.find(given.name);
    if (fitting != actions_of.end() && std::ranges::count(fitting->second, action) == 0)
      throw InputError(fmt::format("`result {}` does not take {}", name_of(action), given.name));
  }
}

// Ask again once the lock is held, since the last holder may have changed the answer.
ResultFolder finished_result(const std::string& name) {
  require_no_open_campaign(ResultFolder::named(name));
  return ResultFolder::existing(name);
}

void edit_result(const std::string& name, const std::function<void(Result&)>& edit) {
  ResultWriter folder(finished_result(name));
  finished_result(name);
  Result result = folder.load();
  if (result.tests.empty()) throw InputError("that result has no trials");
  edit(result);
  folder.save(result);
}

void note_result(const ResultArguments& arguments) {
  if (arguments.undo) {
    if (!arguments.values.empty())
      throw InputError("--undo takes back the last note, and takes no text");
    edit_result(arguments.name, remove_last_note);
    return print_message("Took back the last note.");
  }
  if (arguments.values.empty())
    return print_notes(ResultFolder::existing(arguments.name).load(), arguments.format);
  edit_result(arguments.name,
              [&](Result& result) { add_note(result, join(arguments.values, " ")); });
  print_message("Added the note. Reports show it.");
}

void tag_result(const ResultArguments& arguments) {
  if (arguments.values.empty()) {
    if (arguments.undo) throw InputError("say which tag to take back");
    return print_visits(ResultFolder::existing(arguments.name).load(), arguments.format);
  }
  const auto change = arguments.undo ? remove_tag : add_tag;
  edit_result(arguments.name, [&](Result& result) {
    for (const auto& tag : arguments.values) change(result, tag, arguments.machine);
  });
  print_message(arguments.undo
                    ? "Took back " + counted(arguments.values.size(), "tag") + "."
                    : "Tagged. `mitsuite compare --group-by tag` groups machines by their tags.");
}

void drop_visits(const ResultArguments& arguments) {
  if (arguments.values.empty()) {
    if (arguments.undo || arguments.reason)
      throw InputError("say which measurement; without options, this command lists them");
    return print_visits(ResultFolder::existing(arguments.name).load(), arguments.format);
  }
  if (arguments.undo == arguments.reason.has_value())
    throw InputError("give either --reason TEXT, which reports will show, or --undo");
  edit_result(arguments.name, [&](Result& result) {
    for (const auto& id : arguments.values) {
      Visit& visit = find_visit(result, id);
      if (arguments.reason) {
        drop_visit(visit, *arguments.reason);
      } else {
        visit.exclusion.clear();
      }
    }
  });
  const std::string visits = counted(arguments.values.size(), "measurement");
  print_message(arguments.undo
                    ? "Put " + visits + " back."
                    : "Dropped " + visits +
                          " from all figures. The trials are kept, and --undo puts them back.");
}

void rename_result(const ResultArguments& arguments) {
  if (arguments.values.size() != 1) throw InputError("it is: mitsuite result rename NAME NEW-NAME");
  const std::string& new_name = arguments.values.front();
  const ResultFolder target = ResultFolder::named(new_name);
  ResultWriter from(finished_result(arguments.name));
  Result result = finished_result(arguments.name).load();
  const std::string taken = fmt::format("there is a result '{}' already", new_name);
  if (fs::exists(fs::symlink_status(target.path())) || is_reboot_campaign(new_name))
    throw InputError(taken);
  // A rename may replace an empty folder, which another writer must not be about to fill.
  const auto new_place = FolderLock::try_lock(target.path());
  if (!new_place || target.exists()) throw InputError(taken);
  from.move_to(target);
  if (result.title == arguments.name) {
    result.title = new_name;
    from.save(result);
  }
  print_message(fmt::format("'{}' is now '{}'.", arguments.name, new_name));
}

void remove_result(const ResultArguments& arguments) {
  if (!arguments.values.empty()) throw InputError("`result remove` takes one result at a time");
  const ResultFolder folder = finished_result(arguments.name);
  const std::string revision_when_asked = folder.revision();
  if (!arguments.yes) {
    require_confirmation(
        fmt::format("Remove '{}' with all its trials and logs, for good?", arguments.name),
        "nothing was removed");
  }
  const ResultWriter lock(folder);
  finished_result(arguments.name);
  if (!arguments.yes && folder.revision() != revision_when_asked)
    throw InputError("the result has changed since you were asked, so nothing was removed");
  if (!remove_tree(folder.path())) throw Failure("cannot remove all of " + folder.path().string());
  print_message(fmt::format("Removed '{}'.", arguments.name));
}

void show_log(const ResultArguments& arguments) {
  const auto print = arguments.list ? print_trial_logs : print_trial_log;
  print(ResultFolder::existing(arguments.name), arguments.values, arguments.format);
}

Exit act_on_result(const ResultArguments& arguments, const CLI::App& parser) {
  using enum ResultAction;
  require_options_fit(arguments.action, parser);
  const std::map<ResultAction, void (*)(const ResultArguments&)> actions = {
      {log, show_log},         {note, note_result}, {tag, tag_result},
      {rename, rename_result}, {drop, drop_visits}, {remove, remove_result}};
  actions.at(arguments.action)(arguments);
  return Exit::done;
}

Action declare_result(CLI::App& parser) {
  const auto arguments = std::make_shared<ResultArguments>();
  add_choice<ResultAction>(parser, {"ACTION", "", "One of " + join(all_names<ResultAction>())},
                           arguments->action)
      ->required();
  add_text(parser, {"NAME", "", "The result"}, arguments->name)->required();
  add_list(parser,
           {"VALUE", "",
            "For log, parts of a trial's name. Else the note, the tags, the new name or the "
            "ids of the measurements. Without any, note, tag and drop list what there is"},
           arguments->values);
  add_flag(parser, {"--list", "", "For log: list the trials that have a log"}, arguments->list);
  add_text(parser, {"--machine", "NAME", "For tag: only this machine"}, arguments->machine);
  add_text(parser, {"--reason", "TEXT", "For drop: why. Reports show it"}, arguments->reason);
  add_flag(
      parser,
      {"--undo", "", "Take back the last note, these tags, or the dropping of these measurements"},
      arguments->undo);
  add_flag(parser, {"--yes", "", "For remove: do not ask for confirmation"}, arguments->yes);
  add_format_option(parser, arguments->format);
  parser.footer(R"(Examples:
  mitsuite result log nightly redis off 'round 2'
  mitsuite result note nightly 'After the BIOS update'
  mitsuite result tag nightly cache-tier
  mitsuite result rename nightly before-update
  mitsuite result drop nightly 3f9a --reason 'A backup was running'
  mitsuite result remove nightly)");
  return [arguments, &parser] { return act_on_result(*arguments, parser); };
}

}  // namespace

CommandSpec result_command() {
  return {"result", "Show a log; note, tag, rename or remove; drop a measurement", declare_result};
}

}  // namespace mitsuite
