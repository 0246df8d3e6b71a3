#include <unistd.h>

#include <set>

#include "catalog/catalog.h"
#include "cli/command.h"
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

enum class ItemKind { profiles, suites, results };
constexpr auto enum_names(ItemKind /*unused*/) {
  return std::array{"profiles", "suites", "results"};
}

struct ListArguments {
  std::optional<ItemKind> kind;
  Format format = Format::table;
};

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

std::vector<ListedItem> items_of(ItemKind kind) {
  std::vector<ListedItem> items;
  if (kind == ItemKind::results) {
    for (const auto& name : ResultFolder::names()) {
      const ResultFolder folder(results_folder() / name);
      items.push_back(listed(name, folder.path(), [&] { return describe_result(folder); }));
    }
    return items;
  }
  const Catalog catalog = Catalog::standard();
  for (const auto& entry : kind == ItemKind::profiles ? catalog.profiles() : catalog.suites()) {
    items.push_back(
        listed(entry.first, entry.second, [&] { return catalog.find(entry.second).title; }));
  }
  return items;
}

Exit list_items(const ListArguments& arguments) {
  const auto kinds = arguments.kind ? std::vector{*arguments.kind} : all_values<ItemKind>();
  if (arguments.format == Format::json) {
    print_data(json_document([&](JsonWriter& json) {
      for (const ItemKind kind : kinds) {
        json.objects(name_of(kind), items_of(kind), [&](const ListedItem& item) {
          json.field("name", item.name).field("title", item.title).field("path", item.path);
        });
      }
    }));
    return Exit::done;
  }
  Page page;
  for (const ItemKind kind : kinds) {
    Table table{"ll", {name_of(kind), ""}};
    for (const auto& item : items_of(kind)) table.lines.push_back({{item.name, item.title}});
    if (table.lines.empty()) table.lines.push_back({{"(none)"}});
    page.emplace_back(table);
  }
  print_data(as_terminal_text(page, is_styled(STDOUT_FILENO)));
  return Exit::done;
}

Action declare_list(CLI::App& parser) {
  const auto arguments = std::make_shared<ListArguments>();
  add_choice<ItemKind>(parser, {"KIND", "", "profiles, suites or results (default: all)"},
                       arguments->kind);
  add_format_option(parser, arguments->format);
  return [arguments] { return list_items(*arguments); };
}

}  // namespace

CommandSpec list_command() { return {"list", "List profiles, suites and results", declare_list}; }

}  // namespace mitsuite
