#pragma once

#include <functional>
#include <string>
#include <vector>

#include "formats/text/xml_writer.h"
#include "report/charts/chart.h"

namespace mitsuite::charts {

inline constexpr double chart_width = 760;
inline constexpr double chart_margin = 22;

using Colour = const char*;
inline constexpr Colour ink = "#1b1f24";
inline constexpr Colour faint_ink = "#555e68";
inline constexpr Colour grid_colour = "#e1e5ea";
inline constexpr Colour paper = "#ffffff";
// Okabe and Ito's colours, which colour-blind readers can tell apart. Neighbours also differ in
// brightness, for print.
Colour series_colour(std::size_t index);

struct Position {
  double x = 0;
  double y = 0;
};

struct Font {
  double size = 13;
  Colour colour = ink;
  bool is_bold = false;
  const char* anchor = "start";
};

struct Pen {
  Colour colour = ink;
  double width = 1;
  const char* dashes = nullptr;
};

// The reader's font is unknown, so this allows for a wide one.
double text_width(std::string_view text, const Font& font);
// The last line is cut short if the text needs more.
std::vector<std::string> fit_text(std::string_view text, const Font& font, double width,
                                  std::size_t most_lines);

// One SVG document, with the title and the legend above a body and the notes below it. It uses
// attributes and no style sheet, since slide programs and sanitizers drop those.
class Canvas {
 public:
  // Draws the sign of the legend's entry with this index, around a position.
  using DrawKey = std::function<void(Canvas&, std::size_t, Position)>;
  Canvas(const Frame& frame, const std::vector<std::string>& legend, double body_height,
         const DrawKey& draw_key);

  double body_top() const { return body_top_; }

  // `tail` follows in a faint, plain font.
  void text(Position baseline, std::string_view text, const Font& font, std::string_view tail = {});
  void upright_text(Position centre, std::string_view text, const Font& font);
  // Takes SVG's path data.
  void stroke(const std::string& path, const Pen& pen);
  void fill(const std::string& path, Colour colour, double opacity = 1,
            std::string_view tooltip = {});
  void box(Position corner, Position opposite, Colour colour, double opacity = 1);

  std::string finish() { return xml_.finish(); }

 private:
  void number(const char* name, double value);
  void open_text(Position baseline, const Font& font);

  XmlWriter xml_{"svg", XmlWriter::Declaration::none};
  double body_top_ = 0;
};

}  // namespace mitsuite::charts
