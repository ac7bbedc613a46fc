/* What goes into a frame. */
#include "scene.h"

#include <stdio.h>

static const mote_camera flat = {.position = {0, 0, 10}, .height = 64, .aspect = 1};
static const mote_frame *frame;

static const void *records_of(int batch, mote_batch_kind kind, int count) {
    frame = mote_world_draw(scene.world, &flat);
    if (!frame || batch >= frame->batch_count) fail_with("there is no batch %d", batch);
    assert_int_equal(frame->batches[batch].kind, kind);
    assert_int_equal(frame->batches[batch].count, count);
    return (const char *)frame->records + frame->batches[batch].offset;
}

TEST(a_sprite_is_packed_and_premultiplied) {
    one_after(
        1, 60,
        "init: [{type: 'velocity', value: [1, 2, 3]}, {type: 'size', value: [4, 5]}, {type: 'color', value: [1, 0.5, 0]},"
        "{type: 'opacity', value: 0.5}, {type: 'angle', value: -90}, {type: 'frame', value: -0.75}],"
        "draw: {blend: 'add', intensity: 2, pivot: [0.5, 0], sheet: {columns: 2, rows: 2, frames: 3, blend: true}}");
    const mote_sprite *sprite = records_of(0, MOTE_BATCH_SPRITES, 1);
    const mote_material *material = frame->batches->material;
    assert_int_equal(sizeof *sprite, 32);
    assert_vector(sprite->position, 1, 2, 3, 1e-6);
    assert_vector(((float[]){sprite->width, sprite->height, sprite->angle}), 4, 5, 49152, 0);
    assert_vector(sprite->color, 32768, 16384, 0, 1);
    assert_near(sprite->cell * material->cell_scale, 2.25, 0);
    assert_true(material->blend == MOTE_BLEND_ADD && material->intensity == 2 && material->pivot[1] == 0 &&
                material->frames == 3);
}

TEST(the_dead_leave_no_records_and_the_order_holds) {
    after(
        3, 60,
        "emit: {rate: 3000}, init: [{type: 'life', value: {min: 0.1, max: 2}}, {type: 'formula', code: 'position.x = id;'}]");
    const mote_sprite *sprites = records_of(0, MOTE_BATCH_SPRITES, scene.count);
    assert_all(sprites[p - scene.particles].position[0] == (float)p->id && p->age < p->life &&
               (p == scene.particles || p->id > p[-1].id));
    assert_int_equal(mote_world_stats(scene.world).drawn, scene.count);
}

TEST(a_texture_list_gives_each_particle_one) {
    after(0, 60, "emit: {bursts: [{count: 3000}]}, draw: {texture: ['builtin:disc', 'builtin:ring', 'builtin:star']}");
    const mote_sprite *sprites = records_of(0, MOTE_BATCH_SPRITES, 3000);
    assert_all(sprites[p->id].cell < 3);
    assert_mean(sprites[p->id].cell == 2, 1.0 / 3, 0.04);
}

TEST(quads_face_as_they_are_told) {
    one_after(
        0, 60,
        "init: [{type: 'velocity', value: [10, 0, 0]}, {type: 'size', value: [2, 4, 6]}, {type: 'rotation', value: [90, 90, 0]}],"
        "draw: [{facing: 'velocity', stretch: 2}, {facing: 'upright', blend: 'add'}, {facing: 'free'}, {type: 'line', width: 3}, {type: 'mesh'}]");
    const mote_quad *quad = records_of(0, MOTE_BATCH_QUADS, 1);
    assert_vector(quad->up, 24, 0, 0, 1e-5);
    assert_vector(quad->right, 0, -2, 0, 1e-5);
    quad = records_of(1, MOTE_BATCH_QUADS, 1);
    assert_vector(quad->right, 2, 0, 0, 1e-5);
    quad = records_of(2, MOTE_BATCH_QUADS, 1);
    assert_vector(quad->right, 0, 0, -2, 1e-5);
    assert_vector(quad->up, 4, 0, 0, 1e-5);
    quad = records_of(3, MOTE_BATCH_LINES, 1);
    assert_vector(quad->up, 4, 0, 0, 1e-5);
    const mote_model *model = records_of(4, MOTE_BATCH_MESHES, 1);
    assert_vector(model->axes[2], 0, -6, 0, 1e-5);
}

