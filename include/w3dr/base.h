/* What every part of the API shares: results, diagnostics, memory, limits and small values. */
#ifndef W3DR_BASE_H
#define W3DR_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define W3DR_VERSION_MAJOR 1
#define W3DR_VERSION_MINOR 1
#define W3DR_VERSION_PATCH 0

#ifdef __cplusplus
#define W3DR_LINKAGE extern "C"
#else
#define W3DR_LINKAGE
#endif

#ifdef _WIN32
#define W3DR_API W3DR_LINKAGE
#else
#define W3DR_API W3DR_LINKAGE __attribute__((visibility("default")))
#endif

typedef struct w3dr_assets w3dr_assets;
typedef struct w3dr_scene w3dr_scene;
typedef struct w3dr_renderer w3dr_renderer;
typedef struct w3dr_view w3dr_view;

typedef enum w3dr_result {
    W3DR_OK,
    W3DR_ERROR_ARGUMENT,     /* a null pointer, a value out of range, or an uncleared struct */
    W3DR_ERROR_STALE_HANDLE, /* the thing was destroyed, or never existed */
    W3DR_ERROR_MEMORY,
    W3DR_ERROR_NOT_FOUND,
    W3DR_ERROR_IO,
    W3DR_ERROR_BAD_FILE,
    W3DR_ERROR_LIMIT, /* see w3dr_limits */
    W3DR_ERROR_UNSUPPORTED,
    W3DR_ERROR_NO_DEVICE,
    W3DR_ERROR_DEVICE_LOST, /* make the renderer and its views again; assets and scenes live on */
    W3DR_ERROR_NOT_READY    /* only in a browser, where nothing may wait: call again later */
} w3dr_result;

typedef enum w3dr_severity { W3DR_NOTE, W3DR_WARNING, W3DR_ERROR } w3dr_severity;

/* The strings are never NULL, hold no control characters, and last until the callback returns. */
typedef struct w3dr_diagnostic {
    const char *code; /* stable, such as "missing-texture"; see docs/diagnostics.md */
    w3dr_severity severity;
    const char *file;  /* may be empty */
    uint32_t line;     /* in a text file, from 1; otherwise 0 */
    const char *chunk; /* in a binary file, such as "mesh/pass/stage"; otherwise empty */
    uint64_t offset;   /* of that chunk */
    const char *message;
    uint64_t reserved[4];
} w3dr_diagnostic;

/* Input past a limit is refused with W3DR_ERROR_LIMIT. Zero selects the default. */
typedef struct w3dr_limits {
    uint32_t file_bytes;     /* one file, or one entry of an archive: 256 MiB */
    uint32_t unpacked_bytes; /* what one file may decompress or decode to: 256 MiB */
    uint32_t elements;       /* vertices, triangles, frames or entries of one thing: 2,097,152 */
    uint32_t model_parts;    /* bones, or sub-objects, of one model: 16,384 */
    uint32_t texture_side;   /* 8,192 */
    uint32_t picture_side;   /* 8,192 */
    uint32_t map_side;       /* height samples: 2,048 */
    uint32_t nesting;        /* models in models, blocks in blocks, folders in folders: 32 */
    uint32_t particles;      /* alive in one scene: 1,000,000 */
    uint32_t advance_ms;     /* time that one call may simulate: 3,600,000 */
    uint32_t advance_steps;  /* particles moved, and such small work, in one call: 50,000,000 */
    uint32_t map_objects;    /* render objects that one map places: 200,000 */
    uint32_t reserved[12];
} w3dr_limits;

/* What the application lends to the library. */
typedef struct w3dr_host {
    /* Works as realloc does, and frees when size is 0. NULL selects the C library's. */
    void *(*reallocate)(void *user, void *memory, size_t size);
    /* NULL discards diagnostics. It must not call back into the library. */
    void (*report)(void *user, const w3dr_diagnostic *diagnostic);
    void *user;
    w3dr_limits limits;
    uint64_t reserved[4];
} w3dr_host;

typedef struct w3dr_vec3 {
    float x, y, z;
} w3dr_vec3;

typedef struct w3dr_color {
    float r, g, b;
} w3dr_color;

/* Three rows that act on column vectors. The last column is the translation. */
typedef struct w3dr_transform {
    float m[3][4];
} w3dr_transform;

typedef struct w3dr_box {
    w3dr_vec3 min, max;
} w3dr_box;

/* Receives one name of a listing. The text lasts until it returns. */
typedef void (*w3dr_name_visitor)(void *user, const char *name);

/* The library's version, such as "1.0.0". It may be newer than the header's. */
W3DR_API const char *w3dr_version(void);

/* A few words of English for a result. */
W3DR_API const char *w3dr_result_text(w3dr_result result);

/* Stands at a position, turned counter-clockwise about +Z. */
W3DR_API w3dr_transform w3dr_transform_at(w3dr_vec3 position, float yaw_deg);

#endif
