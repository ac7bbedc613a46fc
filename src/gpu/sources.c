#include "gpu/sources.h"

#include "geometry/layouts.h"
#include "gpu/calls.h"
#include "gpu/programs.h"
#include "program/calls.h"
#include "shader/print.h"
#include "shader/translate.h"

/* clang-format off */
static const char answer_source[] = {
#include "answer.glsl.inc"
};
static const char birth_source[] = {
#include "birth.glsl.inc"
};
static const char bodies_source[] = {
#include "bodies.glsl.inc"
};
static const char buffers_source[] = {
#include "buffers.glsl.inc"
};
static const char contact_source[] = {
#include "contact.glsl.inc"
};
static const char events_source[] = {
#include "events.glsl.inc"
};
static const char grant_source[] = {
#include "grant.glsl.inc"
};
static const char inputs_source[] = {
#include "inputs.glsl.inc"
};
static const char lists_source[] = {
#include "lists.glsl.inc"
};
static const char looks_source[] = {
#include "looks.glsl.inc"
};
static const char moments_source[] = {
#include "moments.glsl.inc"
};
static const char order_source[] = {
#include "order.glsl.inc"
};
static const char records_source[] = {
#include "records.glsl.inc"
};
static const char shapes_source[] = {
#include "shapes.glsl.inc"
};
static const char slots_source[] = {
#include "slots.glsl.inc"
};
static const char step_source[] = {
#include "step.glsl.inc"
};
static const char terrains_source[] = {
#include "terrains.glsl.inc"
};
static const char upkeep_source[] = {
#include "upkeep.glsl.inc"
};

/* The numbers of other headers that the shaders use. */
#define BORROWED_NUMBERS(X)                                                                                            \
    X(COLUMN_POSITION) X(COLUMN_LIFE) X(COLUMN_BIRTH_HIGH) X(COLUMN_BIRTH_LOW)                                         \
    X(INSTANCE_FRAME) X(INSTANCE_SCALE) X(INSTANCE_VELOCITY) X(INSTANCE_CLOCK) X(INSTANCE_DT) X(INSTANCE_INPUTS)       \
    X(BIRTH_ANCHOR) X(BIRTH_BASE) X(BIRTH_ID) X(BIRTH_SEED) X(BIRTH_SERIAL) X(BIRTH_STRIP) X(BIRTH_INDEX)              \
    X(BIRTH_COUNT) X(BIRTH_INPUTS)                                                                                     \
    X(EMITTER_SEED) X(EMITTER_TIME) X(EMITTER_TIME_LOW) X(EMITTER_CYCLE_TIME) X(EMITTER_INPUTS)                        \
    X(SLOT_POSITION) X(SLOT_VELOCITY) X(SLOT_LIFE) X(SLOT_ANGLE) X(SLOT_SPIN) X(SLOT_ROTATION) X(SLOT_TUMBLE)          \
    X(STATE_AGE) X(STATE_SPIN_ACCELERATION) X(STATE_NORMAL) X(STATE_VARIABLES)                                         \
    X(ALIVE_TRAVEL) X(ALIVE_RATES) X(ALIVE_OWED) X(ALIVE_BIRTHS) X(ALIVE_COLUMNS) X(FOLLOW_PLACE) X(FOLLOW_WAY)        \
    X(RECORD_COLOR) X(RECORD_ANGLE) X(RECORD_CELL) X(EXTENT_POSITION) X(EXTENT_REACH) X(PIECE_POINTS)                  \
    X(STRIP_WIDTH) X(STRIP_REPEATS) X(STRIP_SIDE)                                                                      \
    X(MOTE_STRIP_END) X(MOTE_STRIP_DRAWN) X(MOTE_STRIP_HIDDEN) X(MOTE_STRIP_BLADE)                                     \
    X(MOTE_EVENT_BIRTH) X(MOTE_EVENT_DEATH) X(MOTE_EVENT_COLLISION) X(EVENT_ALIVE)                                     \
    X(MAX_CONTACTS) X(MAX_COUNT) X(PAIRS_PER_OCTAVE) X(PAIR_WORDS) X(PAIR_HEADING) X(PAIR_PUSH) X(PAIR_PHASE)          \
    X(OCTAVE_WORDS) X(OCTAVE_DENSITY) X(OCTAVE_GAIN) X(OCTAVE_PAIRS)                                                   \
    X(BRANCHES) X(NODE_WORDS) X(TRIANGLE_WORDS) X(ROOF_PADDING) X(MAX_BODY_ID) X(INDEX_MARK)                           \
    X(BIRTHS_WORDS) X(RUN_WORDS) X(OFFER_WORDS) X(MOTE_GPU_COMMAND_WORDS)
