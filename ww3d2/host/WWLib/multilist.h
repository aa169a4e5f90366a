/* Lists that hold a reference to each member. A member knows its places, so it leaves at once. */
#ifndef W3DR_HOST_WWLIB_MULTILIST_H
#define W3DR_HOST_WWLIB_MULTILIST_H

#include <list>
#include <stddef.h>
#include <vector>

class GenericMultiListClass;

class MultiListObjectClass {
public:
    MultiListObjectClass() {}
    MultiListObjectClass(const MultiListObjectClass &) {}
    MultiListObjectClass &operator=(const MultiListObjectClass &) { return *this; }
    virtual ~MultiListObjectClass() {}

private:
    friend class GenericMultiListClass;
    struct Place {
        GenericMultiListClass *List;
        std::list<MultiListObjectClass *>::iterator Node;
    };
    std::vector<Place> Places;
};

class GenericMultiListClass {
public:
    GenericMultiListClass() {}
    bool Is_Empty() const { return Members.empty(); }

protected:
    bool Insert(MultiListObjectClass *object, bool at_head, bool only_once);
    bool Erase(MultiListObjectClass *object);

    friend class GenericMultiListIterator;
    std::list<MultiListObjectClass *> Members;

private:
    GenericMultiListClass(const GenericMultiListClass &);
};

class GenericMultiListIterator {
public:
    explicit GenericMultiListIterator(GenericMultiListClass *list) { First(list); }
    void First(GenericMultiListClass *list) {
        List = list;
        First();
    }
    void First() { Node = List->Members.begin(); }
    void Next() { ++Node; }
    bool Is_Done() { return Node == List->Members.end(); }

protected:
    GenericMultiListClass *List;
    std::list<MultiListObjectClass *>::iterator Node;
};

template <class ObjectType> class RefMultiListClass : public GenericMultiListClass {
public:
    ~RefMultiListClass() {
        while (!Members.empty())
            Remove(static_cast<ObjectType *>(Members.front()));
    }
    bool Add(ObjectType *obj, bool onlyonce = true) {
        return Hold(obj, Insert(obj, true, onlyonce));
    }
    bool Add_Tail(ObjectType *obj, bool onlyonce = true) {
        return Hold(obj, Insert(obj, false, onlyonce));
    }
    bool Remove(ObjectType *obj) {
        bool removed = Erase(obj);
        if (removed)
            obj->Release_Ref();
        return removed;
    }

private:
    static bool Hold(ObjectType *obj, bool added) {
        if (added)
            obj->Add_Ref();
        return added;
    }
};

template <class ObjectType> class RefMultiListIterator : public GenericMultiListIterator {
public:
    RefMultiListIterator(RefMultiListClass<ObjectType> *list) : GenericMultiListIterator(list) {}
    ObjectType *Peek_Obj() { return static_cast<ObjectType *>(*Node); }
};

#endif
