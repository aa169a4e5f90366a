/* Turns a draft into the bytes of a map, in any version of each chunk. */
#include "forge/map_writer.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

struct writing {
    const struct map_draft *map;
    ARRAY(const char *) names; /* a name's number is one more than its place */
    struct bytes out;
};

static uint32_t name_id(struct writing *writing, const char *name) {
    for (uint32_t i = 0; i < writing->names.count; i++)
        if (strcmp(writing->names.items[i], name) == 0)
            return i + 1;
    if (!array_push(&writing->map->host, &writing->names, name))
        abort();
    return writing->names.count;
}

/* Returns what end_chunk needs. */
static size_t begin_chunk(struct writing *writing, const char *name, uint32_t version) {
    put_u32(&writing->out, name_id(writing, name));
    put_u16(&writing->out, version);
    put_u32(&writing->out, 0);
    return writing->out.size;
}

static void end_chunk(struct writing *writing, size_t start) {
    patch_u32(&writing->out, start - 4, (uint32_t)(writing->out.size - start));
}

static void put_string(struct bytes *out, const char *text) {
    put_u16(out, (uint32_t)strlen(text));
    put_bytes(out, text, strlen(text));
}

static void put_properties(struct writing *writing, struct map_properties properties) {
    struct bytes *out = &writing->out;
    put_u16(out, properties.count);
    for (uint32_t i = 0; i < properties.count; i++) {
        const struct map_property *property = &properties.items[i];
        put_u32(out, name_id(writing, property->key) << 8 | (uint32_t)property->type);
        if (property->type == MAP_BOOLEAN) {
            put_u8(out, (uint32_t)property->integer);
        } else if (property->type == MAP_INTEGER) {
            put_u32(out, (uint32_t)property->integer);
        } else if (property->type == MAP_REAL) {
            put_f32(out, property->real);
        } else if (property->type == MAP_TEXT) {
            put_string(out, property->text);
        } else {
            put_u16(out, (uint32_t)strlen(property->text));
            for (const char *c = property->text; *c; c++)
                put_u16(out, (uint8_t)*c);
        }
    }
}

static void put_heights(struct bytes *out, const struct map_draft *map) {
    put_u32(out, map->width);
    put_u32(out, map->height);
    if (map->versions.heights >= 3)
        put_u32(out, map->border);
    if (map->versions.heights >= 4) {
        put_u32(out, 1);
        put_u32(out, map->width - 2 * map->border);
        put_u32(out, map->height - 2 * map->border);
    }
    put_u32(out, map->width * map->height);
    put_bytes(out, map->heights, (size_t)map->width * map->height);
}

static void put_cliff_bits(struct bytes *out, const struct map_draft *map) {
    uint32_t stride = (map->width + (map->versions.tiles == 7 ? 1 : 7)) / 8;
    for (uint32_t j = 0; j < map->height; j++)
        for (uint32_t byte = 0; byte < stride; byte++) {
            uint32_t bits = 0;
            for (uint32_t i = byte * 8; i < MIN(byte * 8 + 8, map->width); i++)
                bits |= (uint32_t)map->cells[j * map->width + i].is_cliff << i % 8;
            put_u8(out, bits);
        }
}

static void put_cells(struct bytes *out, const struct map_draft *map) {
    uint32_t count = map->width * map->height;
    put_u32(out, count);
    for (uint32_t n = 0; n < count; n++)
        put_u16(out, (uint16_t)map->cells[n].tile);
    for (uint32_t n = 0; n < count; n++)
        put_u16(out, map->cells[n].blends[0]);
    for (uint32_t n = 0; n < count && map->versions.tiles >= 6; n++)
        put_u16(out, map->cells[n].blends[1]);
    for (uint32_t n = 0; n < count && map->versions.tiles >= 5; n++)
        put_u16(out, map->cells[n].cliff_mapping);
    if (map->versions.tiles >= 7)
        put_cliff_bits(out, map);
}

static void put_blend(struct bytes *out, const struct map_blend_record *blend, uint32_t version) {
    put_u32(out, (uint32_t)blend->tile);
    put_u32(out, 1U << 8 * blend->shape);
    put_u8(out, (uint32_t)blend->inverted | (uint32_t)blend->forced_flip << 1);
    if (version >= 3)
        put_u8(out, blend->long_diagonal);
    if (version >= 4)
        put_u32(out, blend->has_edge_class ? 0 : UINT32_MAX);
    put_u32(out, 0x7ADA0000);
}

static void put_cliff_mapping(struct bytes *out, const struct map_cliff_mapping *mapping) {
    put_u32(out, (uint32_t)mapping->tile);
    for (int corner = 0; corner < 4; corner++) {
        put_f32(out, mapping->uv[corner].x);
        put_f32(out, mapping->uv[corner].y);
    }
    put_u16(out, mapping->steep);
}

