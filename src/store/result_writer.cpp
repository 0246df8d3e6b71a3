#include "store/result_writer.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "codec/messages.h"
#include "formats/phoronix/result_xml.h"
#include "formats/text/file.h"
#include "host/waiting.h"
#include "model/errors.h"
#include "store/trial_logs.h"

namespace mitsuite {
namespace {

FolderLock wait_for_lock(const ResultFolder& folder) {
  constexpr double seconds_between_tries = 0.01;
  while (true) {
    if (auto lock = FolderLock::try_lock(folder.path())) return std::move(*lock);
    if (folder.has_open_campaign()) {
      throw InputError(fmt::format("result '{}' is being measured by another mitsuite",
                                   folder.path().filename().string()));
    }
    throw_if_interrupted();
    wait_for_activity({}, seconds_between_tries);
  }
}

}  // namespace

ResultWriter::ResultWriter(const ResultFolder& folder)
    : ResultFolder(folder), lock_(wait_for_lock(folder)) {
  for (const auto& file : folder_entries(path())) {
    if (is_draft(file)) ::unlink(file.c_str());
  }
}

ResultWriter::~ResultWriter() { ::rmdir(path().c_str()); }

void ResultWriter::open_campaign(const Plan& plan) {
  if (is_file(path() / unsaved_journal_name)) save(load());
  fs::remove(path() / journal_name);
  set_early_end("");
  replace_file(path() / plan_name, encode_plan(plan), 0600);  // It may hold the values of --env.
  sync_folder(path().parent_path());
}

void ResultWriter::record(const Event& event) {
  const fs::path journal = path() / journal_name;
  if (!journal_) {
    journal_ = open_file(journal, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW);
    fs::resize_file(journal, read_bytes(journal).rfind('\n') + 1);  // Drops a torn line.
    sync_folder(path());
  }
  // Taken out, so that after a failed write the next one starts by mending the file.
  Descriptor file = std::move(journal_);
  if (fs::is_empty(journal)) write_all(file, journal_header(open_plan().value()), journal);
  write_all(file, encode_event(event), journal);
  if (::fdatasync(file.get()) != 0) fail_with_errno("write " + journal.string());
  journal_ = std::move(file);
}

fs::path ResultWriter::record(const Trial& trial, const Plan& plan, const Visit& visit) {
  Trial without_log = trial;
  without_log.log.clear();
  record(without_log);
  return write_trial_log(path(), plan, visit, trial);
}

void ResultWriter::close_campaign() {
  const Contents contents = read_contents();
  save_contents(contents);
  journal_.close();
  for (const auto& damage : contents.damage) {
    if (damage.file != path() / composite_name) keep_damaged_file(damage.file);
  }
  fs::remove(path() / journal_name);
  fs::remove(path() / plan_name);
}

void ResultWriter::close_campaign_unsaved() {
  journal_.close();
  // Only an open campaign's files are read around damage, so such a result needs a real save.
  if (!read_contents().damage.empty()) return close_campaign();
  const fs::path journal = path() / journal_name;
  if (!is_file(journal) || plan_in_journal(read_bytes(journal))) {
    fs::remove(path() / plan_name);
  } else {
    fs::rename(path() / plan_name, path() / unsaved_plan_name);
  }
  if (is_file(journal)) fs::rename(journal, path() / unsaved_journal_name);
  sync_folder(path());
}

void ResultWriter::keep_last_plan(const Plan& plan) {
  replace_file(path() / last_plan_name, encode_plan(without_secrets(plan)));
}

void ResultWriter::set_refusal(const std::string& sentence) {
  replace_file(path() / refusal_name, sentence + "\n");
}

void ResultWriter::set_early_end(const std::string& sentence) {
  fs::remove(path() / refusal_name);
  if (sentence.empty()) {
    fs::remove(path() / early_end_name);
  } else {
    replace_file(path() / early_end_name, sentence + "\n");
  }
}

void ResultWriter::move_to(const ResultFolder& target) {
  fs::rename(path(), target.path());
  ResultFolder::operator=(target);
}

void ResultWriter::save() { save_contents(read_contents()); }

void ResultWriter::save_contents(const Contents& contents) {
  const fs::path composite = path() / composite_name;
  const bool composite_is_damaged =
      std::ranges::count(contents.damage, composite, &Damage::file) > 0;
  if (composite_is_damaged) keep_damaged_file(composite);
  if (!composite_is_damaged && !contents.has_new_trials) return;
  if (contents.result.tests.empty()) fs::remove(composite);
  save(contents.result);
}

void ResultWriter::save(const Result& result) {
  if (!result.tests.empty()) replace_file(path() / composite_name, write_result_xml(result));
  fs::remove(path() / unsaved_journal_name);
  fs::remove(path() / unsaved_plan_name);
}

}  // namespace mitsuite
