/* Every diagnostic of the library, in one table. The codes are part of the public contract. */
#ifndef BASE_DIAGNOSTIC_H
#define BASE_DIAGNOSTIC_H

#include "base/host.h"

/* Name, code, severity, and the result that goes with it. */
#define DIAGNOSTICS(X)                                                                             \
    X(BAD_ARGUMENT, "bad-argument", W3DR_ERROR, W3DR_ERROR_ARGUMENT)                               \
    X(STALE_HANDLE, "stale-handle", W3DR_ERROR, W3DR_ERROR_STALE_HANDLE)                           \
    X(OUT_OF_MEMORY, "out-of-memory", W3DR_ERROR, W3DR_ERROR_MEMORY)                               \
    X(OVER_LIMIT, "over-limit", W3DR_ERROR, W3DR_ERROR_LIMIT)                                      \
    X(NOT_FOUND, "not-found", W3DR_ERROR, W3DR_ERROR_NOT_FOUND)                                    \
    X(CANNOT_READ, "cannot-read", W3DR_ERROR, W3DR_ERROR_IO)                                       \
    X(CANNOT_WRITE, "cannot-write", W3DR_ERROR, W3DR_ERROR_IO)                                     \
    X(WRONG_FORMAT, "wrong-format", W3DR_ERROR, W3DR_ERROR_BAD_FILE)                               \
    X(TRUNCATED, "truncated", W3DR_ERROR, W3DR_ERROR_BAD_FILE)                                     \
    X(DAMAGED, "damaged", W3DR_ERROR, W3DR_ERROR_BAD_FILE)                                         \
    X(TEXT_ENCODING, "text-encoding", W3DR_ERROR, W3DR_ERROR_BAD_FILE)                             \
    X(CYCLE, "cycle", W3DR_ERROR, W3DR_ERROR_BAD_FILE)                                             \
    X(PICTURE_CHANGED, "picture-changed", W3DR_ERROR, W3DR_ERROR_BAD_FILE)                         \
    X(UNSUPPORTED, "unsupported", W3DR_ERROR, W3DR_ERROR_UNSUPPORTED)                              \
    X(NO_DEVICE, "no-device", W3DR_ERROR, W3DR_ERROR_NO_DEVICE)                                    \
    X(DEVICE_LOST, "device-lost", W3DR_ERROR, W3DR_ERROR_DEVICE_LOST)                              \
    X(GPU_VALIDATION, "gpu-validation", W3DR_ERROR, W3DR_ERROR_ARGUMENT)                           \
    X(DEVICE_LACKS, "device-lacks", W3DR_WARNING, W3DR_OK)                                         \
    X(SKIPPED_ARCHIVE, "skipped-archive", W3DR_WARNING, W3DR_OK)                                   \
    X(UNSAFE_NAME, "unsafe-name", W3DR_WARNING, W3DR_OK)                                           \
    X(NAME_TAKEN, "name-taken", W3DR_WARNING, W3DR_OK)                                             \
    X(NAME_MISMATCH, "name-mismatch", W3DR_WARNING, W3DR_OK)                                       \
    X(DAMAGED_CHUNK, "damaged-chunk", W3DR_WARNING, W3DR_OK)                                       \
    X(BAD_INDEX, "bad-index", W3DR_WARNING, W3DR_OK)                                               \
    X(BAD_NUMBER, "bad-number", W3DR_WARNING, W3DR_OK)                                             \
    X(BAD_TEXTURE, "bad-texture", W3DR_WARNING, W3DR_OK)                                           \
    X(MISSING_TEXTURE, "missing-texture", W3DR_WARNING, W3DR_OK)                                   \
    X(MISSING_SKELETON, "missing-skeleton", W3DR_WARNING, W3DR_OK)                                 \
    X(MISSING_SUB_OBJECT, "missing-sub-object", W3DR_WARNING, W3DR_OK)                             \
    X(MISSING_BONE, "missing-bone", W3DR_WARNING, W3DR_OK)                                         \
    X(WRONG_SKELETON, "wrong-skeleton", W3DR_WARNING, W3DR_OK)                                     \
    X(MISSING_ANIMATION, "missing-animation", W3DR_WARNING, W3DR_OK)                               \
    X(MISSING_MODEL, "missing-model", W3DR_WARNING, W3DR_OK)                                       \
    X(MISSING_DEFINITION, "missing-definition", W3DR_WARNING, W3DR_OK)                             \
    X(MISSING_MAP_ASSETS, "missing-map-assets", W3DR_WARNING, W3DR_OK)                             \
    X(MISSING_DAZZLE_TYPE, "missing-dazzle-type", W3DR_WARNING, W3DR_OK)                           \
    X(MISSING_LENSFLARE, "missing-lensflare", W3DR_WARNING, W3DR_OK)                               \
    X(BEAM_HIDES_GLARE, "beam-hides-glare", W3DR_WARNING, W3DR_OK)                                 \
    X(INI_SYNTAX, "ini-syntax", W3DR_WARNING, W3DR_OK)                                             \
    X(INI_CHARACTER, "ini-character", W3DR_WARNING, W3DR_OK)                                       \
    X(INI_KEY_CASE, "ini-key-case", W3DR_WARNING, W3DR_OK)                                         \
    X(INI_UNKNOWN_KEY, "ini-unknown-key", W3DR_WARNING, W3DR_OK)                                   \
    X(INI_BAD_VALUE, "ini-bad-value", W3DR_WARNING, W3DR_OK)                                       \
    X(INI_DUPLICATE, "ini-duplicate", W3DR_WARNING, W3DR_OK)                                       \
    X(INI_UNLISTED_SECTION, "ini-unlisted-section", W3DR_WARNING, W3DR_OK)                         \
    X(UNKNOWN_FIELD, "unknown-field", W3DR_WARNING, W3DR_OK)                                       \
    X(PARTICLE_BUDGET, "particle-budget", W3DR_WARNING, W3DR_OK)                                   \
    X(EFFECT_LIMIT, "effect-limit", W3DR_WARNING, W3DR_OK)                                         \
    X(NOT_POWER_OF_TWO, "not-power-of-two", W3DR_WARNING, W3DR_OK)                                 \
    X(DOUBLED_FLASH, "doubled-flash", W3DR_WARNING, W3DR_OK)                                       \
    X(GAME_DIFFERS, "game-differs", W3DR_WARNING, W3DR_OK)                                         \
    X(UNKNOWN_CHUNK, "unknown-chunk", W3DR_NOTE, W3DR_OK)                                          \
    X(SOFTWARE_DEVICE, "software-device", W3DR_NOTE, W3DR_OK)                                      \
    X(NOT_DRAWN, "not-drawn", W3DR_NOTE, W3DR_OK)                                                  \
    X(BLANK_PICTURE, "blank-picture", W3DR_NOTE, W3DR_OK)                                          \
    X(APPROXIMATED, "approximated", W3DR_NOTE, W3DR_OK)                                            \
    X(STRAY_FILE, "stray-file", W3DR_NOTE, W3DR_OK)                                                \
    X(MISSING_GAME, "missing-game", W3DR_NOTE, W3DR_OK)                                            \
    X(MISNAMED_FORMAT, "misnamed-format", W3DR_NOTE, W3DR_OK)                                      \
    X(BUILT_IN_DAZZLES, "built-in-dazzles", W3DR_NOTE, W3DR_OK)

