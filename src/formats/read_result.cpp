#include "formats/read_result.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/phoronix/result_csv.h"
#include "formats/phoronix/result_xml.h"
#include "formats/sheets/sheet.h"
#include "formats/text/file.h"
#include "model/errors.h"
#include "parsers/parsers.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// HTML, and the listings of S3, Azure, WebDAV and nginx.
constexpr std::array page_openings = {"<!doctype html",      "<html",       "<listbucketresult",
                                      "<enumerationresults", "multistatus", "<list>"};

Input input_from_table(const std::string& text, const std::string& source,
                       const ReadOptions& options) {
  try {
    if (auto result = read_phoronix_csv(text, source, options.decimal))
      return {.source = source, .result = std::move(*result)};
    return read_sheet(text, source, options);
  } catch (const InputError&) {
    const auto tool = recognize_tool(text);
    if (!tool) throw;
    throw InputError(
        fmt::format("{0} is the output of {1}. Import it, and then name the result in its place:\n"
                    "  mitsuite import {1} {2} --name NAME --as 'MACHINE: CONFIGURATION'",
                    source, *tool, shell_quote(source)));
  }
}

}  // namespace

Input input_from_bytes(std::string bytes, const std::string& source, const ReadOptions& options) {
  std::string text = decode_text(std::move(bytes), source, options.encoding);
  const std::string_view content = trim(text);
  if (content.empty()) throw InputError(source + " is empty");
  const std::string opening = lower(content.substr(0, 1024));
  if (opening.starts_with('<') && !contains(opening, "<phoronixtestsuite") &&
      std::ranges::any_of(page_openings,
                          [&](const char* mark) { return contains(opening, mark); })) {
    throw InputError(source +
                     " is a web page or a listing of files, and no result. Name the result "
                     "files themselves, or copy them into a folder and name that");
  }
  if (!content.starts_with('<')) return input_from_table(text, source, options);
  return {.source = source, .result = read_result_xml(std::move(text), source)};
}

}  // namespace mitsuite
