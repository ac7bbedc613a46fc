/* The language of formulas. */
#include "scene.h"

/* Folded when the effect is compiled, and also computed for a particle; the two must agree. */
static double value_of(const char *formula) {
    float folded = one_after(0, 60, text("variables: {one: 1}, init: [{type: 'angle', value: '%s'}]", formula)).angle;
    float computed =
        one_after(0, 60, text("variables: {one: 'id + 1'}, init: [{type: 'angle', value: '%s'}]", formula)).angle;
    assert_near(computed, folded, 0);
    return computed;
}

TEST(operators_bind_as_usual) {
    assert_near(value_of("one + 2 * 3 - 8 / 4 / 2"), 6, 0);
    assert_near(value_of("-(one + 2) * -2"), 6, 0);
    assert_near(value_of("10 - one - 2"), 7, 0);
    assert_near(value_of("one < 2 ? 3 : 4"), 3, 0);
    assert_near(value_of("one > 2 ? 3 : one != 1 ? 4 : 5"), 5, 0);
    assert_near(value_of("(one <= 1) + (one >= 2) + (one + 1 == 2)"), 2, 0);
    assert_near(value_of("([1, 2, 3] * one + .5e1).z"), 8, 0);
    assert_near(value_of("1 + 7 * one % 4 * 2"), 7, 0);
    assert_vector(((double[]){value_of("-one % 3"), value_of("one % -3"), value_of("5.5 % (2 * one)")}), 2, -2, 1.5, 0);
    assert_near(value_of("one || one && 0"), 1, 0);
    assert_near(value_of("(3 * one && -2) + (0 || 5 * one) + (one > 2 || one < 0) + (one == 1 && one != 2)"), 3, 0);
    assert_near(value_of("!one + 2 * !!(5 * one) - -!(one - 1)"), 3, 0);
}

TEST(swizzles_pick_and_replace_components) {
    assert_near(value_of("dot([one, 2, 3].zyx, [100, 10, 1])"), 321, 0);
    assert_near(value_of("dot([one, 2, 3].BBr, [100, 10, 1])"), 331, 0);
    assert_near(value_of("length([3, 100, 4 * one].xz)"), 5, 0);
    particle p = one_after(0.01, 60,
                           "update: [{type: 'formula', code: 'position = [1, 2, 3]; position.zx = position.xy;"
                           "position.yz *= 10; size.xz = 5; rotation.zx = [7, 8]'}]");
    assert_vector(p.position, 2, 20, 10, 0);
    assert_vector(p.size, 5, 1, 5, 0);
    assert_vector(p.rotation, 8, 0, 7, 0);
}

TEST(let_names_a_value_for_the_rest_of_its_formula) {
    assert_near(value_of("let side = one + 2; let area = Side * side; area - side"), 6, 0);
    particle p =
        one_after(0.01, 60,
                  "variables: {let: 1}, update: [{type: 'formula', code: 'LET\\nsize = [1, 2, 3]; size.y += let;"
                  "let = 5; let event = size * let; position = event.zyx * particle.size;'}]");
    assert_vector(p.position, 15, 15, 5, 0);
    assert_vector(p.size, 1, 1, 1, 0);
    assert_contains(emitter_refusal("update: [{type: 'formula', code: 'let a = 1; let a = 2;'}]"), "a meaning already");
    assert_contains(emitter_refusal("update: [{type: 'formula', code: 'let a = 1;'}, {type: 'turn', value: 'a'}]"),
                    "unknown name");
}

TEST(the_instance_is_placed_in_the_modules_space) {
    scene.play_options = (mote_play_options){.position = {10, 20, 30}, .scale = 2};
    particle p = one_after(0.01, 60,
                           "variables: {camera: [4, 5, 6]}, update: ["
                           "{type: 'formula', space: 'world', code: 'rotation = instance.position + camera.x;'},"
                           "{type: 'formula', code: 'angle = length(instance.position);'}]");
    assert_vector(p.rotation, 14, 24, 34, 0);
    assert_near(p.angle, 0, 0);
    assert_contains(emitter_refusal("update: [{type: 'force', value: 'camera.position'}]"), "can read the camera");
    assert_contains(emitter_refusal("emit: {rate: 'instance.position.x'}"), "can read the instance's position");
    assert_contains(emitter_refusal("update: [{type: 'force', value: 'instance.place'}]"), "has no \"place\"");
}