/* clang-format on */

enum {
    OCTAVE_WORDS = WORDS_OF(placed_octave),
    OCTAVE_DENSITY = offsetof(placed_octave, density) / 4,
    OCTAVE_GAIN = offsetof(placed_octave, gain) / 4,
    OCTAVE_PAIRS = offsetof(placed_octave, pairs) / 4,
    PAIR_WORDS = WORDS_OF(wave_pair),
    PAIR_HEADING = offsetof(wave_pair, heading) / 4,
    PAIR_PUSH = offsetof(wave_pair, push) / 4,
    PAIR_PHASE = offsetof(wave_pair, phase) / 4
};

static void add_number(shader_text *text, const char *name, uint32_t value) {
    mote_text_print(text, "const uint %s = %uu;\n", name, value);
}

static void add_flag(shader_text *text, const char *name, bool is_set) {
    if (is_set) mote_text_print(text, "#define %s\n", name);
}

static void add_job_readers(shader_text *text) {
    static const struct {
        const char *job, *type, *member;
        size_t offset;
    } members[] = {
#define MEMBER(s, type, member) {#s, #type, #member, offsetof(s##_job, member)},
#define JOB(s, MEMBERS, place) MEMBERS(MEMBER, s)
        JOB_STRUCTS(JOB)
#undef JOB
#undef MEMBER
    };
    static const char *const places[] = {
#define JOB(s, MEMBERS, place) place,
        JOB_STRUCTS(JOB)
#undef JOB
    };
    for (int i = 0, job = -1; i < COUNT_OF(members); i++) {
        const char *type = members[i].type, *place = places[job += members[i].offset == 0];
        mote_text_print(text, "%s %s_%s(%s) { return job_%s(%s + %uu); }\n", strcmp(type, "moment") ? type : "uvec2",
                        members[i].job, members[i].member, place ? "" : "uint at", type, place ? place : "at",
                        (unsigned)members[i].offset / 4);
    }
}

/* Flags must come before this. */
static void add_library(shader_text *text) {
    static const struct {
        const char *name;
        uint32_t value;
    } numbers[] = {
#define OWN(name, value) {#name, name},
#define BORROWED(name) {#name, name},
        GPU_NUMBERS(OWN) BORROWED_NUMBERS(BORROWED)
#undef BORROWED
#undef OWN
    };
    for (int i = 0; i < COUNT_OF(numbers); i++) add_number(text, numbers[i].name, numbers[i].value);
    mote_text_add(text, mote_wide_source);
    mote_text_add(text, buffers_source);
    add_job_readers(text);
    mote_text_add(text, slots_source);
    mote_text_add(text, moments_source);
    mote_text_add(text, inputs_source);
}

