/* What `shade` compiles to, and what a frame carries for it. tests/raster has the pictures. */
#include "scene.h"

#include "program/shader.h"

#include <stdio.h>

static const mote_frame *draw(void) {
    const mote_frame *frame = mote_world_draw(scene.world, NULL);
    assert_non_null(frame);
    return frame;
}

static const float *channels_at(const mote_frame *frame, int record) {
    const mote_batch *batch = &frame->batches[0];
    size_t end = batch->offset + (size_t)(record + 1) * (size_t)batch->stride;
    return (const float *)((const char *)frame->records + end) - batch->material->shader->channel_count;
}

static const mote_shader *shader_of(const char *draw_keys) {
    play_emitter(text("init: [{type: 'life', value: 2}], draw: {%s}", draw_keys));
    return mote_effect_material(scene.effect, 0, NULL)->shader;
}

TEST(a_plain_draw_has_no_shader_and_no_name) {
    assert_null(shader_of("shade: []"));
    assert_string_equal(mote_effect_material(scene.effect, 0, NULL)->name, "");
    assert_null(mote_effect_material(scene.effect, 1, NULL));
    shader_of("name: 'blade'");
    assert_string_equal(mote_effect_material(scene.effect, 0, NULL)->name, "blade");
    shader_of("shade: [{type: 'rim'}]");
    assert_string_equal(mote_effect_material(scene.effect, 0, NULL)->name, "emitter1");
}

TEST(a_pair_lies_in_the_plane_of_uv) {
    uint64_t id = shader_of("shade: [{type: 'formula', code: 'opacity = distance(uv, [0.5, 0.25, 0]);'}]")->id;
    assert_int_equal(shader_of("shade: [{type: 'formula', code: 'opacity = distance(uv, [0.5, 0.25]);'}]")->id, id);
}

TEST(constants_take_no_channel) {
    assert_int_equal(shader_of("shade: [{type: 'erode', map: 'builtin:soft', threshold: 0.3}]")->channel_count, 0);
    assert_int_equal(shader_of("shade: [{type: 'erode', map: 'builtin:soft', threshold: 'progress'}]")->channel_count,
                     4);
}

TEST(each_kind_of_record_carries_its_own_particles_channels) {
    static const char *const types[] = {"sprite", "point", "line", "mesh", "trail", "ribbon"};
    for (int i = 0; i < 2 * LENGTH(types); i++) {
        /* Every third particle dies, which leaves holes. A particle's x says which it is. */
        after(0.5, 60,
              text("emit: {bursts: [{count: 700}]}, variables: {mark: 'index'},"
                   "init: [{type: 'life', value: 'index %% 3 ? 9 : 0.1'}, {type: 'velocity', value: [0, 1, 0]},"
                   "       {type: 'position', zone: {type: 'point', center: ['index', 0, 'index %% 7']}}],"
                   "draw: {type: '%s', sort: '%s', shade: [{type: 'formula', code: 'opacity = uv.x * (mark + 1);'}]}",
                   types[i / 2], i % 2 ? "depth" : "none"));
        const mote_frame *frame =
            mote_world_draw(scene.world, &(mote_camera){.position = {350, 0, 2000}, .target = {350}});
        assert_int_equal(frame->batch_count, 1);
        assert_true(frame->batches[0].count >= 466);
        for (int k = 0; k < frame->batches[0].count; k++) {
            const float *position = (const void *)((const char *)frame->records + (size_t)k * frame->batches[0].stride);
            assert_near(channels_at(frame, k)[0], position[0] + 1, 1e-3);
        }
    }
}

TEST(instances_with_different_parameters_share_a_batch) {
    play("{mote: 1, parameters: {heat: 1}, emitters: [{emit: {bursts: [{count: 1}]},"
         "draw: {shade: [{type: 'formula', code: 'color = uv * heat;'}]}}]}");
    const mote_parameter hot = {"heat", {5}};
    assert_true(mote_play(scene.world, scene.effect, &(mote_play_options){.parameters = &hot, .parameter_count = 1}));
    const mote_frame *frame = draw();
    assert_int_equal(frame->batch_count, 1);
    assert_near(channels_at(frame, 0)[0], 1, 0);
    assert_near(channels_at(frame, 1)[0], 5, 0);
}

TEST(a_falling_particles_pixels_see_its_velocity) {
    after(1, 60,
          "emit: {bursts: [{count: 1}]}, update: [{type: 'accelerate', value: [0, -4, 0]}],"
          "draw: {shade: [{type: 'formula', code: 'opacity = uv.x + velocity.y;'}]}");
    assert_near(channels_at(draw(), 0)[0], -4, 1e-4);
}

TEST(equal_code_has_one_id) {
    static const char erode[] = "shade: [{type: 'erode', map: 'builtin:soft', threshold: %g}]";
    uint64_t id = shader_of(text(erode, 0.3))->id;
    assert_true(shader_of(text(erode, 0.3))->id == id);
    assert_true(shader_of(text(erode, 0.4))->id != id);
    id = shader_of("shade: [{type: 'ramp', color: {keys: [[0, 0], [0.3, 1], [1, 0.5]]}}]")->id;
    assert_true(shader_of("shade: [{type: 'ramp', color: {keys: [[0, 0], [0.4, 1], [1, 0.5]]}}]")->id != id);
}

