#include "library.h"

#include "frame.h"
#include "wwfile.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <set>

namespace w3dr {

static void Print(void *, const w3dr_diagnostic *diagnostic) {
    if (diagnostic->severity != W3DR_NOTE)
        fprintf(stderr, "w3dr: %s%s%s\n", diagnostic->file, *diagnostic->file ? ": " : "",
                diagnostic->message);
}

static void (*Reporter)(void *, const w3dr_diagnostic *) = Print;
static void *ReporterUser;
static int LoadingBans;
static uint64_t TextureStamp = 1;
static bool TrimIsPending;

static void Forward(void *, const w3dr_diagnostic *diagnostic) {
    if (Reporter)
        Reporter(ReporterUser, diagnostic);
}

void Report(w3dr_severity severity, const char *code, const std::string &message) {
    const w3dr_diagnostic diagnostic = {code, severity, "", 0, "", 0, message.c_str(), {}};
    Forward(nullptr, &diagnostic);
}

void Report_Unsupported(const char *message) {
    static std::set<const char *> said;
    if (said.insert(message).second)
        Report(W3DR_WARNING, "not-drawn", message);
}

static char Lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

std::string Lower(std::string name) {
    for (char &c : name)
        c = Lower(c);
    return name;
}

bool Same_Name(const char *a, const char *b) {
    for (; *a && Lower(*a) == Lower(*b); b++)
        a++;
    return *a == *b;
}

const char *After_Dot(const char *name) {
    const char *dot = strchr(name, '.');
    return dot ? dot + 1 : name;
}

HostFile::HostFile(const char *name)
    : File(_TheFileFactory ? _TheFileFactory->Get_File(name) : nullptr),
      IsOpen(File && File->Is_Available() && File->Open()) {}

HostFile::~HostFile() {
    if (IsOpen)
        File->Close();
    if (File)
        _TheFileFactory->Return_File(File);
}

bool HostFile::Exists(const char *name) {
    FileClass *file = _TheFileFactory ? _TheFileFactory->Get_File(name) : nullptr;
    bool exists = file && file->Is_Available();
    if (file)
        _TheFileFactory->Return_File(file);
    return exists;
}

static bool Read_File(void *, const char *name, const void **bytes, size_t *size) {
    HostFile host(name);
    int length = host.Peek() ? host.Peek()->Size() : -1;
    void *copy = length >= 0 ? malloc(static_cast<size_t>(length) + 1) : nullptr;
    if (!copy)
        return false;
    *size = static_cast<size_t>((std::max)(host.Peek()->Read(copy, length), 0));
    *bytes = copy;
    return true;
}

/* A FileClass has no time that could be trusted, so a file changes only when the game says so. */
static uint64_t Stamp_File(void *, const char *name) {
    const char *extension = strrchr(name, '.');
    auto is = [&](const char *wanted) { return extension && Same_Name(extension, wanted); };
    if ((is(".w3d") && LoadingBans > 0) || !HostFile::Exists(name))
        return 0;
    return is(".dds") || is(".tga") ? TextureStamp : 1;
}

NoLoadingOnDemand::NoLoadingOnDemand() {
    LoadingBans++;
}

NoLoadingOnDemand::~NoLoadingOnDemand() {
    LoadingBans--;
}

w3dr_assets *Assets() {
    static w3dr_assets *assets;
    if (!assets) {
        w3dr_assets_desc desc = {};
        desc.host.report = Forward;
        desc.files.open = Read_File;
        desc.files.close = [](void *, const void *bytes) { free(const_cast<void *>(bytes)); };
        desc.stamp_file = Stamp_File;
        w3dr_assets_create(&desc, &assets);
    }
    return assets;
}

w3dr_scene *Scene() {
    static w3dr_scene *scene;
    if (!scene)
        w3dr_scene_create(Assets(), nullptr, &scene);
    return scene;
}

void Trim_Assets() {
    TrimIsPending = true;
    Finish_Trim();
}

void Finish_Trim() {
    if (TrimIsPending && !Frame::Get().Is_Open())
        TrimIsPending = w3dr_assets_trim(Assets()) != W3DR_OK;
}

} // namespace w3dr

void WW3D::_Invalidate_Textures() {
    w3dr::TextureStamp++;
    w3dr::NoLoadingOnDemand ban;
    w3dr_assets_reload(w3dr::Assets(), nullptr);
}

void W3DRPort::Set_Reporter(void (*report)(void *, const w3dr_diagnostic *), void *user) {
    w3dr::Reporter = report;
    w3dr::ReporterUser = user;
}
