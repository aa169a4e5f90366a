#ifndef W3DR_HOST_WWLIB_SLIST_H
#define W3DR_HOST_WWLIB_SLIST_H

#include <list>

template <class T> class SList {
public:
    int Get_Count() const { return static_cast<int>(Items.size()); }

private:
    std::list<T *> Items;
};

#endif
