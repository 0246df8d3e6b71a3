#pragma once

#include <map>

#include "report/charts/comparison_charts.h"

namespace mitsuite::charts {

// A chart for each test of a comparison, with a bar for each machine. Where there is only one, it
// has the two scores instead. They are made on demand, since a page may have room for few.
class TestCharts {
 public:
  explicit TestCharts(const Comparison& comparison);

  // In Result::tests: those that give a cost on some machine, and the others.
  const std::vector<std::size_t>& primary_tests() const { return primary_; }
  const std::vector<std::size_t>& secondary_tests() const { return secondary_; }
  BarChart chart_of(std::size_t test) const;

 private:
  struct Member {
    const Pairing* pairing = nullptr;
    const Row* row = nullptr;
  };

  BarChart costs_chart(std::size_t test) const;
  BarChart scores_chart(std::size_t test) const;

  const Comparison& comparison_;
  MachineBars machines_;
  std::vector<std::string> caveats_;
  std::map<std::size_t, std::vector<Member>> members_;
  std::vector<std::size_t> primary_;
  std::vector<std::size_t> secondary_;
};

std::vector<NamedChart> chart_of_each_test(const Comparison& comparison);

}  // namespace mitsuite::charts
