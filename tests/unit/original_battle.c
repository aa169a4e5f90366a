/* Numbers that the original engine gave for particle systems, FX lists and condition states. */
#include "base/text.h"
#include "game/game.h"
#include "support/game_files.h"
#include "support/rows.h"

static void put_file(struct bytes *bytes, const char *folder, const char *name) {
    char path[256];
    char block[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(shared_path(path), "rb");
    assert_non_null(file);
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        put_bytes(bytes, block, size);
    fclose(file);
}

/* The tables mix made-up blocks with the game's, which lie in files of the same names. */
static struct stage *with_battle(struct stage *stage) {
    static const char *const names[] = {PARTICLE_INI, "Data/INI/FXList.ini"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct bytes both = {0};
        put_file(&both, "corpus/generals", names[i]);
        put_file(&both, "reference/battle", names[i]);
        stage_add_file(stage, names[i], &both);
    }
    return stage;
}

struct sighting {
    w3dr_particle_census systems[8];
    uint32_t count;
};

static void note_census(void *user, const w3dr_particle_census *census) {
    struct sighting *seen = user;
    assert_true(seen->count < COUNT_OF(seen->systems));
    if (census->count > 0)
        seen->systems[seen->count++] = *census;
}

static void check_trace(const struct rows *rows, const struct sighting *seen) {
    enum { SYSTEM, FRAME, OF, COUNT, MEANS };
    const char *name = rows->cells[strcmp(rows->cells[OF], "-") == 0 ? SYSTEM : OF];
    w3dr_particle_census got = {0};
    for (uint32_t i = 0; i < seen->count; i++)
        if (strcmp(seen->systems[i].system, name) == 0)
            got = seen->systems[i];
    const float values[] = {(float)got.count, got.position.x, got.position.y, got.position.z,
                            got.size,         got.angle,      got.alpha,      got.color.r,
                            got.color.g,      got.color.b};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        if (fabsf(values[i] - cell_number(rows, COUNT + i)) > 0.002F)
            fail_msg("%s in frame %s: column %u is %g, not %s", name, rows->cells[FRAME],
                     (unsigned)(COUNT + i), values[i], rows->cells[COUNT + i]);
}

TEST(particles_follow_the_originals_traces) {
    enum { SYSTEM, TAGS, TRANSFORM, CARRIED, FRAME = 1, FRAMES = 24 };
    struct stage *stage = with_battle(OPEN_NULL_STAGE());
    struct rows cases;
    struct rows traces;
    open_rows(&traces, "reference/battle/traces.tsv");
    bool has_trace = next_row(&traces);
    for (open_rows(&cases, "reference/battle/trace-cases.tsv"); next_row(&cases);) {
        transform place;
        float step[3];
        cell_numbers(&cases, TRANSFORM, (float *)&place, 12);
        cell_numbers(&cases, CARRIED, step, 3);
        stage_new_scene(stage, NULL);
        w3dr_particle_system system;
        assert_ok(w3dr_particle_system_create(stage->scene, cases.cells[SYSTEM], &place, &system));
        for (int frame = 1; frame <= FRAMES; frame++) {
            for (int axis = 0; axis < 3; axis++)
                place.m[axis][3] += step[axis];
            w3dr_particle_system_set_transform(stage->scene, system, &place);
            game_files_tick(stage, 1);
            struct sighting seen = {0};
            assert_ok(w3dr_scene_list_particles(stage->scene, note_census, &seen));
            uint32_t listed = 0;
            for (; has_trace && strcmp(traces.cells[SYSTEM], cases.cells[SYSTEM]) == 0 &&
                   (int)cell_number(&traces, FRAME) == frame;
                 has_trace = next_row(&traces), listed++)
                check_trace(&traces, &seen);
            if (listed != seen.count)
                fail_msg("%s has particles too many in frame %d", cases.cells[SYSTEM], frame);
        }
    }
    assert_false(has_trace);
}

struct spread {
    double count, sum, squares;
};

static void add_sample(struct spread *spread, double value) {
    *spread =
        (struct spread){spread->count + 1, spread->sum + value, spread->squares + value * value};
}

/* The count, and then each quantity. */
static void sample_scene(const w3dr_scene *scene, struct spread spreads[9]) {
    const struct particle_systems *systems = &game_of(scene)->particles;
    add_sample(&spreads[0], w3dr_scene_particle_count(scene));
    for (uint32_t s = 0; s < systems->running.count; s++)
        for (uint32_t i = 0; i < systems->running.items[s]->particles.count; i++) {
            const struct game_particle *p = &systems->running.items[s]->particles.items[i];
            const float values[] = {p->position.x,
                                    p->position.y,
                                    p->position.z,
                                    p->size,
                                    p->alpha,
                                    p->color.x,
                                    max_float(p->color.y, 0),
                                    p->color.z};
            for (size_t q = 0; q < COUNT_OF(values); q++)
                add_sample(&spreads[1 + q], values[q]);
        }
}

TEST(random_systems_spread_as_the_originals) {
    enum { SYSTEM, FRAME, COUNT, RUNS = 1000 };
    struct stage *stage = with_battle(OPEN_NULL_STAGE());
    const transform place = w3dr_transform_at((vec3){500, 600, 20}, 0);
    struct rows rows;
    for (open_rows(&rows, "reference/battle/spreads.tsv"); next_row(&rows);) {
        struct spread spreads[9] = {0};
        for (uint32_t run = 0; run < RUNS; run++) {
            stage_new_scene(stage, &(w3dr_scene_desc){.seed = run + 1});
            assert_ok(w3dr_particle_system_create(stage->scene, rows.cells[SYSTEM], &place, NULL));
            game_files_tick(stage, (uint32_t)cell_number(&rows, FRAME));
            sample_scene(stage->scene, spreads);
        }
        for (size_t q = 0; q < (cell_number(&rows, COUNT) < 1 ? 1 : COUNT_OF(spreads)); q++) {
            double mean = spreads[q].sum / spreads[q].count;
            double deviation = sqrt(fmax(spreads[q].squares / spreads[q].count - mean * mean, 0));
            double wanted = cell_number(&rows, COUNT + 2 * q + 1);
            if (fabs(mean - cell_number(&rows, COUNT + 2 * q)) > 0.2 * wanted + 0.01 ||
                fabs(deviation - wanted) > 0.1 * wanted + 0.01)
                fail_msg("%s in frame %s: quantity %u is %g with a deviation of %g",
                         rows.cells[SYSTEM], rows.cells[FRAME], (unsigned)q, mean, deviation);
        }
    }
}

static void check_emitter(const struct rows *rows, const struct particle_system *system) {
    enum { LIST, SYSTEM, DELAY, RADIUS, TRANSFORM };
    const struct game_particle_system *rules = &system->kind->rules;
    float radius = rules->volume == BORN_IN_SPHERE ? rules->sphere_radius : rules->cylinder_radius;
    radius = system->tuning.radius != 0 ? system->tuning.radius : radius;
    float wanted[12];
    cell_numbers(rows, TRANSFORM, wanted, 12);
    assert_string_equal(system->kind->name, rows->cells[SYSTEM]);
    assert_int_equal(system->delay, cell_number(rows, DELAY));
    assert_near(rules->volume >= BORN_IN_SPHERE ? radius : 0, cell_number(rows, RADIUS), 0.002);
    for (int i = 0; i < 12; i++)
        assert_near(system->source.emitter.m[i / 4][i % 4], wanted[i], 0.002);
}

TEST(fx_lists_start_the_originals_emitters) {
    const w3dr_fx_desc desc = {
        {{{0.6F, -0.8F, 0, 500}, {0.64F, 0.48F, -0.6F, 600}, {0.48F, 0.36F, 0.8F, 20}}},
        .radius = 37};
    struct stage *stage = with_battle(OPEN_NULL_STAGE());
    struct rows rows;
    open_rows(&rows, "reference/battle/fx-emitters.tsv");
    for (bool has_row = next_row(&rows); has_row;) {
        char list[128];
        snprintf(list, sizeof list, "%s", rows.cells[0]);
        stage_new_scene(stage, NULL);
        assert_ok(w3dr_fx_play(stage->scene, list, &desc));
        const struct particle_systems *systems = &game_of(stage->scene)->particles;
        for (uint32_t i = 0; i < systems->running.count; i++) {
            if (systems->running.items[i]->master)
                continue;
            assert_true(has_row && strcmp(rows.cells[0], list) == 0);
            check_emitter(&rows, systems->running.items[i]);
            has_row = next_row(&rows);
        }
        assert_false(has_row && strcmp(rows.cells[0], list) == 0);
    }
}

TEST(modules_choose_the_originals_states) {
    enum { OBJECT, MODULE, FLAGS, STATE, MODEL };
    struct stage *stage = OPEN_NULL_STAGE();
    assert_ok(w3dr_assets_add_path(stage->assets, shared_path("corpus/generals")));
    struct rows rows;
    for (open_rows(&rows, "reference/battle/states.tsv"); next_row(&rows);) {
        w3dr_object unit;
        w3dr_unit_desc desc = {rows.cells[OBJECT], rows.cells[FLAGS], .no_variation = true};
        assert_ok(w3dr_unit_create(stage->scene, &desc, &unit));
        w3dr_module_info module = {.tag = "", .model = ""};
        for (uint32_t i = 0; strcmp(module.tag, rows.cells[MODULE]) != 0; i++)
            assert_ok(w3dr_unit_get_module(stage->scene, unit, i, &module));
        if (module.state != (int32_t)cell_number(&rows, STATE) ||
            !name_equals(*module.model ? module.model : "none", rows.cells[MODEL]))
            fail_msg("%s %s with %s: state %d, model %s", desc.name, module.tag, desc.conditions,
                     (int)module.state, module.model);
        assert_ok(w3dr_object_destroy(stage->scene, unit));
    }
}

TEST_GROUP(original_battle) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(particles_follow_the_originals_traces),
        cmocka_unit_test(random_systems_spread_as_the_originals),
        cmocka_unit_test(fx_lists_start_the_originals_emitters),
        cmocka_unit_test(modules_choose_the_originals_states),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
