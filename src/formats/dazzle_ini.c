#include "formats/dazzle_ini.h"

#include "base/table.h"
#include "base/text.h"
#include "base/vector.h"
#include "formats/ini.h"

#include <stdio.h>
#include <string.h>

#define NAME W3DR_DAZZLE_NAME, 0
#define NUMBER W3DR_DAZZLE_NUMBERS, 1
#define VECTOR W3DR_DAZZLE_NUMBERS, 3
#define RECTANGLE W3DR_DAZZLE_NUMBERS, 4
#define SWITCH W3DR_DAZZLE_SWITCH, 0
#define KEY(name, kind, field)                                                                     \
    { name, kind, offsetof(w3dr_dazzle_type, field) }

static const w3dr_dazzle_key type_keys[] = {KEY("DazzleTextureName", NAME, glare_texture),
                                            KEY("DazzleColor", VECTOR, glare_color),
                                            KEY("DazzleIntensity", NUMBER, glare_intensity),
                                            KEY("DazzleIntensityPow", NUMBER, glare_intensity_pow),
                                            KEY("DazzleSizePow", NUMBER, glare_size_pow),
                                            KEY("DazzleArea", NUMBER, glare_area),
                                            KEY("DazzleDirection", VECTOR, direction),
                                            KEY("DazzleDirectionArea", NUMBER, direction_area),
                                            KEY("DazzleScaleX", NUMBER, glare_scale_x),
                                            KEY("DazzleScaleY", NUMBER, glare_scale_y),
                                            KEY("HaloTextureName", NAME, halo_texture),
                                            KEY("HaloColor", VECTOR, halo_color),
                                            KEY("HaloIntensity", NUMBER, halo_intensity),
                                            KEY("HaloIntensityPow", NUMBER, halo_intensity_pow),
                                            KEY("HaloScaleX", NUMBER, halo_scale_x),
                                            KEY("HaloScaleY", NUMBER, halo_scale_y),
                                            KEY("FadeoutStart", NUMBER, fadeout_start),
                                            KEY("FadeoutEnd", NUMBER, fadeout_end),
                                            KEY("UseCameraTranslation", SWITCH, fades),
                                            KEY("HistoryWeight", NUMBER, history_weight),
                                            KEY("LensflareName", NAME, lensflare),
                                            KEY("Radius", NUMBER, radius),
                                            KEY("BlinkPeriod", NUMBER, blink_period),
                                            KEY("BlinkOnTime", NUMBER, blink_on_time),
                                            {0}};

static const w3dr_dazzle_key flare_keys[] = {
    {"FlareLocation", NUMBER, offsetof(w3dr_flare, location)},
    {"FlareSize", NUMBER, offsetof(w3dr_flare, size)},
    {"FlareColor", VECTOR, offsetof(w3dr_flare, color)},
    {"FlareUV", RECTANGLE, offsetof(w3dr_flare, uv)},
    {0}};

const w3dr_dazzle_key *w3dr_dazzle_type_keys(void) {
    return type_keys;
}

const w3dr_dazzle_key *w3dr_flare_keys(void) {
    return flare_keys;
}

w3dr_dazzle_type w3dr_dazzle_type_default(void) {
    return (w3dr_dazzle_type){.glare_color = {1, 1, 1},
                              .halo_color = {1, 1, 1},
                              .glare_intensity = 0.9F,
                              .glare_intensity_pow = 0.9F,
                              .glare_size_pow = 0.9F,
                              .glare_area = 0.05F,
                              .direction_area = 0.5F,
                              .glare_scale_x = 100,
                              .glare_scale_y = 25,
                              .halo_intensity = 0.95F,
                              .halo_scale_x = 2,
                              .halo_scale_y = 2,
                              .fadeout_start = 25,
                              .fadeout_end = 50,
                              .fades = true,
                              .history_weight = 0.5F,
                              .radius = 1};
}

static bool is_terminated(const char *name) {
    return memchr(name, 0, W3DR_NAME_SIZE) != NULL;
}

static bool are_finite(const void *floats, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(((const float *)floats)[i]))
            return false;
    return true;
}

bool dazzle_type_is_sound(const w3dr_dazzle_type *type) {
    for (const w3dr_dazzle_key *key = type_keys; key->name; key++) {
        const char *field = (const char *)type + key->offset;
        if (!are_finite(field, key->count) ||
            (key->kind == W3DR_DAZZLE_NAME && !is_terminated(field)))
            return false;
    }
    return is_terminated(type->name);
}

bool lensflare_is_sound(const w3dr_lensflare *flare) {
    return is_terminated(flare->name) && is_terminated(flare->texture) &&
           flare->flare_count <= (flare->flares ? W3DR_MAX_FLARES : 0) &&
           are_finite(flare->flares, flare->flare_count * (sizeof *flare->flares / sizeof(float)));
}