TEST(functions_give_their_values) {
    const struct {
        const char *formula;
        double value;
    } cases[] = {
        {"sin(one)", sin(1)},
        {"cos(100 * one)", cos(100)},
        {"atan2(-one, -2)", atan2(-1, -2)},
        {"tan(one)", tan(1)},
        {"asin(-one / 3)", asin(-1.0 / 3)},
        {"acos(-0.9 * one)", acos(-0.9)},
        {"acos(1.001 * one)", 0},
        {"log(50 * one)", log(50)},
        {"log(one / 8)", -log(8)},
        {"sign(-3 * one) + 10 * sign(one - 1) + 100 * sign(one / 9)", 99},
        {"saturate(3 * one) + saturate(-one) + saturate(one / 4)", 1.25},
        {"step(1, one) + step(2, one)", 1},
        {"smoothstep(0, 4, one)", 0.15625},
        {"smoothstep(4, 0, one)", 0.84375},
        {"smoothstep(0.5, 0.5, one)", 1},
        {"lerp(2, 4, one / 4)", 2.5},
        {"ceil(2.1 * one) + 10 * ceil(-1.5 * one) + 100 * ceil(one)", 93},
        {"round(2.5 * one) + 10 * round(-2.5 * one) + 100 * round(0.49999997 * one)", -27},
        {"distance([one, 0, 0], [4, 4, 0])", 5},
        {"reflect([1, -2 * one, 0], [0, 1, 0]).y", 2},
        {"radians(90 * one)", HALF_TURN / 2},
        {"degrees(pi * one) / 180", 1},
        {"abs(-one)", 1},
        {"min(one, 2) + max(one, 2)", 3},
        {"clamp(5 * one, 0, 2)", 2},
        {"mix(2, 4, one / 4)", 2.5},
        {"floor(-1.5 * one)", -2},
        {"fract(-1.25 * one)", 0.75},
        {"sqrt(2 * one)", sqrt(2)},
        {"exp(-2 * one)", exp(-2)},
        {"pow(2 * one, 0.5)", sqrt(2)},
        {"pow(-one / 2, 3)", -0.125},
        {"pow(0 * one, 0)", 1},
        {"length([3, 4 * one, 0])", 5},
        {"length(-one)", 1},
        {"normalize([0, 3 * one, 4]).z", 0.8},
        {"normalize([0, 0, one - 1]).x", 0},
        {"dot([1, 2, 3], [one, one, one])", 6},
        {"cross([one, 0, 0], [0, 1, 0]).z", 1},
    };
    for (int i = 0; i < LENGTH(cases); i++) assert_near(value_of(cases[i].formula), cases[i].value, 1e-6);
}

TEST(what_is_not_finite_counts_as_0) {
    assert_near(value_of("1 / (one - 1)"), 0, 0);
    assert_near(value_of("sqrt(-one)"), 0, 0);
    assert_near(value_of("log(one - 1)"), 0, 0);
    assert_near(value_of("log(-one)"), 0, 0);
    assert_near(value_of("3 % (one - 1)"), 0, 0);
    assert_near(value_of("exp(1000 * one)"), 0, 0);
    particle p = one_after(
        1, 60,
        "init: [{type: 'velocity', value: 1}], update: [{type: 'formula', code: 'position.x = 1 / (age - age);'}]");
    assert_vector(p.position, 0, 1, 1, 1e-5);
}

TEST(an_endless_life_can_be_handed_back) {
    assert_true(isinf(one_after(1, 60, "update: [{type: 'formula', code: 'life = age > 2 ? 0 : life;'}]").life));
    run(1.1, 60);
    assert_int_equal(look(NULL), 0);
}

TEST(a_position_that_overflows_dies) {
    assert_int_equal(after(3, 60, "emit: {bursts: [{count: 1}]}, init: [{type: 'velocity', value: 3e38}]"), 0);
    assert_int_equal(after(3, 60, "emit: {bursts: [{count: 1}]}, update: [{type: 'accelerate', value: 3e38}]"), 0);
    /* Infinities of both signs, in one particle among many that are sound. */
    assert_int_equal(after(3, 60,
                           "emit: {bursts: [{count: 100}]}, update: [{type: 'drag', value: 0.001}],"
                           "init: [{type: 'formula', code: 'velocity = id == 57 ? [3e38, -3e38, 0] : 1;'}]"),
                     99);
}

