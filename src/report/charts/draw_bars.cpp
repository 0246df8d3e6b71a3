#include <fmt/format.h>

#include <algorithm>

#include "report/charts/axis.h"
#include "report/charts/canvas.h"
#include "text/text.h"

namespace mitsuite::charts {
namespace {

constexpr Font bar_name_font{.size = 13.5, .anchor = "end"};
constexpr Font bar_detail_font{.size = 11, .colour = faint_ink, .anchor = "end"};
constexpr Font bar_value_font{.size = 13.5, .is_bold = true};
constexpr Font bar_remark_font{.size = 11, .colour = faint_ink};
constexpr double widest_names = 250;
constexpr double widest_values = 230;
constexpr double bar_thickness = 20;
constexpr double label_line_height = 14.5;
constexpr double label_gap = 9;

std::vector<Figure> figures_of_bars(const std::vector<Bar>& bars) {
  std::vector<Figure> figures(bars.size());
  std::ranges::transform(bars, figures.begin(), &Bar::figure);
  return figures;
}

// Intel and AMD keep their colours from chart to chart. Other groups take those that are left.
class GroupColours {
 public:
  explicit GroupColours(const std::vector<Bar>& bars) {
    for (const Bar& bar : bars) {
      if (!bar.group.empty() && std::ranges::count(names_, bar.group) == 0)
        names_.push_back(bar.group);
    }
    // Sorted, so that a group's colour does not depend on its rank.
    const bool is_a_sequence = std::ranges::any_of(bars, &std::string::empty, &Bar::name);
    if (!is_a_sequence) std::ranges::sort(names_);
    const bool has_vendors = std::ranges::any_of(
        names_, [](const std::string& name) { return name == "Intel" || name == "AMD"; });
    if (has_vendors) order_ = {"Intel", "AMD"};
    for (const std::string& name : names_) {
      if (std::ranges::count(order_, name) == 0) order_.push_back(name);
    }
  }

  const std::vector<std::string>& names() const { return names_; }
  Colour of(const std::string& group) const {
    return series_colour(std::ranges::find(order_, group) - order_.begin());
  }

 private:
  std::vector<std::string> names_;
  std::vector<std::string> order_;
};

class BarDrawing {
 public:
  explicit BarDrawing(const BarChart& chart)
      : chart_(chart), axis_(figures_of_bars(chart.bars), chart.frame.unit), colours_(chart.bars) {
    double names = 0;
    double values = 0;
    for (const Bar& bar : chart.bars) {
      names = std::max(
          {names, text_width(bar.name, bar_name_font), text_width(bar.detail, bar_detail_font)});
      values = std::max(
          {values, text_width(bar.remark, bar_remark_font),
           text_width(bar.value, bar_value_font) + text_width(bar.doubt + " ", bar_remark_font)});
    }
    name_width_ = std::min(names, widest_names);
    left_ = chart_margin + name_width_ + label_gap;
    right_ = chart_width - chart_margin - std::min(values, widest_values) - label_gap;
    for (const Bar& bar : chart.bars) add_row(bar);
  }

  std::string draw() const {
    constexpr double axis_height = 56;
    const auto& groups = colours_.names();
    const bool needs_legend =
        groups.size() > 1 &&
        std::ranges::any_of(chart_.bars, [](const Bar& bar) { return bar.group != bar.name; });
    Canvas canvas(chart_.frame, needs_legend ? groups : std::vector<std::string>(),
                  height_ + axis_height, [&](Canvas& own, std::size_t index, Position at) {
                    own.box({at.x - 7, at.y - 6}, {at.x + 7, at.y + 6}, colours_.of(groups[index]));
                  });
    draw_axis(canvas);
    for (std::size_t i = 0; i < rows_.size(); ++i) draw_row(canvas, i);
    canvas.stroke(fmt::format("M{:.1f} {}v{}", x_of(0), canvas.body_top(), height_ + 6), {});
    return canvas.finish();
  }

 private:
  struct RowLayout {
    double middle = 0;
    std::vector<std::string> name_lines;
    std::vector<std::string> detail_lines;
  };

  double x_of(double value) const { return left_ + axis_.place_of(value) * (right_ - left_); }

