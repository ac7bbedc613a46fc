/* The keys of a draw that shape each particle's record, and the draws that are lights. */
#include "mote/light.h"
#include "scene.h"

static const mote_camera flat = {.position = {0, 0, 100}, .height = 64, .aspect = 1};
static const mote_frame *frame;

static const void *records_of(int batch, mote_batch_kind kind) {
    frame = mote_world_draw(scene.world, &flat);
    if (!frame || batch >= frame->batch_count) fail_with("there is no batch %d", batch);
    assert_int_equal(frame->batches[batch].kind, kind);
    return (const char *)frame->records + frame->batches[batch].offset;
}

TEST(a_draw_multiplies_the_size_colour_and_opacity_for_itself) {
    particle p = one_after(
        1, 60,
        "init: [{type: 'life', value: 2}, {type: 'size', value: [2, 4]}, {type: 'color', value: [1, 0.5, 1]}],"
        "draw: [{size: [3, 'progress'], color: '#00ffff80', opacity: {keys: [[0, 1], [1, 0]]}}, {}]");
    const mote_sprite *sprites = records_of(0, MOTE_BATCH_SPRITES);
    assert_vector(((float[]){sprites->width, sprites->height, sprites->color[3]}), 6, 2, 16448, 0.01);
    assert_vector(sprites->color, 0, 8224, 16448, 1);
    assert_vector(((float[]){sprites[1].width, sprites[1].height, sprites[1].color[3]}), 2, 4, 65535, 0);
    assert_vector(p.size, 2, 4, 2, 0);
    mote_box box;
    one_after(0, 60, "draw: {size: 50}");
    assert_true(mote_instance_bounds(scene.world, scene.id, &box) && box.max[0] >= 25);
}

TEST(each_particle_may_have_its_own_intensity) {
#define BY_INDEX "intensity: {over: 'index', keys: [[0, 0.5], [1, 2], [2, 8]]}"
    static const double wanted[] = {0.5, 2, 8};
    after(0, 60,
          "emit: {bursts: [{count: 3}]}, init: [{type: 'opacity', value: 0.5}], draw: [{blend: 'add', " BY_INDEX
          "}, {" BY_INDEX "}]");
    const mote_sprite *adding = records_of(0, MOTE_BATCH_SPRITES);
    const char *covering = records_of(1, MOTE_BATCH_SPRITES);
    assert_null(frame->batches[0].material->shader);
    assert_near(frame->batches[1].material->intensity, 1, 0);
    for (int i = 0; i < 3; i++, covering += frame->batches[1].stride) {
        const mote_sprite *own = (const void *)covering;
        assert_near(adding[i].color[0] * frame->batches[0].material->intensity / 65535, wanted[i] / 2, 1e-3);
        assert_near(own->color[3], 32768, 1);
        assert_near(*(const float *)(own + 1), wanted[i], 1e-6);
    }
}

TEST(an_error_names_the_module_for_another_engines_word) {
    assert_contains(emitter_refusal("lifetime: 2"), "{type: \"life\"");
    assert_contains(emitter_refusal("update: [{type: 'gravity'}]"), "{type: \"accelerate\"");
    assert_contains(emitter_refusal("update: [{type: 'Noise'}]"), "{type: \"turbulence\"");
}

TEST(the_curve_of_an_intensity_goes_over_the_cycle) {
    after(
        1, 60,
        "emit: {bursts: [{time: 0.75, count: 1}]}, init: [{type: 'life', value: 9}],"
        "draw: [{intensity: {keys: [[0, 0], [2, 6]]}}, {blend: 'add', intensity: {keys: [[0, 'saturate(id)'], [2, 6]]}}]");
    const mote_sprite *sprites = records_of(0, MOTE_BATCH_SPRITES);
    assert_near(frame->batches[0].material->intensity, 3, 1e-5);
    assert_near(sprites[1].color[0] * frame->batches[1].material->intensity / 65535, 3, 0.01);
}

static const mote_material *material_of(const char *draw) {
    one_after(0, 60, text("draw: {%s}", draw));
    return mote_effect_material(scene.effect, 0, NULL);
}