TEST(noise_is_smooth_and_random_is_fixed) {
    born(
        "{type: 'formula', code: 'velocity = [noise(id / 500), noise([id, 0.5, -id] / 7), random(3)]; angle = random(3); spin = random(4);'}");
    assert_all(fabsf(p->velocity[1]) <= 1 && (p->id == 0 || fabsf(p->velocity[0] - p[-1].velocity[0]) < 0.01));
    assert_mean(p->velocity[1] * p->velocity[1], 0.2, 0.1);
    assert_all(p->velocity[2] == p->angle);
    assert_uniform(p->angle, 0, 1);
    assert_mean(p->angle > 0.5 && p->spin > 0.5, 0.25, 0.015);
}

TEST(statements_write_attributes_and_variables) {
    particle p = one_after(
        1, 10,
        "variables: {steps: 0, home: [1, 2, 3], twice: 'home * 2'}, update: [{type: 'formula', code:"
        "'steps += 1; home.y -= dt; position = home; size = twice; mass *= 1; frame = steps; opacity /= 2'}]");
    assert_vector(p.position, 1, 1, 3, 1e-5);
    assert_vector(p.size, 2, 4, 6, 0);
    assert_near(p.frame, 30, 0);
    p = one_after(
        1.0 / 60, 60,
        "variables: {held: [0, 0, 0]}, init: [{type: 'color', value: [0, 0.5, 1]}, {type: 'size', value: 0.25}],"
        "update: [{type: 'formula', code: 'held = color; color = size; size = held;'}]");
    assert_vector(p.size, 0, 0.5, 1, 0);
    assert_vector(p.color, 0.25, 0.25, 0.25, 0);
}

TEST(a_new_spin_leaves_the_angle_where_it_is) {
    particle p = one_after(
        2, 60,
        "init: [{type: 'spin', value: 90}, {type: 'tumble', value: 10}],"
        "update: [{type: 'formula', code: 'spin = age < 0.999 ? spin : -30; tumble.x = age < 0.999 ? 10 : 0;'}]");
    assert_near(p.angle, 60, 0.01);
    assert_vector(p.rotation, 10, 20, 20, 0.01);
}

TEST(a_declared_name_hides_a_built_in_one) {
    play(
        "{mote: 1, parameters: {size: 7}, emitters: [{emit: {bursts: [{count: 1}]}, variables: {age: 5},"
        "update: [{type: 'formula', code: 'velocity = [size, particle.size.x, age + particle.age]; particle.size = 2;'}]}]}");
    run(0.01, 60);
    look(NULL);
    assert_vector(scene.particles->velocity, 7, 1, 5.01, 1e-6);
    assert_near(scene.particles->size[0], 2, 0);
}

TEST(formulas_do_not_see_what_is_only_drawn) {
    assert_near(one_after(1, 60, "update: [{type: 'scale', value: 5}, {type: 'turn', value: 'size.x'}]").angle, 1, 0);
}

TEST(a_formula_works_in_its_modules_space) {
    scene.play_options = (mote_play_options){.position = {10, 0, 0}, .rotation = {0, 0, 1, 1}, .scale = 2};
    assert_vector(one_after(0.1, 60, "update: [{type: 'formula', code: 'position = [1, 0, 0];'}]").position, 10, 2, 0,
                  1e-5);
    assert_vector(one_after(0.1, 60, "update: [{type: 'formula', space: 'world', code: 'position.y = 1;'}]").position,
                  10, 1, 0, 1e-5);
    assert_vector(
        one_after(0.1, 60, "space: 'local', update: [{type: 'formula', space: 'world', code: 'position.y = 1;'}]")
            .position,
        10, 1, 0, 1e-5);
}

