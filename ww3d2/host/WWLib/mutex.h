/* WW3D2's headers include this for their callers. The layer needs nothing of it. */
#ifndef W3DR_HOST_WWLIB_MUTEX_H
#define W3DR_HOST_WWLIB_MUTEX_H

class MutexClass;

#endif
