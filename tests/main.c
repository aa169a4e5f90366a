/* Runs the groups named on the command line, or all; --list names them. */
#include "support/stage.h"
#include "test_groups.h"

#include <stdio.h>

#define X(name) int test_##name(void);
TEST_GROUPS(X)
#undef X

static const struct {
    const char *name;
    int (*run)(void);
} groups[] = {
#define X(name) {#name, test_##name},
    TEST_GROUPS(X)
#undef X
};

int main(int argc, char **argv) {
    bool list = argc == 2 && strcmp(argv[1], "--list") == 0;
    int failures = 0;
    int groups_run = 0;
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        if (list)
            puts(groups[i].name);
        bool wanted = argc == 1;
        for (int argument = 1; argument < argc; argument++)
            wanted |= strcmp(argv[argument], groups[i].name) == 0;
        if (wanted) {
            failures += groups[i].run() != 0;
            groups_run++;
        }
    }
    failures += !stages_close();
    return failures > 0 || (!list && groups_run < argc - 1);
}
