#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace mitsuite {

enum class Exit {
  done = 0,
  failed = 1,
  wrong_usage = 2,
  above_threshold = 3,
  cannot_tell = 4,
  interrupted = 130,
};

// What the user typed for one command, by parameter name ("--name", "TARGET"). Bad values throw
// InputError.
class Arguments {
 public:
  explicit Arguments(std::map<std::string, std::vector<std::string>> values)
      : values_(std::move(values)) {}

  Arguments with(const std::string& name, const std::string& value) const {
    auto values = values_;
    values[name] = {value};
    return Arguments(values);
  }

  bool has(const std::string& name) const { return values_.contains(name); }
  std::string text(const std::string& name, const std::string& otherwise = {}) const;
  std::vector<std::string> list(const std::string& name) const;
  // `text` as one of `allowed`; the first of them if it is absent.
  std::string choice(const std::string& name, const std::vector<std::string>& allowed) const;
  std::optional<double> number(const std::string& name, double least, double most) const;
  std::optional<int> count(const std::string& name, int least, int most) const;
  // "90", "90s", "45m", "1.5h"
  std::optional<double> seconds(const std::string& name) const;
  // "512M", "4G"; a bare number is MiB.
  std::optional<double> bytes(const std::string& name) const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

struct Parameter {
  enum Kind { flag, value, values, required, required_list, optional, optional_list };

  std::string name;  // Options start with dashes; from `required` on, the kinds are positional.
  Kind kind;
  std::string placeholder;
  std::string help;
};

// One command. Help, the man page and shell completions are all made from this.
struct CommandSpec {
  std::string name;
  std::string summary;  // Empty for a hidden command.
  std::vector<Parameter> parameters;
  std::function<Exit(const Arguments&)> run;
  std::string alias;
};

const std::vector<CommandSpec>& commands();

// Parses argv and runs the command.
Exit dispatch(int argc, char** argv);

}  // namespace mitsuite