enum diagnostic {
#define X(name, code, severity, result) DIAGNOSTIC_##name,
    DIAGNOSTICS(X)
#undef X
};

/* Where in its input a diagnostic arose. */
struct place {
    const char *file;
    uint32_t line;
    const char *chunk;
    uint64_t offset;
};

#define NOWHERE ((struct place){0})
#define IN_FILE(name) ((struct place){.file = (name)})
#define AT_LINE(name, number) ((struct place){.file = (name), .line = (number)})

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(string, first) __attribute__((format(gnu_printf, string, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#else
#define PRINTF_LIKE(string, first)
#endif

/* Tells the application, and returns the diagnostic's result, which is W3DR_OK unless it is an
 * error. A message gives the cause and what to do. Names from files are made printable here. */
w3dr_result report(const struct host *host, enum diagnostic diagnostic, struct place place,
                   const char *format, ...) PRINTF_LIKE(4, 5);

/* The same, but a warning is told as an error if it is `fatal`. Its result stays W3DR_OK. */
w3dr_result report_raised(const struct host *host, bool fatal, enum diagnostic diagnostic,
                          struct place place, const char *format, ...) PRINTF_LIKE(5, 6);

static inline w3dr_result bad_argument(const struct host *host, const char *message) {
    report(host, DIAGNOSTIC_BAD_ARGUMENT, NOWHERE, "%s", message);
    return W3DR_ERROR_ARGUMENT;
}

/* Refuses `value` if it is over the field `limit` of w3dr_limits. `what` is a plural noun. */
#define CHECK_LIMIT(host, place, what, value, limit)                                               \
    check_limit(host, place, what, value, (host)->limits.limit, #limit)
w3dr_result check_limit(const struct host *host, struct place place, const char *what,
                        uint64_t value, uint32_t limit, const char *limit_name);

#endif
