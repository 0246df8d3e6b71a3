#pragma once

#include <string>
#include <vector>

#include "host/files.h"
#include "model/event.h"

namespace mitsuite {

// In a process's environment, this names a scratch folder of the run that it belongs to. That is
// how sweep_up knows the daemons that have left their parents.
inline constexpr const char* owner_variable = "MITSUITE_OWNER";

// A file that lists a run's scratch folders and children as it makes them. A run that ends in order
// removes the folders and the file. After SIGKILL or a power cut, the next start calls sweep_up.
class Ledger {
 public:
  explicit Ledger(const fs::path& ledger_folder);
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;
  ~Ledger();

  // Where the ledgers lie.
  fs::path folder() const { return path_.parent_path(); }

  // A fresh private folder within `parent`.
  fs::path make_folder(const fs::path& parent);
  // Likewise, but the accounts that workloads run as can pass through it.
  fs::path make_passable_folder(const fs::path& parent);
  void add_process(pid_t pid, int stop_signal, int sweep_seconds) noexcept;
  // Notes a kernel setting's present value, before anything changes it.
  void remember_setting(const fs::path& path);
  // Puts them all back, and throws Failure if one then reads otherwise.
  void restore_settings();

 private:
  void append(const std::string& record);

  fs::path path_;
  Descriptor file_;
  std::vector<fs::path> folders_;
  TextMap settings_;
};

// Restores the settings, ends the processes and removes the folders of our own dead runs. Returns
// how many runs it found. `notify` is told of a long wait.
std::size_t sweep_up(const fs::path& ledger_folder, const Notify& notify = {});

}  // namespace mitsuite
