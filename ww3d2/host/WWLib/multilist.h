/* Lists that hold a reference to each member. A member knows its places, so it leaves at once. */
#ifndef W3DR_HOST_WWLIB_MULTILIST_H
#define W3DR_HOST_WWLIB_MULTILIST_H

#include <stddef.h>

class GenericMultiListClass;
class MultiListObjectClass;

/* Nodes are pooled, so an iterator can still go on from one that has just been removed. */
struct MultiListNode {
    MultiListNode *Previous, *Next;
    MultiListNode *NextOfObject; /* or the next that is free */
    MultiListObjectClass *Object;
    GenericMultiListClass *List;
};

class MultiListObjectClass {
public:
    MultiListObjectClass() : Places(NULL) {}
    MultiListObjectClass(const MultiListObjectClass &) : Places(NULL) {}
    /* NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp) */
    MultiListObjectClass &operator=(const MultiListObjectClass &) { return *this; }
    virtual ~MultiListObjectClass() {}

private:
    friend class GenericMultiListClass;
    MultiListNode *Places;
};

class GenericMultiListClass {
public:
    GenericMultiListClass() : Ring() { Ring.Previous = Ring.Next = &Ring; }
    bool Is_Empty() const { return Ring.Next == &Ring; }

protected:
    bool Insert(MultiListObjectClass *object, bool at_head, bool only_once);
    bool Erase(MultiListObjectClass *object);

    friend class GenericMultiListIterator;
    MultiListNode Ring;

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
    void First() { Node = List->Ring.Next; }
    void Next() { Node = Node->Next; }
    bool Is_Done() { return Node == &List->Ring; }

protected:
    GenericMultiListClass *List;
    MultiListNode *Node;
};

template <class ObjectType> class RefMultiListClass : public GenericMultiListClass {
public:
    ~RefMultiListClass() {
        while (!Is_Empty())
            Remove(static_cast<ObjectType *>(Ring.Next->Object));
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
    ObjectType *Peek_Obj() { return static_cast<ObjectType *>(Node->Object); }
};

#endif
