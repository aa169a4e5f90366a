#include "forge/shape.h"

/* Faces that meet at more than about 50 degrees keep their edge. */
#define SMOOTH_COSINE 0.64F

uint32_t shape_vertex_count(const struct shape *shape) {
    return (uint32_t)(shape->vertices.size / sizeof(struct shape_vertex));
}

uint32_t shape_triangle_count(const struct shape *shape) {
    return (uint32_t)(shape->triangles.size / sizeof(uint32_t[3]));
}

struct shape_vertex *shape_vertices(const struct shape *shape) {
    return (struct shape_vertex *)shape->vertices.data;
}

void shape_free(struct shape *shape) {
    bytes_free(&shape->vertices);
    bytes_free(&shape->triangles);
}

static transform current_place(const struct shape *shape) {
    return transform_scale(&shape->place) > 0 ? shape->place : TRANSFORM_IDENTITY;
}

static bool is_mirrored(const transform *t) {
    return vec3_dot(vec3_cross(transform_column(t, 0), transform_column(t, 1)),
                    transform_column(t, 2)) < 0;
}

uint32_t add_vertex(struct shape *shape, vec3 position, vec3 normal, vec2 uv) {
    transform place = current_place(shape);
    transform inverse = transform_invert(&place);
    vec3 turned = {vec3_dot(transform_column(&inverse, 0), normal),
                   vec3_dot(transform_column(&inverse, 1), normal),
                   vec3_dot(transform_column(&inverse, 2), normal)};
    struct shape_vertex vertex = {transform_point(&place, position), vec3_normalize(turned), uv,
                                  shape->color, shape->bone};
    put_bytes(&shape->vertices, &vertex, sizeof vertex);
    return shape_vertex_count(shape) - 1;
}

void add_triangle(struct shape *shape, uint32_t a, uint32_t b, uint32_t c) {
    bool mirrored = is_mirrored(&shape->place);
    uint32_t corners[3] = {a, mirrored ? c : b, mirrored ? b : c};
    put_bytes(&shape->triangles, corners, sizeof corners);
}

void add_quad(struct shape *shape, vec3 a, vec3 b, vec3 c, vec3 d) {
    add_sheet(shape, (vec3[]){a, b, d, c}, 2, 2);
}

void add_panel(struct shape *shape, vec3 center, float half_width, float half_height) {
    float left = center.x - half_width;
    float right = center.x + half_width;
    float bottom = center.z - half_height;
    float top = center.z + half_height;
    add_quad(shape, (vec3){left, center.y, bottom}, (vec3){right, center.y, bottom},
             (vec3){right, center.y, top}, (vec3){left, center.y, top});
}

void add_box(struct shape *shape, vec3 min, vec3 max) {
    static const int faces[6][4] = {{0, 1, 5, 4}, {1, 3, 7, 5}, {3, 2, 6, 7},
                                    {2, 0, 4, 6}, {4, 5, 7, 6}, {2, 3, 1, 0}};
    vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (vec3){i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z};
    for (int i = 0; i < 6; i++)
        add_quad(shape, corners[faces[i][0]], corners[faces[i][1]], corners[faces[i][2]],
                 corners[faces[i][3]]);
}

struct sheet {
    const vec3 *points;
    int columns, rows;
    bool closed;
};

static bool coincide(vec3 a, vec3 b) {
    return vec3_distance(a, b) < 1e-4F;
}

/* Zero for a cell that is off the sheet. */
static vec3 cell_normal(const struct sheet *sheet, int column, int row) {
    int cells = sheet->columns - 1;
    if (sheet->closed)
        column = (column + cells) % cells;
    if (column < 0 || column >= cells || row < 0 || row >= sheet->rows - 1)
        return (vec3){0, 0, 0};
    const vec3 *low = sheet->points + row * sheet->columns + column;
    const vec3 *high = low + sheet->columns;
    return vec3_normalize(vec3_cross(vec3_sub(high[1], low[0]), vec3_sub(high[0], low[1])));
}

/* Adds a corner of the cell whose normal is `face`, unless a neighbour has added the same. */
static uint32_t add_corner(struct shape *shape, const struct sheet *sheet, int column, int row,
                           vec3 face, uint32_t *latest) {
    vec3 normal = {0, 0, 0};
    for (int i = 0; i < 4; i++) {
        vec3 neighbour = cell_normal(sheet, column - i % 2, row - i / 2);
        if (vec3_dot(neighbour, face) > SMOOTH_COSINE)
            normal = vec3_add(normal, neighbour);
    }
    vec2 uv = {(float)column / (float)(sheet->columns - 1),
               1 - (float)row / (float)(sheet->rows - 1)};
    int point = row * sheet->columns + column;
    uint32_t added = add_vertex(shape, sheet->points[point], normal, uv);
    const struct shape_vertex *vertices = shape_vertices(shape);
    if (latest[point] < added && coincide(vertices[latest[point]].normal, vertices[added].normal))
        shape->vertices.size -= sizeof *vertices;
    else
        latest[point] = added;
    return latest[point];
}

