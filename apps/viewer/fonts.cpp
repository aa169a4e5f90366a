#include "viewer/fonts.h"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <utility>

// Pixels at a scale of 1. A line's height is fixed, so that the panels' layout is too.
constexpr float line_height = 16;
constexpr float borrowed_em = 14;

static std::string wanted_text;

void want_glyphs(const char *text) {
    std::string_view view = text;
    if (std::any_of(view.begin(), view.end(), [](char c) { return uint8_t(c) > 0x7F; }))
        wanted_text.append(view).append(" ");
}

static std::vector<uint8_t> read_file(const std::string &path) {
    std::ifstream file(path, std::ios::binary | std::ios::ate);
    std::vector<uint8_t> bytes(file ? size_t(file.tellg()) : 0);
    file.seekg(0).read(reinterpret_cast<char *>(bytes.data()), std::streamsize(bytes.size()));
    return bytes;
}

// Dear ImGui reads fonts with the same library, and asserts where that fails.
static bool open_font(const std::vector<uint8_t> &bytes, int index, stbtt_fontinfo &font) {
    constexpr size_t shortest = 100;
    int offset = bytes.size() > shortest ? stbtt_GetFontOffsetForIndex(bytes.data(), index) : -1;
    return offset >= 0 && stbtt_InitFont(&font, bytes.data(), offset);
}

bool Fonts::has_glyph(const Face &face, ImWchar character) {
    stbtt_fontinfo font;
    return open_font(face.bytes, face.file.index, font) &&
           stbtt_FindGlyphIndex(&font, character) != 0;
}

void Fonts::cover(ImWchar character) {
    if (std::any_of(faces.begin(), faces.end(),
                    [&](const Face &face) { return has_glyph(face, character); }))
        return;
    for (const FontFile &file : system_fonts_for(character)) {
        auto is_same = [&](const Face &face) { return face.file.path == file.path; };
        if (std::any_of(faces.begin(), faces.end(), is_same))
            continue;
        Face face = {file, read_file(file.path)};
        stbtt_fontinfo font;
        if (!open_font(face.bytes, file.index, font))
            continue;
        face.line_per_em =
            stbtt_ScaleForMappingEmToPixels(&font, 1) / stbtt_ScaleForPixelHeight(&font, 1);
        faces.push_back(std::move(face));
        if (has_glyph(faces.back(), character))
            return;
    }
}

// True if some character is new.
bool Fonts::take_wanted() {
    if (wanted_text.empty())
        return false;
    ImFontGlyphRangesBuilder wanted;
    wanted.AddText(std::exchange(wanted_text, {}).c_str());
    size_t before = ranges.size();
    for (size_t code = 0x80; code < is_sought.size(); code++)
        if (wanted.GetBit(code) && !is_sought[code]) {
            is_sought[code] = true;
            cover(ImWchar(code));
            ranges.insert(ranges.end() - 1, 2, ImWchar(code));
        }
    return ranges.size() > before;
}

bool Fonts::update(float scale) {
    if (ranges.empty()) {
        // Latin, Greek, Cyrillic, punctuation, and the sign for what no font has.
        ranges = {0x20, 0x17F, 0x370, 0x4FF, 0x2010, 0x2026, 0xFFFD, 0xFFFD, 0};
        cover('a');
    }
    if (!take_wanted() && scale == built_scale)
        return false;
    built_scale = scale;
    ImFontAtlas &atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    ImFontConfig config;
    config.SizePixels = std::round(line_height * scale);
    if (faces.empty())
        atlas.AddFontDefault(&config);
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.PixelSnapH = true;
    for (Face &face : faces) {
        config.FontNo = decltype(config.FontNo)(face.file.index);
        float size = config.MergeMode ? borrowed_em * face.line_per_em : line_height;
        atlas.AddFontFromMemoryTTF(face.bytes.data(), int(face.bytes.size()),
                                   std::round(size * scale), &config, ranges.data());
        config.MergeMode = true;
    }
    return true;
}
