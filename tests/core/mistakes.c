/* Files that are refused, and files that only get a warning. */
#include "scene.h"

#include <stdio.h>

static char heard[8192];

static void hear(void *user, const mote_error *problem) {
    (void)user;
    size_t used = strlen(heard);
    snprintf(heard + used, sizeof heard - used, "%s\n", problem->message);
}

static void listen(void) {
    heard[0] = '\0';
    scene.effect_options.report = hear;
}

TEST(mistakes_are_named) {
    static const char *const cases[][2] = {
        {"emit: {rtae: 1}", "unknown key \"rtae\" in \"emit\"; did you mean \"rate\"?"},
        {"emit: {rate: 1, RATE: 2}", "given twice"},
        {"emit: {rate: -1}", "\"rate\" must be at least 0, not -1"},
        {"emit: {rate: '-1'}", "at least 0"},
        {"emit: {rate: NaN}", "finite"},
        {"emit: {rate: 1e39}", "finite"},
        {"emit: {rate: true}", "not true or false"},
        {"emit: {rate: [1, 2, 3]}", "takes one number"},
        {"draw: {softness: {min: 1, max: 2}}", "cannot be random"},
        {"emit: {rate: {keys: [[0, 1]], over: 'age'}}",
         "\"rate\" belongs to no one particle, so it cannot read \"age\""},
        {"emit: {delay: 'time'}", "cannot change with time"},
        {"emit: {loop: 'yes'}", "must be true or false"},
        {"emit: {loop: true, duration: 0}", "at least 0.001"},
        {"emit: {bursts: [{count: 1.5}]}", "whole number"},
        {"emit: {bursts: [{count: 1, repeat: 2}]}", "needs \"interval\""},
        {"emit: []", "must be an object"},
        {"init: {}", "must be a list"},
        {"init: [{type: 'lief'}]", "did you mean \"life\"?"},
        {"init: [{type: 'drag', value: 1}]", "belongs in \"update\""},
        {"update: [{type: 'erode'}]", "belongs in \"shade\", not in \"update\""},
        {"init: [{type: 'life'}]", "\"life\" needs \"value\""},
        {"init: [7]", "with a \"type\""},
        {"init: [{type: 'life', value: {min: 5, max: 2}}]", "is above \"max\""},
        {"init: [{type: 'life', value: {min: 5}}]", "needs \"max\""},
        {"init: [{type: 'life', value: {chose: [1]}}]", "did you mean \"choose\"?"},
        {"init: [{type: 'life', value: {choose: []}}]", "at least one"},
        {"init: [{type: 'life', value: {keys: [[1, 1], [0, 2]]}}]", "in order"},
        {"init: [{type: 'life', value: {keys: [1]}}]", "a time and a value"},
        {"init: [{type: 'size', value: {keys: [[0, 1]], over: 'age'}}]", "belongs in \"update\""},
        {"init: [{type: 'mass', value: 0}]", "at least"},
        {"init: [{type: 'velocity', value: [1, 2]}]", "takes 3 components, not 2"},
        {"init: [{type: 'color', value: '#ggg'}]", "not a colour"},
        {"update: [{type: 'orbit', speed: 1, axis: {min: 0, max: 1}}]", "\"axis\" cannot be random"},
        {"update: [{type: 'bounds', size: 1, action: ['kill']}]", "one word, or three"},
        {"draw: {blend: 'ad'}", "did you mean \"add\"?"},
        {"draw: {texture: 'builtin:snowflak'}", "snowflake"},
        {"draw: {sheet: {columns: 2, frames: 3}}", "only 2 cells"},
        {"variables: {'a b': 1}", "could not spell"},
    };
    for (int i = 0; i < LENGTH(cases); i++) assert_contains(emitter_refusal(cases[i][0]), cases[i][1]);
    assert_contains(refusal("{mote: 99, novelty: 1}"), "format version 99");
    assert_contains(refusal("[]"), "an effect is an object");
    assert_contains(refusal("{mote: 1}"), "needs \"emitters\"");
    assert_contains(refusal("{mote: 1, emitters: [{name: 'emitter2'}, {}]}"), "two emitters");
    assert_contains(refusal("{mote: 1, emitters: [], parameters: {a: {default: 9, max: 1}}}"), "must lie from");
    assert_contains(refusal("{mote: 1, emitters: [], parameters: {a: 1, b: 'a'}}"), "must be a constant");
    assert_contains(refusal("{mote: 1, emitters: [], preview: {camera: {position: 0}}}"), "own target");
}

