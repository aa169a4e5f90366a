// Where the system keeps a font for a character.
#include "viewer/fonts.h"

#ifdef _WIN32

#include <cstdlib>

// Those of Windows' own interface, for Europe, China, Korea and Japan, and their forerunners.
std::vector<FontFile> system_fonts_for(ImWchar) {
    const char *windows = getenv("SystemRoot");
    std::vector<FontFile> files;
    for (const char *name : {"segoeui.ttf", "tahoma.ttf", "msyh.ttc", "msyh.ttf", "malgun.ttf",
                             "msjh.ttc", "msgothic.ttc", "simsun.ttc", "gulim.ttc"})
        files.push_back({std::string(windows ? windows : "C:/Windows") + "/Fonts/" + name, 0});
    return files;
}

#else

#include <fontconfig/fontconfig.h>

static FcFontSet *fonts_by_preference() {
    FcPattern *wish = FcNameParse(reinterpret_cast<const FcChar8 *>("sans-serif:scalable"));
    FcConfigSubstitute(nullptr, wish, FcMatchPattern);
    FcDefaultSubstitute(wish);
    FcResult result;
    FcFontSet *fonts = FcFontSort(nullptr, wish, FcFalse, nullptr, &result);
    FcPatternDestroy(wish);
    return fonts;
}

std::vector<FontFile> system_fonts_for(ImWchar character) {
    static const FcFontSet *const fonts = fonts_by_preference();
    std::vector<FontFile> files;
    for (int i = 0; fonts && i < fonts->nfont; i++) {
        FcCharSet *characters;
        FcChar8 *path;
        int index;
        const FcPattern *font = fonts->fonts[i];
        if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
            FcCharSetHasChar(characters, character) &&
            FcPatternGetString(font, FC_FILE, 0, &path) == FcResultMatch &&
            FcPatternGetInteger(font, FC_INDEX, 0, &index) == FcResultMatch)
            // The upper half of an index names a variation.
            files.push_back({reinterpret_cast<const char *>(path), index & 0xFFFF});
    }
    return files;
}

#endif
