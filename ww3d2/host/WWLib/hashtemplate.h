#ifndef W3DR_HOST_WWLIB_HASHTEMPLATE_H
#define W3DR_HOST_WWLIB_HASHTEMPLATE_H

#include <map>

template <class KeyType, class ValueType> class HashTemplateClass {
public:
    void Insert(const KeyType &key, const ValueType &value) { Items[key] = value; }
    bool Get(const KeyType &key, ValueType &value) const {
        typename std::map<KeyType, ValueType>::const_iterator found = Items.find(key);
        if (found != Items.end())
            value = found->second;
        return found != Items.end();
    }
    ValueType Get(const KeyType &key) const {
        ValueType value = ValueType();
        Get(key, value);
        return value;
    }

private:
    std::map<KeyType, ValueType> Items;
};

#endif
