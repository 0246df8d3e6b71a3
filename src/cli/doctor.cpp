#include <fmt/format.h>

#include "campaign/load_planning.h"
#include "catalog/jobs.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/real_number.h"
#include "host/distribution.h"
#include "host/locations.h"
#include "host/machine.h"
#include "pooling/search.h"
#include "protection/configurations.h"
#include "report/json_writer.h"
#include "report/page.h"
#include "report/terminal_text.h"
#include "routes/route.h"
#include "runners/support.h"
#include "text/text.h"
#include "visit/requirements.h"

namespace mitsuite {
namespace {

struct DoctorArguments {
  std::string encoding;
  std::vector<std::string> targets;
  std::optional<std::string> scratch;
  Format format = Format::table;
};

struct RouteFinding {
  std::string name;
  std::string obstacle;  // Empty if it is usable.
  std::vector<std::string> notes;
};

struct Diagnosis {
  std::vector<Tool> tools;
  std::vector<std::string> install;
  std::vector<RouteFinding> routes;
  std::vector<std::string> shortages;
  std::vector<std::string> noise;
  std::vector<std::string> load;
  std::string advice;
};

std::vector<std::string> targets_of(const DoctorArguments& arguments) {
  return search_texts(arguments.targets,
                      [](const std::string& value) { return fs::exists(value); });
}

std::vector<Selection> selections_to_examine(const DoctorArguments& arguments) {
  const Catalog catalog = Catalog::standard(arguments.encoding);
  std::vector<Selection> selections;
  for (const auto& target : targets_of(arguments))
    std::ranges::copy(catalog.find(target).selections, std::back_inserter(selections));
  if (!arguments.targets.empty()) return selections;
  const Catalog shipped({data_folder()});
  for (const auto& [name, folder] : shipped.profiles())
    selections.push_back({read_profile(folder)});
  return selections;
}

RouteFinding try_route(RouteKind route, const std::string& scratch) {
  RouteFinding found{.name = name_of(route)};
  try {
    const RouteTraits traits = traits_of(route);
    Plan plan{.route = route,
              .configurations = {{.name = "this boot"}},
              .quick = true,
              .scratch = scratch};
    if (traits.makes_rounds) {
      const std::string typical = traits.reach == Reach::runtime ? "ssbd" : "off";
      plan.configurations = choose_configurations({typical}, {}, traits.reach);
    }
    const auto candidate = make_route(route);
    candidate->check(plan);
    candidate->probe(plan, [&](const std::string& note) { found.notes.push_back(note); });
    if (plan.guest.emulated()) {
      found.notes.emplace_back("That is slow, and does not show what real hardware pays.");
    }
  } catch (const std::runtime_error& error) {
    found.obstacle = error.what();
  }
  return found;
}

std::string where_installed(const Tool& tool) { return locate_tool(tool).value_or(""); }

std::string diagnosis_json(const Diagnosis& found) {
  return json_document([&](JsonWriter& json) {
    json.objects("tools", found.tools, [&](const Tool& tool) {
      json.field("name", tool.programs.front()).field_or_null("path", where_installed(tool));
      json.field_or_null("package", join(packages_for(tool.package, this_family()), " "));
    });
    json.field("install", found.install);
    json.objects("routes", found.routes, [&](const RouteFinding& route) {
      json.field("name", route.name)
          .field("usable", route.obstacle.empty())
          .field_or_null("reason", route.obstacle)
          .field("notes", route.notes);
    });
    json.field("shortages", found.shortages).field("noise", found.noise).field("load", found.load);
    json.field("advice", found.advice);
  });
}

std::string diagnosis_table(const Diagnosis& found) {
  Table tools{"ll", {"tool", "found at"}};
  for (const auto& tool : found.tools) {
    const std::string path = where_installed(tool);
    tools.lines.push_back({{tool.programs.front(), path.empty() ? "missing" : path},
                           path.empty() ? Table::Tone::bad : Table::Tone::plain});
  }
  Bullets routes{"Routes"};
  for (const auto& [name, obstacle, notes] : found.routes) {
    const std::string usable =
        notes.empty() ? "usable" : "usable, with limits: " + join(notes, " ");
    routes.items.push_back(name + ": " + (obstacle.empty() ? usable : "not usable: " + obstacle));
  }
  return as_terminal_text({tools, Bullets{"To install what is missing", found.install}, routes,
                           Bullets{"Shortages", found.shortages}, Bullets{"Noise", found.noise},
                           Bullets{"Load", found.load}},
                          terminal_of(STDOUT_FILENO)) +
         "\n" + terminal_safe(found.advice) + "\n";
}

std::string advice_after(const Diagnosis& found, DoctorArguments arguments) {
  if (arguments.targets.empty()) arguments.targets = {"server-suite"};
  const auto jobs =
      expand_jobs(selections_to_examine(arguments), {.short_trials = true,
                                                     .cores = usable_cores(),
                                                     .checks_layout = usable_cores() > 1,
                                                     .skip_missing = true});
  std::vector<std::string> work;
  for (const auto& target : targets_of(arguments)) work.push_back(shell_quote(target));
  const auto guests =
      std::ranges::find(found.routes, name_of(RouteKind::guest), &RouteFinding::name);
  return real_number_advice(join(work, " "), jobs,
                            guests->obstacle.empty() && guests->notes.empty());
}

Exit diagnose(const DoctorArguments& arguments) {
  const bool as_json = arguments.format == Format::json;
  const auto selections = selections_to_examine(arguments);
  const auto jobs = expand_jobs(
      selections, {.cores = usable_cores(), .skip_missing = true, .notify = print_message});
  const std::string scratch = arguments.scratch.value_or(default_scratch_parent());
  Diagnosis found{tools_for(jobs)};
  found.install = install_commands(missing_among(found.tools));
  for (const RouteKind route : all_values<RouteKind>())
    found.routes.push_back(try_route(route, scratch));
  found.shortages = shortages(resources_for(jobs), scratch);
  found.noise = noise_sources(scratch);
  for (const auto& [option, size] : load_facts(jobs)) found.load.push_back(option + "=" + size);
  found.advice = advice_after(found, arguments);
  print_data(as_json ? diagnosis_json(found) : diagnosis_table(found));
  return Exit::done;
}

Action declare_doctor(CLI::App& parser) {
  const auto arguments = std::make_shared<DoctorArguments>();
  add_list(parser, {"TARGET", "", "Suites or profiles (default: all that are shipped)"},
           arguments->targets);
  add_text(parser, {"--scratch", "DIR", "The scratch folder to check"}, arguments->scratch);
  add_format_option(parser, arguments->format);
  add_encoding_option(parser, arguments->encoding);
  return [arguments] { return diagnose(*arguments); };
}

}  // namespace

CommandSpec doctor_command() {
  return {"doctor", "Check tools, routes and sources of noise", declare_doctor};
}

}  // namespace mitsuite
