// The C side of the viewer, for C++.
#ifndef VIEWER_LOGIC_H
#define VIEWER_LOGIC_H

#include <w3dr/w3dr.h>

extern "C" {
#include "session/catalogue.h"
#include "session/orbit.h"
#include "session/pick.h"
#include "session/subject.h"
#include "session/timeline.h"
}

inline bool operator==(w3dr_object a, w3dr_object b) {
    return is_same_object(a, b);
}

#endif
