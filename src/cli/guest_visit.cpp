#include "cli/console.h"
#include "input/file.h"
#include "store/messages.h"
#include "visit/visit.h"

namespace mitsuite {
namespace {

Exit visit_in_guest(const Arguments& arguments) {
  const VisitRequest request = decode_request(read_bytes(arguments.text("REQUEST")));
  Ledger ledger(request.scratch);
  run_visit(request, ledger, [](const Event& event) { print_data(encode_event(event)); });
  return Exit::done;
}

}  // namespace

// What a guest's init runs.
CommandSpec guest_visit_command() {
  return {"guest-visit", "", {{"REQUEST", Parameter::required}}, visit_in_guest};
}

}  // namespace mitsuite
