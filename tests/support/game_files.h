/* Small game files for the stage: INI text, models to name in it, and a map to stand on. */
#ifndef SUPPORT_GAME_FILES_H
#define SUPPORT_GAME_FILES_H

#include "forge/map_writer.h"
#include "support/stage.h"

#define OBJECT_INI "Data/INI/Object/Test.ini"
#define PARTICLE_INI "Data/INI/ParticleSystem.ini"

/* An Object block with one module and one state. */
#define OBJECT_BLOCK(name, draw, state, rest)                                                      \
    "Object " name "\n Draw = " draw " Tag\n DefaultConditionState\n" state " End\n End\n" rest    \
    "End\n"

/* Defines the system "Test": one still, white, blended particle a tick, of size 8, that lasts for
 * ever. `changes` are further lines of its block, and `others` further blocks. */
void game_files_add_system(struct stage *stage, const char *changes, const char *others);
w3dr_particle_system game_files_start_system(struct stage *stage, vec3 position);
void game_files_tick(struct stage *stage, uint32_t ticks);

/* A cube of side 8 that stands on its origin, and glows in this colour. */
void game_files_add_cube(struct stage *stage, const char *name, vec3 color);

/* The model "Gunner", whose parts glow white. In order, with their bones:
 *     HULL      the root                 FLASH01, FLASH02  MUZZLE01, MUZZLE02, at (10, -2 and 2, 5)
 *     DOME      TURRET, at z = 5         TREADSL, TREADSR  TIRE, at (3, 0, 0); they scroll
 * Tread.tga PIPE      GUN01, at x = 4 on it    ROCKET01, ROCKET02 It has a bone SMOKE01 at z = 9,
 * and animations GUNNER.OPEN and GUNNER.IDLE of 10 frames. */
void game_files_add_gunner(struct stage *stage);
/* The particles of the systems of that name; all zero if none runs. */
w3dr_particle_census game_files_census(struct stage *stage, const char *system);

/* A white level of 200 by 200 units, at z = 10. */
struct map_draft game_files_draft(struct stage *stage);
/* Makes it the scene's map, as Maps/Test/Test.map, and frees the draft. */
void game_files_set_map(struct stage *stage, struct map_draft *draft, w3dr_time_of_day time);

#endif
