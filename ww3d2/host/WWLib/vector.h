#ifndef W3DR_HOST_WWLIB_VECTOR_H
#define W3DR_HOST_WWLIB_VECTOR_H

#include <stddef.h>
#include <vector>

template <class T> class VectorClass {
public:
    const T &operator[](int index) const { return Items[static_cast<size_t>(index)]; }
    T &operator[](int index) { return Items[static_cast<size_t>(index)]; }

protected:
    std::vector<T> Items;
};

template <class T> class DynamicVectorClass : public VectorClass<T> {
public:
    bool Add(const T &object) {
        this->Items.push_back(object);
        return true;
    }
    int Count() const { return static_cast<int>(this->Items.size()); }
};

#endif
