/* Sub-emitters. */
#include "scene.h"

static int children_after(double seconds, double fps, const char *parent, const char *child) {
    play(text("{mote: 1, emitters: [{name: 'child', %s}, {name: 'parent', %s}]}", child, parent));
    run(seconds, fps);
    return look("child");
}

TEST(children_are_born_where_and_when_a_parent_dies) {
    static const char *const motions[] = {"", "{type: 'limit_speed', value: 99}"};
    for (int i = 0; i < LENGTH(motions); i++) {
        EACH_FRAME_RATE(fps) {
            const char *parent = text(
                "emit: {bursts: [{count: 100}]}, init: [{type: 'life', value: 0.26}, {type: 'velocity', value: [10, 0, 0]}], update: [%s]",
                motions[i]);
            assert_int_equal(
                children_after(0.5, fps, parent,
                               "emit: {events: [{on: 'death', of: 'parent', count: 5}]},"
                               "init: [{type: 'position', zone: {type: 'point', center: [0, 'index', 'count']}}]"),
                500);
            assert_all(fabs(p->position[0] - 2.6) < 1e-4 && fabs(p->age - 0.24) < 1e-5 && p->position[1] == p->id % 5 &&
                       p->position[2] == 5);
        }
    }
}

TEST(children_inherit_what_they_ask_for) {
    children_after(
        1, 60,
        "emit: {rate: 50}, variables: {unused: 1, hue: {min: [0, 0, 0], max: 1}, litter: 'id < 10 ? 2 : 0'},"
        "init: [{type: 'color', value: 'hue'}, {type: 'velocity', value: [0, 4, 3]}, {type: 'spin', value: 100}, {type: 'angle', value: 7}],"
        "update: [{type: 'drag', value: 9}]",
        "emit: {events: [{on: 'birth', of: 'parent', count: 'parent.litter'}]}, init: [{type: 'color', value: 'parent.color'},"
        "{type: 'rotation', value: 'parent.hue'}, {type: 'formula', code: 'size = [parent.speed, parent.id, parent.angle];'}]");
    assert_int_equal(scene.count, 20);
    assert_all(p->color[1] == p->rotation[1] && p->size[0] == 5 && p->size[1] == floorf((float)p->id / 2) &&
               fabsf(p->size[2] - 7) < 1e-3);
}

TEST(every_bounce_makes_its_own_children) {
    children_after(
        1.5, 10,
        "emit: {bursts: [{count: 1}]}, init: [{type: 'velocity', value: [0, -4, 0]}], update: ["
        "{type: 'collide', bounce: 1, shape: {type: 'plane', center: [0, -1, 0]}},"
        "{type: 'collide', bounce: 1, shape: {type: 'plane', center: [0, 1, 0], axis: [0, -1, 0]}}]",
        "emit: {events: [{on: 'collision', of: 'parent'}]}, init: [{type: 'rotation', value: 'event.normal'}, {type: 'mass', value: {min: 1, max: 2}}]");
    assert_int_equal(scene.count, 3);
    assert_all(fabs(p->age - (1.25 - 0.5 * p->id)) < 1e-5 && fabsf(p->position[1] + p->rotation[1]) < 1e-5 &&
               fabsf(p->rotation[1]) == 1);
    assert_true(scene.particles[0].mass != scene.particles[2].mass);
}

TEST(a_living_parent_sheds_children_along_its_path) {
    EACH_FRAME_RATE(fps) {
        assert_int_equal(
            children_after(
                2, fps,
                "emit: {bursts: [{time: 0.013, count: 1}]}, init: [{type: 'life', value: 1.25}, {type: 'velocity', value: [100, 0, 0]}]",
                "emit: {events: [{on: 'alive', of: 'parent', rate: 200}]}"),
            250);
        assert_all(fabs(p->position[0] - (p->id + 0.5) / 2) < 2e-3 &&
                   fabs(p->age - (2 - 0.013 - (p->id + 0.5) / 200)) < 1e-4);
    }
}

TEST(each_child_sees_its_living_parent_as_it_then_was) {
    EACH_FRAME_RATE(fps) {
        children_after(1, fps,
                       "emit: {bursts: [{count: 1}]}, init: [{type: 'life', value: 0.5}, {type: 'velocity', value: 2}]",
                       "emit: {events: [{on: 'alive', of: 'parent', rate: {keys: [[0, 0], [1, 400]]}}]},"
                       "init: [{type: 'rotation', value: ['parent.age', 'parent.position.y', 0]}]");
        assert_int_equal(scene.count, 100);
        assert_all(fabsf(p->rotation[0] + p->age - 1) < 1e-5 && fabsf(p->rotation[1] - 2 * p->rotation[0]) < 1e-4);
    }
}