TEST(a_texture_repeats_where_coordinates_call_for_it) {
    static const char *const tiled =
        "type: 'mesh', mesh: 'data:,v 0 0 0%0Av 1 0 0%0Av 0 1 0%0Avt 0 0%0Avt 3 0%0Af 1/1 2/2 3/1'";
    assert_false(material_of("")->repeats);
    assert_true(material_of("wrap: 'repeat'")->repeats);
    assert_false(material_of("type: 'mesh', mesh: 'builtin:ring'")->repeats);
    assert_true(material_of(tiled)->repeats);
    assert_false(material_of(text("%s, wrap: 'clamp'", tiled))->repeats);
    assert_true(material_of("type: 'trail', tile: 2")->repeats);
    assert_false(material_of("type: 'mesh'")->culls_back);
    assert_true(material_of("type: 'mesh', cull: 'back'")->culls_back);
}

static const mote_model *model_facing(const char *facing, const char *init) {
    one_after(0, 60,
              text("init: [{type: 'size', value: [1, 2, 3]}, %s], draw: {type: 'mesh', facing: '%s'}", init, facing));
    frame = mote_world_draw(scene.world, &(mote_camera){.position = {30, 40, 0}, .fov = 40, .aspect = 1});
    return frame->records;
}

TEST(a_mesh_faces_as_it_is_told_and_then_turns) {
    const mote_model *model = model_facing("velocity", "{type: 'velocity', value: [3, 4, 0]}");
    assert_vector(model->axes[0], 0.8, -0.6, 0, 1e-6);
    assert_vector(model->axes[1], 1.2, 1.6, 0, 1e-6);
    assert_vector(model->axes[2], 0, 0, 3, 1e-6);
    model = model_facing("velocity", "{type: 'velocity', value: [0, -5, 0]}, {type: 'rotation', value: [90, 0, 0]}");
    assert_vector(model->axes[0], -1, 0, 0, 1e-6);
    assert_vector(model->axes[2], 0, 3, 0, 1e-6);
    assert_vector(model_facing("camera", "")->axes[2], 1.8, 2.4, 0, 1e-6);
    model = model_facing("upright", "");
    assert_vector(model->axes[1], 0, 2, 0, 1e-6);
    assert_vector(model->axes[2], 3, 0, 0, 1e-6);
}

/* Both run from x = 10 at the head back to x = 5, and are 4 wide. At x, the particle had turned by 9 * x degrees. */
static const mote_strip_point *strip_of(bool is_trail, double fps, const char *keys) {
    after(
        1, fps,
        text(
            is_trail
                ? "emit: {bursts: [{count: 1}]}, init: [{type: 'size', value: 4}, {type: 'velocity', value: [10, 0, 0]},"
                  "{type: 'tumble', value: [0, 0, 90]}], draw: {type: 'trail', %s}"
                : "emit: {bursts: [{count: 11}]}, init: [{type: 'size', value: 4}, {type: 'formula', code:"
                  "'position.x = 5 + index / 2; angle = 9 * position.x;'}], draw: {type: 'ribbon', %s}",
            keys));
    return records_of(0, MOTE_BATCH_STRIPS);
}

#define EACH_POINT(point, first)                                                                                       \
    for (const mote_strip_point *point = (first); (point) < (first) + frame->batches->count; (point)++)

TEST(a_strip_reads_along) {
    for (int is_trail = 0; is_trail < 2; is_trail++) {
        const mote_strip_point *first =
            strip_of(is_trail, 60, "width: '1 - along', opacity: 'along * along', color: ['along', 0, 1]");
        assert_in_range(frame->batches->count, 11, 33);
        EACH_POINT(point, first) {
            double along = (10 - point->position[0]) / 5;
            assert_near(point->u, along, 1e-4);
            assert_near(point->width, 4 * (1 - along), 1e-4);
            assert_vector(point->color, 65535 * along * along * along, 0, 65535 * along * along, 3);
            assert_int_equal(point->link, along < 0.9999 ? MOTE_STRIP_DRAWN : MOTE_STRIP_END);
        }
        mote_box box;
        strip_of(is_trail, 60, "width: {over: 'along', keys: [[0, 0], [0.3, 20], [1, 0]]}");
        assert_true(mote_instance_bounds(scene.world, scene.id, &box) && box.max[1] >= 40);
    }
    assert_contains(emitter_refusal("draw: {opacity: 'along'}"), "only the values of a trail or a ribbon");
    assert_near(one_after(0, 60, "variables: {along: 3}, update: [{type: 'turn', value: 'along'}]").angle, 3, 0);
}

