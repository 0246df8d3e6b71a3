#include <set>

#include "analysis/digest.h"
#include "catalog/catalog.h"
#include "catalog/examples.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/list_configurations.h"
#include "cli/reboot_commands.h"
#include "formats/phoronix/system.h"
#include "host/locations.h"
#include "model/errors.h"
#include "report/json_writer.h"
#include "report/page.h"
#include "report/phrases.h"
#include "store/result_folder.h"
#include "text/text.h"

namespace mitsuite {
namespace {

enum class ItemKind { profiles, suites, examples, results, configurations };
constexpr auto enum_names(ItemKind /*unused*/) {
  return std::array{"profiles", "suites", "examples", "results", "configurations"};
}

struct ListArguments {
  std::optional<ItemKind> kind;
  Format format = Format::table;
};

struct ListedItem {
  std::string name, title, path;
  std::optional<Digest> digest;  // Of a result that can be read.
  bool is_open = false;          // Its campaign is.
};

void describe_result(ListedItem& item) {
  const ResultFolder folder(item.path);
  const Result result = folder.load();
  std::set<std::string> systems;
  for (const auto& visit : result.visits) systems.insert(system_identifier(visit));
  item.is_open = folder.has_open_campaign();
  item.title = counted(result.tests.size(), "test") + (item.is_open ? ", unfinished; " : "; ") +
               join({systems.begin(), systems.end()});
  item.digest = make_digest(result);
}

// One damaged item must not hide the others.
template <typename Describe>
ListedItem listed(const std::string& name, const fs::path& path, Describe describe) {
  ListedItem item{.name = name, .path = path};
  try {
    describe(item);
  } catch (const InputError& error) {
    item.title = std::string("unusable: ") + error.what();
  }
  return item;
}

std::vector<ListedItem> items_of(ItemKind kind) {
  std::vector<ListedItem> items;
  if (kind == ItemKind::results) {
    std::map<std::string, fs::path> paths;
    for (const auto& name : ResultFolder::names()) paths[name] = results_folder() / name;
    if (const auto staged = staged_result()) paths[staged->path().filename()] = staged->path();
    for (const auto& [name, path] : paths) items.push_back(listed(name, path, describe_result));
    return items;
  }
  if (kind == ItemKind::examples) {
    for (const auto& [name, example] : shipped_examples())
      items.push_back({.name = name, .title = example.title(), .path = example.file});
    return items;
  }
  const Catalog catalog = Catalog::standard();
  const auto describe = [&](ListedItem& item) { item.title = catalog.find(item.path).title; };
  for (const auto& [name, path] :
       kind == ItemKind::profiles ? catalog.profiles() : catalog.suites())
    items.push_back(listed(name, path, describe));
  return items;
}

void write_listed_item(JsonWriter& json, const ListedItem& item) {
  json.field("name", item.name).field("title", item.title).field("path", item.path);
  if (!item.digest) return;
  const Digest& digest = *item.digest;
  json.field_or_null("date", digest.last_measured).field("kernels", digest.kernels);
  json.field("rounds", digest.rounds).field("failed_trials", digest.failed_trials);
  json.field("campaign_open", item.is_open);
  json.field("cost_percent",
             digest.cost ? std::optional(digest.cost->estimate.cost_percent()) : std::nullopt);
  json.field_or_null("verdict", digest.cost ? name_of(digest.cost->estimate.verdict()) : "");
  json.field("emulated", digest.cost && digest.cost->emulated);
}

Table::Line result_line(const ListedItem& item) {
  if (!item.digest) return {{item.name, "", "", "", item.title}, Table::Tone::bad};
  const Digest& digest = *item.digest;
  std::string cost =
      digest.cost ? marked_name(finding_text(digest.cost->estimate), digest.cost->emulated) : "-";
  if (item.is_open) cost += ", unfinished";
  return {{item.name, date_text(digest.last_measured), short_list_text(digest.kernels),
           digest.rounds == 0 ? "-" : std::to_string(digest.rounds), cost,
           std::to_string(digest.failed_trials)}};
}

Table items_table(ItemKind kind) {
  const bool is_of_results = kind == ItemKind::results;
  const std::vector<ListedItem> items = items_of(kind);
  if (items.empty()) return {"l", {name_of(kind)}, {{{"(none)"}}}};
  Table table{"ll", {name_of(kind), ""}};
  if (is_of_results)
    table = {"lllrlr", {name_of(kind), "date", "kernel", "rounds", "cost", "failures"}};
  for (const auto& item : items)
    table.lines.push_back(is_of_results ? result_line(item) : Table::Line{{item.name, item.title}});
  return table;
}

Exit list_items(const ListArguments& arguments) {
  if (arguments.kind == ItemKind::configurations) {
    print_configurations(arguments.format);
    return Exit::done;
  }
  auto kinds = arguments.kind ? std::vector{*arguments.kind} : all_values<ItemKind>();
  std::erase(kinds, ItemKind::configurations);
  if (arguments.format == Format::json) {
    print_data(json_document([&](JsonWriter& json) {
      for (const ItemKind kind : kinds) {
        json.objects(name_of(kind), items_of(kind),
                     [&](const ListedItem& item) { write_listed_item(json, item); });
      }
    }));
    return Exit::done;
  }
  Page page;
  for (const ItemKind kind : kinds) page.emplace_back(items_table(kind));
  if (!arguments.kind)
    page.emplace_back(
        Paragraph{"`mitsuite list configurations` shows the weaker and stricter settings."});
  print_page(page);
  return Exit::done;
}

Action declare_list(CLI::App& parser) {
  const auto arguments = std::make_shared<ListArguments>();
  add_choice<ItemKind>(
      parser,
      {"KIND", "",
       "profiles, suites, examples or results (default: all four); or configurations, the settings "
       "that this machine offers and what each opens"},
      arguments->kind);
  add_format_option(parser, arguments->format);
  return [arguments] { return list_items(*arguments); };
}

}  // namespace

CommandSpec list_command() {
  return {"list", "List what can be run, the results, or the configurations", declare_list};
}

}  // namespace mitsuite
