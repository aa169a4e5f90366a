#include "game/map/preview.h"

#include "base/diagnostic.h"
#include "files/search_path.h"
#include "formats/image.h"
#include "game/map/ground.h"
#include "game/world.h"

#include <assert.h>
#include <string.h>

enum { SIDE = W3DR_PREVIEW_SIDE, PIXELS = SIDE * SIDE, MOST_NEIGHBORS = 9, FITTING_ROUNDS = 40 };

/* A picture is taken for the map's preview if this share of its dry pixels can be matched so well.
 * Many are replaced by artwork, or by a screenshot. */
#define MATCHED_SHARE 0.8F
#define MATCH_DISTANCE 0.08F

struct sample {
    float height; /* in the file's steps */
    bool is_wet;
    uint32_t texture; /* of the terrain */
    uint32_t tile;    /* within that, row by row from the south-west */
    vec3 color;       /* the tile's mean */
};

struct survey {
    struct sample samples[PIXELS]; /* south row first */
    float lowest, mean, highest;
};

/* A colour c becomes c * gain + lift. */
struct shade {
    float gain, lift;
};

static struct shade shade_at(float height, float lowest, float mean, float highest) {
    if (height < mean)
        return (struct shade){1 - 0.6F * (mean - height) / max_float(mean - lowest, 0.1F), 0};
    float lift = 0.3F * (height - mean) / max_float(highest - mean, 0.1F);
    return (struct shade){1 - lift, lift};
}

static vec3 shaded(vec3 color, struct shade shade) {
    return vec3_add_scaled((vec3){shade.lift, shade.lift, shade.lift}, color, shade.gain);
}

static struct shade dry_shade(const struct survey *survey, uint32_t pixel) {
    return shade_at(survey->samples[pixel].height, survey->lowest, survey->mean, survey->highest);
}

/* The pixel is one of them. */
static uint32_t list_neighbors(uint32_t pixel, uint32_t neighbors[MOST_NEIGHBORS]) {
    uint32_t count = 0;
    for (uint32_t y = MAX(pixel / SIDE, 1) - 1; y <= MIN(pixel / SIDE + 1, SIDE - 1); y++)
        for (uint32_t x = MAX(pixel % SIDE, 1) - 1; x <= MIN(pixel % SIDE + 1, SIDE - 1); x++)
            neighbors[count++] = y * SIDE + x;
    return count;
}

/* Where a pixel lies in a picture whose north row is first. */
static size_t byte_of(uint32_t pixel) {
    return 4 * (size_t)((SIDE - 1 - pixel / SIDE) * SIDE + pixel % SIDE);
}

static uint32_t tile_in_class(const struct map_file *file, int32_t value) {
    for (uint32_t i = 0; i < file->class_count && value >= 0; i++) {
        uint32_t place = (uint32_t)value / 4 - file->classes[i].first_tile;
        if (place < file->classes[i].tile_count)
            return place;
    }
    return 0;
}

static int line_of_pixel(uint32_t pixel, uint32_t samples, uint32_t border) {
    return (int)(border + pixel * (MAX(samples, 2 * border) - 2 * border) / SIDE);
}

static struct sample take_sample(const struct scene_map *map, uint32_t pixel) {
    const struct map_file *file = &map->file;
    int i = MIN(line_of_pixel(pixel % SIDE, file->width, file->border), (int)file->width - 1);
    int j = MIN(line_of_pixel(pixel / SIDE, file->height, file->border), (int)file->height - 1);
    uint32_t cell = grid_sample(file, MIN(i, (int)file->width - 2), MIN(j, (int)file->height - 2));
    float height = (float)grid_height(file, i, j);
    float level =
        water_level_at(map, grid_position(file, (uint32_t)i), grid_position(file, (uint32_t)j));
    uint32_t texture = map->ground.terrain.cells[cell].layers[0] >> TERRAIN_MAPPING_BITS;
    assert(texture < map->ground.terrain.textures.count);
    return (struct sample){.height = height,
                           .is_wet = height * MAP_HEIGHT_STEP < level,
                           .texture = texture,
                           .tile = tile_in_class(file, file->cells[cell].tile),
                           .color = map->ground.terrain.textures.items[texture].stand_in_color};
}