  void add_row(const Bar& bar) {
    RowLayout row{.name_lines = fit_text(bar.name, bar_name_font, name_width_, 2),
                  .detail_lines = fit_text(bar.detail, bar_detail_font, name_width_, 2)};
    const std::size_t label_lines = std::max<std::size_t>(
        row.name_lines.size() + row.detail_lines.size(), bar.remark.empty() ? 1 : 2);
    const double height =
        std::max(bar_thickness, label_line_height * static_cast<double>(label_lines));
    height_ += bar.name.empty() ? 2 : 10;
    row.middle = height_ + height / 2;
    height_ += height;
    rows_.push_back(std::move(row));
  }

  void draw_axis(Canvas& canvas) const {
    const double bottom = canvas.body_top() + height_ + 6;
    std::string grid;
    for (const double tick : axis_.ticks()) {
      grid += fmt::format("M{:.1f} {}V{}", x_of(tick), canvas.body_top(), bottom);
      canvas.text({x_of(tick), bottom + 15}, axis_.label(tick),
                  {.size = 11.5, .colour = faint_ink, .anchor = "middle"});
    }
    canvas.stroke(grid, {.colour = grid_colour});
    const Font font{.size = 12.5, .anchor = "middle"};
    const std::string title =
        join(fit_text(chart_.frame.axis_title, font, chart_width - 2 * chart_margin, 1));
    const double half = text_width(title, font) / 2 + chart_margin;
    const double x = std::max(half, std::min((left_ + right_) / 2, chart_width - half));
    canvas.text({x, bottom + 36}, title, font);
  }

  // An end that runs off the scale has no cap.
  void draw_interval(Canvas& canvas, const Interval& interval, double y) const {
    std::string path =
        fmt::format("M{:.1f} {:.1f}H{:.1f}", x_of(interval.low), y, x_of(interval.high));
    for (const double end : {interval.low, interval.high}) {
      if (axis_.holds(end)) path += fmt::format("M{:.1f} {:.1f}v10", x_of(end), y - 5);
    }
    canvas.stroke(path, {.width = 1.5});
  }

  void draw_name(Canvas& canvas, const RowLayout& row, double middle) const {
    const auto count = static_cast<double>(row.name_lines.size() + row.detail_lines.size());
    Position at{left_ - label_gap, middle + 4.5 - label_line_height * (count - 1) / 2};
    for (const auto* label_lines : {&row.name_lines, &row.detail_lines}) {
      for (const std::string& line : *label_lines) {
        canvas.text(at, line, label_lines == &row.name_lines ? bar_name_font : bar_detail_font);
        at.y += label_line_height;
      }
    }
  }

  void draw_row(Canvas& canvas, std::size_t index) const {
    const Bar& bar = chart_.bars[index];
    const double y = canvas.body_top() + rows_[index].middle;
    const bool shares_its_name = index + 1 < rows_.size() && chart_.bars[index + 1].name.empty();
    draw_name(canvas, rows_[index],
              shares_its_name ? (y + canvas.body_top() + rows_[index + 1].middle) / 2 : y);
    const auto& [value, interval] = bar.figure;
    canvas.box({x_of(0), y - bar_thickness / 2}, {x_of(value), y + bar_thickness / 2},
               colours_.of(bar.group), bar.is_unclear ? 0.4 : 1);
    if (interval) draw_interval(canvas, *interval, y);
    const double x = x_of(std::max({0.0, value, interval ? interval->high : 0})) + label_gap;
    canvas.text({x, y + (bar.remark.empty() ? 4.5 : -2)}, bar.value, bar_value_font, bar.doubt);
    canvas.text({x, y + 11.5}, join(fit_text(bar.remark, bar_remark_font, chart_width - x, 1)),
                bar_remark_font);
  }

  const BarChart& chart_;
  Axis axis_;
  GroupColours colours_;
  double name_width_ = 0;
  double left_ = 0;
  double right_ = 0;
  double height_ = 0;
  std::vector<RowLayout> rows_;
};

}  // namespace

std::string as_svg(const BarChart& chart) { return BarDrawing(chart).draw(); }

}  // namespace mitsuite::charts