static void put_tiles(struct bytes *out, const struct map_draft *map) {
    uint32_t version = map->versions.tiles;
    const struct map_texture_class *last = &map->classes.items[map->classes.count - 1];
    put_cells(out, map);
    put_u32(out, last->first_tile + last->tile_count);
    put_u32(out, map->blends.count);
    if (version >= 5)
        put_u32(out, map->cliff_mappings.count);
    put_u32(out, map->classes.count);
    for (const struct map_texture_class *class = map->classes.items; class <= last; class ++) {
        put_u32(out, class->first_tile);
        put_u32(out, class->tile_count);
        put_u32(out, class->width);
        put_u32(out, 0);
        put_string(out, class->name);
    }
    if (version >= 4)
        put_zeros(out, 8); /* no edge tiles, and no edge classes */
    for (uint32_t i = 1; i < map->blends.count; i++)
        put_blend(out, &map->blends.items[i], version);
    for (uint32_t i = 1; i < map->cliff_mappings.count && version >= 5; i++)
        put_cliff_mapping(out, &map->cliff_mappings.items[i]);
}

static void put_build_list(struct writing *writing, uint32_t player) {
    const struct map_draft *map = writing->map;
    struct bytes *out = &writing->out;
    uint32_t count = 0;
    for (uint32_t i = 0; i < map->build_lists.count; i++)
        count += map->build_lists.items[i].player == player;
    put_u32(out, count);
    for (uint32_t i = 0; i < map->build_lists.count; i++) {
        const struct map_planned_building *plan = &map->build_lists.items[i];
        if (plan->player != player)
            continue;
        put_string(out, "");
        put_string(out, plan->building.name);
        put_vec3(out, (vec3){plan->building.position.x, plan->building.position.y, 99});
        put_f32(out, plan->building.angle);
        put_u8(out, plan->built);
        put_u32(out, 0); /* rebuilds */
        if (map->versions.sides >= 3) {
            put_string(out, ""); /* script */
            put_u32(out, (uint32_t)plan->building.health_percent);
            put_zeros(out, 3);
        }
    }
}

static void put_sides(struct writing *writing) {
    const struct map_draft *map = writing->map;
    put_u32(&writing->out, map->players.count);
    for (uint32_t i = 0; i < map->players.count; i++) {
        put_properties(writing, map->players.items[i]);
        put_build_list(writing, i);
    }
    if (map->versions.sides < 2)
        return;
    put_u32(&writing->out, map->teams.count);
    for (uint32_t i = 0; i < map->teams.count; i++)
        put_properties(writing, map->teams.items[i]);
}

static void put_object(struct writing *writing, const struct map_object *object) {
    uint32_t version = writing->map->versions.objects;
    size_t chunk = begin_chunk(writing, "Object", version);
    put_vec3(&writing->out, object->position);
    put_f32(&writing->out, object->angle);
    put_u32(&writing->out, object->flags);
    put_string(&writing->out, object->name);
    if (version >= 2)
        put_properties(writing, object->properties);
    end_chunk(writing, chunk);
}

static void put_polygons(struct bytes *out, const struct map_draft *map) {
    uint32_t version = map->versions.polygons;
    put_u32(out, map->polygons.count);
    for (uint32_t i = 0; i < map->polygons.count; i++) {
        const struct map_water *outline = &map->polygons.items[i].outline;
        put_string(out, "Area");
        if (version >= 4)
            put_string(out, "");
        put_u32(out, i + 1);
        if (version >= 2)
            put_u8(out, map->polygons.items[i].is_water);
        if (version >= 3) {
            put_u8(out, outline->is_river);
            put_u32(out, outline->river_start);
        }
        put_u32(out, outline->point_count);
        for (uint32_t k = 0; k < outline->point_count; k++) {
            put_u32(out, (uint32_t)lroundf(outline->points[k].x));
            put_u32(out, (uint32_t)lroundf(outline->points[k].y));
            put_u32(out, (uint32_t)lroundf(outline->points[k].z));
        }
    }
}

static void put_lighting(struct bytes *out, const struct map_draft *map) {
    put_u32(out, map->time_of_day);
    for (int time = 0; time < MAP_TIMES_OF_DAY; time++) {
        const struct map_light_set *set = &map->lighting[time];
        const struct map_light *order[] = {&set->terrain[0], &set->objects[0], &set->objects[1],
                                           &set->objects[2], &set->terrain[1], &set->terrain[2]};
        for (uint32_t i = 0; i < COUNT_OF(order) && i / 2 < map->versions.lighting; i++) {
            put_vec3(out, order[i]->ambient);
            put_vec3(out, order[i]->diffuse);
            put_vec3(out, order[i]->direction);
        }
    }
    if (map->shadow_color != 0)
        put_u32(out, map->shadow_color);
}

