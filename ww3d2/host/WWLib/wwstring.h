#ifndef W3DR_HOST_WWLIB_WWSTRING_H
#define W3DR_HOST_WWLIB_WWSTRING_H

#include <string>

class StringClass {
public:
    StringClass(const char *text = "") : Text(text) {}
    operator const char *() const { return Text.c_str(); }
    bool operator<(const StringClass &other) const { return Text < other.Text; }

private:
    std::string Text;
};

#endif
