/* A program as text, such as "r0 = mul_add c3 u1 2; gives r0", with & after an instruction that is joined to the next.
 * An operand is a register, a column or a uniform, by its initial, or else a constant. An integer has a # before it. */
#ifndef MOTE_TESTS_PROGRAM_LISTING_H
#define MOTE_TESTS_PROGRAM_LISTING_H

#include "program/program.h"

/* The caller frees it. */
char *list_program(const program *p);

#endif
