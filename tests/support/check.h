/* What every test needs: cmocka, a host that records, and the way to the game's files. */
#ifndef SUPPORT_CHECK_H
#define SUPPORT_CHECK_H

#include "base/host.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

/* Begins the definition of a file's one entry point. */
#define TEST_GROUP(name)                                                                           \
    int test_##name(void);                                                                         \
    int test_##name(void)

#ifdef __GNUC__
#define TEST(name) static void name(void **state __attribute__((unused)))
#else
#define TEST(name) static void name(void **state)
#endif

#define assert_ok(call) assert_int_equal(call, W3DR_OK)
#define assert_near(value, wanted, tolerance)                                                      \
    check_near(value, wanted, tolerance, __FILE__, __LINE__)
void check_near(double value, double wanted, double tolerance, const char *file, int line);

enum { RECORDED_DIAGNOSTICS = 256 };

/* Remembers diagnostics and counts memory. Zero is a fresh one. */
struct recorder {
    struct {
        char code[32], message[512];
        w3dr_severity severity;
        uint32_t line;
    } diagnostics[RECORDED_DIAGNOSTICS];
    uint32_t count, warnings, errors;
    uint64_t allocations; /* calls that asked for memory */
    uint64_t fail_at;     /* this one of them fails, counting from 1; 0 for none */
    size_t bytes_in_use, peak_bytes;
};

w3dr_host recorder_public_host(struct recorder *recorder);
struct host recorder_host(struct recorder *recorder);
/* How many diagnostics have this code, and `text` in their message. */
uint32_t recorded(const struct recorder *recorder, const char *code, const char *text);

/* The path of a file among the real game files and reference pictures, in a buffer that the next
 * call overwrites. Their folder is W3DR_SHARED, or ../shared. Without it the test is skipped. */
const char *shared_path(const char *relative);
/* The same for a file that a test writes, under the build folder. */
const char *scratch_path(const char *relative);

#endif
