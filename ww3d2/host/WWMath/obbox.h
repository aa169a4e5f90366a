/* WW3D2's headers include this for their callers. The layer needs nothing of it. */
#ifndef W3DR_HOST_WWMATH_OBBOX_H
#define W3DR_HOST_WWMATH_OBBOX_H

class OBBoxClass;

#endif
