/* w3dr draws Westwood 3D content through Direct3D 11, Vulkan or WebGPU. This includes all headers.
 *
 * A tour:
 *   1. w3dr_assets_create and w3dr_assets_add_path say where files are. They load on demand.
 *   2. w3dr_scene_create makes a world; w3dr_object_create puts a model in it by name.
 *   3. w3dr_renderer_create opens a GPU; w3dr_view_create makes something to draw into.
 *   4. Each frame: move things, w3dr_scene_advance, w3dr_view_draw.
 * An engine that walks its own world makes resources (resources.h), and fills a draw list (draw.h).
 * Destroy in the opposite order. Every destroy call accepts NULL.
 *
 * Space is right-handed with +Z up, and models face +X. Colours run from 0 to 1, with no gamma.
 * Text is UTF-8. Names of files, models, bones and animations ignore ASCII letter case.
 *
 * Clear every struct before you fill it: zero is the default for each field. Later releases put
 * new fields where `reserved` is now, so sizes and offsets never change.
 *
 * There is no global state. One asset manager, with the scenes and renderers made from it, is for
 * one thread at a time; separate ones may run in parallel, and so may a preload (preload.h). The
 * library starts no thread, and never prints, exits or aborts on input. A call that fails returns a
 * code and reports the cause as a diagnostic. */
#ifndef W3DR_W3DR_H
#define W3DR_W3DR_H

#include <w3dr/appearance.h>
#include <w3dr/assets.h>
#include <w3dr/base.h>
#include <w3dr/check.h>
#include <w3dr/dazzle.h>
#include <w3dr/dazzle_edit.h>
#include <w3dr/definitions.h>
#include <w3dr/draw.h>
#include <w3dr/effects.h>
#include <w3dr/embed.h>
#include <w3dr/export.h>
#include <w3dr/files.h>
#include <w3dr/inspect.h>
#include <w3dr/map.h>
#include <w3dr/object.h>
#include <w3dr/overview.h>
#include <w3dr/particles.h>
#include <w3dr/preload.h>
#include <w3dr/prototypes.h>
#include <w3dr/radius_decal.h>
#include <w3dr/rays.h>
#include <w3dr/renderer.h>
#include <w3dr/resources.h>
#include <w3dr/scene.h>
#include <w3dr/screen.h>
#include <w3dr/shroud.h>
#include <w3dr/unit.h>

#endif