TEST(lights_that_are_absent_cost_nothing) {
    const mote_shader *lit = shader_of("shade: [{type: 'light', normal: 'round'}]");
    assert_true(lit->is_lit);
    assert_false(mote_program_reads(pixel_program(lit, 0), FROM_WORLD, SURROUNDINGS_POINTS, MOTE_SURROUNDINGS));
    assert_true(pixel_program(lit, 0)->page_count < pixel_program(lit, 1)->page_count);
    assert_true(pixel_program(lit, 2)->page_count < pixel_program(lit, 3)->page_count);
}

TEST(mistakes_in_shading_are_named) {
    static const char *const cases[][2] = {
        {"maps: {noise: 'builtin:soft'}, shade: [{type: 'mask', map: 'nosie'}]", "did you mean \"noise\"?"},
        {"shade: [{type: 'formula', code: 'velocity = 0;'}]", "cannot change \"velocity\""},
        {"shade: [{type: 'formula', code: 'opacity = uv;'}]", "is a number"},
        {"shade: [{type: 'formula', code: 'color = sample(other, uv);'}]", "no map \"other\""},
        {"shade: [{type: 'formula', code: 'color = sample(texture);'}]", "sample(MAP, uv)"},
        {"stretch: 'sample_alpha(texture, 0)'", "only a draw's \"shade\""},
        {"shade: [{type: 'light'}, {type: 'light'}]", "lit once"},
        {"shade: [{type: 'light', positive: 'builtin:soft'}]", "give both"},
        {"shade: [{type: 'motion', map: 'builtin:soft'}]", "blend: true"},
        {"sheet: {columns: 2, blend: true}, shade: [{type: 'motion', map: 'builtin:soft'}]", "of 2 frames"},
        {"shade: [{type: 'warp'}]", "needs \"map\""},
        {"shade: [{type: 'blur'}]", "unknown shade type"},
        {"shade: [{type: 'drag'}]", "belongs in \"update\", not in \"shade\""},
        {"maps: {a: 'builtin:soft', A: 'builtin:soft'}", "twice"},
        {"maps: {a: 3}", "must be an object"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        const char *message = emitter_refusal(text("draw: {%s}", cases[i][0]));
        if (!strstr(message, cases[i][1])) fail_with("%s gave: %s", cases[i][0], message);
    }
}

static const char *repeated(const char *format, int count) {
    static char all[8192];
    size_t length = 0;
    for (int i = 1; i <= count; i++)
        length += (size_t)snprintf(all + length, sizeof all - length, "%s", text(format, i));
    return all;
}

TEST(the_limits_are_exact) {
    static const struct {
        const char *draw, *each, *message;
        int most;
    } limits[] = {
        {"maps: {%s}", "m%d: 'builtin:soft',", "at most 8 maps", MOTE_MAX_MAPS},
        {"shade: [%s]", "{type: 'rim', power: %d},", "at most 32", 32},
        {"shade: [{type: 'formula', code: '%s'}]", "opacity += min(uv.x, random(%d));", "at most 16 numbers",
         MOTE_MAX_CHANNELS},
        {"texture: 'builtin:square', maps: {m: 'builtin:soft'}, shade: [{type: 'formula', code: '%s'}]",
         "opacity *= sample_alpha(m, uv * %d);", "at most 32 times", 32},
    };
    for (int i = 0; i < LENGTH(limits); i++) {
        shader_of(text(limits[i].draw, repeated(limits[i].each, limits[i].most)));
        const char *beyond = text(limits[i].draw, repeated(limits[i].each, limits[i].most + 1));
        assert_non_null(strstr(emitter_refusal(text("draw: {%s}", beyond)), limits[i].message));
    }
}

TEST(a_frame_has_the_worlds_lighting_with_y_up_for_shaders) {
    scene.world_options.axes = MOTE_AXES_Z_UP;
    play_emitter("");
    mote_lighting lighting = {.sun_direction = {0, 0, 5}, .point_count = 1, .points = {{{1, 2, 3}, 4, {1, 1, 1}}}};
    assert_int_equal(mote_world_set_lighting(scene.world, &lighting), MOTE_OK);
    lighting.points[0].range = NAN;
    assert_int_equal(mote_world_set_lighting(scene.world, &lighting), MOTE_ERROR_ARGUMENT);
    float found[MOTE_SURROUNDINGS];
    mote_frame_surroundings(draw(), found);
    assert_vector(found + SURROUNDINGS_SUN_DIRECTION, 0, 1, 0, 0);
    assert_vector(found + SURROUNDINGS_POINTS, 1, 3, -2, 0);
    assert_near(found[SURROUNDINGS_POINTS + POINT_RANGE], 4, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_plain_draw_has_no_shader_and_no_name),
        CASE(a_pair_lies_in_the_plane_of_uv),
        CASE(constants_take_no_channel),
        CASE(each_kind_of_record_carries_its_own_particles_channels),
        CASE(instances_with_different_parameters_share_a_batch),
        CASE(a_falling_particles_pixels_see_its_velocity),
        CASE(equal_code_has_one_id),
        CASE(lights_that_are_absent_cost_nothing),
        CASE(mistakes_in_shading_are_named),
        CASE(the_limits_are_exact),
        CASE(a_frame_has_the_worlds_lighting_with_y_up_for_shaders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
