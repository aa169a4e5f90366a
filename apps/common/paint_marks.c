/* Each shape is a distance from its edge, which gives every pixel its share of the colour. Marks
 * show through hills, as on a plan, and grow with the picture. */
#include "common/paint_marks.h"

#include "base/vector.h"
#include "common/map_marks.h"

#include <string.h>

#include <stb_easy_font.h>

#define INK ((w3dr_color){0.05F, 0.05F, 0.05F})

struct painter {
    struct picture *picture;
    const w3dr_camera *camera;
    float unit; /* a start's radius, in pixels */
};

/* Of pixels, without the ends. */
struct area {
    uint32_t left, top, right, bottom;
};

static struct area area_round(const struct painter *painter, vec2 a, vec2 b, float margin) {
    float width = (float)painter->picture->width;
    float height = (float)painter->picture->height;
    return (struct area){(uint32_t)clamp(min_float(a.x, b.x) - margin, 0, width),
                         (uint32_t)clamp(min_float(a.y, b.y) - margin, 0, height),
                         (uint32_t)clamp(max_float(a.x, b.x) + margin + 1, 0, width),
                         (uint32_t)clamp(max_float(a.y, b.y) + margin + 1, 0, height)};
}

static void tint(const struct painter *painter, uint32_t x, uint32_t y, w3dr_color color,
                 float share) {
    uint8_t *pixel = painter->picture->rgba + ((size_t)y * painter->picture->width + x) * 4;
    const float channels[] = {color.r, color.g, color.b, 1};
    for (int i = 0; i < 4 && share > 0; i++)
        pixel[i] = (uint8_t)lroundf(lerp(pixel[i], channels[i] * 255, saturate(share)));
}

/* False behind the camera. */
static bool project(const struct painter *painter, vec3 point, vec2 *pixel) {
    vec3 found = {0};
    w3dr_result result = w3dr_camera_project(painter->camera, (float)painter->picture->width,
                                             (float)painter->picture->height, point, &found);
    *pixel = (vec2){found.x, found.y};
    return result == W3DR_OK && found.z >= painter->camera->near_plane && vec3_is_finite(found);
}

/* A line with round ends, so also a disc. */
static void stroke(const struct painter *painter, vec2 a, vec2 b, float radius, w3dr_color color) {
    struct area area = area_round(painter, a, b, radius + 1);
    vec2 along = vec2_sub(b, a);
    float square = max_float(vec2_dot(along, along), 1e-6F);
    for (uint32_t y = area.top; y < area.bottom; y++)
        for (uint32_t x = area.left; x < area.right; x++) {
            vec2 to = vec2_sub((vec2){(float)x + 0.5F, (float)y + 0.5F}, a);
            to = vec2_sub(to, vec2_scale(along, saturate(vec2_dot(to, along) / square)));
            tint(painter, x, y, color, radius + 0.5F - vec2_length(to));
        }
}

static void paint_line(void *user, vec3 from, vec3 to, w3dr_color color) {
    const struct painter *painter = user;
    vec2 a;
    vec2 b;
    if (project(painter, from, &a) && project(painter, to, &b))
        stroke(painter, a, b, painter->unit / 24, color);
}

/* Not smoothed, and tested a hair off the pixel's centre, so that neighbours share no pixel. */
static void paint_shade(void *user, const vec3 corners[3], w3dr_color color) {
    const struct painter *painter = user;
    vec2 at[3];
    for (int i = 0; i < 3; i++)
        if (!project(painter, corners[i], &at[i]))
            return;
    struct area area = area_round(painter,
                                  (vec2){min_float(at[0].x, min_float(at[1].x, at[2].x)),
                                         min_float(at[0].y, min_float(at[1].y, at[2].y))},
                                  (vec2){max_float(at[0].x, max_float(at[1].x, at[2].x)),
                                         max_float(at[0].y, max_float(at[1].y, at[2].y))},
                                  0);
    for (uint32_t y = area.top; y < area.bottom; y++)
        for (uint32_t x = area.left; x < area.right; x++) {
            vec2 point = {(float)x + 0.503F, (float)y + 0.507F};
            bool inside = true;
            for (int i = 0; i < 3; i++)
                inside &= vec2_cross(vec2_sub(at[(i + 1) % 3], at[i]), vec2_sub(point, at[i])) < 0;
            tint(painter, x, y, color, inside ? 0.35F : 0);
        }
}

/* The font is bars one unit wide, in letters seven units high. */
static void write_centered(const struct painter *painter, vec2 middle, float height,
                           const char *letters) {
    struct corner {
        float x, y, z;
        uint8_t color[4];
    } bars[64][4];
    char text[4];
    memcpy(text, letters, sizeof text);
    float scale = height / 7;
    vec2 origin = {middle.x - (float)(stb_easy_font_width(text) - 2) * scale / 2,
                   middle.y - 3 * scale};
    int count = stb_easy_font_print(0, 0, text, NULL, bars, sizeof bars);
    for (int i = 0; i < count; i++) {
        vec2 a = {bars[i][0].x, bars[i][0].y};
        vec2 b = {bars[i][2].x - 1, bars[i][2].y - 1};
        stroke(painter, vec2_add(origin, vec2_scale(a, scale)),
               vec2_add(origin, vec2_scale(b, scale)), scale * 0.55F, INK);
    }
}

static void paint_badge(void *user, const struct map_badge *badge) {
    const struct painter *painter = user;
    float radius = badge->size * painter->unit;
    vec2 at;
    if (!project(painter, badge->at, &at))
        return;
    stroke(painter, at, at, radius + painter->unit / 12, INK);
    stroke(painter, at, at, radius, badge->color);
    write_centered(painter, at, radius * 1.3F, badge->letters);
}

w3dr_result paint_marks(w3dr_scene *scene, const w3dr_camera *camera, struct picture *picture) {
    struct painter painter = {picture, camera,
                              max_float((float)MAX(picture->width, picture->height) / 72, 7)};
    return map_marks_draw(scene, &(struct map_pen){&painter, paint_line, paint_shade, paint_badge});
}
