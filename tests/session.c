/* The viewer without its face, on the demo's game: search, orders, the clock, and picking. */
#include "base/disk.h"
#include "base/vector.h"
#include "demo/demo.h"
#include "forge/string_table_writer.h"
#include "session/catalogue.h"
#include "session/orbit.h"
#include "session/pick.h"
#include "session/subject.h"
#include "session/timeline.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

static struct session *session;
static uint32_t complaints;

static void count_complaint(void *user, const w3dr_diagnostic *diagnostic) {
    (void)user;
    complaints += diagnostic->severity > W3DR_NOTE;
}

static void save(const char *name, const void *bytes, size_t size) {
    struct host host = host_with_defaults(NULL);
    assert_ok(disk_make_folders_for(&host, scratch_path(name)));
    assert_ok(disk_write(&host, scratch_path(name), bytes, size));
}

#define MOD "session-game/"
#define MOD_INI MOD "Data/INI/Object/Mod.ini"

static int open_game(void **state) {
    (void)state;
    struct host host = host_with_defaults(NULL);
    assert_ok(demo_write(&host, scratch_path(MOD)));
    save(MOD_INI, "\n", 1);
    struct bytes names = csf_write(&(struct forge_string){"OBJECT:BattleTank", "Танк Барсук"}, 1);
    save(MOD "Data/Russian/generals.csf", names.data, names.size);
    bytes_free(&names);
    /* No game of the user's own, named or remembered. */
    static char unset[][24] = {"W3DR_ASSETS=", "XDG_CONFIG_HOME=", "HOME=", "APPDATA="};
    for (size_t i = 0; i < COUNT_OF(unset); i++)
        putenv(unset[i]);
    static char folder[DISK_PATH_SIZE];
    snprintf(folder, sizeof folder, "%s", scratch_path(MOD));
    int status;
    session = session_start(2, (char *[]){"test", folder, NULL}, count_complaint, NULL, &status);
    return session ? status : 1;
}

static int close_game(void **state) {
    (void)state;
    session_end(session);
    return 0;
}

static w3dr_scene *scene(void) {
    return session_shown(session).frame->scene;
}

static w3dr_object open_member(const char *name) {
    timeline_set_paused(session, false);
    assert_true(session_open_member(session, name));
    complaints = 0;
    return session_shown(session).object_count ? session_object(session, 0) : (w3dr_object){0};
}

static const char *first_match(const char *words, uint32_t kinds) {
    struct matches found = catalogue_search(session, words, kinds);
    return found.count > 0 ? found.entries[0]->member : "";
}

TEST(the_catalogue_is_searched_by_any_name) {
    assert_string_equal(first_match("badger", 0), "object:BattleTank");
    assert_string_equal(first_match(" TANK  vehicle demo", 0), "object:BattleTank");
    assert_string_equal(first_match("tank", 0), "Art/W3D/Tank.w3d"); /* its very name */
    assert_string_equal(first_match("kestrel", 1 << ENTRY_UNIT), "object:ParkedJet");
    assert_string_equal(first_match("explosion", 0), "fx:FX_TankExplosion");
    assert_string_equal(first_match("Fireball", 0), "particles:Fireball");
    assert_string_equal(first_match("radar", 1 << ENTRY_MODEL), "Art/W3D/Radar.w3d");
    assert_int_equal(catalogue_search(session, "radar", 1 << ENTRY_MODEL).counts[ENTRY_BUILDING],
                     1);
    assert_string_equal(first_match("badger jet", 0), "");

    assert_string_equal(catalogue_search(session, "", 0).languages[0], "Russian");
    catalogue_set_language(session, "Russian");
    assert_string_equal(first_match("бАРСУК", 0), "object:BattleTank");
    catalogue_set_language(session, "");
    assert_string_equal(catalogue_title(session, "BattleTank"), "Badger Tank");
}

