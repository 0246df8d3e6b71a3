#pragma once

#include <stdexcept>

namespace mitsuite {

// Wrong usage or unusable input. The message says what to change.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A later release wrote it, so it is not damaged.
class NewerFormat : public InputError {
 public:
  using InputError::InputError;
};

// A sound profile that cannot run here. --skip-missing leaves it out.
class Unavailable : public InputError {
 public:
  using InputError::InputError;
};

// A trial, a route or the machine let us down. The message is the reason that is recorded.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A step passed its deadline.
class Timeout : public Failure {
 public:
  using Failure::Failure;
};

// The user asked to stop. It is no runtime_error, so that code which records failures lets it pass.
class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

// The reason that is recorded for anything else. Only a plugin can throw that.
inline constexpr const char* foreign_exception =
    "a plugin threw something that is not a std::exception";

}  // namespace mitsuite
