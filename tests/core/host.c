/* What a host adds: its own modules, and its own particles. */
#include "scene.h"

#include "mote/module.h"

static void stairs(const mote_module_call *call) {
    for (int i = 0; i < call->particles.count; i++) {
        for (int axis = 0; axis < 3; axis++)
            call->particles.position[axis][i] = call->fields[0][axis][i] * (float)call->particles.id[i];
    }
}

static void dice(const mote_module_call *call) {
    for (int i = 0; i < call->particles.count; i++) {
        call->particles.opacity[i] = call->fields[0][0][i] == 1 ? mote_random(call->seeds[i], 0) : NAN;
        call->particles.life[i] *= 2;
    }
}

static void grow(const mote_module_call *call) {
    for (int i = 0; i < call->particles.count; i++)
        call->particles.size[1][i] += call->fields[0][0][i] * call->dt[i] * call->particles.mass[i];
}

static const mote_field stairs_fields[] = {{"step", MOTE_FIELD_VECTOR, "[1, 2, 0]", .help = "One \"step\"."}};
static const mote_field dice_fields[] = {{"kind", MOTE_FIELD_CHOICE, "'fair'", .choices = "broken|fair"}};
static const mote_field grow_fields[] = {{"rate", MOTE_FIELD_NUMBER, NULL, 0, 10, .unit = "units/s"}};

static const mote_module modules[] = {
    {"test.stairs", "Steps.", MOTE_MODULE_ZONE, stairs_fields, 1, .run = stairs},
    {"test.dice", "Luck.", MOTE_MODULE_INITIALIZER, dice_fields, 1, .writes = MOTE_OPACITY | MOTE_LIFE, .run = dice},
    {"test.grow", "Growth.", MOTE_MODULE_BEHAVIOUR, grow_fields, 1, .reads = MOTE_MASS, .writes = MOTE_SIZE,
     .run = grow},
};

static void register_modules(void) {
    scene.effect_options = (mote_effect_options){.modules = modules, .module_count = LENGTH(modules)};
}

TEST(a_hosts_modules_run_like_any_other) {
    register_modules();
    after(
        1, 10,
        "emit: {rate: 3000}, init: [{type: 'position', zone: {type: 'test.stairs', center: [0, 0, 5]}}, {type: 'test.dice'},"
        "{type: 'mass', value: 2}], update: [{type: 'test.grow', rate: 'id < 100 ? 3 : 99'}]");
    assert_int_equal(scene.count, 3000);
    assert_all(p->position[1] == 2.0F * (float)p->id && p->position[2] == 5 && isinf(p->life));
    assert_all(fabsf(p->size[1] - 1 - p->age * (p->id < 100 ? 6 : 20)) < 1e-3 && p->size[0] == 1);
    assert_uniform(p->opacity, 0, 1);
    assert_near(one_after(0, 60, "init: [{type: 'test.dice', kind: 'broken'}]").opacity, 0, 0);
}

static void count_module_calls(const mote_module_call *call) {
    *(int *)call->instance_user += call->particles.count;
}

static void count_sweeps(void *user, const mote_sweep *sweep) {
    (void)user;
    *(int *)sweep->instance_user += 1000 * sweep->count;
}

TEST(a_host_is_shown_only_the_living) {
    int seen = 0;
    scene.effect_options = (mote_effect_options){
        .modules = &(mote_module){"test.count", .kind = MOTE_MODULE_BEHAVIOUR, .run = count_module_calls},
        .module_count = 1};
    scene.world_options.collide = count_sweeps;
    scene.play_options.user = &seen;
    static const char *const watchers[] = {"{type: 'test.count'}", "{type: 'collide', shape: {type: 'host'}}"};
    for (int i = 0; i < LENGTH(watchers); i++) {
        after(1, 60,
              text("emit: {bursts: [{count: 100}]}, init: [{type: 'life', value: 'id < 5 ? 0.1 : 9'},"
                   "{type: 'velocity', value: 1}], update: [%s]",
                   watchers[i]));
        seen = 0;
        run(0.01, 60);
        assert_int_equal(seen, i ? 95000 : 95);
    }
}

TEST(their_fields_are_checked_and_appear_in_the_schema) {
    assert_contains(emitter_refusal("update: [{type: 'test.grow', rate: 1}]"), "must be registered");
    register_modules();
    assert_contains(emitter_refusal("update: [{type: 'test.grow', rate: 11}]"), "at most 10");
    assert_contains(emitter_refusal("update: [{type: 'test.grow'}]"), "needs \"rate\"");
    assert_contains(emitter_refusal("init: [{type: 'test.grow', rate: 1}]"), "belongs in \"update\"");

    size_t size = mote_schema(&scene.effect_options, NULL, 0);
    char *schema = test_malloc(size + 1);
    assert_int_equal(mote_schema(&scene.effect_options, schema, size + 1), size);
    mote_document *document = mote_document_parse(schema, size, NULL, NULL);
    assert_string_equal(mote_document_find(document, "$defs.zone\\.test\\.stairs.properties.step.description")->string,
                        "One \"step\".");
    assert_near(mote_document_find(document, "$defs.update\\.test\\.grow.properties.rate.maximum")->number, 10, 0);
    mote_document_destroy(document);
    test_free(schema);

    scene.effect_options.modules = &(mote_module){"plain", .run = grow};
    scene.effect_options.module_count = 1;
    assert_contains(emitter_refusal(""), "needs a name with a dot");
}