static vec3 mean_of_tile(const struct image *image, bool south_first, uint32_t column,
                         uint32_t row) {
    enum { TEXELS = TERRAIN_TILE_TEXELS };
    uint32_t sums[3] = {0};
    for (uint32_t y = row * TEXELS; y < (row + 1) * TEXELS; y++) {
        size_t first = (size_t)(south_first ? y : image->height - 1 - y) * image->width;
        const uint8_t *texel = image->bytes + 4 * (first + (size_t)column * TEXELS);
        for (uint32_t x = 0; x < TEXELS; x++, texel += 4)
            for (int c = 0; c < 3; c++)
                sums[c] += texel[c];
    }
    return vec3_scale((vec3){(float)sums[0], (float)sums[1], (float)sums[2]},
                      1.0F / (255 * TEXELS * TEXELS));
}

static w3dr_result color_by_texture(const struct scene_map *map, uint32_t index,
                                    struct survey *survey) {
    const struct terrain_texture *texture = &map->ground.terrain.textures.items[index];
    const struct image *stored = &texture->real->image;
    /* The game takes a TGA file's first row for the south one, whatever its header says. */
    bool south_first = stored->container == IMAGE_FROM_TGA && stored->stored_top_first;
    struct image image;
    TRY(image_decode(&map->assets->host, stored, &image));
    vec3 means[MAP_MAX_CLASS_WIDTH * MAP_MAX_CLASS_WIDTH] = {0};
    uint32_t tiles = texture->width * texture->width;
    assert(tiles > 0 && tiles <= COUNT_OF(means));
    for (uint32_t tile = 0; tile < tiles; tile++)
        means[tile] =
            mean_of_tile(&image, south_first, tile % texture->width, tile / texture->width);
    image_free(&map->assets->host, &image);
    for (struct sample *sample = survey->samples; sample < survey->samples + PIXELS; sample++)
        if (sample->texture == index)
            sample->color = means[MIN(sample->tile, tiles - 1)];
    return W3DR_OK;
}

static w3dr_result take_survey(const struct scene_map *map, struct survey *survey) {
    float sum = 0;
    survey->lowest = 100; /* WorldBuilder's search starts there */
    survey->highest = 0;
    for (uint32_t pixel = 0; pixel < PIXELS; pixel++) {
        struct sample sample = survey->samples[pixel] = take_sample(map, pixel);
        survey->lowest = min_float(sample.height, survey->lowest);
        survey->highest = max_float(sample.height, survey->highest);
        sum += sample.height;
    }
    survey->mean = sum / PIXELS;
    for (uint32_t i = 0; i < map->ground.terrain.textures.count; i++)
        if (terrain_texture_is_real(&map->ground.terrain.textures.items[i]))
            TRY(color_by_texture(map, i, survey));
    return W3DR_OK;
}

static vec3 color_of_pixel(const struct survey *survey, uint32_t pixel) {
    const vec3 water = {0.55F, 0.55F, 1};
    bool is_wet = survey->samples[pixel].is_wet;
    uint32_t neighbors[MOST_NEIGHBORS];
    uint32_t count = list_neighbors(pixel, neighbors);
    vec3 sum = {0};
    float taken = 0;
    for (uint32_t i = 0; i < count; i++) {
        const struct sample *near = &survey->samples[neighbors[i]];
        if (is_wet && !near->is_wet)
            continue;
        sum = vec3_add(sum, is_wet ? shaded(water, shade_at(near->height, 0, survey->mean, 255))
                                   : near->color);
        taken++;
    }
    vec3 mean = vec3_scale(sum, 1 / taken);
    return is_wet ? mean : shaded(mean, dry_shade(survey, pixel));
}

w3dr_result w3dr_map_paint_preview(const w3dr_scene *scene, uint8_t *rgba, size_t size) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    if (!rgba || size < (size_t)PIXELS * 4)
        return bad_argument(scene->host, "a preview needs room for 128 x 128 pixels of 4 bytes");
    if (!map_of(scene))
        return W3DR_ERROR_NOT_FOUND;
    struct survey *survey = ALLOCATE(scene->host, struct survey, 1);
    w3dr_result result = survey ? take_survey(map_of(scene), survey) : W3DR_ERROR_MEMORY;
    for (uint32_t pixel = 0; pixel < PIXELS && result == W3DR_OK; pixel++) {
        /* Truncated, but a whole number must not fall to the one below for a rounding error. */
        vec3 bytes =
            vec3_add_scaled((vec3){0.001F, 0.001F, 0.001F}, color_of_pixel(survey, pixel), 255);
        memcpy(rgba + byte_of(pixel),
               (uint8_t[]){(uint8_t)bytes.x, (uint8_t)bytes.y, (uint8_t)bytes.z, 255}, 4);
    }
    memory_free(scene->host, survey);
    return result;
}

