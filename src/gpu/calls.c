#include "gpu/calls.h"

#include "gpu/bodies.h"
#include "program/calls.h"
#include "program/waves.h"

static bool has_collider(const call *c, collider_shape first, collider_shape last) {
    for (int i = 0; c->kind == CALL_COLLIDE && i < c->collision->count; i++) {
        if (c->collision->colliders[i].shape >= first && c->collision->colliders[i].shape <= last) return true;
    }
    return false;
}

bool mote_gpu_reads_scene(const program *p) {
    for (int i = 0; i < p->call_count; i++) {
        const call *c = &p->calls[i];
        if (c->kind == CALL_SHELTER || c->kind == CALL_BODY || has_collider(c, SOLID_SHAPE_COUNT, SHAPE_HOST))
            return true;
    }
    return false;
}

const char *mote_gpu_call_fault(const mote_world *world, const call *c) {
    if (c->kind == CALL_HOST) return "it has a module of the host's";
    if (!world->options.collide) return NULL;
    if (c->kind == CALL_SHELTER && !has_bodies(&world->shop.scene))
        return "it looks for shelter through the host's callback";
    return has_collider(c, SHAPE_HOST, SHAPE_HOST) ? "it collides through the host's callback" : NULL;
}

/* Adds `before`, and then some operands as a constructor's arguments, or as a vec3 for each three. */
static void print_numbers(shader_text *text, const char *before, const program *p, const operand *first, int count) {
    mote_text_add(text, before);
    for (int i = 0; i < count; i++) mote_text_print(text, "%s%s", i ? ", " : "", mote_operand_word(p, first[i]).text);
}

static void print_vectors(shader_text *text, const char *before, const program *p, const operand *first, int count) {
    mote_text_add(text, before);
    for (int i = 0; i < count; i++, first += 3) {
        print_numbers(text, i ? ", vec3(" : "vec3(", p, first, 3);
        mote_text_add(text, ")");
    }
}

static void print_results(shader_text *text, const program *p, const operand *first, int count, const char *vector) {
    for (int i = 0; i < count; i++)
        mote_text_print(text, "    %s = %s.%c;\n", mote_operand_word(p, first[i]).text, vector, 'x' + i);
}

static void print_pose(shader_text *text, const program *p, const operand *of) {
    print_vectors(text, ",\n        pose(", p, of + POSE_CENTER, 1);
    print_vectors(text, ", mat3(", p, of + POSE_AXES, 3);
    print_vectors(text, "), ", p, of + POSE_EXTENT, 1);
    mote_text_add(text, ")");
}

static const char *truth(bool holds) {
    return holds ? "true" : "false";
}

/* A solid is convex, so one that has just been left cannot be met again. */
static void print_collider(shader_text *text, const program *p, const call *c, int index) {
    static const char *const names[] = {
#define SHAPE(NAME, name) #name,
        COLLIDER_SHAPES(SHAPE)
#undef SHAPE
    };
    const collider *of = &c->collision->colliders[index];
    const operand *own = c->arguments + COLLIDE_ARGUMENTS + (size_t)index * COLLIDER_ARGUMENTS;
    bool is_solid = of->shape < SOLID_SHAPE_COUNT;
    if (is_solid) mote_text_print(text, "    if (own_ball.last != %du)", index);
    mote_text_print(text, "    {\n    collider c = collider(%du, %s, %s", index, truth(of->kills), truth(of->moves));
    print_numbers(text, ", ", p, own + COLLIDER_BOUNCE, COLLIDER_POSE);
    print_pose(text, p, own + COLLIDER_POSE);
    print_pose(text, p, own + COLLIDER_START_POSE);
    if (!is_solid) {
        mote_text_print(text, ");\n    try_%s(c, jobs[given + %du]);\n    }\n", of->terrain ? "terrain" : "scene",
                        index);
        return;
    }
    mote_text_print(text,
                    ");\n    path way = path_toward(c, own_ball.way.radius);\n"
                    "    if (near_%s(c.end, way)) offer_hit(c, way.radius, hit_%s(c.end, way));\n    }\n",
                    names[of->shape], names[of->shape]);
}

