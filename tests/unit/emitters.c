/* When emitters fire, and where their particles go. */
#include "forge/w3d_effects_writer.h"
#include "scene/effects/effects.h"
#include "support/stage.h"

#include <stdio.h>
#include <stdlib.h>

enum { TICK = 33, MAX_PARTICLES = 512 };

struct particles {
    struct particle items[MAX_PARTICLES];
    uint32_t count;
};

static struct particles particles_of(const w3dr_scene *scene, w3dr_object object) {
    const struct emitter *emitter = &scene->effects->by_object.items[object.index].items->emitter;
    struct particles found = {0};
    struct particle_walk walk = particles_begin(emitter, scene->time, scene->tick_ms);
    while (found.count < MAX_PARTICLES && particles_next(&walk, &found.items[found.count]))
        found.count++;
    return found;
}

static w3dr_object add_emitter(struct stage *stage, struct forge_emitter emitter) {
    struct bytes file = {0};
    emitter.name = "JET";
    put_emitter(&file, &emitter);
    stage_add_file(stage, "jet.w3d", &file);
    assert_ok(w3dr_assets_reload(stage->assets, NULL));
    return stage_place(stage, "JET", (vec3){0, 0, 0});
}

static void advance(struct stage *stage, uint32_t milliseconds) {
    assert_ok(w3dr_scene_advance(stage->scene, milliseconds));
}

TEST(bursts_come_at_whole_intervals_and_show_a_tick_late) {
    struct stage *stage = OPEN_NULL_STAGE();
    w3dr_object jet = add_emitter(stage, (struct forge_emitter){.lifetime = 1,
                                                                .bursts_per_second = 10,
                                                                .velocity = {2, 0, 0},
                                                                .acceleration = {0, 0, -8}});
    advance(stage, 133);
    assert_int_equal(particles_of(stage->scene, jet).count, 0);
    advance(stage, 1);
    assert_int_equal(particles_of(stage->scene, jet).count, 1);
    advance(stage, 1016);
    struct particles found = particles_of(stage->scene, jet);
    assert_int_equal(found.count, 10);
    assert_int_equal(found.items[0].birth, 200);
    assert_near(found.items[0].position.x, 1.9, 1e-5);
    assert_near(found.items[0].position.z, -4 * 0.95 * 0.95, 1e-5);
}

TEST(the_total_cuts_the_last_burst_and_refills_on_showing_again) {
    struct stage *stage = OPEN_NULL_STAGE();
    w3dr_object jet = add_emitter(
        stage, (struct forge_emitter){
                   .lifetime = 9, .bursts_per_second = 10, .burst_size = 4, .total = 6});
    advance(stage, 1000);
    assert_int_equal(particles_of(stage->scene, jet).count, 6);
    assert_ok(w3dr_object_set_hidden(stage->scene, jet, true));
    advance(stage, 1000);
    assert_int_equal(particles_of(stage->scene, jet).items[5].birth, 200);
    assert_ok(w3dr_object_set_hidden(stage->scene, jet, false));
    advance(stage, 1000);
    struct particles found = particles_of(stage->scene, jet);
    assert_int_equal(found.count, 6);
    assert_true(found.items[0].birth > 2000 && found.items[0].starts_ribbon);
}

TEST(particles_stay_in_the_world_and_inherit_velocity) {
    struct stage *stage = OPEN_NULL_STAGE();
    w3dr_object jet = add_emitter(
        stage,
        (struct forge_emitter){.lifetime = 9, .bursts_per_second = 10, .inherited_share = 0.5F});
    for (int tick = 1; tick <= 10; tick++) {
        stage_move(stage, jet, (vec3){(float)tick * TICK / 100, 0, 0});
        advance(stage, TICK);
    }
    struct particles found = particles_of(stage->scene, jet);
    assert_int_equal(found.count, 2);
    assert_near(found.items[0].position.x, 1 + 5 * 0.23, 1e-4);
}

