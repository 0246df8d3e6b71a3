#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/visit.h"

// Attack-vector opt-outs, as in `mitigations=auto,no_guest_host`. The kernel describes them in
// Documentation/admin-guide/hw-vuln/attack_vector_controls.rst.
namespace mitsuite {

enum class AttackVector : std::uint8_t {
  user_kernel,
  user_user,
  guest_host,
  guest_guest,
  cross_thread,
};
using AttackVectors = std::set<AttackVector>;

AttackVectors all_attack_vectors();
// As they are written on the command line: "no_user_kernel".
std::vector<std::string> opt_out_names(const AttackVectors& vectors);

// The vectors that a command line opts out of.
AttackVectors opt_outs_in(std::string_view command_line);
bool is_valid_mitigations_value(std::string_view value);

// Whether a kernel acts on opt-outs. One that does not logs a line and stays fully protected.
bool reads_opt_outs(const std::string& release, const std::string& architecture);
// Whether the release or the lines show a kernel that does not.
bool ignores_opt_outs(const State& state);

// A protection, or a part of one, that the kernel drops once all of its vectors are opted out of.
struct VectorRule {
  std::string file;
  AttackVectors vectors;  // With none, only `mitigations=off` and its own parameter drop it.
  // A sentence on what is open without it, where its vectors do not say that.
  std::string_view own_risk;

  // The rest is for a part.
  std::string part;
  std::vector<std::string> cves;
  std::vector<std::string_view> on_phrases;  // For line_says().
  std::vector<std::string_view> off_phrases;
  // The line still says "Mitigation", and a default boot of some kernel builds prints it too.
  bool only_narrows = false;
  std::vector<std::string_view> own_parameters;  // They drop this part, and leave the rest.

  bool shows_off(const State& state) const;
};

const std::vector<VectorRule>& vector_rules();

// The rules that these opt-outs meet, among the protections that this processor needs.
std::vector<VectorRule> rules_triggered(const AttackVectors& opt_outs, const State& state);

}  // namespace mitsuite
