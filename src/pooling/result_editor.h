#pragma once

#include <optional>
#include <set>
#include <string>
#include <unordered_map>

#include "model/result.h"

namespace mitsuite {

// Adds to a result so that a visit, a test or a trial that is met twice counts once.
class ResultEditor {
 public:
  explicit ResultEditor(Result& result);

  std::optional<std::size_t> find_visit(const std::string& id) const;
  // The index of the visit with this id, or of the test with this key; added if it is new. Samples
  // are not copied.
  std::size_t add_visit(Visit visit);
  std::size_t add_test(const Test& test);

  Sample* find_sample(std::size_t test, std::size_t visit);
  // Adds the trials whose ids the test does not yet have for that visit.
  void add_sample(std::size_t test, Sample sample);
  // Files a trial under each test that it has a reading for; a failed one under the job's main
  // test.
  void add_trial(const Job& job, const Trial& trial, const std::string& trial_id);

 private:
  Result& result_;
  std::unordered_map<std::string, std::size_t> visits_;
  std::unordered_map<std::string, std::size_t> tests_;
  // For each test, where the sample of a visit stands. Filled on demand, for tests with many.
  std::unordered_map<std::size_t, std::unordered_map<std::size_t, std::size_t>> sample_places_;
};

// With their samples, and the tests that then have none.
void remove_visits(Result& result, const std::set<std::size_t>& removed);

// A test of ours, headed so that Phoronix's schema accepts it.
Test make_test(const Job& job, const Reading& reading);

}  // namespace mitsuite
