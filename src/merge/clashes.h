#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "pooling/likeness.h"

namespace mitsuite {

// Why a visit cannot have its name.
struct Clash {
  std::vector<Difference> differences;
  bool of_machines = false;  // Else the machine is the same, and the configuration differs.
};

// Finds out whether a visit's name is taken by an unlike one. It keeps one visit of each kind, so
// its time does not grow with the number of rounds or machines.
class ClashFinder {
 public:
  // `visits` must outlive the finder, and may grow meanwhile.
  explicit ClashFinder(const std::vector<Visit>& visits) : visits_(visits) {}

  std::optional<Clash> find(const Visit& visit);
  // One visit of each kind. A finder of these alone gives the same answers.
  std::vector<Visit> examples();

 private:
  struct Kinds {
    std::unordered_set<std::string> keys;
    std::vector<std::size_t> examples;  // In visits_.

    void add(const std::string& key, std::size_t visit);
  };

  void index_new_visits();

  const std::vector<Visit>& visits_;
  std::size_t indexed_ = 0;
  std::unordered_map<std::string, Kinds> by_machine_;
  std::unordered_map<std::string, Kinds> by_label_;
};

}  // namespace mitsuite