TEST(a_model_that_is_opened_by_its_path_finds_the_names_around_it) {
    assert_true(session_open(session, scratch_path(MOD "Art/W3D/Tank.w3d")));
    assert_string_equal(first_match("badger", 0), "object:BattleTank");
    assert_int_equal(catalogue_search(session, "", 0).language_count, 1);
    assert_true(session_open(session, scratch_path(MOD)));
}

static const char *model_of(w3dr_object unit) {
    w3dr_module_info module;
    assert_ok(w3dr_unit_get_module(scene(), unit, 0, &module));
    return module.model;
}

#define TELL(unit, change)                                                                         \
    do {                                                                                           \
        struct orders told = timeline_orders(session, unit);                                       \
        change;                                                                                    \
        timeline_give(session, unit, &told);                                                       \
    } while (0)

TEST(states_health_and_death_give_way_to_each_other) {
    w3dr_object tank = open_member("object:BattleTank");
    TELL(tank, told.health = 0.1F);
    TELL(tank, words_put(&told.conditions, "NIGHT", true));
    assert_string_equal(model_of(tank), "Tank_D");
    TELL(tank, orders_choose_state(&told, ""));
    assert_string_equal(model_of(tank), "Tank");
    TELL(tank, orders_choose_state(&told, "REALLYDAMAGED"));
    TELL(tank, told.is_dead = true);
    assert_string_equal(model_of(tank), "Tank_R");
    TELL(tank, told.is_dead = false);
    assert_string_equal(model_of(tank), "Tank_D");
    assert_int_equal(complaints, 0);
}

static uint32_t shots_of(w3dr_object unit) {
    w3dr_unit_info info;
    assert_true(session_find_unit(session, unit, &info));
    return info.shots;
}

static void add_up(void *sum, const w3dr_particle_census *census) {
    *(float *)sum += (float)census->count + census->position.x + census->position.z + census->size;
}

static float particle_sum(void) {
    float sum = 0;
    assert_ok(w3dr_scene_list_particles(scene(), add_up, &sum));
    return sum;
}

TEST(going_back_shows_the_same_moments_again) {
    w3dr_object tank = open_member("object:BattleTank");
    timeline_advance(session, 1000);
    TELL(tank, (told.turrets[0].yaw_deg = 90, told.triggers[0] = TRIGGER_ONCE));
    for (int frame = 0; frame < 25; frame++)
        timeline_advance(session, 16);
    float shot = particle_sum();
    timeline_advance(session, 2600);
    TELL(tank, told.is_dead = true);
    timeline_advance(session, 500);
    float blast = particle_sum();
    assert_true(shot != 0 && blast != shot);

    timeline_seek(session, 900);
    assert_int_equal(w3dr_scene_particle_count(scene()), 0);
    assert_near(timeline_orders(session, tank).turrets[0].yaw_deg, 0, 0);
    timeline_seek(session, 4500);
    assert_near(particle_sum(), blast, 0);
    timeline_seek(session, 1400);
    assert_near(particle_sum(), shot, 0);
    assert_false(timeline_orders(session, tank).is_dead);

    /* An order in the past erases the death. */
    TELL(tank, told.health = 0.9F);
    timeline_seek(session, 5000);
    assert_string_equal(model_of(tank), "Tank");
    assert_int_equal(shots_of(tank), 1);
    assert_int_equal(timeline_of(session).mark_count, 2);
    assert_int_equal(complaints, 0);
}

TEST(a_late_order_starts_a_new_tape_that_keeps_the_standing_ones) {
    w3dr_object tank = open_member("object:BattleTank");
    TELL(tank, (told.health = 0.1F, told.triggers[0] = TRIGGER_ONCE));
    timeline_advance(session, 90000);
    assert_int_equal(timeline_of(session).now_ms, timeline_of(session).length_ms);
    timeline_set_paused(session, true);
    TELL(tank, told.triggers[0] = TRIGGER_HELD);
    assert_false(timeline_of(session).is_paused);
    assert_int_equal(timeline_of(session).mark_count, 1);
    assert_int_equal(timeline_of(session).now_ms, timeline_mark(session, 0));

    timeline_seek(session, 0);
    assert_true(w3dr_scene_time(scene()) < 5000);
    assert_string_equal(model_of(tank), "Tank_D");
    assert_int_equal(shots_of(tank), 0);
    timeline_seek(session, timeline_mark(session, 0) + 2000);
    assert_int_equal(shots_of(tank), 2);
    TELL(tank, told.triggers[0] = TRIGGER_RELEASED);
    timeline_advance(session, 5000);
    assert_int_equal(shots_of(tank), 2);
}

