/* Stand-ins for the little of WWMath and WWLib that the layer needs, for programs that have no
 * engine. An engine leaves this folder off its path. */
#include "chunkio.h"
#include "ffactory.h"
#include "ini.h"
#include "multilist.h"
#include "refcount.h"

#include <algorithm>
#include <cstdio>
#include <deque>
#include <sstream>

FileFactoryClass *_TheFileFactory;

void RefCountClass::Release_Ref() const {
    if (--NumRefs == 0)
        delete this;
}

static MultiListNode *FreeNodes;

static MultiListNode *Take_Node() {
    static auto &pool = *new std::deque<MultiListNode>; /* for lists that end with the process */
    MultiListNode *node = FreeNodes;
    if (node) {
        FreeNodes = node->NextOfObject;
        return node;
    }
    pool.emplace_back();
    return &pool.back();
}

bool GenericMultiListClass::Insert(MultiListObjectClass *object, bool at_head, bool only_once) {
    for (MultiListNode *place = object->Places; only_once && place; place = place->NextOfObject)
        if (place->List == this)
            return false;
    MultiListNode *node = Take_Node(), *next = at_head ? Ring.Next : &Ring;
    *node = {next->Previous, next, object->Places, object, this};
    object->Places = node->Previous->Next = node->Next->Previous = node;
    return true;
}

bool GenericMultiListClass::Erase(MultiListObjectClass *object) {
    MultiListNode **link = &object->Places;
    while (*link && (*link)->List != this)
        link = &(*link)->NextOfObject;
    MultiListNode *node = *link;
    if (!node)
        return false;
    node->Previous->Next = node->Next;
    node->Next->Previous = node->Previous;
    *link = node->NextOfObject;
    node->NextOfObject = FreeNodes;
    FreeNodes = node;
    return true;
}

bool ChunkLoadClass::Open_Chunk() {
    unsigned header[2];
    if (Read(header, sizeof header) != sizeof header)
        return false;
    uint32 length = header[1] & 0x7FFFFFFF;
    if (!Open.empty() && length > Open.back().Left)
        return false;
    if (!Open.empty())
        Open.back().Left -= length;
    Open.push_back({header[0], length, length});
    return true;
}

bool ChunkLoadClass::Close_Chunk() {
    char skipped[4096];
    while (Read(skipped, std::min<uint32>(Open.back().Left, sizeof skipped)) > 0) {
    }
    Open.pop_back();
    return true;
}

uint32 ChunkLoadClass::Read(void *buf, uint32 nbytes) {
    int size = static_cast<int>(nbytes);
    if ((!Open.empty() && nbytes > Open.back().Left) || File->Read(buf, size) != size)
        return 0;
    if (!Open.empty())
        Open.back().Left -= nbytes;
    return nbytes;
}

static std::string Trimmed(const std::string &text) {
    size_t first = text.find_first_not_of(" \t\r");
    return first == std::string::npos
               ? ""
               : text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
}

int INIClass::Load(FileClass &file) {
    if (!file.Open())
        return 0;
    std::string text(static_cast<size_t>(file.Size()), '\0');
    file.Read(&text[0], file.Size());
    file.Close();
    std::istringstream lines(text.substr(text.compare(0, 3, "\xEF\xBB\xBF") == 0 ? 3 : 0));
    for (std::string line, section; std::getline(lines, line);) {
        line = Trimmed(line.substr(0, line.find(';')));
        size_t equals = line.find('=');
        if (line[0] == '[')
            section = Trimmed(line.substr(1, line.find(']') - 1));
        else if (equals != std::string::npos)
            Entries.push_back(
                {section, Trimmed(line.substr(0, equals)), Trimmed(line.substr(equals + 1))});
    }
    return 1;
}

static bool Same(const std::string &a, const std::string &b) {
    return a.size() == b.size() &&
           std::equal(a.begin(), a.end(), b.begin(),
                      [](unsigned char x, unsigned char y) { return tolower(x) == tolower(y); });
}

int INIClass::Entry_Count(const char *section) const {
    return static_cast<int>(std::count_if(Entries.begin(), Entries.end(), [&](const Entry &entry) {
        return Same(entry.Section, section);
    }));
}

const char *INIClass::Get_Entry(const char *section, int index) const {
    for (const Entry &entry : Entries)
        if (Same(entry.Section, section) && index-- == 0)
            return entry.Key.c_str();
    return nullptr;
}

int INIClass::Get_String(const char *section, const char *entry, const char *defvalue, char *buffer,
                         int size) const {
    const char *value = defvalue ? defvalue : "";
    for (const Entry &known : Entries)
        if (Same(known.Section, section) && Same(known.Key, entry))
            value = known.Value.c_str();
    return std::min(snprintf(buffer, static_cast<size_t>(size), "%s", value), size - 1);
}