void dazzle_check_beam(const struct host *host, const char *file, uint32_t line,
                       const w3dr_dazzle_type *type) {
    if (type->glare_intensity > 0 && type->direction_area > 0 &&
        vec3_length(type->direction) + type->direction_area <= 1)
        report(host, DIAGNOSTIC_BEAM_HIDES_GLARE, AT_LINE(file, line),
               "the beam of '%s' hides its glare from every side; set DazzleDirectionArea=0 to "
               "shine all round, or give it a DazzleDirection of length 1",
               type->name);
}

/* The stock files have these, though they change nothing. */
static bool is_idle_key(const char *key) {
    static const char *const idle[] = {"SizeOptimizationLimit", "DazzleTestColor", "HaloSizePow",
                                       "HaloArea"};
    for (size_t i = 0; i < COUNT_OF(idle); i++)
        if (name_equals(key, idle[i]))
            return true;
    return false;
}

static void warn_of_unread_keys(struct ini *ini, struct ini_section *section) {
    for (uint32_t i = 0; section && i < section->count; i++) {
        const struct ini_entry *entry = &section->entries[i];
        if (entry->found || !*entry->value || is_idle_key(entry->key))
            continue;
        bool has_twin = false;
        for (uint32_t other = 0; other < MIN(section->count, W3DR_MAX_FLARES * 4); other++)
            has_twin |= section->entries[other].found &&
                        strcmp(section->entries[other].key, entry->key) == 0;
        if (!has_twin)
            report(ini->host, DIAGNOSTIC_INI_UNKNOWN_KEY, ini_place(ini, entry->line),
                   "the key '%s' is not read in [%s]; check its spelling", entry->key,
                   section->name);
    }
}

/* `owner` holds the defaults. A `number` of 0 is left off the keys. */
static void read_keys(struct ini *ini, struct ini_section *section, const w3dr_dazzle_key *keys,
                      uint32_t number, void *owner) {
    for (const w3dr_dazzle_key *key = keys; key->name; key++) {
        char name[32];
        snprintf(name, sizeof name, "%s%.0u", key->name, (unsigned)number);
        void *field = (char *)owner + key->offset;
        if (key->kind == W3DR_DAZZLE_NAME)
            text_copy(field, W3DR_NAME_SIZE, ini_text(ini, section, name, ""));
        else if (key->count == 1)
            *(float *)field = ini_float(ini, section, name, *(float *)field);
        else if (key->kind == W3DR_DAZZLE_SWITCH)
            *(bool *)field = ini_integer(ini, section, name, *(bool *)field) != 0;
        else
            ini_floats(ini, section, name, field, key->count);
    }
}

static struct ini_section *open_listed(struct ini *ini, const struct ini_entry *listing) {
    struct ini_section *section = ini_find_section(ini, listing->value);
    if (!section)
        report(ini->host, DIAGNOSTIC_MISSING_DEFINITION, ini_place(ini, listing->line),
               "'%s' is listed but has no section, so it is all defaults", listing->value);
    return section;
}

static void read_type(struct ini *ini, const struct ini_entry *listing, w3dr_dazzle_type *type) {
    struct ini_section *section = open_listed(ini, listing);
    *type = w3dr_dazzle_type_default();
    text_copy(type->name, sizeof type->name, listing->value);
    read_keys(ini, section, type_keys, 0, type);
    warn_of_unread_keys(ini, section);
    if (section)
        dazzle_check_beam(ini->host, ini->place.file, section->line, type);
}

static w3dr_result read_lensflare(struct ini *ini, const struct ini_entry *listing,
                                  struct arena *arena, w3dr_lensflare *lensflare) {
    struct ini_section *section = open_listed(ini, listing);
    text_copy(lensflare->name, sizeof lensflare->name, listing->value);
    text_copy(lensflare->texture, sizeof lensflare->texture,
              ini_text(ini, section, "TextureName", ""));
    int32_t count = ini_integer(ini, section, "FlareCount", 0);
    if (count > W3DR_MAX_FLARES)
        return report(ini->host, DIAGNOSTIC_OVER_LIMIT, ini_place(ini, section->line),
                      "FlareCount is over the limit of %d flares", W3DR_MAX_FLARES);
    lensflare->flare_count = (uint32_t)MAX(count, 0);
    w3dr_flare *flares = ARENA_NEW(arena, w3dr_flare, lensflare->flare_count);
    if (!flares)
        return W3DR_ERROR_MEMORY;
    for (uint32_t n = 1; n <= lensflare->flare_count; n++) {
        flares[n - 1] = (w3dr_flare){.size = 1, .color = {1, 1, 1}, .uv = {0, 0, 1, 1}};
        read_keys(ini, section, flare_keys, n, &flares[n - 1]);
    }
    lensflare->flares = flares;
    warn_of_unread_keys(ini, section);
    return W3DR_OK;
}