TEST(a_kill_is_at_its_exact_moment_and_place) {
    static const char *const killers[] = {"{type: 'bounds', size: 20, action: 'kill'}",
                                          "{type: 'attract', strength: 0, center: [10.1, 0, 0], kill_radius: 0.1}"};
    for (int i = 0; i < LENGTH(killers); i++) {
        EACH_FRAME_RATE(fps) {
            const char *parent =
                text("emit: {bursts: [{count: 1}]}, init: [{type: 'velocity', value: [70, 0, 0]}], update: [%s]",
                     killers[i]);
            assert_int_equal(children_after(1, fps, parent, "emit: {events: [{on: 'death', of: 'parent'}]}"), 1);
            assert_all(fabsf(p->position[0] - 10) < 1e-3 && fabs(p->age - 6.0 / 7) < 1e-5);
        }
    }
}

TEST(children_draw_the_same_numbers_at_any_frame_rate) {
    double sums[3];
    int round = 0;
    EACH_FRAME_RATE(fps) {
        children_after(
            2, fps, "emit: {rate: 40, duration: 1}, init: [{type: 'life', value: {min: 0.1, max: 0.9}}]",
            "emit: {events: [{on: 'death', of: 'parent', count: {min: 0, max: 9}}, {on: 'alive', of: 'parent', rate: 17}]},"
            "init: [{type: 'mass', value: {min: 1, max: 2}}]");
        sums[round] = 0;
        EACH_PARTICLE(p) sums[round] += p->mass;
        assert_uniform(p->mass, 1, 2);
        assert_near(sums[round], sums[0], 1e-9);
        round++;
    }
}

TEST(generations_follow_each_other_within_a_step) {
    play(
        "{mote: 1, emitters: [{name: 'c', emit: {events: [{on: 'death', of: 'b', count: 3}]}, init: [{type: 'life', value: 1}]},"
        "{name: 'b', emit: {events: [{on: 'death', of: 'a', count: 2}]}, init: [{type: 'life', value: 0.001}]},"
        "{name: 'a', emit: {bursts: [{count: 1}]}, init: [{type: 'life', value: 0}]}]}");
    assert_int_equal(look("b"), 2);
    mote_stop(scene.world, scene.id);
    run(0.01, 60);
    assert_int_equal(look("c"), 6);
    assert_all(fabs(p->age - 0.009) < 1e-6);
}

TEST(a_parent_with_no_life_still_leaves_its_children) {
    children_after(
        1, 60, "emit: {rate: 10}, init: [{type: 'life', value: 0}], update: [{type: 'accelerate', value: 'progress'}]",
        "emit: {events: [{on: 'death', of: 'parent'}]}");
    assert_int_equal(scene.count, 10);
}

TEST(families_that_cannot_be_are_refused) {
    assert_contains(emitter_refusal("name: 'seed', emit: {events: [{on: 'death', of: 'seed'}]}"),
                    "\"seed\" feeds \"seed\"");
    assert_contains(refusal("{mote: 1, emitters: [{name: 'a', emit: {events: [{on: 'death', of: 'b'}]}},"
                            "{name: 'b', emit: {events: [{on: 'birth', of: 'a'}]}}]}"),
                    "\"a\" feeds \"b\" feeds \"a\"");
    assert_contains(emitter_refusal("name: 'seed', emit: {events: [{on: 'death', of: 'sead'}]}"),
                    "did you mean \"seed\"");
    assert_contains(refusal("{mote: 1, emitters: [{}, {emit: {events: [{on: 'alive', of: 'emitter1', count: 2}]}}]}"),
                    "takes \"rate\"");
    assert_contains(refusal("{mote: 1, emitters: [{}, {emit: {events: [{on: 'death', of: 'emitter1'}]},"
                            "update: [{type: 'fade', value: 'parent.age'}]}]}"),
                    "keep it in a variable");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(children_are_born_where_and_when_a_parent_dies),
        CASE(children_inherit_what_they_ask_for),
        CASE(every_bounce_makes_its_own_children),
        CASE(a_living_parent_sheds_children_along_its_path),
        CASE(each_child_sees_its_living_parent_as_it_then_was),
        CASE(a_kill_is_at_its_exact_moment_and_place),
        CASE(children_draw_the_same_numbers_at_any_frame_rate),
        CASE(generations_follow_each_other_within_a_step),
        CASE(a_parent_with_no_life_still_leaves_its_children),
        CASE(families_that_cannot_be_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