struct unknown {
    vec3 color;
    vec3 error; /* these two are sums over the pixels that it has a part in */
    float weight;
};

/* One round of the simultaneous iterative reconstruction technique: each pixel's error is spread
 * over the textures that made it. Returns the share of the dry pixels that matched before it. */
static float improve(const struct terrain *terrain, const uint8_t *rgba, struct survey *survey,
                     struct unknown *unknowns) {
    float dry = 0;
    float matched = 0;
    for (uint32_t pixel = 0; pixel < PIXELS; pixel++) {
        if (survey->samples[pixel].is_wet)
            continue;
        const uint8_t *saved = rgba + byte_of(pixel);
        vec3 wanted = {(float)saved[0] + 0.5F, (float)saved[1] + 0.5F, (float)saved[2] + 0.5F};
        vec3 error = vec3_sub(vec3_scale(wanted, 1.0F / 255), color_of_pixel(survey, pixel));
        dry++;
        matched += vec3_length(error) < MATCH_DISTANCE ? 1 : 0;
        uint32_t neighbors[MOST_NEIGHBORS];
        for (uint32_t i = list_neighbors(pixel, neighbors); i-- > 0;) {
            struct unknown *unknown = &unknowns[survey->samples[neighbors[i]].texture];
            unknown->error = vec3_add(unknown->error, error);
            unknown->weight++;
        }
    }
    for (struct unknown *at = unknowns; at < unknowns + terrain->textures.count; at++) {
        /* The extra weight keeps a texture that hardly shows near its guess. */
        vec3 color = vec3_add_scaled(at->color, at->error, 1 / (at->weight + 4 * MOST_NEIGHBORS));
        *at = (struct unknown){.color = {saturate(color.x), saturate(color.y), saturate(color.z)}};
    }
    for (struct sample *sample = survey->samples; sample < survey->samples + PIXELS; sample++)
        if (!terrain_texture_is_real(&terrain->textures.items[sample->texture]))
            sample->color = unknowns[sample->texture].color;
    return matched / max_float(dry, 1);
}

static w3dr_result fit_colors(struct scene_map *map, const uint8_t *rgba) {
    const struct host *host = &map->assets->host;
    struct terrain *terrain = &map->ground.terrain;
    struct survey *survey = ALLOCATE(host, struct survey, 1);
    struct unknown *unknowns = ALLOCATE(host, struct unknown, terrain->textures.count);
    w3dr_result result = survey && unknowns ? take_survey(map, survey) : W3DR_ERROR_MEMORY;
    if (result == W3DR_OK) {
        for (uint32_t i = 0; i < terrain->textures.count; i++)
            unknowns[i].color = terrain->textures.items[i].stand_in_color;
        float matched = 0;
        for (int round = 0; round < FITTING_ROUNDS; round++)
            matched = improve(terrain, rgba, survey, unknowns);
        for (uint32_t i = 0; i < terrain->textures.count && matched >= MATCHED_SHARE; i++)
            terrain->textures.items[i].stand_in_color = unknowns[i].color;
    }
    memory_free(host, unknowns);
    memory_free(host, survey);
    return result;
}

static bool has_stand_ins(const struct scene_map *map) {
    for (uint32_t i = 0; i < map->ground.terrain.textures.count; i++)
        if (!terrain_texture_is_real(&map->ground.terrain.textures.items[i]))
            return true;
    return false;
}

w3dr_result preview_color_ground(struct scene_map *map, const char *file) {
    if (!(map->layers & W3DR_LAYER_TERRAIN) || !has_stand_ins(map))
        return W3DR_OK;
    struct host quiet = map->assets->host; /* the map does not depend on it */
    quiet.report = NULL;
    struct file saved;
    struct image image;
    w3dr_result result =
        search_path_read_beside(map->assets->search, map->desc.file, NAMED_BY_USER, file, &saved);
    if (result == W3DR_OK) {
        result = image_parse(&quiet, saved.path, saved.bytes, saved.size, &image);
        file_free(&quiet, &saved);
    }
    if (result != W3DR_OK)
        return result == W3DR_ERROR_MEMORY ? report(&map->assets->host, DIAGNOSTIC_OUT_OF_MEMORY,
                                                    IN_FILE(file), "there is no memory to read it")
                                           : W3DR_OK;
    if (image.format == IMAGE_RGBA8 && image.width == SIDE && image.height == SIDE)
        result = fit_colors(map, image.bytes);
    image_free(&quiet, &image);
    return result;
}