static void describe_emitter(shader_text *text, const store *st) {
    const emitter *e = st->emitter;
    add_flag(text, "IS_LOCAL", e->is_local);
    add_flag(text, "FOLLOWS_CAMERA", e->follows_camera);
    add_flag(text, "HAS_PARENTS", e->emit.trigger_count);
    add_flag(text, "HAS_TRAILS", e->trail_samples);
    add_flag(text, "HAS_SIDES", e->side_column != NO_COLUMN);
    add_flag(text, "HAS_LISTENERS", e->alive_listeners);
    add_flag(text, "HAS_SHELTER", e->has_shelter);
    add_flag(text, "HAS_KEY", e->key_column != NO_COLUMN);
    add_flag(text, "COUNTS_CONTACTS", e->contacts_column != NO_COLUMN);
    add_flag(text, "PASSES_VARIABLES", st->passes_variables && e->variable_slots);
    const struct {
        const char *name;
        int value;
    } numbers[] = {
        {"ID_COLUMN", e->id_column},
        {"KEY_COLUMN", e->key_column},
        {"CONTACTS_COLUMN", e->contacts_column},
        {"ALIVE_COLUMN", e->alive_column},
        {"TRAIL_COLUMN", e->trail_column},
        {"TRAIL_START_COLUMN", e->trail_start_column},
        {"TRAIL_SAMPLES", e->trail_samples},
        {"ALIVE_LISTENERS", e->alive_listeners},
        {"VARIABLE_SLOTS", e->variable_slots},
        {"KEPT_NUMBERS", (int)kept_numbers(st)},
        {"EVENT_WIDTH", (int)event_width(st)},
        {"STATE_SHELTERED", e->state[STEPPED].output_count - 1},
        {"SIDE_COLUMN", e->side_column},
    };
    for (int i = 0; i < COUNT_OF(numbers); i++) add_number(text, numbers[i].name, (uint32_t)MAX(numbers[i].value, 0));
}

static bool collides(const program *p) {
    for (int i = 0; i < p->call_count; i++) {
        if (p->calls[i].kind == CALL_COLLIDE) return true;
    }
    return false;
}

/* What the calls of a shader's programs need. Either may be NULL. */
static void add_shapes(shader_text *text, const program *first, const program *second) {
    bool reads_scene = (first && mote_gpu_reads_scene(first)) || (second && mote_gpu_reads_scene(second));
    bool has_contacts = first && collides(first);
    add_flag(text, "READS_SCENE", reads_scene);
    add_flag(text, "COLLIDES", has_contacts);
    if (reads_scene || has_contacts) mote_text_add(text, shapes_source);
    if (reads_scene) mote_text_add(text, terrains_source), mote_text_add(text, bodies_source);
    if (has_contacts) mote_text_add(text, contact_source);
}

static void add_events(shader_text *text, const program *state, bool logs) {
    add_flag(text, "HAS_EVENTS", logs);
    if (logs) mote_gpu_print_program(text, "state", state, false);
    mote_text_add(text, events_source);
}

/* Each of these returns the function that a thread runs. */

static const char *add_chore(shader_text *text, chore which) {
    static const char *const names[] = {
#define CHORE(NAME, name) #name,
        CHORES(CHORE)
#undef CHORE
    };
    add_library(text);
    mote_text_add(text, lists_source);
    mote_text_add(text, upkeep_source);
    mote_text_add(text, grant_source);
    mote_text_add(text, order_source);
    return names[which];
}

static const char *add_birth(shader_text *text, const emitter *e, bool logs) {
    add_library(text);
    mote_text_add(text, grant_source);
    add_shapes(text, &e->init, logs ? &e->state[STEPPED] : NULL);
    mote_gpu_print_program(text, "init", &e->init, true);
    add_events(text, &e->state[STEPPED], logs);
    mote_text_add(text, birth_source);
    return "give_birth";
}

static const char *add_step(shader_text *text, const emitter *e, motion_mode mode, bool logs) {
    bool moves = mode == STEPPED;
    add_flag(text, "MOVES", moves);
    add_library(text);
    add_shapes(text, moves ? &e->exact_update : NULL, logs ? &e->state[mode] : NULL);
    if (moves) mote_gpu_print_program(text, "update", &e->exact_update, false);
    add_events(text, &e->state[mode], logs);
    mote_text_add(text, step_source);
    return "take_step";
}