TEST(every_error_is_told_once_and_in_order) {
    listen();
    const char *first = refusal("{mote: 1, emitters: [{emit: {rate: 1},\n"
                                "  init: [{type: 'life', value: 'oops'}],\n"
                                "  update: [{type: 'drag', value: -1}],\n"
                                "  draw: {blend: 3},\n"
                                "}]}");
    assert_contains(first, ":2:33: error");
    assert_string_equal(heard,
                        "<text>:2:33: error: unknown name \"oops\"; declare it under \"parameters\" or \"variables\"\n"
                        "<text>:3:34: error: \"value\" must be at least 0, not -1\n"
                        "<text>:4:17: error: \"blend\" must be text in quotes, not a number\n");
}

TEST(what_is_surely_unmeant_gets_a_warning) {
    static const char *const cases[][2] = {
        {"", "only a host can make it emit"},
        {"emit: {rate: 1}", "emits for ever and its particles never die"},
        {"emit: {duration: 1, loop: true, bursts: [{count: 1}]}, update: [{type: 'bounds', size: 4}]",
         "emits for ever"},
        {"emit: {rate: 1, loop: true}", "does nothing without"},
        {"emit: {duration: 1, bursts: [{time: 2, count: 1}]}", "never fires"},
        {"emit: {rate: 1}, update: [{type: 'fade', value: {keys: [[0, 1], [1, 0]]}}]", "never die"},
        {"emit: {rate: 1}, update: [{type: 'fade', value: {keys: [[0, 1], [3, 0]]}}]", "add over: \"age\""},
        {"emit: {rate: 1}, init: [{type: 'color', value: [255, 0, 0]}]", "is held to at most 1"},
        {"emit: {rate: 1}, draw: {width: 3}", "does nothing for a sprite"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        listen();
        play_emitter(cases[i][0]);
        assert_contains(heard, cases[i][1]);
    }
    listen();
    play("{mote: 1, parameters: {spare: 1}, emitters: [{emit: {rate: 1, duration: 1}}]}");
    assert_string_equal(heard, "<text>:1:24: warning: nothing reads the parameter \"spare\"\n");
}

TEST(letter_case_quotes_and_extras_change_nothing) {
    after(1, 60,
          "name: 'a', emit: {rate: 40.5}, init: [{type: 'life', value: {min: 0.5, max: 2}}], draw: {blend: 'add'}");
    uint64_t plain = scene_hash();
    after(
        1, 60,
        "NAME: 'a', Emit: {Rate: ' 40.5', extras: [NaN]}, init: [{Type: 'LIFE', value: {MIN: '1 / 2', max: 2, extras: 0}}], draw: {blend: 'ADD'}");
    assert_int_equal(scene_hash(), plain);
}

TEST(a_rate_with_any_bound_gets_no_warning) {
    static const char *const bounded[] = {
        "emit: {rate: 1}, init: [{type: 'life', value: 2}]",
        "emit: {rate: 1}, capacity: 10",
        "emit: {rate: 1, duration: 5}",
        "emit: {rate: {keys: [[0, 9], [1, 0]]}}",
        "emit: {rate: 1}, update: [{type: 'bounds', size: 4, action: 'kill'}]",
        "emit: {rate: 1}, update: [{type: 'collide', shape: {type: 'plane'}, kill: true}]",
        "emit: {rate: 1}, update: [{type: 'attract', strength: 1, kill_radius: 1}]",
        "emit: {rate: 1}, update: [{type: 'formula', code: 'life = speed > 1 ? 0 : life;'}]",
        "emit: {rate: 1}, init: [{type: 'formula', code: 'life = id > 0 ? 2 : life;'}]",
    };
    for (int i = 0; i < LENGTH(bounded); i++) {
        listen();
        play_emitter(bounded[i]);
        assert_string_equal(heard, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(mistakes_are_named),
        CASE(every_error_is_told_once_and_in_order),
        CASE(what_is_surely_unmeant_gets_a_warning),
        CASE(letter_case_quotes_and_extras_change_nothing),
        CASE(a_rate_with_any_bound_gets_no_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
