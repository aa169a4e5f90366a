/* Colours guessed from names. In each table the first word that a name holds decides, and the empty
 * word suits every name. Ground is the exception: its names begin with what it is and go on with
 * what is sprinkled on it, as in SandLargeType3Grassy, so there the earliest word decides. */
#include "base/table.h"
#include "base/text.h"
#include "formats/map.h"
#include "game/map/stand_ins.h"

struct guess {
    const char *word;
    uint32_t rgb;
    float width;
    float faintness;
};

/* These hide the ground beneath, wherever in the name they stand. */
static const struct guess covers[] = {{"snow", 0xC8CED6},  {"lava", 0xC8501E}, {"magma", 0xC8501E},
                                      {"toxic", 0x8CA03C}, {"burn", 0x463C36}, {""}};

static const struct guess grounds[] = {
    {"volcan", 0x50423C},   {"hell", 0x6E3C30},    {"moon", 0x96969A},     {"metal", 0x7C848C},
    {"asphalt", 0x5A5A5E},  {"parking", 0x606064}, {"concrete", 0xACAAA2}, {"pavement", 0xA09C94},
    {"cobble", 0x948C80},   {"rubble", 0x80766A},  {"wood", 0x8C6A46},     {"crop", 0x9A9C48},
    {"field", 0x9A9C48},    {"cliff", 0x948470},   {"grass", 0x6C8C46},    {"rock", 0x8C8478},
    {"mountain", 0x8C8478}, {"stone", 0x948C80},   {"sand", 0xD6BC8A},     {"desert", 0xD2B07C},
    {"beach", 0xE0CC9E},    {"dirt", 0x9A7C56},    {"mud", 0x725A40},      {"dead", 0x867654},
    {"road", 0x74706A},     {"water", 0x50747C},   {"ice", 0xC4DCE6},      {"", 0x9C9478}};

/* Paint and cracks are laid as roads too, and would be blots if they were drawn as solid. */
static const struct guess roads[] = {
    {"crack", 0x463C32, 40, 0.88F},  {"arrow", 0xF0F0E6, 10, 0.6F},
    {"word", 0xF0F0E6, 10, 0.6F},    {"symbol", 0xF0F0E6, 10, 0.6F},
    {"caution", 0xDCBE46, 20, 0.7F}, {"line", 0xF0F0E6, 20, 0.85F},
    {"cross", 0xF0F0E6, 18, 0.6F},   {"park", 0xF0F0E6, 15, 0.8F},
    {"helipad", 0xF0F0E6, 15, 0.5F}, {"cover", 0x46464A, 10, 0.3F},
    {"train", 0x4E4238, 24},         {"rail", 0x4E4238, 24},
    {"sidewalk", 0xBEBAB0, 12},      {"grass", 0x648442, 8},
    {"path", 0x8E7250, 10},          {"tracks", 0xA88C64, 26},
    {"dirt", 0x94764E, 36},          {"sand", 0xAE9264, 33},
    {"gravel", 0x8E887C, 33},        {"cobble", 0x847C70, 30},
    {"fourlane", 0x525256, 60},      {"", 0x58585C, 35}};

static const struct guess bridges[] = {{"wood", 0x8C6A46, 30},
                                       {"iron", 0x70747A, 50},
                                       {"fourlane", 0xA6A49C, 64},
                                       {"wide", 0xA6A49C, 56},
                                       {"", 0xA6A49C, 40}};

static struct road_guess guess_from(const struct guess *guess, const char *name) {
    while (guess->word[0] && !name_contains(name, guess->word))
        guess++;
    return (struct road_guess){vec4_of(map_color(guess->rgb), 1 - guess->faintness), guess->width};
}

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

/* The row of the earliest word that begins a word of the name, so that Office holds no ice. */
static const struct guess *earliest_ground(const char *name) {
    for (const char *at = name; *at; at++) {
        bool begins = at == name || !is_lower(*at) || !is_lower(text_lower(at[-1]));
        for (const struct guess *guess = grounds; begins && guess->word[0]; guess++)
            if (name_starts_with(at, guess->word))
                return guess;
    }
    return grounds;
}

static vec3 ground_color(const char *name) {
    const struct guess *cover = covers;
    while (cover->word[0] && !name_contains(name, cover->word))
        cover++;
    return vec3_of_vec4(guess_from(cover->word[0] ? cover : earliest_ground(name), name).color);
}

vec3 stand_in_ground_color(const char *name) {
    /* A map has many kinds of sand, and its author's drawing shows only if they differ. */
    uint32_t hash = hash_name(name) * 0x9E3779B1U;
    float shade = 0.98F + 0.2F * (float)(hash >> 24) / 255;
    float warmth = 0.05F * ((float)(hash >> 16 & 255) / 255 - 0.5F);
    return vec3_mul(ground_color(name), (vec3){shade + warmth, shade, shade - warmth});
}

struct road_guess stand_in_road(const char *name) {
    return guess_from(roads, name);
}

struct road_guess stand_in_bridge(const char *name) {
    return guess_from(bridges, name);
}