TEST(a_strip_tiles_by_length) {
    for (int is_trail = 0; is_trail < 2; is_trail++) {
        const mote_strip_point *first = strip_of(is_trail, 60, "tile: 2");
        EACH_POINT(point, first) assert_near(point->u, (10 - point->position[0]) / 2, 1e-4);
        assert_near(first[frame->batches->count - 1].u, 2.5, 1e-4);
    }
}

TEST(a_blade_lies_along_the_x_axis_that_its_particle_had_there) {
    for (int trial = 0; trial < 4; trial++) {
        bool is_z_up = trial / 2;
        scene.world_options.axes = is_z_up ? MOTE_AXES_Z_UP : MOTE_AXES_Y_UP;
        const mote_strip_point *top = strip_of(trial % 2, 50, "facing: 'free', width: 0.5");
        const mote_strip_point *end = top + frame->batches->count;
        for (assert_true(end - top >= 22); top < end; top += 2) {
            const mote_strip_point *bottom = top + 1;
            double x = (top->position[0] + bottom->position[0]) / 2, turn = x * HALF_TURN / 20;
            assert_near(top->position[0] - x, cos(turn), 1e-3);
            assert_near(top->position[1 + is_z_up], sin(turn), 1e-3);
            assert_near(bottom->position[1 + is_z_up], -sin(turn), 1e-3);
            assert_near(bottom->u, (10 - x) / 5, 1e-4);
            assert_int_equal(bottom->link, top + 2 < end ? MOTE_STRIP_BLADE : MOTE_STRIP_END);
        }
    }
}

/* The particle at x has an age of x / 10, and is turned by 9 * x degrees. A turn may read the camera. */
TEST(turn_turns_a_blade) {
    static const char *const starts[] = {
        "emit: {bursts: [{count: 1}]}, draw: {type: 'trail', length: 2, facing: 'free'}",
        "emit: {rate: 20}, draw: {type: 'ribbon', facing: 'free'}"};
    for (int i = 0; i < 2; i++) {
        after(1, 50,
              text("%s, init: [{type: 'size', value: 2}, {type: 'velocity', value: [10, 0, 0]}], update: ["
                   "{type: 'turn', value: '30 + 90 * age'}, {type: 'turn', value: 'min(length(camera.position), 0)'}]",
                   starts[i]));
        const mote_strip_point *top = records_of(0, MOTE_BATCH_STRIPS), *end = top + frame->batches->count;
        for (assert_true(end - top >= 20); top < end; top += 2) {
            double x = (top[0].position[0] + top[1].position[0]) / 2, turn = (30 + 9 * x) * HALF_TURN / 180;
            assert_near(top->position[0] - x, cos(turn), 2e-3);
            assert_near(top->position[1], sin(turn), 2e-3);
        }
    }
}

static void keep_warning(void *user, const mote_error *problem) {
    *(mote_error *)user = *problem;
}

TEST(a_facing_that_a_strip_cannot_take_is_a_warning) {
    mote_error warning = {0};
    scene.effect_options = (mote_effect_options){.report = keep_warning, .user = &warning};
    assert_int_equal(strip_of(true, 60, "facing: 'upright'")->link, MOTE_STRIP_DRAWN);
    assert_contains(warning.message, "\"camera\" or \"free\"");
}

