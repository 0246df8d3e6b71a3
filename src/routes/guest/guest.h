#pragma once

#include "routes/route.h"

namespace mitsuite {

// Boots a QEMU guest over the host's own files for each visit. It needs no root and changes nothing
// on the host.
// The plan needs KVM, and it does not work here.
class NoKvm : public Unavailable {
 public:
  using Unavailable::Unavailable;
};

std::unique_ptr<Route> make_guest_route();

// Throws NoKvm if the plan needs KVM, and it does not work here.
void require_kvm_for(const Plan& plan);

}  // namespace mitsuite
