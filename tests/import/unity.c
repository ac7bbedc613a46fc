/* Unity's modules, played. */
#include "unity_text.h"

#define UPRIGHT "m_LocalRotation: {x: -0.7071068, y: 0, z: 0, w: 0.7071068}"
#define STILL "InitialModule: {startSpeed: {scalar: 0}}"
#define RAMP(from, to, slope)                                                                                          \
    "{m_Curve: [{time: 0, value: " #from ", outSlope: " #slope "}, {time: 1, value: " #to ", inSlope: " #slope "}]}"

static const char *prefab(const char *transform, const char *system, const char *renderer) {
    return text_of("%s%s", UNITY, unity_object(1, "Jet", transform, system, renderer));
}

static const sight *see_system(const char *system, double seconds) {
    return see(prefab("", system, ""), "Jet", seconds);
}

TEST(an_upright_system_fires_up_and_falls) {
    const sight *seen = see(
        prefab(
            UPRIGHT,
            "looping: 1, " RATE(
                50) ", InitialModule: {startLifetime: {scalar: 2}, startSize: {scalar: 0.5}, gravityModifier: {scalar: 0.5}}",
            ""),
        "Jet", 1);
    assert_int_equal(seen->count, 50);
    EACH_SEEN(i, seen) assert_near(seen->y[i], 5 * seen->age[i] - 9.81 / 4 * pow(seen->age[i], 2), 1e-3);
    expect_all(seen, seen->life, 2);
    expect_all(seen, seen->width, 0.5);
    assert_string_equal(seen->warnings, "");
    assert_lacks(seen->text, "formula");
}

TEST(z_is_mirrored_and_turns_are_clockwise_radians) {
    const sight *seen = see_system(
        BURST(1) ", InitialModule: {startRotation: {scalar: 0.5}}, RotationModule: {enabled: 1, curve: {scalar: 1}}",
        1);
    expect_all(seen, seen->z, -5);
    expect_all(seen, seen->angle, -1.5 / DEGREE);
}

TEST(a_disabled_module_does_nothing) {
    const sight *seen = see_system(
        BURST(1) ", ForceModule: {enabled: 0, x: {scalar: 9}}, SizeModule: {enabled: 0, curve: {scalar: 9}}", 1);
    expect_all(seen, seen->x, 0);
    expect_all(seen, seen->width, 1);
}

TEST(each_kind_of_number_has_its_meaning) {
    static const struct {
        const char *value;
        double least, most; /* at a quarter of the life */
    } cases[] = {
        {"{minMaxState: 0, scalar: 3, minScalar: 9}", 3, 3},
        {"{minMaxState: 3, scalar: 3, minScalar: 2}", 2, 3},
        {"{minMaxState: 1, scalar: 4, maxCurve: " RAMP(0, 1, 1) "}", 1, 1},
        {"{minMaxState: 1, scalar: 4, maxCurve: " RAMP(0, 1, 0) "}", 0.625, 0.625},
        {"{minMaxState: 1, scalar: 4, maxCurve: " RAMP(0.5, 1, Infinity) "}", 2, 2},
        {"{minMaxState: 2, scalar: 4, minScalar: 99, maxCurve: " RAMP(1, 1, 0) ", minCurve: " RAMP(0, 1, 1) "}", 1, 4},
        {"{minMaxState: 3, scalar: 4, maxCurve: " RAMP(1, 1, 0) ", minCurve: " RAMP(0.5, 0.5, 0) "}", 2,
         4}, /* as Unity 5 saved it */
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const sight *seen =
            see_system(text_of(BURST(500) ", SizeModule: {enabled: 1, curve: %s}", cases[i].value), 1.25);
        expect_span(seen, seen->width, cases[i].least, cases[i].most, 0.03);
    }
}

TEST(a_starting_curve_spans_the_cycle) {
    const sight *seen =
        see_system("lengthInSec: 2, looping: 1, " RATE(
                       20) ", InitialModule: {startSize: {minMaxState: 1, scalar: 2, maxCurve: " RAMP(0, 1, 1) "}}",
                   3);
    EACH_SEEN(i, seen) assert_near(seen->width[i], fmod(3 - seen->age[i], 2), 1e-2);
}