static struct particles scatter(struct stage *stage, enum w3d_volume_kind kind, uint32_t seed,
                                uint32_t step) {
    stage_new_scene(stage, &(w3dr_scene_desc){.seed = seed});
    w3dr_object jet =
        add_emitter(stage, (struct forge_emitter){.lifetime = 1,
                                                  .bursts_per_second = 4,
                                                  .burst_size = 200,
                                                  .position_volume = {kind, {3, 2, 1}},
                                                  .size.spread = {0.5F}});
    for (uint32_t time = 0; time < 600; time += step)
        advance(stage, step);
    return particles_of(stage->scene, jet);
}

TEST(each_volume_is_filled_to_its_edge) {
    for (enum w3d_volume_kind kind = W3D_VOLUME_BOX; kind <= W3D_VOLUME_CYLINDER; kind++) {
        struct particles found = scatter(OPEN_NULL_STAGE(), kind, 0, 600);
        assert_int_equal(found.count, 400);
        float least = FLT_MAX;
        float most = 0;
        for (uint32_t i = 0; i < found.count; i++) {
            vec3 p = found.items[i].position;
            float across = kind == W3D_VOLUME_BOX ? max_float(fabsf(p.y) / 2, fabsf(p.z))
                                                  : hypotf(p.y, p.z) / 2;
            bool round = kind == W3D_VOLUME_BALL || kind == W3D_VOLUME_SHELL;
            float reach = round ? vec3_length(p) / 3 : max_float(fabsf(p.x) / 3, across);
            least = min_float(least, reach);
            most = max_float(most, reach);
            assert_near(found.items[i].size, 1, 0.5);
        }
        assert_near(most, 0.99, 0.0101);
        assert_true(kind == W3D_VOLUME_SHELL ? least > 0.999F : least < 0.4F);
    }
}

TEST(only_the_seed_changes_the_particles) {
    struct stage *stage = OPEN_NULL_STAGE();
    vec3 in_one_step = scatter(stage, W3D_VOLUME_BOX, 7, 600).items[399].position;
    vec3 in_many = scatter(stage, W3D_VOLUME_BOX, 7, 5).items[399].position;
    vec3 reseeded = scatter(stage, W3D_VOLUME_BOX, 8, 600).items[399].position;
    assert_memory_equal(&in_one_step, &in_many, sizeof(vec3));
    assert_memory_not_equal(&in_one_step, &reseeded, sizeof(vec3));
}

TEST(a_huge_emitter_stops_at_the_budget_and_costs_no_memory) {
    struct stage *stage = OPEN_NULL_STAGE();
    w3dr_object jet = add_emitter(
        stage,
        (struct forge_emitter){.lifetime = 5, .bursts_per_second = 1e9F, .burst_size = UINT32_MAX});
    size_t before = stage->recorder.bytes_in_use;
    advance(stage, 60000);
    assert_int_equal(w3dr_scene_particle_count(stage->scene), 1000000);
    assert_int_equal(recorded(&stage->recorder, "particle-budget", "JET"), 1);
    assert_true(stage->recorder.bytes_in_use - before < 200000);
    assert_ok(w3dr_object_destroy(stage->scene, jet));
    assert_int_equal(w3dr_scene_particle_count(stage->scene), 0);
}

TEST(a_frame_of_too_many_prisms_is_refused_once_and_the_next_is_drawn) {
    struct stage *stage = OPEN_NULL_STAGE();
    w3dr_object jet = add_emitter(stage, (struct forge_emitter){.mode = W3D_PARTICLE_PRISMS,
                                                                .lifetime = 5,
                                                                .bursts_per_second = 10,
                                                                .burst_size = 300000});
    advance(stage, 200);
    assert_int_equal(w3dr_view_draw(stage->view, &stage->frame), W3DR_ERROR_LIMIT);
    assert_int_equal(recorded(&stage->recorder, "over-limit", "'elements'"), 1);
    assert_ok(w3dr_object_destroy(stage->scene, jet));
    add_emitter(stage, (struct forge_emitter){.lifetime = 5, .bursts_per_second = 10});
    advance(stage, 200);
    stage_draw(stage);
    assert_int_equal(stage->stats.triangles, 1);
}

