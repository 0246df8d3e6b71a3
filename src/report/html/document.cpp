#include <fmt/core.h>

#include "report/comparison_page.h"
#include "report/html/markup.h"
#include "report/phrases.h"
#include "report/report.h"
#include "report/warning_text.h"
#include "report_css.h"

namespace mitsuite {
namespace {

struct HtmlPart {
  const char* id;
  const char* title;
  std::string body;
};

std::string answers_and_warnings(const Comparison& comparison) {
  std::string text = "<ul class=answers>\n";
  for (const auto* pairings : {&comparison.pairings, &comparison.empty_pairings}) {
    for (const Pairing& pairing : *pairings) {
      const bool is_complete = pairing.missing_tests.empty();
      if (pairing.attributed && is_complete) continue;
      const Verdict verdict =
          is_complete ? pairing.summary.value_or(Estimate()).verdict() : Verdict::inconclusive;
      text += fmt::format("<li class={}>{}</li>\n", name_of(verdict),
                          html::escaped(headline(comparison, pairing)));
    }
  }
  text += "</ul>\n";
  const auto warnings = warning_sentences(comparison);
  if (warnings.empty()) return text;
  return text + "<div class=warnings><b>Before you rely on this</b>" + html::list(warnings) +
         "</div>\n";
}

}  // namespace

std::string comparison_html(const Comparison& comparison) {
  const html::RowsByTest rows = html::rows_by_test(comparison);
  const std::vector<HtmlPart> parts = {
      {"costs", "Cost by machine and test", html::heat_map(comparison, rows)},
      {"switches", "What each switch costs", html::attributions(comparison)},
      {"sweeps", "Sweeps", html::sweeps(comparison)},
      {"groups", "Groups", comparison.groups.empty() ? "" : html::table(groups_table(comparison))},
      {"why", "Why it costs", html::activity_charts(comparison)},
      {"machines", "Machines and protections", html::machines(comparison)},
      {"tests", "Each test", html::test_bars(comparison, rows)},
      {"left-out", "Left out", html::list(left_out_list(comparison).items)},
      {"identifiers", "Identifiers", html::list(comparison.identifications)},
      {"reading", "How to read this", html::list(reading_notes(comparison))}};
  std::string text = fmt::format(
      R"(<!DOCTYPE html>
<html lang=en><head><meta charset=utf-8>
<meta name=viewport content="width=device-width,initial-scale=1">
<meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}: what the protections cost</title>
<style>{1}</style></head><body>
<h1>What the protections cost</h1>
<p class=faint>{0} · each machine against its own '{2}' · mitsuite {3}</p>
{4}<nav>)",
      html::escaped(comparison.result->title), report_css, html::escaped(comparison.baseline),
      MITSUITE_VERSION, answers_and_warnings(comparison));
  for (const auto& part : parts) {
    if (!part.body.empty()) text += fmt::format(R"(<a href="#{}">{}</a> )", part.id, part.title);
  }
  text += "</nav>\n";
  for (const auto& part : parts) text += html::section(part.id, part.title, part.body);
  return text + "</body></html>\n";
}

}  // namespace mitsuite
