// The panels' font. It is the desktop's own, and a character that it lacks is taken from another
// of the system's fonts. Chinese or Korean in full would make a huge texture, so beyond the
// European alphabets it holds only the characters that some text has asked for.
#ifndef VIEWER_FONTS_H
#define VIEWER_FONTS_H

#include <imgui.h>

#include <cstdint>
#include <string>
#include <vector>

// Call it with text from outside the program. Its characters show from the next frame on.
void want_glyphs(const char *text);

struct FontFile {
    std::string path;
    int index; // in a collection
};

// The fonts that may have this character, best first.
std::vector<FontFile> system_fonts_for(ImWchar character);

class Fonts {
public:
    // Fills Dear ImGui's atlas anew, and returns true, if the scale or the text calls for it.
    bool update(float scale);

private:
    struct Face {
        FontFile file;
        std::vector<uint8_t> bytes;
        float line_per_em;
    };

    static bool has_glyph(const Face &face, ImWchar character);
    void cover(ImWchar character);
    bool take_wanted();

    std::vector<Face> faces;
    std::vector<bool> is_sought = std::vector<bool>(IM_UNICODE_CODEPOINT_MAX + 1);
    std::vector<ImWchar> ranges; // pairs of first and last, and then 0
    float built_scale = 0;
};

#endif
