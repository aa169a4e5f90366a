/* What stands on a map when there is no game to say: a block, a mound or a spire for each object.
 * The map holds only its name, so the first word of the table that begins a word in that decides.
 */
#include "game/map/stand_in_objects.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "game/game.h"
#include "game/map/map.h"
#include "resources/memory_model.h"

struct solid {
    const char *words[16];
    vec3 size;   /* zero for what is not seen */
    float taper; /* the top's share of the base's width */
    uint32_t rgb;
    bool shows_owner;
};

static const struct solid solids[] = {
    {{"amb", "ambient", "sound", "fx", "smoke", "fog", "marker", "dummy", "invisible", "beacon"}},
    {{"infantry", "soldier", "male", "female"}, {3, 4, 11}, 0.7F, 0xB4A08C, true},
    {{"fence", "wall", "barrier", "sandbag"}, {26, 2, 8}, 1, 0x968E80},
    {{"bush", "shrub", "plant", "grass", "flower", "hedge", "cactus", "crop", "planter",
      "haystack"},
     {10, 10, 6},
     0.4F,
     0x5A7A3A},
    {{"tree", "palm", "pine", "oak", "fir", "spruce", "bamboo", "arbor"},
     {18, 18, 34},
     0,
     0x3E6634},
    {{"rock", "stone", "boulder", "rubble", "debris", "chunk"}, {14, 12, 7}, 0.5F, 0x857E74},
    {{"lamp", "light", "sign", "pole", "post", "flag", "hydrant"}, {2, 2, 16}, 1, 0x70747A},
    {{"barrel", "crate", "box", "bench", "trash", "can", "drum", "mine", "tombstone", "trap",
      "tire", "cart", "pile"},
     {6, 6, 6},
     1,
     0x8C7250},
    {{"vehicle", "tank", "car", "truck", "bus", "van", "jet", "boat", "train"},
     {26, 13, 9},
     0.7F,
     0x7C8478,
     true},
    {{"supply", "tech"}, {44, 44, 18}, 0.9F, 0xC0A860, true},
    {{""}, {34, 30, 20}, 0.95F, 0xB0A898, true}};

static bool is_small_letter(char c) {
    return c >= 'a' && c <= 'z';
}

/* "TreePalm2" and "palm_trees" have the word "tree"; "Street" and "Treehouse" do not. */
static bool has_word(const char *name, const char *word) {
    size_t length = strlen(word);
    for (const char *at = name; *at; at++) {
        bool begins = at == name || !is_small_letter(*at) || !is_small_letter(text_lower(at[-1]));
        if (begins && name_starts_with(at, word) &&
            !is_small_letter(at[length + (at[length] == 's')]))
            return true;
    }
    return false;
}

static const struct solid *guess_solid(const char *name) {
    const struct solid *solid = solids;
    for (; solid < solids + COUNT_OF(solids) - 1; solid++)
        for (const char *const *word = solid->words; *word; word++)
            if (has_word(name, *word))
                return solid;
    return solid;
}

/* Its walls go on below the ground, so that it does not hang over a slope. */
static vec3 corner_of(const struct solid *solid, uint32_t corner, bool is_top) {
    float share = is_top ? solid->taper / 2 : 0.5F;
    return (vec3){solid->size.x * (corner % 4 == 1 || corner % 4 == 2 ? share : -share),
                  solid->size.y * (corner % 4 >= 2 ? share : -share), is_top ? solid->size.z : -2};
}

static struct model *build_solid(w3dr_assets *assets, const struct solid *solid) {
    enum { WALLS = 4, FACE_VERTICES = 6 };
    w3dr_mesh_vertex vertices[(WALLS + 1) * FACE_VERTICES];
    for (uint32_t face = 0; face <= WALLS; face++) {
        vec3 quad[4];
        for (uint32_t i = 0; i < 4; i++)
            quad[i] = face == WALLS ? corner_of(solid, i, true)
                                    : corner_of(solid, face + (i == 1 || i == 2), i >= 2);
        vec3 normal = face == WALLS ? (vec3){0, 0, 1}
                                    : vec3_normalize(vec3_cross(vec3_sub(quad[1], quad[0]),
                                                                vec3_sub(quad[2], quad[0])));
        for (uint32_t i = 0; i < FACE_VERTICES; i++)
            vertices[face * FACE_VERTICES + i] =
                (w3dr_mesh_vertex){quad[i < 3 ? i : (i - 1) % 4], normal};
    }
    struct material material;
    material_of_desc(&(w3dr_material_desc){0}, NULL, &material);
    struct shared_material *white = material_create(&assets->resources, &material);
    struct memory_model *made =
        white ? mesh_create(&assets->resources,
                            &(w3dr_mesh_desc){"stand-in", vertices, COUNT_OF(vertices)}, white)
              : NULL;
    resource_drop(white);
    return made ? &made->model : NULL;
}

w3dr_result stand_ins_note(w3dr_scene *scene, struct unseen_objects *unseen, const char *name,
                           transform place, vec3 owner_color) {
    const struct solid *solid = guess_solid(name);
    if (vec3_is_zero(solid->size))
        return W3DR_OK;
    bool is_owned = solid->shows_owner && vec3_distance(owner_color, (vec3){1, 1, 1}) > 0;
    struct unseen_object object = {
        place, vec3_lerp(map_color(solid->rgb), owner_color, is_owned ? 0.6F : 0),
        (uint32_t)(solid - solids)};
    return array_push(scene->host, &unseen->list, object) ? W3DR_OK : W3DR_ERROR_MEMORY;
}

static w3dr_result place_one(w3dr_scene *scene, const struct unseen_object *unseen,
                             struct model **model) {
    struct game *game = game_of(scene);
    if ((!*model && !(*model = build_solid(scene->assets, &solids[unseen->solid]))) ||
        !array_push(scene->host, &game->placed, (w3dr_object){0}))
        return W3DR_ERROR_MEMORY;
    w3dr_object *object = &game->placed.items[game->placed.count - 1];
    TRY(object_create(scene, *model, object));
    TRY(w3dr_object_set_color(scene, *object, color_of_vec3(unseen->color)));
    return w3dr_object_set_transform(scene, *object, &unseen->place);
}

w3dr_result stand_ins_place(w3dr_scene *scene, const struct unseen_objects *unseen) {
    const struct game *game = game_of(scene);
    uint32_t seen = 0;
    for (uint32_t i = 0; i < game->placed.count; i++)
        seen += object_exists(scene, game->placed.items[i]);
    if (!(map_of(scene)->layers & W3DR_LAYER_STAND_INS) || unseen->list.count <= seen)
        return W3DR_OK;
    TRY(CHECK_LIMIT(scene->host, IN_FILE(map_of(scene)->ground.name), "objects",
                    (uint64_t)seen + unseen->list.count, map_objects));
    struct model *models[COUNT_OF(solids)] = {0};
    w3dr_result result = W3DR_OK;
    for (uint32_t i = 0; i < unseen->list.count && result == W3DR_OK; i++)
        result = place_one(scene, &unseen->list.items[i], &models[unseen->list.items[i].solid]);
    for (size_t i = 0; i < COUNT_OF(models); i++)
        resource_drop(models[i]);
    return result;
}
