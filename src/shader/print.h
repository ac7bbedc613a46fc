/* Writes a program as shader source, in the subset of shader/translate.h, with one assignment for each instruction:
 *
 *     float c4 = ...;                          as `load` has it
 *     float r0;
 *     r0 = wide_mul_add(c4, U1, 0.5);
 *
 * Only numbers and names of the project's own go into the text. */
#ifndef MOTE_SHADER_PRINT_H
#define MOTE_SHADER_PRINT_H

#include "program/program.h"
#include "shader/text.h"

/* The functions that printed programs call, which come first in the source: see wide.glsl. */
extern const char mote_wide_source[];

typedef struct program_printer {
    shader_text *text;
    const program *p;
    const char *name;    /* begins the names of its tables, so that several programs can share a shader */
    bool skips_uniforms; /* the CPU has run the uniform instructions, so every uniform is loaded */
    void *user;

    /* Adds an expression of the operand's type for what it starts as. It is asked for each column, input and lane
     * that is used. p->inputs[at.index] tells which input a uniform is, and p->lanes[at.index] a register. */
    void (*load)(const struct program_printer *printer, operand at);

    /* Adds the statements that keep a column which has been written. May be NULL. */
    void (*store)(const struct program_printer *printer, operand column);

    /* Adds the statements of p->calls[index]. They read all the arguments before they set any result. */
    void (*call)(const struct program_printer *printer, int index);

    /* Adds an expression for entry `row`, an int, of p->lookups[index]. If NULL, the entries go in the source. */
    void (*look_up)(const struct program_printer *printer, int index);

    /* The same for key `row` of p->curves[index], if that is searched: for its time, or else its value. */
    void (*read_key)(const struct program_printer *printer, int index, bool is_time);
} program_printer;

/* Adds a function for each curve and lookup. They go outside any function, before the statements. */
void mote_print_tables(const program_printer *printer);

/* Adds the statements, which go in a function. After them, mote_operand_word gives each of p->outputs. */
void mote_print_statements(const program_printer *printer);

/* The operand's variable, or a constant's value: a float or a uint. */
shader_word mote_operand_word(const program *p, operand at);

#endif
