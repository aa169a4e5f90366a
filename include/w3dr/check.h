/* The checker finds what is broken or missing in a mod's files. It needs no renderer.
 *
 * It asks whether the game would find and read a thing, which is stricter than whether w3dr can
 * draw it. Each finding is a diagnostic, given to the host of the assets; docs/diagnostics.md
 * lists the codes. What a file names is sought in the asset path, so add the mod and then the game:
 *
 *     w3dr_assets_add_path(assets, "MyMod");
 *     w3dr_assets_add_path(assets, "Zero Hour");
 *     w3dr_checker_create(assets, NULL, &checker);
 *     w3dr_check_collection(checker, "MyMod");
 *     w3dr_checker_destroy(checker);
 *
 * A finding is no failure: the calls that check give W3DR_OK whatever they find, even a file that
 * is absent, and fail only for a bad argument or a lack of memory. Since 1.1. */
#ifndef W3DR_CHECK_H
#define W3DR_CHECK_H

#include <w3dr/base.h>

typedef struct w3dr_checker w3dr_checker;

typedef struct w3dr_checker_desc {
    uint64_t reserved[8];
} w3dr_checker_desc;

/* A checker remembers what the files of the asset path define, so that a whole mod is read about
 * once. Make a new one when the path or its files change. `desc` may be NULL. */
W3DR_API w3dr_result w3dr_checker_create(w3dr_assets *assets, const w3dr_checker_desc *desc,
                                         w3dr_checker **checker);
/* Call it before the assets are destroyed. */
W3DR_API void w3dr_checker_destroy(w3dr_checker *checker);

/* Checks a .w3d, .map, .wak, .ini, .dds or .tga file: a path on disk, or else a name in the asset
 * path, as w3dr_assets_list gives them. */
W3DR_API w3dr_result w3dr_check_file(w3dr_checker *checker, const char *file);

/* Checks the file that the game opens for a model such as "TANK". */
W3DR_API w3dr_result w3dr_check_model(w3dr_checker *checker, const char *model);

/* Checks all such files in a folder or an archive, which must be first in the asset path. */
W3DR_API w3dr_result w3dr_check_collection(w3dr_checker *checker, const char *path);

/* Writes the names of all that the asset path holds, with its models' bones and none of its art.
 * It replaces no file but such a list. */
W3DR_API w3dr_result w3dr_checker_write_names(w3dr_checker *checker, const char *path);
/* Lets such a list stand in for the files that the asset path lacks. Call it before checking; of
 * several lists, the first that has a model counts. */
W3DR_API w3dr_result w3dr_checker_add_names(w3dr_checker *checker, const char *path);

/* How many files it has checked so far. */
W3DR_API uint32_t w3dr_checker_file_count(const w3dr_checker *checker);

#endif