static void add_cell(struct shape *shape, const struct sheet *sheet, int column, int row,
                     uint32_t *latest) {
    vec3 face = cell_normal(sheet, column, row);
    if (vec3_is_zero(face))
        return;
    uint32_t a = add_corner(shape, sheet, column, row, face, latest);
    uint32_t b = add_corner(shape, sheet, column + 1, row, face, latest);
    uint32_t c = add_corner(shape, sheet, column + 1, row + 1, face, latest);
    uint32_t d = add_corner(shape, sheet, column, row + 1, face, latest);
    const vec3 *low = sheet->points + row * sheet->columns + column;
    const vec3 *high = low + sheet->columns;
    if (!coincide(low[0], low[1]))
        add_triangle(shape, a, b, c);
    if (!coincide(high[0], high[1]))
        add_triangle(shape, a, c, d);
}

void add_sheet(struct shape *shape, const vec3 *points, uint32_t columns, uint32_t rows) {
    struct sheet sheet = {points, (int)columns, (int)rows, true};
    for (uint32_t row = 0; row < rows; row++)
        sheet.closed &= coincide(points[row * columns], points[row * columns + columns - 1]);
    struct bytes latest = {0}; /* the vertex last made for each point */
    for (uint32_t i = 0; i < columns * rows; i++)
        put_u32(&latest, UINT32_MAX);
    for (int row = 0; row + 1 < sheet.rows; row++)
        for (int column = 0; column + 1 < sheet.columns; column++)
            add_cell(shape, &sheet, column, row, (uint32_t *)latest.data);
    bytes_free(&latest);
}

void add_lathe(struct shape *shape, const vec2 *outline, uint32_t count, uint32_t sides) {
    struct bytes points = {0};
    for (uint32_t row = 0; row < count; row++)
        for (uint32_t side = 0; side <= sides; side++) {
            float angle = 2 * PI * ((float)(side % sides) + 0.5F) / (float)sides;
            vec2 rim = vec2_rotate((vec2){outline[row].x, 0}, angle);
            put_bytes(&points, &(vec3){rim.x, rim.y, outline[row].y}, sizeof(vec3));
        }
    add_sheet(shape, (const vec3 *)points.data, sides + 1, count);
    bytes_free(&points);
}

static void add_lathe_at(struct shape *shape, transform local, const vec2 *outline, uint32_t count,
                         uint32_t sides) {
    transform place = current_place(shape);
    shape->place = transform_multiply(&place, &local);
    add_lathe(shape, outline, count, sides);
    shape->place = place;
}

void add_cylinder(struct shape *shape, vec3 from, vec3 to, float from_radius, float to_radius,
                  uint32_t sides) {
    vec3 z = vec3_normalize(vec3_sub(to, from));
    vec3 x = vec3_normalize(vec3_cross(fabsf(z.z) < 0.9F ? (vec3){0, 0, 1} : (vec3){0, 1, 0}, z));
    float length = vec3_distance(from, to);
    vec2 outline[] = {{0, 0}, {from_radius, 0}, {to_radius, length}, {0, length}};
    add_lathe_at(shape, transform_of_axes(x, vec3_cross(z, x), z, from), outline, 4, sides);
}

void add_ellipsoid(struct shape *shape, vec3 center, vec3 radii, uint32_t sides) {
    vec2 outline[33];
    uint32_t bands = MIN(MAX(sides / 2, 2), 32);
    for (uint32_t i = 0; i <= bands; i++)
        outline[i] = vec2_rotate((vec2){0, -1}, PI * (float)i / (float)bands);
    transform local = transform_of_axes((vec3){radii.x, 0, 0}, (vec3){0, radii.y, 0},
                                        (vec3){0, 0, radii.z}, center);
    add_lathe_at(shape, local, outline, bands + 1, sides);
}

struct shape panel_shape(vec3 center, float half_width, float half_height) {
    struct shape shape = {0};
    add_panel(&shape, center, half_width, half_height);
    return shape;
}

struct shape box_shape(vec3 min, vec3 max) {
    struct shape shape = {0};
    add_box(&shape, min, max);
    return shape;
}

quat turn_about(vec3 axis, float degrees) {
    return vec4_of(vec3_scale(axis, sinf(radians(degrees) / 2)), cosf(radians(degrees) / 2));
}