TEST(an_effect_starts_at_its_beginning_and_loops) {
    open_member("fx:FX_TankExplosion");
    struct timeline clock = timeline_of(session);
    assert_true(clock.loops);
    assert_int_equal(clock.now_ms, 0);
    assert_in_range(clock.length_ms, 2500, 4000);
    timeline_advance(session, 300);
    float early = particle_sum();
    timeline_advance(session, clock.length_ms + 1000);
    timeline_advance(session, 300);
    assert_true(early != 0);
    assert_near(particle_sum(), early, 0);

    open_member("Art/W3D/Tank.w3d");
    assert_int_equal(timeline_of(session).length_ms, 0);
}

static void save_puff(const char *block, int particles) {
    char text[512];
    snprintf(text, sizeof text,
             "%s\n ParticleName = Smoke.tga\n SystemLifetime = 1\n BurstCount = %d %d\n"
             " Lifetime = 60 60\n Size = 1 1\n Alpha1 = 1 1 0\n Shader = ALPHA\nEnd\n",
             block, particles, particles);
    save(MOD_INI, text, strlen(text));
    assert_true(session_reload(session));
}

TEST(a_saved_file_shows_at_the_same_moment) {
    first_match("", 0);
    save_puff("ParticleSystem Puff", 3);
    open_member(first_match("puff", 0));
    timeline_seek(session, 700);
    assert_int_equal(w3dr_scene_particle_count(scene()), 3);
    save_puff("ParticleSystem Puff", 15);
    assert_int_equal(timeline_of(session).now_ms, 700);
    assert_int_equal(w3dr_scene_particle_count(scene()), 15);

    /* With its block gone the scene stays, though it cannot go back. */
    save_puff("ParticleSystem Renamed", 7);
    timeline_seek(session, 0);
    assert_true(complaints > 0);
    assert_int_equal(w3dr_scene_particle_count(scene()), 15);
}

static bool pick_from_above(vec3 point, struct pick *pick) {
    w3dr_camera camera = {vec3_add(point, (vec3){0, -1, 200}), point, .near_plane = 1,
                          .far_plane = 500};
    return pick_at(session, &camera, 100, 80, 50, 40, pick);
}

TEST(a_pick_names_the_part_and_follows_it) {
    w3dr_object tank = open_member("object:BattleTank");
    struct pick pick;
    w3dr_sub_object_info part;
    assert_false(pick_from_above((vec3){0, 16, 8}, &pick));
    TELL(tank, told.turrets[0].yaw_deg = 90);
    assert_true(pick_from_above((vec3){0, 13, 8}, &pick));
    assert_string_equal(pick.unit_name, "BattleTank");
    assert_string_equal(pick.part_name, "GUN");
    assert_true(pick_find_part(session, &pick, &part));
    assert_near(transform_point(&part.transform, pick.point).y, 13, 0.1);
    TELL(tank, told.is_dead = true);
    assert_false(pick_find_part(session, &pick, &part));
    assert_int_equal(complaints, 0);
}

TEST(an_object_of_a_map_is_picked_and_takes_orders) {
    open_member(first_match("", 1 << ENTRY_MAP));
    vec3 start;
    assert_true(w3dr_map_find_waypoint(scene(), "Player_1_Start", &start));
    struct pick pick = {0};
    bool saw_ground = false;
    for (int i = 0; i < 900 && strcmp(pick.unit_name, "Hangar") != 0; i++) {
        int row = i / 30;
        vec3 offset = {(float)(i % 30 - 15) * 14, (float)(row - 15) * 14, 0};
        saw_ground |= pick_from_above(vec3_add(start, offset), &pick) && !pick.object.generation;
    }
    assert_true(saw_ground);
    assert_string_equal(pick.unit_name, "Hangar");
    TELL(pick.unit, told.is_dead = true);
    timeline_seek(session, 0);
    assert_false(timeline_orders(session, pick.unit).is_dead);
    timeline_seek(session, timeline_mark(session, 0));
    assert_true(timeline_orders(session, pick.unit).is_dead);
    assert_int_equal(complaints, 0);
}