TEST(a_host_steers_and_kills_particles) {
    scene.effect_options.writable = MOTE_COLOR | MOTE_SPIN;
    scene.play_options.position[0] = 100;
    after(
        1, 60,
        "space: 'local', emit: {rate: 600, duration: 1}, init: [{type: 'life', value: {min: 0.5, max: 9}}, {type: 'spin', value: 10}],"
        "update: [{type: 'accelerate', value: [0, -2, 0]}, {type: 'tint', value: 0.5}]");
    static float x[600], red[600], spin[600], life[600], ages[600];
    mote_particles arrays = {600, .age = ages, .position = {x}, .color = {red}, .spin = spin, .life = life};
    assert_int_equal(mote_read_particles(scene.world, scene.id, "emitter1", &arrays), MOTE_OK);
    assert_true(arrays.count == scene.count && x[5] == 100 && red[5] == 1);
    for (int i = 0; i < arrays.count; i++) x[i] = (float)i, red[i] = -3, spin[i] = 0, life[i] = i < 10 ? 0 : INFINITY;
    assert_int_equal(mote_write_particles(scene.world, scene.id, "emitter1", &arrays), MOTE_OK);
    run(1, 60);
    assert_int_equal(look(NULL), arrays.count - 10);
    assert_all(p->position[0] == (float)(p - scene.particles + 10) && p->color[0] == 0 && p->color[1] == 0.5);
    assert_all(fabsf(p->position[1] + p->age * p->age) < 1e-3 && fabsf(p->angle - 10 * (p->age - 1)) < 1e-3);

    assert_int_equal(mote_write_particles(scene.world, scene.id, "emitter1", &(mote_particles){1, .mass = x}),
                     MOTE_ERROR_ARGUMENT);
    assert_contains(mote_world_error(scene.world)->message, "writable");
    assert_int_equal(mote_read_particles(scene.world, scene.id, "emiter1", &arrays), MOTE_ERROR_ARGUMENT);
    assert_contains(mote_world_error(scene.world)->message, "did you mean \"emitter1\"");
}

TEST(a_kill_by_the_host_ends_the_life_now) {
    play("{mote: 1, emitters: [{emit: {bursts: [{count: 1}]}},"
         "{emit: {events: [{on: 'death', of: 'emitter1'}]}, init: [{type: 'size', value: 'parent.age'}]}]}");
    run(2, 60);
    mote_write_particles(scene.world, scene.id, "emitter1", &(mote_particles){1, .life = &(float){0}});
    run(0.5, 60);
    assert_int_equal(look(NULL), 1);
    assert_vector(((float[]){scene.particles->size[0], scene.particles->age, 0}), 2, 0.5, 0, 1e-5);
}

TEST(a_host_emits_at_will) {
    scene.effect_options.writable = MOTE_SIZE;
    scene.play_options = (mote_play_options){.position = {50}, .persistent = true};
    play(
        "{mote: 1, emitters: [{name: 'hit', init: [{type: 'position', zone: {type: 'point', center: [0, 1, 0]}}, {type: 'velocity', value: [0, 0, 1]}]},"
        "{emit: {events: [{on: 'birth', of: 'hit'}]}}]}");
    run(1, 60);
    static float numbers[700];
    for (int i = 0; i < 700; i++) numbers[i] = (float)i;
    assert_int_equal(
        mote_emit(scene.world, scene.id, "hit",
                  &(mote_particles){700, .position = {numbers}, .velocity = {[2] = numbers}, .size = {numbers}}),
        MOTE_OK);
    assert_int_equal(look(NULL), 700);
    assert_all(p->position[0] == (float)p->id);
    run(0.5, 60);
    assert_int_equal(look("hit"), 700);
    assert_all(p->position[1] == 1 && p->size[0] == (float)p->id && fabs(p->position[2] - (p->id + 1) / 2.0) < 1e-3);
    mote_emit(scene.world, scene.id, "hit", &(mote_particles){1});
    look("hit");
    assert_vector(scene.particles[700].position, 50, 1, 0, 0);
}

TEST(an_effect_built_in_code_equals_its_text) {
    const char *start = "{mote: 1, emitters: []}";
    mote_document *document = mote_document_parse(start, strlen(start), NULL, NULL);
    mote_document_insert(document, "emitters", -1, "{name: 'dust'}", NULL);
    mote_document_insert(document, "emitters.dust.init", -1, "{type: 'velocity', value: {min: -1, max: 1}}", NULL);
    mote_document_set(document, "emitters.dust.emit.rate", "-5", NULL);
    mote_error error;
    assert_null(mote_effect_compile(document, NULL, &error));
    assert_contains(error.message, "at least 0");
    mote_document_set(document, "emitters.dust.emit.rate", "50", NULL);
    play(mote_document_text(document, NULL));
    mote_document_destroy(document);
    run(1, 60);
    uint64_t built = scene_hash();
    after(1, 60, "name: 'dust', emit: {rate: 50}, init: [{type: 'velocity', value: {min: -1, max: 1}}]");
    assert_int_equal(scene_hash(), built);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_hosts_modules_run_like_any_other),
        CASE(a_host_is_shown_only_the_living),
        CASE(their_fields_are_checked_and_appear_in_the_schema),
        CASE(a_host_steers_and_kills_particles),
        CASE(a_kill_by_the_host_ends_the_life_now),
        CASE(a_host_emits_at_will),
        CASE(an_effect_built_in_code_equals_its_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
