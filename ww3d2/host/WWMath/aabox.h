#ifndef W3DR_HOST_WWMATH_AABOX_H
#define W3DR_HOST_WWMATH_AABOX_H

#include "vector3.h"

class AABoxClass {
public:
    Vector3 Center;
    Vector3 Extent; /* half its size */
};

#endif