TEST(a_gradient_has_two_lists_of_keys_and_junk_beyond_them) {
    const char *keys =
        "key0: {r: 1, g: 0, b: 0, a: 0}, key1: {r: 0, g: 1, b: 0, a: 1}, key2: {r: 9, g: 9, b: 9, a: 0.5}, ctime0: 0, ctime1: 65535, "
        "ctime2: 7, atime0: 0, atime1: 32768, atime2: 65535, m_NumColorKeys: 2, m_NumAlphaKeys: 3";
    const char *start = BURST(1) ", ColorModule: {enabled: 1, gradient: {minMaxState: 1, maxGradient: ";
    const sight *seen = see_system(text_of("%s{%s, m_Mode: 0}}}", start, keys), 3.75);
    expect_all(seen, seen->green, 0.75);
    expect_all(seen, seen->opacity, 0.75);
    assert_lacks(seen->text, "intensity");
    seen = see_system(text_of("%s{%s, m_Mode: 1}}}", start, keys), 1);
    expect_all(seen, seen->green, 1);
    expect_all(seen, seen->opacity, 1);
}

static const sight *see_shape(const char *shape) {
    return see(prefab(UPRIGHT, text_of(BURST(1000) ", ShapeModule: {enabled: 1, %s}", shape), ""), "Jet", 0);
}

TEST(shapes_give_places_and_directions) {
    const sight *seen = see_shape("type: 4, angle: 30, radius: {value: 2}, radiusThickness: 0");
    expect_span(seen, seen->x, -2, 2, 0.01);
    expect_all(seen, seen->vy, 5 * cos(30 * DEGREE));
    EACH_SEEN(i, seen) assert_near(seen->vx[i], 2.5 * seen->x[i] / 2, 1e-3);

    seen = see_shape("type: 5, m_Scale: {x: 2, y: 4, z: 6}, m_Position: {x: 10, y: 0, z: 0}");
    expect_span(seen, seen->x, 9, 11, 0.05);
    expect_span(seen, seen->y, -3, 3, 0.05);
    expect_span(seen, seen->z, -2, 2, 0.05);
    expect_all(seen, seen->vy, 5);

    seen = see_shape("type: 2, radius: {value: 2}, radiusThickness: 0");
    expect_span(seen, seen->y, 0, 2, 0.02);
    EACH_SEEN(i, seen) assert_near(seen->vy[i], 2.5 * seen->y[i], 1e-3);

    seen = see_shape("type: 10, radius: {value: 1}, arc: {value: 90}, radiusThickness: 0");
    expect_span(seen, seen->x, 0, 1, 0.02);
    expect_span(seen, seen->z, 0, 1, 0.02);

    seen = see_shape("type: 8, angle: 0, length: 3, radius: {value: 1}");
    expect_span(seen, seen->y, 0, 3, 0.02);

    seen = see_shape("type: 17, radius: {value: 3}, donutRadius: 0.5, radiusThickness: 0");
    EACH_SEEN(i, seen) assert_near(seen->vy[i], 10 * seen->y[i], 1e-2);

    seen = see_shape("type: 12, radius: {value: 3}");
    expect_span(seen, seen->x, -3, 3, 0.03);
    expect_all(seen, seen->vz, 5);
}

TEST(the_scaling_mode_says_what_a_transform_scales) {
    static const double wanted[][2] = {{6, 6}, {3, 3}, {6, 1}}; /* births; and sizes and speeds */
    for (int mode = 0; mode < 3; mode++) {
        const char *text =
            text_of("%s--- !u!4 &9\nTransform: {m_LocalScale: {x: 2, y: 2, z: 2}}\n",
                    prefab("m_Father: {fileID: 9}, m_LocalScale: {x: 3, y: 3, z: 3}",
                           text_of("scalingMode: %d, " BURST(500) ", ShapeModule: {enabled: 1, type: 5}", mode), ""));
        const sight *seen = see(text, "Jet", 0);
        expect_span(seen, seen->x, -wanted[mode][0] / 2, wanted[mode][0] / 2, 0.1);
        expect_all(seen, seen->width, wanted[mode][1]);
        expect_all(seen, seen->vz, -5 * wanted[mode][1]);
    }
}

