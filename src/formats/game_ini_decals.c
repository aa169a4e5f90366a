#include "base/text.h"
#include "formats/game_ini_modules.h"

#include <stdio.h>
#include <string.h>

#define AT(member) offsetof(struct game_decal, member)
static const struct game_field decal_fields[] = {
    {"Color", FIELD_COLOR, AT(color)},
    {"OpacityMin", FIELD_NUMBER, AT(min_opacity_percent)},
    {"OpacityMax", FIELD_NUMBER, AT(max_opacity_percent)},
    {"OpacityThrobTime", FIELD_NUMBER, AT(throb_ms)},
    {0}};
#undef AT

const char *game_read_texture_stem(struct game_reader *reader) {
    const char *name = game_name(reader);
    char file[GAME_LINE_SIZE + sizeof ".tga"];
    snprintf(file, sizeof file, "%s%s", name, *name ? ".tga" : "");
    game_mention(reader, GAME_NAMES_TEXTURE, file, reader->line);
    return game_keep(reader, file);
}

struct game_decal game_read_decal(struct game_reader *reader) {
    struct game_decal decal = {"", .min_opacity_percent = 100, .max_opacity_percent = 100,
                               .throb_ms = 1000};
    while (game_next_statement(reader, CONTEXT_FLAT)) {
        if (game_key_is(reader, "Texture"))
            decal.texture = game_read_texture_stem(reader);
        else if (game_key_is(reader, "Style"))
            decal.additive = game_read_bits(reader, "SHADOW_ADDITIVE_DECAL", 0);
        else if (!game_read_field(reader, decal_fields, &decal))
            game_refuse_field(reader, "OnlyVisibleToOwningPlayer");
    }
    return decal;
}

void game_define_decal(struct game_reader *reader, const char *name) {
    struct game_decal *decal = game_define(reader, GAME_KIND_DECAL, name, sizeof *decal, NULL);
    if (decal)
        *decal = game_read_decal(reader);
}

void game_read_interface(struct game_reader *reader) {
    while (game_next_statement(reader, CONTEXT_INTERFACE))
        if (game_opened_context(reader, CONTEXT_INTERFACE) != CONTEXT_NONE)
            game_define_decal(reader, reader->key);
}

const struct game_decal *game_decal(const struct game_definitions *definitions, const char *name) {
    const struct game_decal *decal = game_find(definitions, GAME_KIND_DECAL, name);
    const char *dot = strrchr(name, '.');
    int key = dot ? game_word_index(GAME_DECAL_KEYS, dot + 1) : -1;
    char owner[GAME_LINE_SIZE];
    text_copy(owner, key < 0 ? sizeof owner : MIN((size_t)(dot - name) + 1, sizeof owner), name);
    const struct game_object *object = game_object(definitions, owner);
    for (int i = 0; i < GAME_OBJECT_DECALS && object && !decal; i++)
        if (key < 0 || key == i)
            decal = object->decals[i];
    return decal;
}
