/* The main of a program that is written against WW3D2 alone: PROGRAM PICTURE.png FOLDER...
 * It starts the device as Zero Hour does, and calls the program's run(). W3DR_STATS names a file
 * that gets the last frame's counts; W3DR_BACKEND=null draws nothing. */
#include "WW3D2/w3drport.h"
#include "folder_files.h"

#include <cstdio>
#include <cstdlib>

#include <stb_image_write.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

void run();

enum { WIDTH = 480, HEIGHT = 360 };
static const char *PicturePath;
static bool HasFailed;

namespace harness {

void save_picture();

void save_picture() {
    w3dr_stats stats = {};
    w3dr_renderer_get_stats(W3DRPort::Renderer(), &stats);
    if (const char *path = getenv("W3DR_STATS"))
        std::ofstream(path) << "draws " << stats.draws << "\ntriangles " << stats.triangles << "\n";
    if (W3DRPort::Device().Renderer.backend == W3DR_BACKEND_NULL)
        return;
    std::vector<uint8_t> pixels(size_t{4} * WIDTH * HEIGHT);
    HasFailed |= w3dr_view_read(W3DRPort::View(), pixels.data(), pixels.size()) != W3DR_OK;
    for (size_t i = 0; i < size_t{3} * WIDTH * HEIGHT; i++)
        pixels[i] = pixels[i / 3 * 4 + i % 3];
    if (!stbi_write_png(PicturePath, WIDTH, HEIGHT, 3, pixels.data(), WIDTH * 3)) {
        fprintf(stderr, "%s cannot be written\n", PicturePath);
        HasFailed = true;
    }
}

} // namespace harness

static void Report(void *, const w3dr_diagnostic *diagnostic) {
    if (diagnostic->severity != W3DR_NOTE)
        fprintf(stderr, "%s: %s %s\n", diagnostic->code, diagnostic->file, diagnostic->message);
    HasFailed |= std::string(diagnostic->code) == "gpu-validation";
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fprintf(stderr, "Usage: %s PICTURE.png FOLDER...\n", argv[0]);
        return 2;
    }
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    PicturePath = argv[1];
    static FolderFiles files;
    for (int i = 2; i < argc; i++)
        files.Add_Folder(argv[i]);
    _TheFileFactory = &files;

    const char *backend = getenv("W3DR_BACKEND");
    if (backend && std::string(backend) == "null")
        W3DRPort::Device().Renderer.backend = W3DR_BACKEND_NULL;
    W3DRPort::Device().Renderer.validate = getenv("W3DR_VALIDATE") != nullptr;
    W3DRPort::Set_Reporter(Report, nullptr);
    WW3D::Init(nullptr);
    WW3D::Enable_Static_Sort_Lists(true);
    WW3D::Set_Screen_UV_Bias(true);
    WW3D::Set_Thumbnail_Enabled(false);
    WW3D::Set_Texture_Bitdepth(32);
    if (WW3D::Set_Render_Device(0, WIDTH, HEIGHT, 32, true, true) != WW3D_ERROR_OK)
        return 1;
    run();
    WW3D::Shutdown();
    return HasFailed;
}