TEST(motion_modules_move_particles) {
    const sight *seen =
        see_system(BURST(1) ", " STILL ", VelocityModule: {enabled: 1, x: {minMaxState: 1, scalar: 10, maxCurve: " RAMP(
                       0, 1, 1) "}, y: {scalar: 3}}, "
                                "ForceModule: {enabled: 1, z: {scalar: 2}}",
                   2);
    expect_all(seen, seen->x, 4);
    expect_all(seen, seen->y, 6);
    expect_all(seen, seen->z, -4);

    /* A turn about y takes Unity's z to its x. */
    seen =
        see_system(BURST(1) ", " STILL ", ShapeModule: {enabled: 1, type: 0, radius: {value: 0}, m_Position: {z: 1}}, "
                            "VelocityModule: {enabled: 1, orbitalY: {scalar: 1.5707963}}",
                   1);
    expect_all(seen, seen->x, 1);

    seen = see_system(BURST(1) ", ClampVelocityModule: {enabled: 1, magnitude: {scalar: 1}, dampen: 0.1}", 0.5);
    expect_all(seen, seen->vz, -1 - 4 * pow(0.9, 15));
}

TEST(a_faster_simulation_is_the_same_one_sooner) {
    const char *system = RATE(10) ", looping: 1, InitialModule: {gravityModifier: {scalar: 1}}";
    const sight *seen = see_system(system, 2);
    double count = seen->count, y = seen->y[0], z = seen->z[0];
    seen = see_system(text_of("simulationSpeed: 2, %s", system), 1);
    assert_near(seen->count, count, 0);
    assert_near(seen->y[0], y, 1e-3);
    assert_near(seen->z[0], z, 1e-3);
}

TEST(bursts_repeat_and_a_prewarm_is_one_cycle) {
    assert_int_equal(
        see_system("lengthInSec: 1, startDelay: {scalar: 0.5}, EmissionModule: {enabled: 1, m_BurstCount: 1, m_Bursts: "
                   "[{time: 0.2, countCurve: {scalar: 5}, cycleCount: 0, repeatInterval: 0.25}]}",
                   3)
            ->count,
        20);
    assert_int_equal(see_system("lengthInSec: 2, looping: 1, prewarm: 1, " RATE(10), 0)->count, 20);
    assert_int_equal(see_system(BURST(50) ", InitialModule: {maxNumParticles: 7}", 1)->count, 7);
}

TEST(a_system_that_waits_plays) {
    assert_int_equal(see_system("playOnAwake: 0, " BURST(3), 1)->count, 3);
    assert_int_equal(see_system("EmissionModule: {enabled: 0, rateOverTime: {scalar: 10}}", 1)->count, 10);
    assert_contains(see_system("lengthInSec: 1", 1)->warnings, "a script must emit");
    assert_contains(
        see_system(
            "EmissionModule: {enabled: 1, rateOverDistance: {scalar: 10}, m_BurstCount: 1, m_Bursts: [{minCount: 1, maxCount: 1}]}",
            0)
            ->text,
        "path: [");
}

TEST(frames_are_shares_of_the_sheet_or_of_a_row) {
    const char *run = "frameOverTime: {minMaxState: 1, scalar: 1, maxCurve: " RAMP(0, 1, 1) "}";
    const sight *seen = see_system(text_of(BURST(1) ", UVModule: {enabled: 1, tilesX: 4, tilesY: 2, %s}", run), 2);
    assert_near(seen->frame[0], 3.2, 0.02);
    seen = see_system(
        text_of(BURST(1) ", UVModule: {enabled: 1, tilesX: 4, tilesY: 2, animationType: 1, rowIndex: 1, cycles: 3, %s}",
                run),
        2);
    assert_near(seen->frame[0], 4.8, 0.02);
}

static const sight *see_child(int occasion, const char *child, double seconds) {
    const char *parent = unity_object(
        1, "Rocket", "",
        text_of(
            BURST(
                2) ", InitialModule: {startLifetime: {scalar: 1}, startColor: {maxColor: {r: 0.6, g: 1, b: 1, a: 1}}}, "
                   "SubModule: {enabled: 1, subEmitters: [{emitter: {fileID: 23}, type: %d, properties: 1}]}",
            occasion),
        "");
    return see(text_of("%s%s%s", UNITY, parent, unity_object(2, "Spark", "m_Father: {fileID: 12}", child, "")), "Spark",
               seconds);
}