TEST(a_spin_is_still_smooth_after_a_week) {
    one_after(
        0, 60,
        "init: [{type: 'spin', value: 77.7}, {type: 'tumble', value: [0, 0, 77.7]}], draw: [{}, {facing: 'free'}]");
    for (int second = 0; second < 7 * 86400; second++) mote_world_step(scene.world, 1);
    double before[2] = {0};
    for (int step = 0; step < 20; step++, mote_world_step(scene.world, 1.0 / 144)) {
        const mote_sprite *sprite = records_of(0, MOTE_BATCH_SPRITES, 1);
        const mote_quad *quad = records_of(1, MOTE_BATCH_QUADS, 1);
        double now[2] = {sprite->angle * 360.0 / 65536, atan2f(quad->right[1], quad->right[0]) * 90 / HALF_TURN};
        if (step) assert_near(remainder(now[0] - before[0], 360), 77.7 / 144, 0.02);
        if (step) assert_near(remainder(now[1] - before[1], 180), 77.7 / 144, 0.02);
        memcpy(before, now, sizeof now);
    }
}

TEST(an_orbit_counts_in_the_direction_drawn) {
    one_after(
        0.001, 1000,
        "init: [{type: 'formula', code: 'position.x = 5;'}], update: [{type: 'orbit', speed: 90, axis: [0, 0, 1]}], draw: {type: 'line'}");
    assert_vector(((const mote_quad *)records_of(0, MOTE_BATCH_LINES, 1))->up, 0, 1, 0, 2e-3);
    one_after(
        0.1, 60,
        "update: [{type: 'accelerate', value: [9e3, 0, 0]}, {type: 'limit_speed', value: 1}], draw: {type: 'line'}");
    assert_vector(((const mote_quad *)records_of(0, MOTE_BATCH_LINES, 1))->up, 1, 0, 0, 1e-5);
}

/* Checks that the only batch is one joined strip along x, 4 wide, and gives its two ends. */
static void measure_strip(float ends[2]) {
    frame = mote_world_draw(scene.world, &flat);
    assert_int_equal(frame->batch_count, 1);
    const mote_strip_point *head = frame->records, *tail = head + frame->batches->count - 1;
    for (const mote_strip_point *point = head; point < tail; point++) {
        assert_true(point->link == MOTE_STRIP_DRAWN && point->width == 4);
        assert_true(point[1].u > point->u && point[1].position[0] < point->position[0]);
    }
    assert_true(head->u == 0 && tail->u == 1 && tail->link == MOTE_STRIP_END);
    ends[0] = head->position[0];
    ends[1] = tail->position[0];
}

/* Checks that the only batch has so many points, and gives how many pieces they make. */
static int pieces_of(int count) {
    const mote_strip_point *points = records_of(0, MOTE_BATCH_STRIPS, count);
    int pieces = 0;
    for (int i = 0; i < count; i++) pieces += points[i].link == MOTE_STRIP_DRAWN;
    return pieces;
}

TEST(a_trail_grows_covers_its_length_and_drains) {
    static const double moments[][3] = {{0.2, 2, 0}, {0.93, 9.3, 4.3}, {1.3, 10, 8}};
    EACH_FRAME_RATE(fps) {
        for (int i = 0; i < LENGTH(moments); i++) {
            after(moments[i][0], fps,
                  "emit: {bursts: [{count: 1}]}, init: [{type: 'life', value: 1}, {type: 'size', value: 4},"
                  "{type: 'velocity', value: [10, 0, 0]}], draw: {type: 'trail'}");
            float ends[2];
            measure_strip(ends);
            assert_vector(((float[]){ends[0], ends[1], 0}), moments[i][1], moments[i][2], 0, 2e-3);
        }
        assert_true(mote_is_playing(scene.world, scene.id));
        run(0.25, fps);
        assert_false(mote_is_playing(scene.world, scene.id));
    }
}

TEST(a_wrap_breaks_a_trail) {
    one_after(
        0.7, 60,
        "init: [{type: 'size', value: 4}, {type: 'velocity', value: [10, 0, 0]}], update: [{type: 'bounds', size: 10.1}], draw: {type: 'trail'}");
    float ends[2];
    measure_strip(ends);
    assert_near(ends[0], -3.1, 1e-3);
    assert_near(ends[1], -5, 0.17);
}

TEST(a_ribbon_joins_its_particles_until_a_teleport) {
    after(
        1, 60,
        "emit: {rate: 1000}, init: [{type: 'size', value: 4}, {type: 'velocity', value: [-10, 0, 0]}], draw: {type: 'ribbon'}");
    float ends[2];
    measure_strip(ends);
    assert_vector(((float[]){ends[0], ends[1], 0}), -0.005, -9.995, 0, 1e-4);
    mote_teleport(scene.world, scene.id, &(mote_transform){.position = {5}});
    run(0.1, 60);
    assert_int_equal(pieces_of(1100), 1100 - 2);
    play(
        "{mote: 1, emitters: [{emit: {bursts: [{count: 3}]}, init: [{type: 'radial_velocity', speed: 1}], draw: {type: 'none'}},"
        "{emit: {events: [{on: 'alive', of: 'emitter1', rate: 20}]}, draw: {type: 'ribbon'}}]}");
    run(1, 60);
    assert_int_equal(pieces_of(3 * 20), 3 * 19);
}

