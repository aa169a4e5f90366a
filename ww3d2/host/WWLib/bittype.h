#ifndef W3DR_HOST_WWLIB_BITTYPE_H
#define W3DR_HOST_WWLIB_BITTYPE_H

typedef unsigned long uint32;

#endif
