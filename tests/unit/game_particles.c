#include "game/game.h"
#include "support/game_files.h"

#define ORIGIN ((vec3){0, 0, 0})

static const struct particle_system *run(struct stage *stage, const char *changes,
                                         const char *others, uint32_t ticks) {
    game_files_add_system(stage, changes, others);
    w3dr_particle_system system = game_files_start_system(stage, ORIGIN);
    game_files_tick(stage, ticks);
    return particle_system_of(stage->scene, system);
}

TEST(delays_and_lifetimes_count_ticks) {
    static const struct {
        const char *changes;
        uint32_t alive_after_ten;
    } cases[] = {
        {"", 10},
        {"BurstDelay = 2 2\n BurstCount = 3.9 3.9\n", 12},
        {"InitialDelay = 4 4\n", 6},
        {"SystemLifetime = 3\n IsOneShot = Yes\n", 3},
        {"Lifetime = 5 5\n", 4},
        {"Alpha1 = 0 0 0\n Alpha2 = 1 1 100\n", 0},
        {"Shader = ADDITIVE\n Color2 = R:0 G:0 B:0 3\n", 3},
        {"IsEmitAboveGroundOnly = Yes\n VolumeType = LINE\n VolLineStart = X:0 Y:0 Z:-2\n"
         " VolLineEnd = X:0 Y:0 Z:-1\n",
         0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct stage *stage = OPEN_NULL_STAGE();
        run(stage, cases[i].changes, "", 10);
        assert_int_equal(w3dr_scene_particle_count(stage->scene), cases[i].alive_after_ten);
        assert_int_equal(stage->recorder.count, 0);
    }
}

TEST(a_particle_moves_grows_and_fades_by_its_rules) {
    const struct game_particle *first =
        run(OPEN_NULL_STAGE(),
            "VelocityType = ORTHO\n VelOrthoX = 8 8\n VelocityDamping = 0.5 0.5\n Gravity = 2\n"
            " DriftVelocity = X:0 Y:1 Z:0\n SizeRate = 4 4\n SizeRateDamping = 0.5 0.5\n"
            " AngularRateZ = 1 1\n Alpha2 = 0.2 0.2 4\n Color2 = R:0 G:255 B:255 10\n"
            " ColorScale = -25.5 -25.5\n",
            "", 2)
            ->particles.items;
    assert_near(first->position.x, 4 + 2, 1e-5);
    assert_near(first->position.y, 2, 1e-5);
    assert_near(first->position.z, 1 + 1.5, 1e-5);
    assert_near(first->size, 8 + 4 + 2, 1e-5);
    assert_near(first->angle, 1, 1e-5);
    assert_near(first->alpha, 0.6, 1e-5);
    assert_near(first->color.x, 0.6, 1e-5);
    assert_near(first->color.y, 0.8, 1e-5);
}

TEST(particles_are_born_on_their_volume_and_thrown_outwards) {
    static const char *const volumes[] = {
        "VolumeType = SPHERE\n VolSphereRadius = 5\n IsHollow = Yes\n BurstCount = 50 50\n"
        " VelocityType = OUTWARD\n VelOutward = 2 2\n",
        "VolumeType = CYLINDER\n VolCylinderRadius = 5\n IsHollow = Yes\n BurstCount = 50 50\n"
        " VelocityType = OUTWARD\n VelOutward = 2 2\n",
        "VelocityType = HEMISPHERICAL\n VelHemispherical = 7 7\n BurstCount = 50 50\n",
        "VelocityType = CYLINDRICAL\n VelCylindricalRadial = 7 7\n BurstCount = 50 50\n"};
    for (size_t i = 0; i < COUNT_OF(volumes); i++) {
        const struct particle_system *system = run(OPEN_NULL_STAGE(), volumes[i], "", 1);
        assert_int_equal(system->particles.count, 50);
        for (uint32_t n = 0; n < 50; n++) {
            assert_near(vec3_length(system->particles.items[n].position), 7, 1e-4);
            assert_true(i == 0 || system->particles.items[n].position.z >= 0);
        }
    }
}

TEST(wind_carries_particles_two_units_a_tick) {
    const struct particle_system *system = run(OPEN_NULL_STAGE(), "WindMotion = PingPong\n", "", 1);
    assert_near(vec3_length(system->particles.items[0].position), 2, 0.6);
}

TEST(a_burst_is_spread_along_the_emitters_step) {
    struct stage *stage = OPEN_NULL_STAGE();
    game_files_add_system(stage, "BurstCount = 4 4\n", "");
    w3dr_particle_system system = game_files_start_system(stage, ORIGIN);
    game_files_tick(stage, 1);
    w3dr_transform place = w3dr_transform_at((vec3){8, 0, 0}, 0);
    assert_ok(w3dr_particle_system_set_transform(stage->scene, system, &place));
    game_files_tick(stage, 1);
    for (int i = 0; i < 4; i++)
        assert_near(particle_system_of(stage->scene, system)->particles.items[4 + i].position.x,
                    2 * i, 1e-5);
}

#define OTHER(rest) "ParticleSystem Other\n Shader = ALPHA_TEST\n BurstCount = 5 5\n" rest "End\n"

TEST(a_slave_gets_one_particle_for_each_of_its_masters) {
    struct stage *stage = OPEN_NULL_STAGE();
    const struct particle_system *master =
        run(stage, "SlaveSystem = Other\n",
            OTHER("Size = 0.5 0.5\n SlavePosOffset = X:0 Y:0 Z:3\n"), 4);
    const struct particle_system *slave = particle_system_of(stage->scene, master->slave);
    assert_int_equal(slave->particles.count, 4);
    assert_near(slave->particles.items[0].size, 4, 0);
    assert_near(slave->particles.items[0].position.z, 3, 0);
}

TEST(an_attached_system_ends_with_its_particle) {
    struct stage *stage = OPEN_NULL_STAGE();
    run(stage, "PerParticleAttachedSystem = Other\n SystemLifetime = 1\n Lifetime = 3 3\n",
        OTHER(""), 20);
    assert_int_equal(w3dr_scene_particle_count(stage->scene), 2 * 5); /* none as it dies */
}

TEST(systems_that_start_each_other_stop_at_the_budget) {
    struct stage *stage = OPEN_NULL_STAGE();
    uint32_t *budget = &stage->assets->host.limits.particles;
    uint32_t usual = *budget;
    *budget = 500;
    run(stage, "SlaveSystem = Test\n PerParticleAttachedSystem = Test\n BurstCount = 9 1e9\n", "",
        10);
    *budget = usual;
    assert_in_range(w3dr_scene_particle_count(stage->scene), 1, 500);
    assert_int_equal(recorded(&stage->recorder, "particle-budget", "Test"), 1);
}

TEST(runaway_particles_end_before_they_overflow) {
    struct stage *stage = OPEN_NULL_STAGE();
    run(stage, "Gravity = 1\n VelocityDamping = 10 10\n", "", 100);
    assert_in_range(w3dr_scene_particle_count(stage->scene), 1, 7);
}

TEST(a_destroyed_system_lets_its_particles_live) {
    struct stage *stage = OPEN_NULL_STAGE();
    game_files_add_system(stage, "Lifetime = 10 10\n", "");
    w3dr_particle_system system = game_files_start_system(stage, ORIGIN);
    game_files_tick(stage, 5);
    assert_ok(w3dr_particle_system_destroy(stage->scene, system));
    assert_int_equal(w3dr_particle_system_destroy(stage->scene, system), W3DR_ERROR_STALE_HANDLE);
    game_files_tick(stage, 4);
    assert_int_equal(w3dr_scene_particle_count(stage->scene), 5);
    game_files_tick(stage, 5);
    assert_int_equal(w3dr_scene_particle_count(stage->scene), 0);
}

TEST(a_name_in_another_case_is_refused_with_the_right_one) {
    struct stage *stage = OPEN_NULL_STAGE();
    game_files_add_system(stage, "", "");
    assert_int_equal(w3dr_particle_system_create(stage->scene, "TEST", &TRANSFORM_IDENTITY, NULL),
                     W3DR_ERROR_NOT_FOUND);
    assert_int_equal(recorded(&stage->recorder, "not-found", "write \"Test\""), 1);
}

TEST(a_running_system_follows_an_edit_of_its_file) {
    struct stage *stage = OPEN_NULL_STAGE();
    run(stage, "", "", 2);
    game_files_add_system(stage, "BurstCount = 10 10\n", "");
    assert_ok(w3dr_assets_reload(stage->assets, NULL));
    game_files_tick(stage, 1);
    assert_int_equal(w3dr_scene_particle_count(stage->scene), 12);
}

TEST(steady_systems_allocate_nothing) {
    struct stage *stage = OPEN_NULL_STAGE();
    run(stage, "PerParticleAttachedSystem = Other\n Lifetime = 6 6\n", OTHER("Lifetime = 4 4\n"),
        100);
    for (int frame = 0; frame < 4; frame++)
        stage_draw(stage);
    uint64_t allocations = stage->recorder.allocations;
    game_files_tick(stage, 50);
    stage_draw(stage);
    assert_int_equal(stage->recorder.allocations, allocations);
}

TEST_GROUP(game_particles) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(delays_and_lifetimes_count_ticks),
        cmocka_unit_test(a_particle_moves_grows_and_fades_by_its_rules),
        cmocka_unit_test(particles_are_born_on_their_volume_and_thrown_outwards),
        cmocka_unit_test(wind_carries_particles_two_units_a_tick),
        cmocka_unit_test(a_burst_is_spread_along_the_emitters_step),
        cmocka_unit_test(a_slave_gets_one_particle_for_each_of_its_masters),
        cmocka_unit_test(an_attached_system_ends_with_its_particle),
        cmocka_unit_test(systems_that_start_each_other_stop_at_the_budget),
        cmocka_unit_test(runaway_particles_end_before_they_overflow),
        cmocka_unit_test(a_destroyed_system_lets_its_particles_live),
        cmocka_unit_test(a_name_in_another_case_is_refused_with_the_right_one),
        cmocka_unit_test(a_running_system_follows_an_edit_of_its_file),
        cmocka_unit_test(steady_systems_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