TEST(a_steady_emitter_allocates_nothing) {
    struct stage *stage = OPEN_NULL_STAGE();
    add_emitter(stage, (struct forge_emitter){.lifetime = 1, .bursts_per_second = 70});
    advance(stage, TICK);
    uint64_t before = stage->recorder.allocations;
    advance(stage, 20000);
    assert_int_equal(stage->recorder.allocations, before);
}

/* The number after `"key":` in a case's scene file, or the text there. */
static const char *case_field(const char *json, const char *key) {
    const char *at = strstr(json, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), "\": ") : NULL;
}

static struct particles run_case(const char *name) {
    char text[2048];
    snprintf(text, sizeof text, "reference/cases/%s.json", name);
    FILE *file = fopen(shared_path(text), "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);

    struct stage *stage = OPEN_NULL_STAGE();
    assert_ok(w3dr_assets_add_path(stage->assets, shared_path("reference/assets")));
    char word[64];
    assert_int_equal(sscanf(case_field(text, "\"model\""), "%63[^\"]", word), 1);
    w3dr_object object = stage_place(stage, word, (vec3){0, 0, 0});
    uint32_t time = (uint32_t)strtoul(case_field(text, "\"time_ms\""), NULL, 10);
    const char *animation = case_field(text, "\"animation\"");
    for (uint32_t tick = 1; tick <= time / TICK; tick++) {
        if (animation && sscanf(animation, "%63[^\"]", word) == 1)
            assert_ok(
                w3dr_object_play(stage->scene, object,
                                 &(w3dr_animation_desc){word, (float)tick, 0, W3DR_PLAY_MANUAL}));
        advance(stage, TICK);
    }
    return particles_of(stage->scene, object);
}

TEST(particles_are_the_original_engines) {
    FILE *table = fopen(shared_path("reference/particles.tsv"), "r");
    assert_non_null(table);
    char line[256];
    char current[64] = "";
    static struct particles found;
    uint32_t next = 0;
    uint32_t rows = 0;
    assert_non_null(fgets(line, sizeof line, table));
    for (; fgets(line, sizeof line, table); rows++) {
        const char *name = strtok(line, "\t");
        strtok(NULL, "\t");
        const char *cells[7];
        for (int i = 0; i < 7; i++)
            cells[i] = strtok(NULL, "\t\r\n");
        if (strcmp(name, current) != 0) {
            assert_int_equal(next, found.count);
            snprintf(current, sizeof current, "%s", name);
            found = run_case(name);
            next = 0;
        }
        const struct particle *particle = &found.items[next++];
        const double values[] = {(double)particle->birth, particle->position.x,
                                 particle->position.y,    particle->position.z,
                                 particle->size,          particle->angle,
                                 floorf(particle->frame)};
        for (int i = 0; i < 7; i++)
            if (strcmp(cells[i], "-") != 0)
                assert_near(values[i], strtod(cells[i], NULL), 2e-3);
    }
    fclose(table);
    assert_int_equal(next, found.count);
    assert_true(rows > 100);
}

TEST_GROUP(emitters) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bursts_come_at_whole_intervals_and_show_a_tick_late),
        cmocka_unit_test(the_total_cuts_the_last_burst_and_refills_on_showing_again),
        cmocka_unit_test(particles_stay_in_the_world_and_inherit_velocity),
        cmocka_unit_test(each_volume_is_filled_to_its_edge),
        cmocka_unit_test(only_the_seed_changes_the_particles),
        cmocka_unit_test(a_huge_emitter_stops_at_the_budget_and_costs_no_memory),
        cmocka_unit_test(a_frame_of_too_many_prisms_is_refused_once_and_the_next_is_drawn),
        cmocka_unit_test(a_steady_emitter_allocates_nothing),
        cmocka_unit_test(particles_are_the_original_engines)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
