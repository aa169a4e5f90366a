/* YUV4MPEG2 needs no codec, and every video tool reads it. */
#include "movie.h"

#include "frame.h"

#include <fstream>

using namespace w3dr;

static std::ofstream Movie;
static int MovieWidth, MovieHeight;

void WW3D::Toggle_Movie_Capture(const char *filename_base, float frame_rate) {
    if (Movie.is_open()) {
        Movie.close();
        return;
    }
    std::string name;
    for (int number = 0; name.empty() || std::ifstream(name).is_open(); number++)
        name = filename_base + std::to_string(number) + ".y4m";
    MovieWidth = Frame::Get().Width;
    MovieHeight = Frame::Get().Height;
    Movie.open(name, std::ios::binary);
    Movie << "YUV4MPEG2 W" << MovieWidth << " H" << MovieHeight << " F"
          << std::lround(frame_rate * 1000) << ":1000 Ip A1:1 C444\n";
    if (!Movie)
        Report(W3DR_ERROR, "cannot-write", "the film " + name + " cannot be made");
}

void w3dr::Capture_Movie_Frame() {
    if (!Movie.is_open())
        return;
    const Frame &frame = Frame::Get();
    const size_t pixels = static_cast<size_t>(MovieWidth) * static_cast<size_t>(MovieHeight);
    std::vector<uint8_t> rgba(pixels * 4);
    std::string planes(pixels * 3, '\0');
    bool is_read = frame.Width == MovieWidth && frame.Height == MovieHeight &&
                   w3dr_view_read(frame.View, rgba.data(), rgba.size()) == W3DR_OK;
    for (size_t i = 0; i < pixels; i++) { /* by BT.601 */
        int r = rgba[i * 4], g = rgba[i * 4 + 1], b = rgba[i * 4 + 2];
        planes[i] = static_cast<char>((66 * r + 129 * g + 25 * b + 16 * 256 + 128) / 256);
        planes[pixels + i] =
            static_cast<char>((-38 * r - 74 * g + 112 * b + 128 * 256 + 128) / 256);
        planes[pixels * 2 + i] =
            static_cast<char>((112 * r - 94 * g - 18 * b + 128 * 256 + 128) / 256);
    }
    if (!is_read || !(Movie << "FRAME\n" << planes << std::flush)) {
        Movie.close();
        Report(W3DR_ERROR, "cannot-write",
               "the film ends here: a frame has another size, or could not be read or written");
    }
}
