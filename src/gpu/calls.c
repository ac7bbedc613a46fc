#include "gpu/calls.h"

#include "program/calls.h"
#include "program/waves.h"

static const char *collider_fault(const mote_world *world, const collider *of) {
    if (of->shape == SHAPE_HOST && world->options.collide) return "it collides through the host's callback";
    return of->shape < SOLID_SHAPE_COUNT ? NULL : "it collides with a height field, a mesh or the host's scene";
}

const char *mote_gpu_call_fault(const mote_world *world, const call *c) {
    const char *fault = NULL;
    switch (c->kind) {
    case CALL_TURBULENCE: break;
    case CALL_COLLIDE:
        for (int i = 0; i < c->collision->count && !fault; i++)
            fault = collider_fault(world, &c->collision->colliders[i]);
        break;
    case CALL_HOST: return "it has a module of the host's";
    default: return "it reads the host's scene";
    }
    return fault;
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
    mote_text_print(text, "    if (own_ball.last != %du) {\n    collider c = collider(%du, %s, %s", index, index,
                    truth(of->kills), truth(of->moves));
    print_numbers(text, ", ", p, own + COLLIDER_BOUNCE, COLLIDER_POSE);
    print_pose(text, p, own + COLLIDER_POSE);
    print_pose(text, p, own + COLLIDER_START_POSE);
    mote_text_print(text,
                    ");\n    path way = path_toward(c, own_ball.way.radius);\n"
                    "    if (near_%s(c.end, way)) offer_hit(c, way.radius, hit_%s(c.end, way));\n    }\n",
                    names[of->shape], names[of->shape]);
}

static void print_collision(shader_text *text, const program *p, const call *c) {
    const collision_settings *settings = c->collision;
    const operand *turns = c->arguments + COLLIDE_ARGUMENTS + (size_t)settings->count * COLLIDER_ARGUMENTS;
    bool can_touch_again = settings->count > 1 || settings->colliders->shape >= SOLID_SHAPE_COUNT;
    print_vectors(text, "    start_ball(", p, c->arguments, COLLIDE_RADIUS / 3);
    print_numbers(text, ", ", p, c->arguments + COLLIDE_RADIUS, 2);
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

void mote_gpu_print_call(shader_text *text, const program *p, const call *c) {
    if (c->kind == CALL_COLLIDE) {
        print_collision(text, p, c);
    } else {
        mote_text_print(text, "    vec3 push = turbulence(given, %du", c->turbulence->count);
        print_vectors(text, ", ", p, c->arguments + TURBULENCE_POINT, 1);
        mote_text_add(text, ");\n");
        print_results(text, p, c->results, 3, "push");
    }
}

uint32_t mote_gpu_put_call(device *dev, const machine *m, const call *c) {
    uint32_t first = (uint32_t)dev->jobs.count;
    if (c->kind != CALL_TURBULENCE) return first;
    float uniforms[TURBULENCE_ARGUMENTS] = {0};
    for (int k = TURBULENCE_OFFSET; k < TURBULENCE_ARGUMENTS; k++) uniforms[k] = *machine_array(m, c->arguments[k]);
    for (int i = 0; i < c->turbulence->count; i++) {
        wave placed = place_wave(c->turbulence->waves[i], uniforms);
        PUT(dev, placed);
    }
    return first;
}
