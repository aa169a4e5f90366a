// The strip under the picture that stops the clock, and drags it back and forth.
#ifndef VIEWER_TIME_BAR_H
#define VIEWER_TIME_BAR_H

#include "viewer/logic.h"

#include <optional>

// Sets `wanted_ms` and leaves the seeking to the caller, since going back can be slow.
void draw_time_bar(session *owner, std::optional<uint32_t> &wanted_ms);

#endif
