/* What is known of each operation of operation_table.h, apart from its arithmetic. */
#ifndef MOTE_PROGRAM_OPERATIONS_H
#define MOTE_PROGRAM_OPERATIONS_H

#include <float.h>
#include <math.h>
#include <stdbool.h>

enum { MAX_OPERANDS = 7 };

/* Both are 32 bits. An integer has no sign, and is never moved by arithmetic on floats, which could change its bits. */
typedef enum { TYPE_NUMBER, TYPE_INTEGER } value_type;

typedef enum {
#define OPERATION(id, ...) OP_##id,
#define KERNEL OPERATION
#include "program/operation_table.h"
#undef OPERATION
#undef KERNEL
    OPERATIONS,

    /* These stand only in a graph. */
    OP_CONSTANT = OPERATIONS,
    OP_INPUT,  /* the same for all particles of an instance */
    OP_LANE,   /* an input that differs between particles */
    OP_COLUMN, /* what each particle has stored */
    OP_RESULT  /* of a call */
} operation;

typedef enum {
    COMMUTES = 1 << 0,  /* its two operands may change places */
    SPREADS = 1 << 1,   /* it gives an array of its own even for a constant, so it is never folded */
    TAKES_NAN = 1 << 2, /* its range rule also holds for operands with no bounds */
    FUSED = 1 << 3,     /* only the linker makes it, out of others */

    /* Which list of the program an instruction's `resource` indexes. */
    READS_CURVE = 1 << 4,
    READS_LOOKUP = 1 << 5,
    MAKES_CALL = 1 << 6
} operation_property;

/* What a number may be. With an infinite end it may be anything, NaN included. */
typedef struct {
    float low, high;
} value_range;

#define ANY_RANGE ((value_range){-INFINITY, INFINITY})
#define FINITE_RANGE ((value_range){-FLT_MAX, FLT_MAX})

static inline bool range_is_bounded(value_range of) {
    return of.low >= -FLT_MAX && of.high <= FLT_MAX;
}

typedef struct {
    const char *name;
    value_type result;
    const char *operands;
    int operand_count;
    unsigned properties;
    value_range (*range_rule)(const value_range *in);
} operation_info;

extern const operation_info mote_operations[OPERATIONS];

static inline value_type operand_type(operation op, int index) {
    return mote_operations[op].operands[index] == 'i' ? TYPE_INTEGER : TYPE_NUMBER;
}

static inline bool operation_has(operation op, unsigned properties) {
    return op < OPERATIONS && (mote_operations[op].properties & properties);
}

/* The range of an operation's result, from those of its operands. */
value_range mote_operation_range(operation op, const value_range *in);

#endif
