/* The demo: an airfield on a coast at dusk. Every model, texture, definition and the map are made
 * by code, in the game's own formats and laid out as a game folder. */
#ifndef DEMO_DEMO_H
#define DEMO_DEMO_H

#include "base/host.h"

/* The scene file, which lies at the top of the folder and names "." as its assets. */
#define DEMO_SCENE "demo.json"

/* Receives one file, such as "Art/W3D/Jet.w3d". Both name and bytes last until it returns. Anything
 * but W3DR_OK is passed on, and no more files follow. */
typedef w3dr_result (*demo_sink)(void *user, const char *name, const void *bytes, size_t size);

/* Makes every file of the demo. The bytes are the same each time. */
w3dr_result demo_generate(demo_sink sink, void *user);

struct demo_folder {
    const struct host *host;
    const char *folder;
};

/* A sink whose `user` is a demo_folder. */
w3dr_result demo_write_file(void *user, const char *name, const void *bytes, size_t size);

/* Writes every file into a folder, which is made if need be. */
w3dr_result demo_write(const struct host *host, const char *folder);

#endif
