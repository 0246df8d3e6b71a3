#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/visit.h"
#include "protection/attack_vectors.h"

// What a configuration changes on one machine, compared with that machine's default boot.
namespace mitsuite {

// A protection, or a part of one, that no longer runs.
struct Weakening {
  std::string file;
  std::string part;  // As in VectorRule.

  auto operator<=>(const Weakening&) const = default;
};

// A protection that the kernel leaves off by default.
enum class Hardening {
  smt_off,
  ssbd_for_all,
  stibp_for_all,
  l1d_flush_always,
  other,  // A parameter that chooses another method, such as retbleed=ibpb.
};

struct Effects {
  std::set<Weakening> weakenings;
  std::set<Hardening> hardenings;

  bool is_empty() const { return weakenings.empty() && hardenings.empty(); }
  bool operator==(const Effects&) const = default;
  void add(const Effects& other);

  std::vector<std::string> cves() const;
  // Who could then read what, in whole sentences.
  std::vector<std::string> opens() const;
  // What the hardenings do, in whole sentences.
  std::vector<std::string> adds() const;
};

// `parameters` are the kernel's, or settings of the runtime route. `state` may be of any boot of
// the machine. Unless it is a default boot, every protection that the processor needs is taken to
// run by default.
Effects predict_effects(const std::vector<std::string>& parameters, const State& state);

// What the kernel itself reports. It says nothing of a protection that only runs for guests while
// KVM is not loaded.
Effects observed_effects(const State& default_state, const State& state);

// Orders settings from the strictest to the weakest.
bool is_stricter(const Effects& first, const Effects& second);

}  // namespace mitsuite
