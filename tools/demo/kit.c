#include "demo/workshop.h"

#include <stdio.h>

struct forge_pass painted(float red, float green, float blue, const char *texture) {
    return (struct forge_pass){lit_material((vec3){red, green, blue}), .stages = {{texture}}};
}

struct forge_pass glowing(float red, float green, float blue, const char *texture) {
    return (struct forge_pass){glowing_material((vec3){red, green, blue}), .stages = {{texture}}};
}

struct forge_pass shining(float red, float green, float blue, const char *texture) {
    return (struct forge_pass){
        glowing_material((vec3){red, green, blue}), {FORGE_ADD}, {{texture, FORGE_CLAMP}}};
}

uint32_t kit_bone(struct kit *kit, const char *name, uint32_t parent, vec3 at) {
    kit->pivots[kit->pivot_count++] = (struct forge_pivot){name, parent, at};
    return kit->pivot_count;
}

static const char *add_entry(struct kit *kit, const char *name, uint32_t bone) {
    char *full = kit->names[kit->entry_count];
    snprintf(full, KIT_NAME_SIZE, "%s.%s", kit->name, name);
    kit->entries[kit->entry_count++] = (struct forge_entry){full, bone};
    return full;
}

struct shape *kit_mesh(struct kit *kit, const char *name, uint32_t bone, struct forge_pass pass) {
    struct forge_mesh *mesh = &kit->meshes[kit->mesh_count++];
    *mesh = (struct forge_mesh){.name = add_entry(kit, name, bone),
                                .flags = pass.shader.blend == FORGE_OPAQUE ? 0 : FORGE_TWO_SIDED,
                                .passes = {pass}};
    return &mesh->shape;
}

uint32_t kit_dazzle(struct kit *kit, const char *name, uint32_t parent, vec3 at, const char *type) {
    uint32_t bone = kit_bone(kit, name, parent, at);
    put_dazzle(&kit->file, add_entry(kit, name, bone), type);
    return bone;
}

void kit_spin(struct kit *kit, uint32_t bone, uint32_t frame_count, float start_deg) {
    struct bytes turns = {0};
    for (uint32_t frame = 0; frame < frame_count; frame++)
        put_quat(&turns, turn_about((vec3){0, 0, 1},
                                    start_deg + 360 * (float)frame / (float)(frame_count - 1)));
    char name[KIT_NAME_SIZE];
    snprintf(name, sizeof name, "%s.%s", kit->name, kit->name);
    put_raw_animation(&kit->file, name, frame_count, 30,
                      CHANNELS({bone, W3D_CHANNEL_ROTATION, (const float *)turns.data}));
    bytes_free(&turns);
}

void kit_finish(struct kit *kit, struct workshop *shop) {
    struct bytes file = {0};
    put_hierarchy(&file, kit->name, kit->pivots);
    put_bytes(&file, kit->file.data, kit->file.size);
    bytes_free(&kit->file);
    for (uint32_t i = 0; i < kit->mesh_count; i++)
        put_mesh(&file, &kit->meshes[i]);
    put_hlod(&file, &(struct forge_hlod){.name = kit->name, .levels = {kit->entries}});
    char path[64];
    snprintf(path, sizeof path, "Art/W3D/%s.w3d", kit->name);
    deliver(shop, path, &file);
}

void add_body(struct shape *shape, const struct section *sections, uint32_t count,
              float squareness) {
    enum { SIDES = 24 };
    struct bytes points = {0};
    for (const struct section *section = sections; section < sections + count; section++) {
        for (int side = 0; side <= SIDES; side++) {
            vec2 rim = vec2_rotate((vec2){0, -1}, 2 * PI * (float)(side % SIDES) / SIDES);
            rim = vec2_scale(rim, lerp(1, 1 / max_float(fabsf(rim.x), fabsf(rim.y)), squareness));
            put_vec3(&points, (vec3){section->x, rim.x * section->half_width,
                                     section->z + rim.y * section->half_height});
        }
    }
    add_sheet(shape, (const vec3 *)points.data, SIDES + 1, count);
    bytes_free(&points);
}

void add_wing(struct shape *shape, vec3 root, float root_chord, vec3 tip, float tip_chord) {
    static const vec2 profile[7] = {{-1, 0},           {-0.5F, 0.025F}, {-0.15F, 0.02F}, {0, 0},
                                    {-0.15F, -0.015F}, {-0.5F, -0.02F}, {-1, 0}};
    vec3 up = vec3_normalize(vec3_cross((vec3){1, 0, 0}, vec3_sub(tip, root)));
    vec3 points[3][7];
    for (int i = 0; i < 7; i++) {
        vec3 flat = {profile[i].x, 0, 0};
        vec3 thick = vec3_add_scaled(flat, up, profile[i].y);
        points[0][i] = vec3_add_scaled(root, thick, root_chord);
        points[1][i] = vec3_add_scaled(tip, thick, tip_chord);
        points[2][i] = vec3_add_scaled(tip, flat, tip_chord);
    }
    add_sheet(shape, &points[0][0], 7, 3);
}

void add_lattice(struct shape *shape, float bottom, float top, float bottom_reach, float top_reach,
                 int storeys) {
    for (int piece = 0; piece < storeys * 4; piece++) {
        vec3 corners[2][2];
        for (int i = 0; i < 4; i++) {
            int floor = piece / 4 + i / 2;
            float share = (float)floor / (float)storeys;
            float reach = lerp(bottom_reach, top_reach, share);
            vec2 at = vec2_rotate((vec2){reach, reach}, PI / 2 * (float)(piece + i % 2));
            corners[i / 2][i % 2] = (vec3){at.x, at.y, lerp(bottom, top, share)};
        }
        add_cylinder(shape, corners[0][0], corners[1][0], 0.4F, 0.4F, 5);
        add_cylinder(shape, corners[0][0], corners[1][1], 0.2F, 0.2F, 4);
        add_cylinder(shape, corners[0][1], corners[1][0], 0.2F, 0.2F, 4);
        add_cylinder(shape, corners[1][0], corners[1][1], 0.2F, 0.2F, 4);
    }
}

void choose_side(struct shape *shape, int side) {
    shape->place = TRANSFORM_IDENTITY;
    shape->place.m[1][1] = (float)side;
}