TEST(a_sorted_strip_comes_piece_by_piece_from_far_to_near) {
    after(0, 60,
          "emit: {bursts: [{count: 6}]}, draw: {type: 'ribbon', sort: 'depth'},"
          "init: [{type: 'formula', code: 'position = [index, 0, -abs(index - 2.2)];'}]");
    assert_int_equal(pieces_of(4 * 5), 5);
    static const float firsts[] = {5, 4, 1, 3, 2};
    const mote_strip_point *piece = frame->records;
    for (int i = 0; i < 5; i++, piece += 4) {
        assert_true(piece[1].link == MOTE_STRIP_DRAWN && piece[1].position[0] == firsts[i]);
        assert_true(piece[2].position[0] == firsts[i] - 1 && piece[3].link == MOTE_STRIP_END);
        assert_int_equal(piece[0].link, firsts[i] < 5 ? MOTE_STRIP_HIDDEN : MOTE_STRIP_END);
        assert_int_equal(piece[2].link, firsts[i] > 1 ? MOTE_STRIP_HIDDEN : MOTE_STRIP_END);
    }
}

TEST(every_point_of_a_trail_lies_where_its_particle_was) {
    static const char *const spaces[] = {"world", "local"};
    for (int trial = 0; trial < 4; trial++) {
        char text[512];
        (void)snprintf(
            text, sizeof text,
            "{mote: 1, emitters: [{space: '%s', emit: {rate: 300}, draw: {type: 'trail', length: 0.4, points: %d},"
            "init: [{type: 'life', value: {min: 0.01, max: 1}}, {type: 'velocity', value: [0, 10, 0]},"
            "{type: 'formula', code: 'position.z = -id; size = life;'}]}]}",
            spaces[trial % 2], trial < 2 ? 3 : 23);
        play(text);
        mote_teleport(scene.world, scene.id, &(mote_transform){.position = {3}});
        run(1.23, 47);
        frame = mote_world_draw(scene.world, &flat);
        const mote_strip_point *head = frame->records, *end = head + frame->batches->count, *tail;
        assert_true(end - head > 400);
        for (; head < end; head = tail + 1) {
            for (tail = head; tail->link == MOTE_STRIP_DRAWN;) tail++;
            float top = head->position[1], bottom = tail->position[1], born = (0.5F - head->position[2]) / 300;
            assert_near(top, 10 * fminf(1.23F - born, head->width), 2e-3);
            if (trial >= 2) assert_near(bottom, 10 * fmaxf(1.23F - born - 0.4F, 0), 2e-3);
            for (const mote_strip_point *point = head; point <= tail; point++)
                assert_vector(point->position, 3, top + (bottom - top) * point->u, head->position[2], 2e-3);
        }
    }
}

TEST(layers_then_depth_order_the_batches) {
    play(
        "{mote: 1, emitters: [{emit: {bursts: [{count: 2}]}, init: [{type: 'formula', code: 'position.z = 0.5 - 4 * id;'}], draw: {sort: 'depth', blend: 'add'}},"
        "{emit: {bursts: [{count: 1}]}}]}");
    mote_play(scene.world, scene.effect, &(mote_play_options){.position = {0, 0, -2}});
    mote_play(scene.world, scene.effect, &(mote_play_options){.position = {0, 0, 5}, .layer = -1});
    static const float depths[] = {1.5F, 5, 5.5F, -5.5F, -3.5F, -2, -1.5F, 0, 0.5F};
    const mote_sprite *sprites = records_of(0, MOTE_BATCH_SPRITES, 1);
    for (int i = 0; i < LENGTH(depths); i++) assert_near(sprites[i].position[2], depths[i], 0);
    assert_int_equal(frame->batch_count, 8);
}

TEST(opaque_draws_go_first_in_their_layer) {
    play(
        "{mote: 1, emitters: [{emit: {bursts: [{count: 1}]}, draw: [{}, {blend: 'opaque', sort: 'depth'}, {blend: 'opaque', depth_test: false}]}]}");
    mote_play(scene.world, scene.effect, &(mote_play_options){.position = {0, 0, 2}});
    mote_play(scene.world, scene.effect, &(mote_play_options){.position = {0, 0, -9}, .layer = -1});
    static const char wanted[] = "Oao"
                                 "Oaoao"; /* a capital for one that writes depth */
    records_of(3, MOTE_BATCH_SPRITES, 2);
    assert_int_equal(frame->batch_count, LENGTH(wanted) - 1);
    for (int i = 0; i < frame->batch_count; i++) {
        const mote_material *material = frame->batches[i].material;
        assert_int_equal(material->blend != MOTE_BLEND_OPAQUE ? 'a' : material->depth_test ? 'O' : 'o', wanted[i]);
    }
}

