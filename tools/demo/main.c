/* w3dr-demo FOLDER: writes the demo's game folder. */
#include "demo/demo.h"

#include <stdio.h>

static void print_diagnostic(void *user, const w3dr_diagnostic *diagnostic) {
    fprintf(user, "w3dr-demo: %s: %s\n", diagnostic->file, diagnostic->message);
}

int main(int argc, char **argv) {
    if (argc != 2 || argv[1][0] == '-' || argv[1][0] == '\0') {
        fputs("usage: w3dr-demo FOLDER\n"
              "Writes a small game folder. Draw it with: w3dr render FOLDER/" DEMO_SCENE
              " -o demo.png\n",
              stderr);
        return 2;
    }
    struct host host = host_with_defaults(&(w3dr_host){.report = print_diagnostic, .user = stderr});
    return demo_write(&host, argv[1]) != W3DR_OK;
}
