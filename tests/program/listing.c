#include "program/listing.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void put_operands(FILE *to, const program *p, const operand *list, int count) {
    for (const operand *at = list; at < list + count; at++) {
        fputs(at->type == TYPE_INTEGER ? " #" : " ", to);
        if (at->bank != BANK_CONSTANT) {
            fprintf(to, "%c%u", " ucr"[at->bank], (unsigned)at -> index);
            continue;
        }
        const float *number = p->constants + (size_t)at->index * BLOCK;
        uint32_t integer;
        memcpy(&integer, number, sizeof integer);
        if (at->type == TYPE_INTEGER) fprintf(to, "%" PRIu32, integer);
        if (at->type == TYPE_NUMBER) fprintf(to, "%g", *number);
    }
}

static void put_instruction(FILE *to, const program *p, const instruction *step) {
    const operation_info *info = &mote_operations[step->op];
    const call *called = info->properties & MAKES_CALL ? &p->calls[step->resource] : NULL;
    put_operands(to, p, called ? called->results : &step->out, called ? called->result_count : 1);
    fprintf(to, " = %s", info->name);
    if (info->properties & (READS_CURVE | READS_LOOKUP | MAKES_CALL)) fprintf(to, "[%d]", step->resource);
    put_operands(to, p, called ? called->arguments : step->in, called ? called->argument_count : info->operand_count);
}

char *list_program(const program *p) {
    char *text = NULL;
    size_t size;
    FILE *to = open_memstream(&text, &size);
    if (!to) return NULL;
    for (int i = 0, joined = 0; i < p->uniform_count + p->page_count; i++) {
        put_instruction(to, p, &p->instructions[i]);
        joined = joined ? joined - 1 : p->instructions[i].joined;
        fputs(joined ? " &" : ";", to);
    }
    fputs(" gives", to);
    put_operands(to, p, p->outputs, p->output_count);
    fclose(to);
    return memmove(text, text + 1, size); /* without the first space */
}
