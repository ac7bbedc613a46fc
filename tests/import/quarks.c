/* What three.quarks draws, and its faults. web/test/quarks.test.js compares motion and colour with the library itself.
 */
#include "playing.h"

static const char *file_of(const char *resources, const char *system) {
    return text_of(
        "{%s object: {type: 'ParticleEmitter', name: 'jet', ps: {emissionOverTime: 0, emissionBursts: [{time: 0, count: 500}], %s}}}",
        resources, system);
}

TEST(an_interleaved_geometry_becomes_a_mesh) {
    /* The numbers are the bits of 0, 2 and 4 as floats, and each fourth one is not a place. */
    const sight *seen = see(
        file_of(
            "geometries: [{uuid: 'g', type: 'BufferGeometry', data: {attributes: {position: {data: 'i', itemSize: 3, offset: 1}},"
            "interleavedBuffers: {i: {buffer: 'b', stride: 4}}, arrayBuffers: {b: [9, 0, 0, 0, 9, 1073741824, 0, 0, 9, 0, 1082130432, 0]}}}],",
            "shape: {type: 'mesh_surface', mesh: 'g'}, startSpeed: 3"),
        "jet", 0);
    double reach = 0, height = 0;
    EACH_SEEN(i, seen) {
        reach = fmax(reach, seen->x[i] / 2 + seen->y[i] / 4);
        height += (double)seen->y[i] / seen->count;
    }
    assert_near(reach, 1, 0.01);
    assert_near(height, 4.0 / 3, 0.15);
    expect_all(seen, seen->vz, 3);
}

TEST(a_material_gives_its_blend_and_a_missing_sheet_is_not_cut_up) {
    const sight *seen = see(
        file_of(
            "materials: [{uuid: 'm', blending: 2, color: 255, map: 't'}], textures: [{uuid: 't', image: 'i'}], images: [{uuid: 'i', url: 'smoke.png'}],",
            "material: 'm', uTileCount: 4, vTileCount: 4"),
        "jet", 0);
    assert_contains(seen->text, "draw: { texture: \"builtin:smoke\", blend: \"add\" }");
    assert_contains(seen->warnings, "\"smoke.png\" is not beside this file");
}

TEST(render_modes_become_draws) {
    assert_contains(
        see(file_of("", "renderMode: 1, rendererEmitterSettings: {speedFactor: 0.5, lengthFactor: 2}"), "jet", 0)->text,
        "size: [1, \"abs(speed * 0.5 + 2)\"]");
    assert_contains(see(file_of("", "renderMode: 3, rendererEmitterSettings: {startLength: 15}"), "jet", 0)->text,
                    "type: \"trail\", length: 0.25");
    const sight *seen = see(
        file_of(
            "geometries: [{uuid: 'g', type: 'BoxGeometry', width: 2, height: 3}],",
            "renderMode: 2, instancingGeometry: 'g', shape: {type: 'cone'}, startRotation: {type: 'Euler', angleY: 0.5}"),
        "jet", 0);
    expect_all(seen, seen->height, 3);
    expect_all(seen, seen->ry, 0.5 / DEGREE);
}

TEST(what_is_lost_is_named_and_faults_are_refused) {
    assert_contains(see(file_of("", "behaviors: [{type: 'ApplyCollision'}]"), "jet", 0)->warnings,
                    "jet: the behavior \"ApplyCollision\" is left out");
    expect_refused(file_of("", "duration: '1,5'"), "duration is '1,5'; it must be a number");
    expect_refused("{\"object\": {\"name\": \"ParticleEmitter\"}}", "no particle system");
}

TEST(running_out_of_memory_is_reported) {
    expect_survives_refusals(
        file_of("", "shape: {type: 'cone'}, startSpeed: 1, behaviors: [{type: 'Noise', power: 1}]"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_interleaved_geometry_becomes_a_mesh),
        cmocka_unit_test(a_material_gives_its_blend_and_a_missing_sheet_is_not_cut_up),
        cmocka_unit_test(render_modes_become_draws),
        cmocka_unit_test(what_is_lost_is_named_and_faults_are_refused),
        cmocka_unit_test(running_out_of_memory_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