TEST(a_mistake_is_placed_inside_the_string) {
    /* The string's first character is in column 55. */
    static const char *const cases[][2] = {
        {"1 + agee", "1:59: error: unknown name \"agee\"; did you mean \"age\"?"},
        {"2 * (3", "1:61: error: the formula ends where it needs \")\""},
        {"sinn(1)", "1:55: error: unknown function \"sinn\"; did you mean \"sin\"?"},
        {"1 + min(1)", "1:59: error: min takes 2 arguments, not 1"},
        {"1 $ 2", "1:57: error: the formula has \"$\" where it needs an operator"},
        {"\\u0031 + age.x", "1:68: error: a number has no .x"},
        {"position", "1:54: error: \"value\" takes one number here"},
        {"parent.age", "can read the parent"},
        {"draw(0)", "unknown function"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        assert_contains(emitter_refusal(text("update: [{type: 'turn', value: '%s'}]", cases[i][0])), cases[i][1]);
    }
    assert_contains(emitter_refusal("update: [{type: 'formula', code: 'age = 1;'}]"), "can only be read");
    assert_contains(emitter_refusal("update: [{type: 'formula', code: 'mass = position;'}]"), "is a number");
    assert_contains(emitter_refusal("update: [{type: 'formula', code: 'mass == 2;'}]"), "needs a statement");
    assert_contains(emitter_refusal("variables: {a: 'b', b: 1}"), "not set yet");
}

/* Three days at a pace of 60 need as many digits as a month at a pace of 6. */
TEST(a_function_that_repeats_keeps_its_digits_for_a_month) {
    play(
        "{mote: 1, parameters: {pace: 60}, emitters: ["
        "{name: 'old', emit: {bursts: [{count: 1}]}, variables: {own: 'id + 70'},"
        " update: [{type: 'scale', value: '2 + [sin(age * 60), cos((time + 2) * own), sin(60 * time + id + 1)]'},"
        "          {type: 'animate', value: 'noise(time * pace)'}]},"
        "{name: 'new', emit: {delay: 259200, rate: 60},"
        " init: [{type: 'angle', value: 'sin(time * pace + id * 1000000)'}],"
        " update: [{type: 'formula', code: 'position = [sin(time * 60), fract(time * pace / 7), time * pace % 7 / 7];'}]},"
        "{name: 'pulse', emit: {delay: 259200, bursts: [{time: 0.2, count: '1000 + 1000 * sin(time * pace)'}]}},"
        "{name: 'twin', emit: {bursts: [{count: 1}]}, update: [{type: 'animate', value: 'noise(pace)'}]}]}");
    for (int second = 0; second < 3 * 86400; second++) mote_world_step(scene.world, 1);
    for (int step = 1; step <= 15; step++) {
        mote_world_step(scene.world, 1.0 / 60);
        double time = 3 * 86400 + step / 60.0;
        assert_int_equal(look("new"), step);
        assert_near(scene.particles[step - 1].angle, sin((time - 0.5 / 60) * 60 + (step - 1) * 1e6), 0.002);
        double share = fmod(time * 60 / 7, 1);
        assert_vector(scene.particles->position, sin(time * 60), share, share, 0.002);
        look("old");
        particle p = scene.particles[0];
        assert_vector(p.size, 2 + sin(time * 60), 2 + cos((time + 2) * 70), 2 + sin(time * 60 + 1), 0.002);

        /* Noise repeats every 16,384 units. */
        mote_set_number(scene.world, scene.id, "pace", (float)fmod(time * 60, 16384));
        look("twin");
        assert_near(p.frame, scene.particles->frame, 0.005);
        mote_set_number(scene.world, scene.id, "pace", 60);
    }
    assert_near(look("pulse"), 1000 + 1000 * sin(259200.2 * 60), 2);
}

TEST(floor_and_fract_of_a_time_agree) {
    one_after(0, 60, "update: [{type: 'formula', code: 'position = [floor(time * 3), fract(time * 3), 0];'}]");
    for (int step = 1; step <= 2000; step++) {
        mote_world_step(scene.world, 1.0 / 60 - (step > 1000) * 1e-9);
        look(NULL);
        assert_near(scene.particles->position[0] + scene.particles->position[1], step / 20.0, 1e-4);
        if (step <= 1000) assert_int_equal(scene.particles->position[0], step / 20);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(operators_bind_as_usual),
        CASE(swizzles_pick_and_replace_components),
        CASE(let_names_a_value_for_the_rest_of_its_formula),
        CASE(the_instance_is_placed_in_the_modules_space),
        CASE(functions_give_their_values),
        CASE(what_is_not_finite_counts_as_0),
        CASE(an_endless_life_can_be_handed_back),
        CASE(a_position_that_overflows_dies),
        CASE(noise_is_smooth_and_random_is_fixed),
        CASE(statements_write_attributes_and_variables),
        CASE(a_new_spin_leaves_the_angle_where_it_is),
        CASE(a_declared_name_hides_a_built_in_one),
        CASE(formulas_do_not_see_what_is_only_drawn),
        CASE(a_formula_works_in_its_modules_space),
        CASE(a_mistake_is_placed_inside_the_string),
        CASE(a_function_that_repeats_keeps_its_digits_for_a_month),
        CASE(floor_and_fract_of_a_time_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