TEST(a_light_draw_gives_the_frame_point_lights) {
    scene.play_options = (mote_play_options){.position = {1, 2, 3}, .scale = 2};
    after(0, 60,
          "emit: {bursts: [{count: 3}]}, init: [{type: 'formula', code: 'position.x = index; color = [1, 0.5, 0];'}],"
          "draw: {type: 'light', range: '3 + index', intensity: 10, opacity: 'index / 2'}");
    frame = mote_world_draw(scene.world, &flat);
    assert_int_equal(frame->batch_count, 0);
    assert_int_equal(frame->light_count, 2);
    assert_vector(frame->lights[0].position, 3, 2, 3, 1e-6);
    assert_vector(frame->lights[0].color, 5, 5 * 0.21404, 0, 1e-3);
    assert_vector(((float[]){frame->lights[1].range, frame->lights[1].color[0], frame->lights[1].inverse_square}), 10,
                  10, 0, 1e-3);
    assert_int_equal(frame->lighting->point_count, 2);
    assert_memory_equal(frame->lighting->points, &frame->lights[1], sizeof(mote_point_light));
}

TEST(a_light_counts_while_it_reaches_into_the_view) {
    for (int x = 40; x <= 50; x += 10) {
        scene.play_options = (mote_play_options){.position = {x, 0, 0}};
        one_after(0, 60, "draw: [{}, {type: 'light', range: 10, falloff: 'inverse_square'}]");
        frame = mote_world_draw(scene.world, &flat);
        assert_int_equal(frame->batch_count, 0);
        assert_int_equal(frame->light_count, x == 40);
        if (x == 40) assert_near(frame->lights->inverse_square, 1, 0);
    }
}

TEST(a_draw_that_is_kept_apart_has_its_name_and_leaves_a_crowd_joined) {
#define ONE "emit: {bursts: [{count: 1}]}"
    play("{mote: 1, emitters: [{name: 'dust', " ONE "}, {name: 'chips', " ONE "},"
         "{name: 'glints', " ONE ", draw: [{blend: 'add'}, {name: 'halo', blend: 'add'}]}]}");
    for (int i = 1; i < 20; i++) mote_play(scene.world, scene.effect, &(mote_play_options){.position = {0, 0, i}});
    mote_draw_options options = {(const char *[]){"chips", "halo", "absent"}, 3};
    assert_int_equal(mote_world_set_draw_options(scene.world, &options), MOTE_OK);
    records_of(2, MOTE_BATCH_QUADS);
    assert_int_equal(frame->batch_count, 3);
    for (int i = 0; i < 3; i++) {
        assert_string_equal(frame->batches[i].material->name, i < 2 ? options.apart[i] : "");
        assert_int_equal(frame->batches[i].count, i < 2 ? 20 : 40);
    }
    options.apart_count = MOTE_MAX_APART + 1;
    assert_int_equal(mote_world_set_draw_options(scene.world, &options), MOTE_ERROR_ARGUMENT);
}

TEST(meshes_out_of_view_are_kept_for_their_shadows_if_the_host_asks) {
    const mote_camera away = {.position = {0, 0, 10}, .target = {0, 0, 20}};
    for (int is_mesh = 0; is_mesh < 2; is_mesh++) {
        one_after(0, 60, is_mesh ? "draw: {type: 'mesh'}" : "draw: {}");
        assert_int_equal(mote_world_draw(scene.world, &away)->batch_count, 0);
        mote_world_set_draw_options(scene.world, &(mote_draw_options){.keeps_meshes = true});
        assert_int_equal(mote_world_draw(scene.world, &away)->batch_count, is_mesh);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_draw_multiplies_the_size_colour_and_opacity_for_itself),
        CASE(each_particle_may_have_its_own_intensity),
        CASE(an_error_names_the_module_for_another_engines_word),
        CASE(the_curve_of_an_intensity_goes_over_the_cycle),
        CASE(a_texture_repeats_where_coordinates_call_for_it),
        CASE(a_mesh_faces_as_it_is_told_and_then_turns),
        CASE(a_strip_reads_along),
        CASE(a_strip_tiles_by_length),
        CASE(a_blade_lies_along_the_x_axis_that_its_particle_had_there),
        CASE(turn_turns_a_blade),
        CASE(a_facing_that_a_strip_cannot_take_is_a_warning),
        CASE(a_light_draw_gives_the_frame_point_lights),
        CASE(a_light_counts_while_it_reaches_into_the_view),
        CASE(a_draw_that_is_kept_apart_has_its_name_and_leaves_a_crowd_joined),
        CASE(meshes_out_of_view_are_kept_for_their_shadows_if_the_host_asks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
