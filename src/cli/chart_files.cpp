#include "cli/chart_files.h"

#include <fmt/format.h>
#include <sys/mman.h>

#include <set>

#include "cli/console.h"
#include "host/distribution.h"
#include "host/files.h"
#include "host/process.h"
#include "host/programs.h"
#include "model/errors.h"
#include "report/terminal_text.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr const char* converter = "rsvg-convert";

std::string convert_svg(const std::string& svg, Format format) {
  const Descriptor file(::memfd_create("chart", MFD_CLOEXEC));
  if (file.get() < 0) fail_with_errno("hold the chart in memory");
  const fs::path path = fmt::format("/proc/self/fd/{}", file.get());
  write_all(file, svg, path);
  // Twice the size stays sharp on a slide. The user's own fonts are found through HOME.
  return run_helper({.argv = {converter, "--format", name_of(format), "--zoom",
                              format == Format::png ? "2" : "1"},
                     .environment = {{"HOME", environment_value("HOME")}},
                     .input = path},
                    std::chrono::minutes(1))
      .out;
}

// "redis-get" for "Redis GET". It has nothing that a shell or a path would act on.
std::string file_stem(const std::string& name) {
  constexpr std::size_t most_letters = 56;  // Of up to four bytes each.
  std::string spaced = lower(terminal_safe(name));
  for (char& letter : spaced) {
    const bool is_ascii = static_cast<unsigned char>(letter) < 0x80;
    if (is_ascii && std::isalnum(letter) == 0) letter = ' ';
  }
  const std::string stem = join(split_list(spaced, " "), "-");
  return stem.empty() ? "test" : replace_all(shorten(stem, most_letters), ".", "");
}

}  // namespace

bool is_chart_format(Format format) {
  return format == Format::svg || format == Format::png || format == Format::pdf;
}

void require_chart_converter(Format format) {
  if ((format != Format::png && format != Format::pdf) || find_program(converter)) return;
  throw InputError(fmt::format(
      "a .{} file needs {}, and an .svg file does not. To install it:\n  {}", name_of(format),
      converter, join(install_advice({"librsvg2-bin"}, this_family()), "\n  ")));
}

std::string chart_file_content(const std::optional<charts::Chart>& chart, Format format) {
  if (!chart) throw InputError("there is no figure to draw. The report as a table says why.");
  const std::string svg = charts::as_svg(*chart);
  return format == Format::svg ? svg : convert_svg(svg, format);
}

void write_chart_folder(const std::string& folder, const std::optional<charts::Chart>& summary,
                        const std::vector<charts::NamedChart>& tests) {
  std::error_code problem;
  fs::create_directories(folder, problem);
  if (problem)
    throw InputError(fmt::format("cannot make the folder '{}': {}", folder, problem.message()));
  const auto write = [&](const std::string& stem, const charts::Chart& chart) {
    write_file(fs::path(folder) / (stem + ".svg"), charts::as_svg(chart));
  };
  if (summary) write("summary", *summary);
  std::set<std::string> taken = {"summary"};
  std::map<std::string, int> uses;
  for (const auto& [name, chart] : tests) {
    const std::string wanted = file_stem(name);
    std::string stem = wanted;
    while (!taken.insert(stem).second) stem = fmt::format("{}-{}", wanted, 1 + ++uses[wanted]);
    write(stem, chart);
  }
  print_message(
      fmt::format("Wrote {} into {}", counted(tests.size() + (summary ? 1 : 0), "chart"), folder));
}

}  // namespace mitsuite