TEST(what_is_out_of_view_is_culled) {
    one_after(0, 60, "init: [{type: 'size', value: 20}]");
    static const double places[][4] = {{38, 0, 0, 1}, {60, 0, 0, 0}, {0, -60, 0, 0}, {0, 0, 40, 0}, {0, 0, -9000, 1}};
    for (int i = 0; i < LENGTH(places); i++) {
        mote_kill(scene.world, scene.id);
        scene.id = mote_play(scene.world, scene.effect,
                             &(mote_play_options){.position = {places[i][0], places[i][1], places[i][2]}});
        assert_int_equal(mote_world_draw(scene.world, &flat)->batch_count, places[i][3]);
        assert_int_equal(mote_world_stats(scene.world).culled, 1 - places[i][3]);
    }
}

static void *give_buffer(void *user, size_t size) {
    assert_int_equal(size, 64);
    return user;
}

TEST(a_frame_can_go_into_the_hosts_buffer_and_outlives_its_effect) {
    _Alignas(16) mote_sprite buffer[3] = {[2].width = 77};
    after(0, 60, "emit: {bursts: [{count: 2}]}");
    assert_null(mote_world_draw_into(scene.world, NULL, give_buffer, NULL));
    frame = mote_world_draw_into(scene.world, NULL, give_buffer, buffer);
    assert_true(frame->records == buffer && buffer[1].width == 1 && buffer[2].width == 77);
    mote_kill(scene.world, scene.id);
    mote_effect_release(scene.effect);
    scene.effect = NULL;
    assert_int_equal(frame->batches->material->texture->image.pixels[0], 255);
}

static void *give_all(void *user, size_t size) {
    (void)size;
    return user;
}

TEST(no_kind_of_record_spills_beyond_the_frame) {
    static const char *const drawings[] = {"{}", "{facing: 'free'}", "{type: 'mesh'}"};
    static _Alignas(16) unsigned char buffer[8192];
    for (mote_simd simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_WASM; simd++) {
        scene.world_options.simd = simd;
        for (int i = 0; mote_simd_name(simd) && i < 60; i++) {
            after(
                0.1, 60,
                text(
                    "emit: {bursts: [{count: %d}]}, init: [{type: 'life', value: 'fract((id + 0.5) / 11) > 0.9 ? 0.05 : 1'}], draw: %s",
                    i + 1, drawings[i % 3]));
            memset(buffer, 77, sizeof buffer);
            frame = mote_world_draw_into(scene.world, NULL, give_all, buffer);
            assert_int_equal(frame->batches->count, i + 1 - (i + 1) / 11);
            for (size_t at = frame->size; at < sizeof buffer; at++) assert_int_equal(buffer[at], 77);
        }
    }
}

TEST(a_material_can_follow_a_parameter) {
    play("{mote: 1, parameters: {glow: 1}, emitters: [{emit: {bursts: [{count: 1}]}, draw: {intensity: 'glow * 2'}}]}");
    mote_play(scene.world, scene.effect, NULL);
    records_of(0, MOTE_BATCH_SPRITES, 2);
    mote_set_number(scene.world, scene.id, "glow", 3);
    records_of(1, MOTE_BATCH_SPRITES, 1);
    assert_true(frame->batches[0].material->intensity == 6 && frame->batches[1].material->intensity == 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_sprite_is_packed_and_premultiplied),
        CASE(the_dead_leave_no_records_and_the_order_holds),
        CASE(a_texture_list_gives_each_particle_one),
        CASE(quads_face_as_they_are_told),
        CASE(a_spin_is_still_smooth_after_a_week),
        CASE(an_orbit_counts_in_the_direction_drawn),
        CASE(a_trail_grows_covers_its_length_and_drains),
        CASE(a_wrap_breaks_a_trail),
        CASE(a_ribbon_joins_its_particles_until_a_teleport),
        CASE(a_sorted_strip_comes_piece_by_piece_from_far_to_near),
        CASE(every_point_of_a_trail_lies_where_its_particle_was),
        CASE(layers_then_depth_order_the_batches),
        CASE(opaque_draws_go_first_in_their_layer),
        CASE(what_is_out_of_view_is_culled),
        CASE(a_frame_can_go_into_the_hosts_buffer_and_outlives_its_effect),
        CASE(no_kind_of_record_spills_beyond_the_frame),
        CASE(a_material_can_follow_a_parameter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
