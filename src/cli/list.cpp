#include <unistd.h>

#include <set>

#include "catalog/catalog.h"
#include "cli/console.h"
#include "host/locations.h"
#include "model/errors.h"
#include "model/text.h"
#include "phoronix/system.h"
#include "report/json_writer.h"
#include "report/page.h"
#include "store/result_folder.h"

namespace mitsuite {
namespace {

struct ListedItem {
  std::string name, title, path;
};

std::string describe_result(const ResultFolder& folder) {
  const Result result = folder.load();
  std::set<std::string> systems;
  for (const auto& visit : result.visits) systems.insert(system_identifier(visit));
  return counted(result.tests.size(), "test") +
         (folder.has_open_campaign() ? ", campaign open; " : "; ") +
         join({systems.begin(), systems.end()});
}

// One damaged item must not hide the others.
template <typename Describe>
ListedItem listed(const std::string& name, const fs::path& path, Describe describe) {
  try {
    return {name, describe(), path};
  } catch (const InputError& error) {
    return {name, std::string("unusable: ") + error.what(), path};
  }
}

std::vector<ListedItem> items_of(const std::string& kind) {
  std::vector<ListedItem> items;
  if (kind == "results") {
    for (const auto& name : ResultFolder::names()) {
      const ResultFolder folder(results_folder() / name);
      items.push_back(listed(name, folder.path(), [&] { return describe_result(folder); }));
    }
    return items;
  }
  const Catalog catalog = Catalog::standard();
  for (const auto& entry : kind == "profiles" ? catalog.profiles() : catalog.suites()) {
    items.push_back(
        listed(entry.first, entry.second, [&] { return catalog.find(entry.second).title; }));
  }
  return items;
}

Exit list_items(const Arguments& arguments) {
  std::vector<std::string> kinds = {"profiles", "suites", "results"};
  if (arguments.has("KIND")) kinds = {arguments.choice("KIND", kinds)};
  if (wants_json(arguments)) {
    print_data(json_document([&](JsonWriter& json) {
      for (const auto& kind : kinds) {
        json.objects(kind, items_of(kind), [&](const ListedItem& item) {
          json.field("name", item.name).field("title", item.title).field("path", item.path);
        });
      }
    }));
    return Exit::done;
  }
  Page page;
  for (const auto& kind : kinds) {
    Table table{"ll", {kind, ""}};
    for (const auto& item : items_of(kind)) table.lines.push_back({{item.name, item.title}});
    if (table.lines.empty()) table.lines.push_back({{"(none)"}});
    page.emplace_back(table);
  }
  print_data(as_terminal_text(page, is_styled(STDOUT_FILENO)));
  return Exit::done;
}

}  // namespace

CommandSpec list_command() {
  return {"list",
          "List profiles, suites and results",
          {{"KIND", Parameter::optional, "", "profiles, suites or results (default: all)"},
           format_parameter()},
          list_items};
}

}  // namespace mitsuite
