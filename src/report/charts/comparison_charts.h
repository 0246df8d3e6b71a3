#pragma once

#include "analysis/comparison.h"
#include "report/charts/chart.h"

// The charts of `compare`. One that has nothing to show is absent.
namespace mitsuite::charts {

// The settings, the machines or the services: whichever the report is about.
std::optional<Chart> main_chart(const Comparison& comparison);

// Absent unless several machines or configurations have a cost.
std::optional<BarChart> machines_chart(const Comparison& comparison);
std::optional<BarChart> services_chart(const Comparison& comparison);
std::optional<BarChart> microbenchmarks_chart(const Comparison& comparison);

// Gives the machines' bars their names and colours.
class MachineBars {
 public:
  explicit MachineBars(const Comparison& comparison);

  // The latest of each machine and configuration.
  const std::vector<const Pairing*>& pairings() const { return pairings_; }
  bool has_several_machines() const { return has_several_machines_; }
  // What the bars stand for, in the plural.
  std::string things() const;
  Bar label(Bar bar, const Pairing& pairing) const;
  // Says what is compared with what.
  std::string subtitle() const;

 private:
  const Comparison& comparison_;
  std::vector<const Pairing*> pairings_;
  bool has_several_machines_ = false;
  bool has_several_configurations_ = false;
};

// "xeon: Intel Xeon Gold 6130, 32 cores, kernel 6.1. 2026-01-31."
std::string machine_subtitle(const Comparison& comparison, const Pairing& pairing);

}  // namespace mitsuite::charts