TEST(the_camera_keeps_a_point_under_the_pointer_and_follows_a_driving_unit) {
    w3dr_object tank = open_member("object:BattleTank");
    struct orbit home = session_home(session, 1, 1);
    w3dr_camera camera = orbit_camera(&home, scene(), 0);
    struct orbit orbit = orbit_from(scene(), &camera, 1);
    vec3 middle = orbit.target;
    vec3 pixel;
    orbit_turn(&orbit, 0.1F, 0.05F);
    orbit_zoom(&orbit, -2);
    orbit_pan(&orbit, scene(), 0.2F, 0.1F);
    TELL(tank, told.drives = true);
    timeline_advance(session, 3000);
    vec3 anchor = session_shown(session).anchor;
    assert_near(anchor.x, 75, 3);
    orbit_follow(&orbit, anchor);
    camera = orbit_camera(&orbit, scene(), 0.1F);
    assert_ok(w3dr_camera_project(&camera, 100, 100, vec3_add(middle, anchor), &pixel));
    assert_near(pixel.x, 80, 0.01);
    assert_near(pixel.y, 60, 0.01);
}

static uint32_t ms_until_still(void) {
    uint32_t passed = 0;
    for (; passed < 60000 && session_moves(session); passed += 100)
        timeline_advance(session, 100);
    return passed;
}

TEST(a_unit_comes_to_rest_after_each_order) {
    w3dr_object tank = open_member("object:BattleTank");
    assert_in_range(ms_until_still(), 0, 3000);
    TELL(tank, told.triggers[0] = TRIGGER_ONCE);
    assert_in_range(ms_until_still(), 1000, 15000);
    TELL(tank, told.drives = true);
    assert_int_equal(ms_until_still(), 60000);
    open_member("Art/W3D/Tank_R.w3d");
    assert_false(session_moves(session));
}

TEST(a_hidden_part_stays_hidden_when_the_clock_goes_back) {
    w3dr_object tank = open_member("object:BattleTank");
    w3dr_sub_object_info part;
    assert_ok(w3dr_object_get_sub_object(scene(), tank, 0, &part));
    assert_false(part.hidden);
    assert_true(subject_hide_part(session, tank, part.name, true));
    assert_false(subject_hide_part(session, tank, "NoSuchPart", true));
    timeline_advance(session, 500);
    timeline_seek(session, 0);
    assert_ok(w3dr_object_get_sub_object(scene(), tank, 0, &part));
    assert_true(part.hidden);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_catalogue_is_searched_by_any_name),
        cmocka_unit_test(a_model_that_is_opened_by_its_path_finds_the_names_around_it),
        cmocka_unit_test(states_health_and_death_give_way_to_each_other),
        cmocka_unit_test(going_back_shows_the_same_moments_again),
        cmocka_unit_test(a_late_order_starts_a_new_tape_that_keeps_the_standing_ones),
        cmocka_unit_test(an_effect_starts_at_its_beginning_and_loops),
        cmocka_unit_test(a_saved_file_shows_at_the_same_moment),
        cmocka_unit_test(a_pick_names_the_part_and_follows_it),
        cmocka_unit_test(an_object_of_a_map_is_picked_and_takes_orders),
        cmocka_unit_test(the_camera_keeps_a_point_under_the_pointer_and_follows_a_driving_unit),
        cmocka_unit_test(a_unit_comes_to_rest_after_each_order),
        cmocka_unit_test(a_hidden_part_stays_hidden_when_the_clock_goes_back),
    };
    return cmocka_run_group_tests(tests, open_game, close_game);
}