TEST(sub_emitters_follow_and_inherit) {
    const sight *seen = see_child(2, BURST(10) ", " STILL, 1.5);
    assert_int_equal(seen->count, 20);
    expect_all(seen, seen->z, -5);
    expect_all(seen, seen->red, 0.6);

    seen = see_child(0, "lengthInSec: 0.5, " RATE(100) ", " STILL, 1.5);
    assert_int_equal(seen->count, 100);
    expect_span(seen, seen->z, -2.5, 0, 0.05);

    seen = see_child(
        0, "EmissionModule: {enabled: 1, m_BurstCount: 1, m_Bursts: [{time: 0.4, countCurve: {scalar: 7}}]}, " STILL,
        1.5);
    assert_int_equal(seen->count, 14);
    expect_span(seen, seen->z, -2, -2, 0.11);
}

TEST(a_plane_is_a_transform) {
    const char *system = prefab(
        "",
        BURST(
            1) ", "
               "InitialModule: {startSpeed: {scalar: 0}, gravityModifier: {scalar: 1}}, "
               "CollisionModule: {enabled: 1, type: 0, m_Planes: [{fileID: 9}], m_Bounce: {scalar: 0}, radiusScale: 1}",
        "");
    const sight *seen = see(text_of("%s--- !u!4 &9\nTransform: {m_LocalPosition: {y: -2}}\n", system), "Jet", 2);
    expect_all(seen, seen->y, -1.5);
}

TEST(render_modes_become_draws) {
    const sight *seen = see(prefab("", BURST(1), "m_RenderMode: 2"), "Jet", 0);
    expect_all(seen, seen->rx, -90);
    assert_contains(
        see(prefab("", BURST(1), "m_RenderMode: 1, m_LengthScale: 3, m_VelocityScale: 0.1"), "Jet", 0)->text,
        "facing: \"velocity\", size: [1, 3], stretch: 0.1, pivot: [0.5, 1]");
    assert_contains(
        see(prefab("", BURST(1), "m_RenderMode: 4, m_Mesh: {fileID: 10207, guid: 0000000000000000e000000000000000}"),
            "Jet", 0)
            ->text,
        "builtin:sphere");
    assert_contains(
        see_system(
            BURST(
                1) ", TrailModule: {enabled: 1, lifetime: {scalar: 0.1}, sizeAffectsWidth: 1, inheritParticleColor: 1}",
            0)
            ->text,
        "[\n      { type: \"trail\", length: 0.5, texture: \"builtin:soft\" },\n      { type: \"sprite\" },");
}

