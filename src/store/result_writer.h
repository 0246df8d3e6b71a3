#pragma once

#include "host/folder_lock.h"
#include "model/event.h"
#include "store/result_folder.h"

namespace mitsuite {

// The only way to change a stored result. It holds the result's lock for as long as it lives, so
// what it has read stays true. A trial is safe once record() returns; the XML catches up at each
// save(). A damaged file is kept as NAME.damaged before it is replaced or removed.
class ResultWriter : public ResultFolder {
 public:
  // Waits for another writer's edit. Throws InputError if that writer is running a campaign.
  explicit ResultWriter(const ResultFolder& folder);
  ResultWriter(const ResultWriter&) = delete;
  ResultWriter& operator=(const ResultWriter&) = delete;
  // Removes the folder if it is empty.
  ~ResultWriter();

  void open_campaign(const Plan& plan);
  void record(const Event& event);
  // Gives the path of its log; empty if it has none.
  fs::path record(const Trial& trial, const Plan& plan, const Visit& visit);
  // Saves, and removes the plan and the journal.
  void close_campaign();
  // Ends the campaign with no need for room on the disk. Its trials reach the XML at the next save.
  void close_campaign_unsaved();
  void keep_last_plan(const Plan& plan);
  // The next campaign takes it away.
  void set_refusal(const std::string& sentence);
  // An empty sentence takes an earlier one away.
  void set_early_end(const std::string& sentence);

  // Renames the folder, and keeps its lock.
  void move_to(const ResultFolder& target);

  void save();
  // `result` is what load() gave, with any changes.
  void save(const Result& result);

 private:
  void save_contents(const Contents& contents);

  FolderLock lock_;
  Descriptor journal_;
};

}  // namespace mitsuite
