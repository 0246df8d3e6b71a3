#pragma once

#include <optional>

#include "routes/reboot/record.h"
#include "store/result_folder.h"

namespace mitsuite {

// /var/lib/mitsuite/campaign: what root resumes after a boot. It holds the program, the profiles,
// the record, the plan and the result so far, and only root can write it.
class Staging {
 public:
  explicit Staging(HostPaths paths = {});
  virtual ~Staging() = default;

  const HostPaths& paths() const { return paths_; }
  const fs::path& folder() const { return folder_; }
  fs::path program() const { return folder_ / "mitsuite"; }
  fs::path ledger_folder() const { return folder_ / "running"; }

  // As anyone may read it, and so not to be acted on. Nothing if it is absent or damaged.
  std::optional<RebootRecord> record() const;
  // The result whose campaign is open, also if its record is damaged; empty if none is.
  std::string campaign_name() const;
  bool has_campaign() const;
  ResultFolder result(const std::string& name) const;
  bool result_is_damaged(const std::string& name) const;

  // Copies what the plan needs, points its jobs at the copies, and stores it.
  void stage(const RebootRecord& record, Plan& plan);

  // Lets one process at a time drive the campaign, for as long as it keeps the descriptor. Empty if
  // another has it.
  std::optional<Descriptor> try_lock() const;

  // Throws InputError if the record is damaged, or others could have changed the campaign.
  RebootRecord trusted_record() const;
  virtual void write_record(const RebootRecord& record);

  // A note that outlives `abort` itself: whichever process next looks at the campaign ends it.
  void request_abort();
  bool abort_is_requested() const;

  // Writes the result to its destination, with no more rights than its owner has.
  virtual void hand_back(const RebootRecord& record);
  void remove();
  // Closes the campaign but keeps its files, and gives the folder that now holds its result.
  fs::path set_aside();

  // The first path in or above the folder that others than root could change.
  std::optional<fs::path> weakness() const;

 protected:
  virtual void copy_programs();

 private:
  fs::path record_path() const { return folder_ / "record.json"; }

  HostPaths paths_;
  fs::path folder_;
};

}  // namespace mitsuite
