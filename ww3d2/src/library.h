/* The one asset manager and the one scene of w3dr's that stand behind the layer. They last as long
 * as the process, so the game may release an object at any time, even after WW3D::Shutdown. */
#ifndef W3DR_WW3D2_LIBRARY_H
#define W3DR_WW3D2_LIBRARY_H

#include "convert.h"

namespace w3dr {

/* Its files come from the host's _TheFileFactory. */
w3dr_assets *Assets();
/* Holds the map, and the emitters, spheres and rings, which need a past. */
w3dr_scene *Scene();

/* Unloads what nothing uses: now, or else when the open frame has ended. */
void Trim_Assets();
void Finish_Trim();

/* While one of these lives, w3dr finds no W3D file by itself: the game's manager decides what
 * loads. */
struct NoLoadingOnDemand {
    NoLoadingOnDemand();
    ~NoLoadingOnDemand();
};

/* A file of the host's, open for reading if it exists. */
class HostFile {
public:
    explicit HostFile(const char *name);
    HostFile(const HostFile &) = delete;
    ~HostFile();
    static bool Exists(const char *name);
    FileClass *Peek() const { return IsOpen ? File : nullptr; }

private:
    FileClass *File;
    bool IsOpen;
};

void Report(w3dr_severity severity, const char *code, const std::string &message);
/* For what the layer leaves out. Each message comes once. */
void Report_Unsupported(const char *message);

/* Names one state of something, such as a pose. It is never 0, which stands for none. */
inline unsigned Next_Serial() {
    static unsigned last;
    last += last == UINT32_MAX ? 2 : 1;
    return last;
}

std::string Lower(std::string name);
bool Same_Name(const char *a, const char *b);
const char *After_Dot(const char *name);

} // namespace w3dr

#endif
