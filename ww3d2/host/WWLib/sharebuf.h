#ifndef W3DR_HOST_WWLIB_SHAREBUF_H
#define W3DR_HOST_WWLIB_SHAREBUF_H

#include "refcount.h"

#include <vector>

template <class T> class ShareBufferClass : public RefCountClass {
public:
    ShareBufferClass(int count, const char *) : Items(static_cast<size_t>(count)) {}
    T *Get_Array() { return Items.empty() ? NULL : &Items[0]; }
    int Get_Count() { return static_cast<int>(Items.size()); }

private:
    std::vector<T> Items;
};

#endif
