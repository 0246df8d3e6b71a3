#include "report/html/document.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/comparison_page.h"
#include "report/finding_text.h"
#include "report/html/markup.h"
#include "report_css.h"
#include "text/text.h"

namespace mitsuite::html {
namespace {

constexpr std::size_t most_warnings_on_first_screen = 2;

std::string answer_list(const Answers& answers) {
  std::string text = "<ul class=answers>\n";
  for (const auto& [name, sentences, need] : answers.topics) {
    std::vector<std::string> safe(sentences.size());
    std::ranges::transform(sentences, safe.begin(), escaped);
    text += fmt::format("<li><b>{}</b> <span>{}</span></li>\n", name, join(safe, "<br>\n"));
  }
  return text + "</ul>\n";
}

std::string warning_box(std::vector<std::string> warnings) {
  if (warnings.empty()) return {};
  std::string more;
  if (warnings.size() > most_warnings_on_first_screen) {
    more = fmt::format(R"(<a href="#warnings">and {}</a>)",
                       counted(warnings.size() - most_warnings_on_first_screen, "more warning"));
    warnings.resize(most_warnings_on_first_screen);
  }
  return "<div class=warnings><b>Before you rely on this</b>" + list(warnings) + more + "</div>\n";
}

}  // namespace

std::string write_document(Document document, const Comparison& comparison) {
  const std::vector<std::string> warnings =
      warning_sentences(comparison, WarningDetail::first_screen);
  const std::vector<std::string> in_full = warning_sentences(comparison);
  auto& sections = document.sections;
  if (warnings.size() > most_warnings_on_first_screen || in_full != warnings)
    sections.push_back({"warnings", "All warnings", list(in_full)});
  sections.push_back({"left-out", "Left out", list(left_out_list(comparison).items)});
  sections.push_back({"identifiers", "Identifiers", list(comparison.identifications)});

  const std::string& own_title = comparison.caption.title;
  const std::string& source = comparison.result->title;
  const std::string title = own_title.empty() ? document.question : own_title;
  std::string text = fmt::format(
      R"(<!DOCTYPE html>
<html lang=en><head><meta charset=utf-8>
<meta name=viewport content="width=device-width,initial-scale=1">
<meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title>
<style>{1}</style></head><body>
<header><h1>{0}</h1><p class=faint>{2}mitsuite {3}</p></header>
<p class="headline {4}">{5}</p>
<div class=first-screen><div>{8}</div><div>{6}{7}</div></div>
)",
      escaped(title), report_css, source.empty() ? "" : escaped(source) + " · ", MITSUITE_VERSION,
      name_of(document.answers.verdict), escaped(document.answers.headline),
      answer_list(document.answers), warning_box(warnings), document.chart);
  for (const auto& [id, name, markup, is_open] : sections) {
    if (markup.empty()) continue;
    // The id stands within, so that a link to it unfolds the section.
    text += fmt::format(
        "<details class=section{}><summary>{}</summary><div id={}>\n{}</div></details>\n",
        is_open ? " open" : "", escaped(name), id, markup);
  }
  return text + "</body></html>\n";
}

}  // namespace mitsuite::html
