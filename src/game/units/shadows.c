/* ShadowSizeX on a shadow volume: the least height of the sun, in degrees, for that unit.
 *
 * One shadow map has one sun. So the unit casts no shadow, and an unseen copy casts it instead:
 * flattened, which shortens its shadow, and moved toward the sun by what its height above the
 * ground would add. The copy lies within or beside the unit, which it therefore hardly darkens. */
#include "draw/list.h"
#include "game/game.h"

/* A flatter copy on the ground would be lost in the shadow map's bias. */
#define FLATTEST 0.2F

void unit_submit_with_shadow(const w3dr_scene *scene, struct draw_list *list,
                             const struct unit *unit, const struct submission *submission) {
    vec3 sun = list->pass->lights.directional[0].to_light;
    float level = hypotf(sun.x, sun.y);
    if (!list->pass->shadows || list->pass->lights.directional_count == 0 || sun.z <= 0 ||
        sun.z >= level * unit->least_sun_slope) {
        list_add_instance(list, submission);
        return;
    }
    struct submission copy = *submission;
    copy.flags |= INSTANCE_CASTS_NO_SHADOW;
    list_add_instance(list, &copy);

    float shortening = sun.z / (level * unit->least_sun_slope);
    vec3 at = transform_origin(&copy.world);
    float height = max_float(at.z - w3dr_ground_height(scene, at.x, at.y), 0);
    for (int column = 0; column < 3; column++)
        copy.world.m[2][column] *= max_float(shortening, FLATTEST);
    copy.world = moved_to(copy.world, vec3_add_scaled(at, (vec3){sun.x, sun.y, 0},
                                                      height * (1 - shortening) / sun.z));
    copy.flags = submission->flags | INSTANCE_ONLY_CASTS_SHADOW;
    list_add_instance(list, &copy);
}
