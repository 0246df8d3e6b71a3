#include <fmt/format.h>
#include <unistd.h>

#include "catalog/jobs.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/option_values.h"
#include "host/machine.h"
#include "model/errors.h"
#include "report/json_writer.h"
#include "report/page.h"
#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite {
namespace {

struct InfoArguments {
  std::string encoding;
  std::string target;
  Format format = Format::table;
};

// An option that has no default keeps the jobs from being listed, but not the options.
std::vector<Job> default_jobs(const Target& target) {
  try {
    return expand_jobs(
        target.selections,
        {.cores = usable_cores(), .skip_missing = target.is_suite, .notify = print_message});
  } catch (const InputError& error) {
    print_message(error.what());
    return {};
  }
}

Exit describe_target(const InfoArguments& arguments) {
  const Catalog catalog = Catalog::standard(arguments.encoding);
  const Target target = catalog.find(arguments.target);
  const auto jobs = default_jobs(target);
  for (const auto& note : profile_notes(target.selections, jobs)) print_message("Note: " + note);
  const auto options =
      target.is_suite ? std::vector<Option>() : target.selections.front().profile.options;
  if (arguments.format == Format::json) {
    print_data(json_document([&](JsonWriter& json) {
      json.field("name", target.name).field("kind", target.is_suite ? "suite" : "profile");
      json.field("title", target.title).field("description", target.description);
      json.objects("options", options, [&](const Option& option) {
        json.field("id", option.id)
            .field("name", option.display_name)
            .field("takes", allowed_values(option));
        json.field("default", values_of(option.defaults)).field("quick", values_of(option.quick));
      });
      json.objects("jobs", jobs, [&](const Job& job) {
        json.field("profile", job.profile).field("name", job.name).field("unit", job.unit);
        json.field_or_null("direction", direction_word(job.direction))
            .field("options", job.options);
      });
    }));
    return Exit::done;
  }
  Page page = {Heading{fmt::format("{}: {}", target.name, target.title)},
               Paragraph{target.description}};
  Table option_table{"llll", {"--set", "takes", "default", "with --quick"}};
  for (const auto& option : options) {
    option_table.lines.push_back(
        {{target.name + "." + option.id, allowed_values(option),
          join(values_of(option.defaults), ","), join(values_of(option.quick), ",")}});
  }
  if (!options.empty()) page.emplace_back(option_table);
  Table job_table{"llll", {counted(jobs.size(), "job"), "profile", "unit", "better"}};
  for (const auto& job : jobs)
    job_table.lines.push_back({{job.name, job.profile, job.unit, direction_word(job.direction)}});
  page.emplace_back(job_table);
  print_page(page);
  return Exit::done;
}

Action declare_info(CLI::App& parser) {
  const auto arguments = std::make_shared<InfoArguments>();
  add_text(parser, {"TARGET", "", "A suite, a profile, either's folder, or a service file"},
           arguments->target)
      ->required();
  add_format_option(parser, arguments->format);
  add_encoding_option(parser, arguments->encoding);
  return [arguments] { return describe_target(*arguments); };
}

}  // namespace

CommandSpec info_command() {
  return {"info", "Describe a suite or a profile: its options and jobs", declare_info};
}

}  // namespace mitsuite
