#pragma once

#include "runners/runner.h"

namespace mitsuite {

inline const Service& service_of(const Job& job) { return job.service.value(); }

// For a message that quotes the output.
Output with_secrets_masked(Output output, const Job& job);

// Runs the lines of a user's own workload. Here alone a shell is given user text, because that is
// what was asked for.
class ServiceShell {
 public:
  // For a service file, chooses the ports and makes the folder DATA.
  ServiceShell(const Job& job, Workspace& workspace);

  Command command(const std::string& line) const;
  // Each throws Failure unless the line succeeds. `what` names it in the reason.
  void run(const std::string& what, const Command& command) const;
  void require_success(const std::string& what, const Output& output) const;

  int port(const std::string& variable) const { return std::stoi(variables_.at(variable)); }

 private:
  const Job& job_;
  Workspace& workspace_;
  TextMap variables_;
};

}  // namespace mitsuite
