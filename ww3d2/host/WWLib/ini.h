#ifndef W3DR_HOST_WWLIB_INI_H
#define W3DR_HOST_WWLIB_INI_H

#include "wwfile.h"

#include <string>
#include <vector>

class INIClass {
public:
    INIClass() {}
    INIClass(FileClass &file) { Load(file); }
    int Load(FileClass &file);
    int Entry_Count(const char *section) const;
    const char *Get_Entry(const char *section, int index) const;
    int Get_String(const char *section, const char *entry, const char *defvalue, char *buffer,
                   int size) const;

private:
    struct Entry {
        std::string Section, Key, Value;
    };

    std::vector<Entry> Entries;
};

#endif
