#ifndef W3DR_HOST_WWLIB_ALWAYS_H
#define W3DR_HOST_WWLIB_ALWAYS_H

#include <stddef.h>

/* The games derive from this to get memory pools. */
class W3DMPO {
protected:
    virtual ~W3DMPO() {}
};

#endif
