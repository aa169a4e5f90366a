#ifndef W3DR_HOST_WWLIB_SIMPLEVEC_H
#define W3DR_HOST_WWLIB_SIMPLEVEC_H

#include "vector.h"

template <class T> class SimpleVecClass : public DynamicVectorClass<T> {};
template <class T> class SimpleDynVecClass : public SimpleVecClass<T> {};

#endif
