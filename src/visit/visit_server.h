#pragma once

#include "host/channel.h"

namespace mitsuite {

// Makes this process one visit, on the host or in a guest. It reads a VisitRequest, reports the
// Visit with the state that it finds, and carries out orders until the channel closes or it is
// interrupted. A state that does not fit the configuration is reported as a Fault instead.
//
// The process is the visit's boundary: per-process protections are set on it, and every process
// below it belongs to the visit.
void serve_visit(Channel& channel);

}  // namespace mitsuite