static void put_chunks(struct writing *writing) {
    const struct map_draft *map = writing->map;
    size_t chunk = begin_chunk(writing, "HeightMapData", map->versions.heights);
    put_heights(&writing->out, map);
    end_chunk(writing, chunk);

    chunk = begin_chunk(writing, "BlendTileData", map->versions.tiles);
    put_tiles(&writing->out, map);
    end_chunk(writing, chunk);

    chunk = begin_chunk(writing, "WorldInfo", 1);
    put_properties(writing, (struct map_properties){1, &INTEGER_PROPERTY("weather", map->snowy)});
    end_chunk(writing, chunk);

    chunk = begin_chunk(writing, "SidesList", map->versions.sides);
    put_sides(writing);
    end_chunk(writing, chunk);

    chunk = begin_chunk(writing, "ObjectsList", map->versions.objects);
    for (uint32_t i = 0; i < map->objects.count; i++)
        put_object(writing, &map->objects.items[i]);
    end_chunk(writing, chunk);

    chunk = begin_chunk(writing, "PolygonTriggers", map->versions.polygons);
    put_polygons(&writing->out, map);
    end_chunk(writing, chunk);

    chunk = begin_chunk(writing, "GlobalLighting", map->versions.lighting);
    put_lighting(&writing->out, map);
    end_chunk(writing, chunk);

    if (map->link_count == 0)
        return;
    chunk = begin_chunk(writing, "WaypointsList", 1);
    put_u32(&writing->out, map->link_count);
    for (uint32_t i = 0; i < 2 * map->link_count; i++)
        put_u32(&writing->out, (uint32_t)map->links[i / 2][i % 2]);
    end_chunk(writing, chunk);
}

static void put_zlib(struct bytes *out, const struct bytes *plain) {
    size_t start = out->size;
    uLongf size = compressBound((uLong)plain->size);
    put_zeros(out, size);
    if (compress2(out->data + start, &size, plain->data, (uLong)plain->size, 5) != Z_OK)
        abort();
    out->size = start + size;
}

/* Literals only, which is valid and saves nothing. */
static void put_refpack(struct bytes *out, const struct bytes *plain) {
    enum { LONGEST_RUN = 112 };
    put_bytes(out, "\x90\xFB", 2);
    for (int shift = 24; shift >= 0; shift -= 8)
        put_u8(out, (uint32_t)(plain->size >> shift & 255));
    size_t done = 0;
    while (plain->size - done >= 4) {
        size_t run = MIN((plain->size - done) / 4 * 4, LONGEST_RUN);
        put_u8(out, 0xE0 + (uint32_t)run / 4 - 1);
        put_bytes(out, plain->data + done, run);
        done += run;
    }
    put_u8(out, 0xFC + (uint32_t)(plain->size - done));
    put_bytes(out, plain->data + done, plain->size - done);
}

static struct bytes wrap(struct bytes plain, enum map_wrapper wrapper) {
    if (wrapper == MAP_PLAIN)
        return plain;
    struct bytes packed = {0};
    put_field(&packed, wrapper == MAP_ZLIB ? "ZL5" : "EAR", 4);
    put_u32(&packed, (uint32_t)plain.size);
    if (wrapper == MAP_ZLIB)
        put_zlib(&packed, &plain);
    else
        put_refpack(&packed, &plain);
    bytes_free(&plain);
    return packed;
}

struct bytes map_write(const struct map_draft *map) {
    struct writing writing = {.map = map};
    put_chunks(&writing);

    struct bytes file = {0};
    put_text(&file, "CkMp");
    put_u32(&file, writing.names.count);
    for (uint32_t id = writing.names.count; id > 0; id--) {
        put_u8(&file, (uint32_t)strlen(writing.names.items[id - 1]));
        put_text(&file, "%s", writing.names.items[id - 1]);
        put_u32(&file, id);
    }
    put_bytes(&file, writing.out.data, writing.out.size);
    bytes_free(&writing.out);
    array_free(&map->host, &writing.names);
    return wrap(file, map->wrapper);
}

struct bytes map_write_waves(const struct map_draft *map) {
    struct bytes file = {0};
    for (uint32_t i = 0; i < map->waves.count; i++) {
        const struct wak_wave *wave = &map->waves.items[i];
        put_f32(&file, wave->shore.x);
        put_f32(&file, wave->shore.y);
        put_f32(&file, wave->shore.x + wave->direction.x);
        put_f32(&file, wave->shore.y + wave->direction.y);
        put_u32(&file, wave->type);
    }
    put_u32(&file, map->waves.count);
    return file;
}