/* A list's keys mean nothing: the order of its lines numbers the types. */
static bool counts(struct ini *ini, struct ini_section *list, struct ini_entry *listing) {
    return *listing->value && ini_find(ini, list, listing->key) == listing;
}

static w3dr_result read_lists(struct ini *ini, struct dazzle_ini *parsed) {
    struct ini_section *flares = ini_find_section(ini, "Lensflares_List");
    struct ini_section *types = ini_find_section(ini, "Dazzles_List");
    uint32_t most_flares = flares ? flares->count : 0;
    uint32_t most_types = types ? types->count : 0;
    TRY(CHECK_LIMIT(ini->host, ini->place, "types", MAX(most_flares, most_types), model_parts));
    parsed->lensflares = ARENA_NEW(&parsed->arena, w3dr_lensflare, most_flares);
    parsed->types = ARENA_NEW(&parsed->arena, w3dr_dazzle_type, most_types);
    if (!parsed->lensflares || !parsed->types)
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < most_flares; i++)
        if (counts(ini, flares, &flares->entries[i]))
            TRY(read_lensflare(ini, &flares->entries[i], &parsed->arena,
                               &parsed->lensflares[parsed->lensflare_count++]));
    for (uint32_t i = 0; i < most_types; i++)
        if (counts(ini, types, &types->entries[i]))
            read_type(ini, &types->entries[i], &parsed->types[parsed->type_count++]);
    return W3DR_OK;
}

/* The game needs the list. Without one the writer can only have meant every section. */
static w3dr_result read_unlisted(struct ini *ini, struct dazzle_ini *parsed) {
    bool take = parsed->type_count == 0;
    if (take) {
        TRY(CHECK_LIMIT(ini->host, ini->place, "types", ini->count, model_parts));
        parsed->types = ARENA_NEW(&parsed->arena, w3dr_dazzle_type, ini->count);
    }
    for (uint32_t i = 0; parsed->types && i < ini->count; i++) {
        struct ini_section *section = &ini->sections[i];
        if (section->found || section->count == 0 ||
            ini_find_section(ini, section->name) != section)
            continue;
        report(ini->host, DIAGNOSTIC_INI_UNLISTED_SECTION, ini_place(ini, section->line),
               "the game would ignore [%s]; name it in [Dazzles_List] or [Lensflares_List]",
               section->name);
        if (take)
            read_type(ini, &(struct ini_entry){.value = section->name},
                      &parsed->types[parsed->type_count++]);
    }
    if (!parsed->types)
        return W3DR_ERROR_MEMORY;
    return parsed->type_count > 0 ? W3DR_OK
                                  : report(ini->host, DIAGNOSTIC_WRONG_FORMAT, ini->place,
                                           "it defines no dazzle type; list one in [Dazzles_List]");
}

static w3dr_result check_lensflare_names(struct ini *ini, const struct dazzle_ini *parsed) {
    struct table names = {.case_sensitive = true};
    if (!table_reserve(ini->host, &names, parsed->lensflare_count))
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < parsed->lensflare_count; i++)
        table_set(ini->host, &names, parsed->lensflares[i].name, &parsed->lensflares[i]);
    for (uint32_t i = 0; i < parsed->type_count; i++) {
        const w3dr_dazzle_type *type = &parsed->types[i];
        if (*type->lensflare && !table_find(&names, type->lensflare))
            report(ini->host, DIAGNOSTIC_MISSING_LENSFLARE, ini->place,
                   "'%s' names the lens flare '%s', which [Lensflares_List] lacks in that letter "
                   "case",
                   type->name, type->lensflare);
    }
    table_free(ini->host, &names);
    return W3DR_OK;
}

w3dr_result dazzle_ini_parse(const struct host *host, const char *file, const uint8_t *bytes,
                             size_t size, struct dazzle_ini *parsed) {
    *parsed = (struct dazzle_ini){.arena = {host}};
    struct ini ini;
    TRY(ini_parse(host, IN_FILE(file), (const char *)bytes, size, &ini));
    w3dr_result result = read_lists(&ini, parsed);
    if (result == W3DR_OK)
        result = read_unlisted(&ini, parsed);
    if (result == W3DR_OK)
        result = check_lensflare_names(&ini, parsed);
    ini_free(&ini);
    if (result != W3DR_OK)
        arena_free(&parsed->arena);
    return result;
}
