#include "report/charts/canvas.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/terminal_text.h"
#include "text/text.h"

namespace mitsuite::charts {
namespace {

constexpr Font title_font{.size = 18, .is_bold = true};
constexpr Font subtitle_font{.size = 13, .colour = faint_ink};
constexpr Font legend_font{.size = 12.5};
constexpr Font note_font{.size = 11, .colour = faint_ink};
constexpr double inner_width = chart_width - 2 * chart_margin;

double letter_width(const Font& font) { return font.size * (font.is_bold ? 0.64 : 0.56); }

struct PlacedText {
  Position baseline;
  std::string text;
  Font font;
};

// Works out where the words around the body go, since the document's height comes first in it.
class FrameLayout {
 public:
  std::vector<PlacedText> texts;
  std::vector<Position> keys;
  double y = chart_margin - 6;

  void add_paragraph(std::string_view text, const Font& font, std::size_t most_lines) {
    for (std::string& line : fit_text(text, font, inner_width, most_lines)) {
      y += std::round(1.35 * font.size);
      texts.push_back({{chart_margin, y}, std::move(line), font});
    }
  }

  void add_legend(const std::vector<std::string>& names) {
    constexpr double key_width = 20;
    constexpr double gap = 18;
    double x = chart_width;
    for (const std::string& name : names) {
      const std::string shown = join(fit_text(name, legend_font, inner_width / 2, 1));
      const double width = key_width + text_width(shown, legend_font);
      if (x + width > chart_width - chart_margin) {
        x = chart_margin;
        y += keys.empty() ? 25 : 19;
      }
      keys.push_back({x + 7, y - 4.5});
      texts.push_back({{x + key_width, y}, shown, legend_font});
      x += width + gap;
    }
  }
};

}  // namespace

Colour series_colour(std::size_t index) {
  constexpr std::array colours = {"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                  "#56b4e9", "#d55e00", "#777777"};
  return colours.at(index % colours.size());
}

double text_width(std::string_view text, const Font& font) {
  return static_cast<double>(display_width(terminal_safe(text))) * letter_width(font);
}

std::vector<std::string> fit_text(std::string_view text, const Font& font, double width,
                                  std::size_t most_lines) {
  if (text.empty()) return {};
  const auto columns = static_cast<std::size_t>(std::max(4.0, width / letter_width(font) + 0.01));
  std::vector<std::string> found = wrap_cell(terminal_safe(text), columns);
  if (found.size() <= most_lines) return found;
  // The end of a long name often tells it from its neighbours, so the middle goes.
  const std::string end = wrap_cell(found.back(), columns).back();
  const std::size_t room = columns - std::min(columns, display_width(end) + 1);
  found.resize(most_lines);
  const bool has_room_for_end = room > columns / 3;
  found.back() = wrap_cell(found.back(), has_room_for_end ? room : columns - 1).front() + "…" +
                 (has_room_for_end ? end : "");
  return found;
}

Canvas::Canvas(const Frame& frame, const std::vector<std::string>& legend, double body_height,
               const DrawKey& draw_key) {
  FrameLayout layout;
  layout.add_paragraph(frame.title, title_font, 3);
  layout.y += 3;
  layout.add_paragraph(frame.subtitle, subtitle_font, 4);
  layout.add_legend(legend);
  body_top_ = layout.y + 16;
  layout.y = body_top_ + body_height;
  layout.add_paragraph(join(frame.notes, " "), note_font, 8);
  const double height = std::ceil(layout.y + (frame.notes.empty() ? 12 : 26));

  xml_.attribute("xmlns", "http://www.w3.org/2000/svg");
  number("width", chart_width);
  number("height", height);
  xml_.attribute("viewBox", fmt::format("0 0 {} {}", chart_width, height));
  xml_.attribute("font-family", "Helvetica, Arial, 'Liberation Sans', sans-serif");
  xml_.attribute("role", "img");
  xml_.element("title", terminal_safe(frame.title));
  box({0, 0}, {chart_width, height}, paper);
  for (const PlacedText& one : layout.texts) text(one.baseline, one.text, one.font);
  for (std::size_t i = 0; i < layout.keys.size(); ++i) draw_key(*this, i, layout.keys[i]);
  text({chart_width - 10, height - 8}, "mitsuite",
       {.size = 10, .colour = faint_ink, .anchor = "end"});
}

void Canvas::number(const char* name, double value) {
  xml_.attribute(name, fmt::format("{}", std::round(10 * value) / 10));
}

void Canvas::open_text(Position baseline, const Font& font) {
  xml_.open("text");
  number("x", baseline.x);
  number("y", baseline.y);
  number("font-size", font.size);
  xml_.attribute("fill", font.colour);
  if (font.is_bold) xml_.attribute("font-weight", "bold");
  if (std::string_view(font.anchor) != "start") xml_.attribute("text-anchor", font.anchor);
}

void Canvas::text(Position baseline, std::string_view text, const Font& font,
                  std::string_view tail) {
  if (text.empty()) return;
  open_text(baseline, font);
  xml_.text(terminal_safe(text));
  if (!tail.empty()) {
    xml_.open("tspan");
    number("dx", 6);
    number("font-size", font.size - 1.5);
    xml_.attribute("font-weight", "normal");
    xml_.attribute("fill", faint_ink);
    xml_.text(terminal_safe(tail));
    xml_.close();
  }
  xml_.close();
}

void Canvas::upright_text(Position centre, std::string_view text, const Font& font) {
  open_text(centre, font);
  xml_.attribute("transform", fmt::format("rotate(-90 {:.1f} {:.1f})", centre.x, centre.y));
  xml_.text(terminal_safe(text));
  xml_.close();
}

void Canvas::stroke(const std::string& path, const Pen& pen) {
  if (path.empty()) return;
  xml_.open("path");
  xml_.attribute("d", path);
  xml_.attribute("fill", "none");
  xml_.attribute("stroke", pen.colour);
  number("stroke-width", pen.width);
  if (pen.dashes != nullptr) xml_.attribute("stroke-dasharray", pen.dashes);
  xml_.close();
}

void Canvas::fill(const std::string& path, Colour colour, double opacity,
                  std::string_view tooltip) {
  xml_.open("path");
  xml_.attribute("d", path);
  xml_.attribute("fill", colour);
  if (opacity < 1) number("fill-opacity", opacity);
  if (!tooltip.empty()) xml_.element("title", terminal_safe(tooltip));
  xml_.close();
}

void Canvas::box(Position corner, Position opposite, Colour colour, double opacity) {
  xml_.open("rect");
  number("x", std::min(corner.x, opposite.x));
  number("y", std::min(corner.y, opposite.y));
  number("width", std::max(1.0, std::abs(opposite.x - corner.x)));
  number("height", std::abs(opposite.y - corner.y));
  xml_.attribute("fill", colour);
  if (opacity < 1) number("fill-opacity", opacity);
  xml_.close();
}

}  // namespace mitsuite::charts