static void print_collision(shader_text *text, const program *p, const call *c) {
    const collision_settings *settings = c->collision;
    const operand *turns = c->arguments + COLLIDE_ARGUMENTS + (size_t)settings->count * COLLIDER_ARGUMENTS;
    bool can_touch_again = settings->count > 1 || settings->colliders->shape >= SOLID_SHAPE_COUNT;
    print_vectors(text, "    start_ball(", p, c->arguments, COLLIDE_LIFE / 3);
    print_numbers(text, ", ", p, c->arguments + COLLIDE_LIFE, COLLIDE_ARGUMENTS - COLLIDE_LIFE);
    mote_text_print(text, ");\n    for (uint played = 0u; played < %du && own_ball.is_moving; played++) {\n",
                    can_touch_again ? MAX_CONTACTS : 1);
    for (int i = 0; i < settings->count; i++) print_collider(text, p, c, i);
    mote_text_add(text, "    answer_contact(played == MAX_CONTACTS - 1u);\n    }\n");
    for (int turn = 0; turn < settings->turn_count; turn++) {
        const operand *own = turns + (size_t)turn * TURN_PARTS;
        bool grows = own[TURN_GROWTH].bank != BANK_CONSTANT;
        mote_text_print(text, "    vec3 turn%d = braked(vec3(", turn);
        print_numbers(text, "", p, own, TURN_GROWTH + grows);
        mote_text_add(text, grows ? "));\n" : ", 0.0));\n");
    }
    print_results(text, p, c->results + COLLIDED_POSITION, 3, "own_ball.way.end");
    print_results(text, p, c->results + COLLIDED_VELOCITY, 3, "own_ball.end_velocity");
    if (settings->kills)
        mote_text_print(text, "    %s = own_ball.life;\n", mote_operand_word(p, c->results[COLLIDED_LIFE]).text);
    for (int turn = 0; turn < settings->turn_count; turn++) {
        shader_word name;
        (void)snprintf(name.text, sizeof name.text, "turn%d", turn);
        bool grows = turns[turn * TURN_PARTS + TURN_GROWTH].bank != BANK_CONSTANT;
        print_results(text, p, c->results + COLLIDED_TURNS + (size_t)turn * TURN_PARTS, TURN_GROWTH + grows, name.text);
    }
}

static void print_birth_on_body(shader_text *text, const program *p, const call *c) {
    print_numbers(text, "    spot found = spot_on_body(given, ", p, c->arguments + BODY_ID, 1);
    print_vectors(text, ", ", p, c->arguments + BODY_CHANCES, 1);
    print_numbers(text, ", ", p, c->arguments + BODY_STEP, 2);
    mote_text_add(text, ");\n");
    print_results(text, p, c->results + BODY_POINT, 3, "found.point");
    print_results(text, p, c->results + BODY_NORMAL, 3, "found.normal");
    print_results(text, p, c->results + BODY_VELOCITY, 3, "found.velocity");
    print_results(text, p, c->results + BODY_IS_FOUND, 1, "found.is_found");
}

void mote_gpu_print_call(shader_text *text, const program *p, const call *c) {
    if (c->kind == CALL_COLLIDE) {
        print_collision(text, p, c);
    } else if (c->kind == CALL_BODY) {
        print_birth_on_body(text, p, c);
    } else if (c->kind == CALL_SHELTER) {
        mote_text_print(text, "    %s", mote_operand_word(p, c->results[0]).text);
        print_vectors(text, " = shelter(given, ", p, c->arguments, 1);
        mote_text_add(text, ");\n");
    } else {
        mote_text_print(text, "    vec3 push = turbulence(given, %du", c->turbulence->octaves);
        print_vectors(text, ", ", p, c->arguments + TURBULENCE_POINT, 1);
        mote_text_add(text, ");\n");
        print_results(text, p, c->results, 3, "push");
    }
}

static uint32_t put_waves(device *dev, const machine *m, const call *c) {
    uint32_t first = (uint32_t)dev->jobs.count;
    float uniforms[TURBULENCE_ARGUMENTS] = {0};
    for (int k = TURBULENCE_OFFSET; k < TURBULENCE_ARGUMENTS; k++) uniforms[k] = *machine_array(m, c->arguments[k]);
    for (int i = 0; i < c->turbulence->octaves; i++) {
        placed_octave placed;
        place_octave(c->turbulence, i, uniforms, &placed);
        PUT(dev, placed);
    }
    return first;
}

/* For each collider, the address of its terrain or of the world's bodies. */
static uint32_t put_colliders(device *dev, const collision_settings *settings) {
    uint32_t addresses[MAX_LIST];
    for (int i = 0; i < settings->count; i++) {
        const collider *of = &settings->colliders[i];
        addresses[i] = of->terrain               ? mote_gpu_put_terrain(dev, of->terrain, 0)
                       : of->shape == SHAPE_HOST ? mote_gpu_put_solids(dev)
                                                 : 0;
    }
    return mote_gpu_put(dev, addresses, (size_t)settings->count);
}

/* The one body that all of a call's births are on, or -1. */
static int body_of_births(const machine *m, const call *c) {
    operand id = c->arguments[BODY_ID];
    return operand_varies(id) ? -1 : (int)clamp(*machine_array(m, id), 0, MAX_BODY_ID);
}

uint32_t mote_gpu_put_call(device *dev, const machine *m, const call *c) {
    switch (c->kind) {
    case CALL_TURBULENCE: return put_waves(dev, m, c);
    case CALL_COLLIDE: return put_colliders(dev, c->collision);
    case CALL_SHELTER: return mote_gpu_put_solids(dev);
    case CALL_BODY: return mote_gpu_put_surfaces(dev, body_of_births(m, c));
    default: return 0;
    }
}
