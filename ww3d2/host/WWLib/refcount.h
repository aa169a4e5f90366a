#ifndef W3DR_HOST_WWLIB_REFCOUNT_H
#define W3DR_HOST_WWLIB_REFCOUNT_H

#include "always.h"

class RefCountClass {
public:
    RefCountClass() : NumRefs(1) {}
    RefCountClass(const RefCountClass &) : NumRefs(1) {}
    RefCountClass &operator=(const RefCountClass &) { return *this; }
    void Add_Ref() const { NumRefs++; }
    void Release_Ref() const;
    int Num_Refs() const { return NumRefs; }

protected:
    virtual ~RefCountClass() {}

private:
    mutable int NumRefs;
};

#define NEW_REF(Class, arguments) (new Class arguments) /* NOLINT(bugprone-macro-parentheses) */
#define REF_PTR_RELEASE(pointer)                                                                   \
    {                                                                                              \
        if (pointer)                                                                               \
            (pointer)->Release_Ref();                                                              \
        (pointer) = NULL;                                                                          \
    }
#define REF_PTR_SET(destination, source)                                                           \
    {                                                                                              \
        if (source)                                                                                \
            (source)->Add_Ref();                                                                   \
        if (destination)                                                                           \
            (destination)->Release_Ref();                                                          \
        (destination) = (source);                                                                  \
    }

#endif