TEST(what_is_lost_is_named) {
    assert_contains(see_system(BURST(1) ", TriggerModule: {enabled: 1}", 0)->warnings,
                    "a.txt:8:1: warning: Jet: Triggers are left out");
    static const char *const cases[][3] = {
        {"", "m_MinParticleSize: 0.01", "Min Particle Size"},
        {"", "m_MaxParticleSize: 0.1", "Max Particle Size"},
        {"", "m_SortMode: 2", "not the oldest"},
        {"", "m_RenderMode: 1, m_CameraVelocityScale: 1", "Camera Scale"},
        {", TrailModule: {enabled: 1, dieWithParticles: 1}", "", "Die with Particles"},
        {", ShapeModule: {enabled: 1, type: 15, boxThickness: {x: 0.5}}", "", "Box Thickness"},
        {", NoiseModule: {enabled: 1, scrollSpeed: {minMaxState: 3, minScalar: 0, scalar: 1}}", "",
         "Scroll Speed varies"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(see(prefab("", text_of(BURST(1) "%s", cases[i][0]), cases[i][1]), "Jet", 0)->warnings,
                        cases[i][2]);
    assert_string_equal(see(prefab("", BURST(1), "m_MinParticleSize: 0, m_MaxParticleSize: 1000"), "Jet", 0)->warnings,
                        "");
}

/* The height of one particle after one step of noise. */
static double height_in(const char *noise) {
    return see_system(
               text_of(
                   BURST(
                       1) ", InitialModule: {startSpeed: {scalar: 0}}, "
                          "ShapeModule: {enabled: 1, type: 5, m_Position: {x: 0.7, y: 0.4, z: 1.1}, m_Scale: {x: 0, y: 0, z: 0}}, "
                          "NoiseModule: {enabled: 1, damping: 1, %s}",
                   noise),
               0.01)
        ->y[0];
}

TEST(octaves_of_noise_add_up_by_their_weights) {
    double coarse = height_in("frequency: 1"), fine = height_in("frequency: 3");
    assert_true(fabs(coarse - fine) > 1e-3);
    assert_near(height_in("frequency: 1, octaves: 2, octaveMultiplier: 0.25, octaveScale: 3"),
                0.8 * coarse + 0.2 * fine, 1e-5);
    assert_true(isfinite(height_in("octaves: 4, scrollSpeed: {scalar: 1}, separateAxes: 1")));
}

TEST(a_slow_or_fast_impact_kills_and_the_preview_has_a_floor) {
    const char *system =
        prefab("",
               BURST(100) ", InitialModule: {startSpeed: {minMaxState: 3, minScalar: 2, scalar: 6}}, "
                          "CollisionModule: {enabled: 1, m_Planes: [{fileID: 9}], minKillSpeed: 4, maxKillSpeed: 5}",
               "");
    const sight *seen =
        see(text_of("%s--- !u!4 &9\nTransform: {m_LocalPosition: {z: 1}, " UPRIGHT "}\n", system), "Jet", 1);
    expect_span(seen, seen->vz, 4, 5, 0.2);
    assert_contains(see_system(BURST(1) ", CollisionModule: {enabled: 1, type: 1}", 0)->text, "scene: ");
}

TEST(faults_are_refused_with_their_place) {
    expect_refused(prefab("", "lengthInSec: '1,5'", ""), "8:1: error: lengthInSec is \"1,5\"");
    expect_refused(prefab("", "a: [}", ""), "not YAML");
    expect_refused(prefab("m_Father: {fileID: 12}", BURST(1), ""), "their own parents");
    expect_refused(UNITY "--- !u!1 &1\n<<<<<<< HEAD\n", "4:1: error: a merge has left a conflict");
    expect_refused(UNITY "--- !u!21 &1\nMaterial: {}\n", "no particle system");
}

TEST(a_binary_file_is_told_how_to_become_text) {
    const char header[64] = "\0\0\1\0\0\0\2\0\0\0\0\21\0\0\1\20\0\0\0\0"
                            "2018.4.1f1";
    trial self = {0};
    assert_false(try_bytes(&self, header, sizeof header));
    assert_contains(self.error.message, "Force Text");
}

TEST(running_out_of_memory_is_reported) {
    expect_survives_refusals(prefab(
        UPRIGHT,
        BURST(1) ", ShapeModule: {enabled: 1}, NoiseModule: {enabled: 1}, CollisionModule: {enabled: 1, type: 1}", ""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_upright_system_fires_up_and_falls),
        cmocka_unit_test(z_is_mirrored_and_turns_are_clockwise_radians),
        cmocka_unit_test(a_disabled_module_does_nothing),
        cmocka_unit_test(each_kind_of_number_has_its_meaning),
        cmocka_unit_test(a_starting_curve_spans_the_cycle),
        cmocka_unit_test(a_gradient_has_two_lists_of_keys_and_junk_beyond_them),
        cmocka_unit_test(shapes_give_places_and_directions),
        cmocka_unit_test(the_scaling_mode_says_what_a_transform_scales),
        cmocka_unit_test(motion_modules_move_particles),
        cmocka_unit_test(a_faster_simulation_is_the_same_one_sooner),
        cmocka_unit_test(bursts_repeat_and_a_prewarm_is_one_cycle),
        cmocka_unit_test(a_system_that_waits_plays),
        cmocka_unit_test(frames_are_shares_of_the_sheet_or_of_a_row),
        cmocka_unit_test(sub_emitters_follow_and_inherit),
        cmocka_unit_test(a_plane_is_a_transform),
        cmocka_unit_test(render_modes_become_draws),
        cmocka_unit_test(what_is_lost_is_named),
        cmocka_unit_test(octaves_of_noise_add_up_by_their_weights),
        cmocka_unit_test(a_slow_or_fast_impact_kills_and_the_preview_has_a_floor),
        cmocka_unit_test(faults_are_refused_with_their_place),
        cmocka_unit_test(a_binary_file_is_told_how_to_become_text),
        cmocka_unit_test(running_out_of_memory_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