static const char *add_answer(shader_text *text, const store *st, const trigger *from) {
    add_flag(text, "COUNT_VARIES", from->count.varying);
    add_library(text);
    mote_text_add(text, grant_source);
    if (from->count.varying) mote_gpu_print_count(text, parent_store(st, from), from);
    mote_text_add(text, answer_source);
    return "answer_event";
}

static const char *add_record(shader_text *text, const drawing *of, motion_mode mode, mote_axes axes) {
    const program *p = &of->records[mode].tinted;
    int channels = channels_of(of);
    add_flag(text, "WRITES_RECORDS", true);
    add_flag(text, "Z_UP", axes == MOTE_AXES_Z_UP);
    add_flag(text, "CAN_JOIN", of->joint);
    add_flag(text, "HAS_CHANNELS", channels);
    add_flag(text, "IS_TRAIL", of->type == DRAW_TRAIL);
    add_flag(text, "IS_RIBBON", of->type == DRAW_RIBBON);
    add_flag(text, "IS_BLADE", of->is_blade);
    add_flag(text, "IS_TILED", of->is_tiled);
    add_number(text, "GEOMETRY",
               of->kind == MOTE_BATCH_STRIPS ? STRIP_GEOMETRY : (uint32_t)record_size(of->kind) / 4 - 3);
    add_number(text, "CHANNELS", (uint32_t)channels);
    add_number(text, "FIRST_CHANNEL", (uint32_t)(p->output_count - channels));
    add_number(text, "RECORDS_OF_POINT", (uint32_t)records_of_point(of));
    add_number(text, "READS_ALONG", p->lane_count > 0);
    add_library(text);
    add_shapes(text, p, NULL);
    mote_gpu_print_program(text, "look", p, false);
    mote_text_add(text, records_source);
    return "write_records";
}

static const char *add_look(shader_text *text, const program *p, const char *flag, const char *function) {
    add_flag(text, flag, true);
    add_library(text);
    add_shapes(text, p, NULL);
    mote_gpu_print_program(text, "look", p, false);
    mote_text_add(text, looks_source);
    return function;
}

static const char *add_for_emitter(shader_text *text, const store *st, shader_choice choice, mote_axes axes) {
    const emitter *e = st->emitter;
    motion_mode mode = choice.mode;
    if (choice.role != SHADER_ANSWER) describe_emitter(text, st);
    switch (choice.role) {
    case SHADER_BIRTH: return add_birth(text, e, choice.index);
    case SHADER_STEP: return add_step(text, e, mode, choice.index);
    case SHADER_ANSWER: return add_answer(text, st, &e->emit.triggers[choice.index]);
    case SHADER_RECORD: return add_record(text, &e->drawings[choice.index], mode, axes);
    case SHADER_LAND: return add_look(text, &e->land, "LANDS", "land_particle");
    case SHADER_LEADERS: return add_look(text, &e->state[mode], "LEADS", "list_leader");
    case SHADER_READ: return add_look(text, choice.index ? &e->drawn[mode] : &e->state[mode], "READS", "read_particle");
    default: return add_look(text, &e->extent[mode], "ENCLOSES", "enclose_particle");
    }
}

void mote_gpu_write_source(shader_text *out, const store *st, shader_choice choice, mote_axes axes,
                           mote_language language) {
    shader_text text = {out->allocator};
    const char *function = st ? add_for_emitter(&text, st, choice, axes) : add_chore(&text, (chore)choice.index);
    mote_text_print(&text,
                    "\nvoid main() {\n    uint thread = task_first() + gl_GlobalInvocationID.x;\n"
                    "    if (thread < task_threads()) %s(thread);\n}\n",
                    function);
    if (!text.out_of_memory)
        mote_translate(out, text_string(&text), (shader_form){language, STAGE_COMPUTE, MOTE_GPU_GROUP_SIZE});
    out->out_of_memory = out->out_of_memory || text.out_of_memory;
    mote_text_free(&text);
}
