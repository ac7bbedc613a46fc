/* A program is a list of operations, each over a whole page of particles. A machine runs it.
 *
 * Modules, values and formulas all compile to this, so each operation is written once and every one of them is on the
 * SIMD path. Operations whose inputs are the same for all particles are set apart, and run once. */
#ifndef MOTE_PROGRAM_PROGRAM_H
#define MOTE_PROGRAM_PROGRAM_H

#include "base/numbers.h"
#include "mote/world.h"
#include "program/operations.h"

enum {
    PAGE = 256, /* the most particles that a program sees at once */
    BLOCK = 16, /* they come in whole blocks of one cache line, whatever the instruction set */
    PAGE_BLOCKS = PAGE / BLOCK,
    REGISTER_STRIDE = PAGE + BLOCK /* staggered, so that registers do not compete for the same cache sets */
};

/* A number for each particle. If it does not vary, it is a uniform: the particles of a block belong to one instance, so
 * they share one number, and `data` has one for each block. */
typedef struct {
    const float *data;
    bool varies;
} stream;

static inline float stream_at(stream numbers, size_t index) {
    return numbers.data[numbers.varies ? index : index / BLOCK];
}

/* No `curve` is cubic: see language/cubic.c. */
typedef enum { EASE_LINEAR, EASE_SMOOTH, EASE_STEP, EASE_CUBIC } easing;

enum { MAX_RAMPS = 8, MAX_JOINED_CURVES = 4 };

/* A curve of few keys is its first value plus a clamped ramp for each change, which needs no branch or gather.
 * Any other is searched. */
typedef struct {
    float start, length; /* a length of 0 is a jump */
    float rise, slope;
} ramp;

typedef struct {
    int count;
    easing ease;
    const float *times, *values;
    int ramp_count;  /* 0 when it is searched */
    bool straight;   /* no ramp is smooth or a jump */
    bool is_covered; /* the ramps start at 0, and what it goes over never leaves them */
    float first;     /* values[0], where the ramps' loops find it sooner */
    const ramp *ramps;
} curve;

/* Entry i is values[i * stride]. */
typedef struct {
    int count, stride;
    const float *values;
    int sides[3]; /* if it is a grid: see kernels/grid.h */
} lookup;

/* Where an operand lives. The first two banks hold a number for each block of the page, and the others one for each
 * particle. A page has as many blocks as a block has lanes, so the uniform part of a program runs over one block. */
typedef enum { BANK_CONSTANT, BANK_UNIFORM, BANK_COLUMN, BANK_REGISTER, BANKS } bank;

typedef struct {
    uint8_t bank;
    uint8_t type; /* a value_type */
    unsigned index;
} operand;

/* One that holds numbers. */
#define OPERAND(bank, index) ((operand){bank, TYPE_NUMBER, (unsigned)(index)})

static inline bool operands_are_same(operand a, operand b) {
    return a.bank == b.bank && a.index == b.index;
}

static inline bool operand_varies(operand at) {
    return at.bank >= BANK_COLUMN;
}

typedef enum { CALL_TURBULENCE, CALL_COLLIDE, CALL_HOST, CALL_SAMPLE, CALL_SHELTER, CALL_BODY } call_kind;

/* An operation that is too large to spell out in small ones, with any number of arguments and results. */
typedef struct {
    call_kind kind;
    int argument_count, result_count;
    const operand *arguments, *results; /* a result may be a column that an argument reads */
    union {                             /* by its kind: see calls.h */
        const struct turbulence_settings *turbulence;
        const struct collision_settings *collision;
        const struct host_settings *host;
        int map; /* see shader.h */
    };
} call;

/* The bits of `uniforms`, for the operands A to G. */
enum { U_A = 1, U_B = 2, U_C = 4, U_D = 8, U_E = 16, U_F = 32, U_G = 64, U_DEF = U_D | U_E | U_F };

typedef struct {
    operation op;
    operand out, in[MAX_OPERANDS];
    unsigned uniforms; /* a bit for each operand that is one block, where the result is a page */
    int resource;      /* its place among the program's curves, lookups or calls, if the operation reads one */
    int joined;        /* how many of the instructions after it the machine runs with it, which changes no result */
} instruction;

/* What a program may read of its surroundings is numbered within each of these. */
typedef enum { FROM_INSTANCE, FROM_EMITTER, FROM_PARAMETERS, FROM_SWEEP, FROM_WORLD, FROM_PARENT } input_source;
enum {
    INSTANCE_SOURCES = FROM_WORLD, /* the first few differ from one instance to the next */
    SOURCES = 8                    /* room for them all, as a power of two */
};
#define INPUT(source, index) ((index)*SOURCES + (source))

