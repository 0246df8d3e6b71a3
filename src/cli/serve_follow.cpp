
#include "campaign/snapshot.h"
#include "cli/command.h"
#include "cli/console.h"

namespace mitsuite {
namespace {

struct ServeFollowArguments {
  std::string name;
  std::optional<std::string> folder;
};

Exit print_snapshots(const ServeFollowArguments& arguments) {
  const fs::path usual = ResultFolder::named(arguments.name).path();
  watch_campaign(arguments.name, arguments.folder.value_or(usual), [](Snapshot snapshot) {
    if (snapshot.stage == CampaignStage::ended && !snapshot.result_xml.empty())
      snapshot.logs = logs_of(snapshot.folder);
    write_snapshot(std::move(snapshot), [](const std::string& line) { print_data(line + "\n"); });
  });
  return Exit::done;
}

Action declare_serve_follow(CLI::App& parser) {
  const auto arguments = std::make_shared<ServeFollowArguments>();
  add_text(parser, {"NAME", "", "The result"}, arguments->name)->required();
  add_text(parser, {"FOLDER", "", "Where it lies"}, arguments->folder);
  return [arguments] { return print_snapshots(*arguments); };
}

}  // namespace

// What `follow HOST:NAME` runs on HOST.
CommandSpec serve_follow_command() { return {"serve-follow", "", declare_serve_follow}; }

}  // namespace mitsuite