typedef struct {
    const instruction *instructions; /* the uniform ones, and then those of a page */
    int uniform_count, page_count;
    const float *constants; /* a block for each; an integer is there as its bits */
    int constant_count;
    const curve *curves;
    const lookup *lookups;
    const call *calls;
    int curve_count, lookup_count, call_count;
    const int *inputs; /* read once, into the first uniforms */
    int input_count;
    const int *lanes; /* inputs that differ between particles: whoever runs it fills the first registers with them */
    int lane_count;
    const operand *outputs;
    int output_count;
    int uniforms, registers, columns; /* how many of each it needs */
    uint64_t halves;                  /* of the columns that its instructions go through: see `lookahead` */
} program;

static inline bool program_output_is_zero(const program *p, int index) {
    return p->outputs[index].bank == BANK_CONSTANT && p->constants[(size_t)p->outputs[index].index * BLOCK] == 0;
}

/* Whether it reads any input of a source whose index is from `first` up to `end`. */
bool mote_program_reads(const program *p, input_source source, int first, int end);

enum { MAX_CONTACTS = 4 };

/* An impact, as the collision kernel reports it. */
typedef struct {
    int lane;
    float age, position[3], velocity[3], normal[3];
} contact;

/* A page that will soon be wanted, which is fetched half a column at a time.
 *
 * Main memory is about twice as quick when it is read in several places at once. So work that is too large for the
 * cache fetches strands instead: two columns from each of the next few pages, a line of each at a time. */
typedef struct {
    const void *page;
    uint64_t parts;             /* a bit for each half column, or line of the strands, that is still to be fetched */
    int more_columns;           /* that follow the first 32; only trails fetch them */
    bool is_hurried;            /* each part is two lines of the strands */
    const void *const *strands; /* where each starts; NULL if the page is to be fetched */
} lookahead;

enum { HALF_COLUMN = PAGE / 2 * sizeof(float), FETCHED_COLUMNS = 32, STRANDS = 6 };

/* The bits of a column's two halves, or of those of all the columns before one. */
static inline uint64_t halves_of(unsigned column) {
    return column < FETCHED_COLUMNS ? (uint64_t)3 << 2 * column : 0;
}

static inline uint64_t halves_before(int column) {
    return column < FETCHED_COLUMNS ? ((uint64_t)1 << 2 * MAX(column, 0)) - 1 : UINT64_MAX;
}

static inline uint64_t halves_in(const operand *operands, int count) {
    uint64_t halves = 0;
    for (int i = 0; i < count; i++) halves |= operands[i].bank == BANK_COLUMN ? halves_of(operands[i].index) : 0;
    return halves;
}

/* All that one worker needs to run programs. */
typedef struct machine {
    const float *inputs[SOURCES];
    float *banks[BANKS];
    size_t strides[BANKS];
    int count;     /* particles on the page */
    bool is_mixed; /* they belong to several instances, so a uniform may differ from block to block */

    /* On a mixed page: the INSTANCE_SOURCES of each instance in turn, and how many blocks each has. */
    const float *const *members[PAGE_BLOCKS];
    int member_count, member_blocks;

    const program *last_prepared; /* whose uniforms it holds; NULL for none, or if that program may be gone */
    struct placed_waves *waves;

    lookahead ahead;

    double time; /* these two are for calls to the host, whose pages are never mixed */
    void *instance_user;
    const uint16_t *alive; /* in a step: a bit for each particle, a block at a time */
    const struct world_scene *scene;
    mote_collider *collide;
    void *collide_user;
    bool z_up;
    contact *contacts; /* room for MAX_CONTACTS * PAGE; NULL when nobody listens */
    int contact_count;

    void (*sample)(const struct machine *m, const call *c); /* for a pixel's program: the renderer's own */
    const void *sampler;
} machine;

static inline float *machine_array(const machine *m, operand at) {
    return m->banks[at.bank] + at.index * m->strides[at.bank];
}

static inline stream machine_stream(const machine *m, operand at) {
    return (stream){machine_array(m, at), operand_varies(at)};
}

static inline float *machine_register(const machine *m, int index) {
    return m->banks[BANK_REGISTER] + (size_t)index * REGISTER_STRIDE;
}

static inline stream machine_output(const machine *m, const program *p, int index) {
    return machine_stream(m, p->outputs[index]);
}

#endif
