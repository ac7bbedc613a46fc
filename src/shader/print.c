/* A program's variables and instructions. */
#include "shader/print.h"

const char mote_wide_source[] = {
#include "wide.glsl.inc"
};

/* A kernel has none. */
static const char *const arithmetic[OPERATIONS] = {
#define OPERATION(id, name, result, operands, properties, range, expression) [OP_##id] = #expression,
#define KERNEL(...)
#include "program/operation_table.h"
#undef OPERATION
#undef KERNEL
};

shader_word mote_operand_word(const program *p, operand at) {
    /* Uniforms have a capital, because u32 is a type in WGSL. */
    static const char letters[BANKS] = {[BANK_UNIFORM] = 'U', [BANK_COLUMN] = 'c', [BANK_REGISTER] = 'r'};
    shader_word word;
    if (at.bank != BANK_CONSTANT) {
        /* A register holds a number at one time and an integer at another, so it has a variable for each. */
        (void)snprintf(word.text, sizeof word.text, "%c%s%u", letters[at.bank], at.type == TYPE_INTEGER ? "i" : "",
                       at.index);
        return word;
    }
    const float *constant = &p->constants[(size_t)at.index * BLOCK];
    if (at.type == TYPE_NUMBER) return mote_float_literal(*constant);
    uint32_t bits;
    memcpy(&bits, constant, sizeof bits);
    (void)snprintf(word.text, sizeof word.text, "%uu", (unsigned)bits);
    return word;
}

enum { DECLARED = 1, WRITTEN = 2 };

typedef struct {
    const program_printer *printer;
    uint8_t (*states)[BANKS][2]; /* of each variable, by its index, bank and type */
} printing;

/* Declares a variable where it is first met. One that is read before it is written has to be loaded. */
static void declare(const printing *w, operand at, bool is_written) {
    if (at.bank == BANK_CONSTANT) return;
    uint8_t *state = &w->states[at.index][at.bank][at.type];
    if (!*state) {
        shader_text *text = w->printer->text;
        mote_text_print(text, "    %s %s%s", at.type == TYPE_INTEGER ? "uint" : "float",
                        mote_operand_word(w->printer->p, at).text, is_written ? "" : " = ");
        if (!is_written) w->printer->load(w->printer, at);
        mote_text_add(text, ";\n");
    }
    *state |= is_written ? WRITTEN : DECLARED;
}

static void declare_operands(const printing *w, const instruction *step) {
    if (step->op == OP_CALL) {
        const call *c = &w->printer->p->calls[step->resource];
        for (int i = 0; i < c->argument_count; i++) declare(w, c->arguments[i], false);
        for (int i = 0; i < c->result_count; i++) declare(w, c->results[i], true);
    } else {
        for (int i = 0; i < mote_operations[step->op].operand_count; i++) declare(w, step->in[i], false);
        declare(w, step->out, true);
    }
}

/* In the table's text, the only capital letters are the operands. */
static void print_arithmetic(const program_printer *printer, const instruction *step) {
    for (const char *at = arithmetic[step->op]; *at; at++) {
        if (*at >= 'A' && *at <= 'J') {
            mote_text_add(printer->text, mote_operand_word(printer->p, step->in[*at - (*at < 'I' ? 'A' : 'I')]).text);
        } else {
            mote_text_add_bytes(printer->text, at, 1);
        }
    }
}

static void print_instruction(const program_printer *printer, const instruction *step) {
    if (step->op == OP_CALL) {
        printer->call(printer, step->resource);
        return;
    }
    mote_text_print(printer->text, "    %s = ", mote_operand_word(printer->p, step->out).text);
    if (operation_has(step->op, READS_CURVE | READS_LOOKUP)) {
        mote_text_print(printer->text, "%s_%s%d(", printer->name, mote_operations[step->op].name, step->resource);
        for (int i = 0; i < mote_operations[step->op].operand_count; i++)
            mote_text_print(printer->text, "%s%s", i ? ", " : "", mote_operand_word(printer->p, step->in[i]).text);
        mote_text_add(printer->text, ")");
    } else {
        print_arithmetic(printer, step);
    }
    mote_text_add(printer->text, ";\n");
}

void mote_print_statements(const program_printer *printer) {
    const program *p = printer->p;
    size_t room = (size_t)p->uniforms + (size_t)p->registers + (size_t)p->columns + 1;
    printing w = {printer, mote_allocate_zeroed(printer->text->allocator, room, sizeof *w.states)};
    if (!w.states) {
        printer->text->out_of_memory = true;
        return;
    }
    int first = printer->skips_uniforms ? p->uniform_count : 0, end = p->uniform_count + p->page_count;
    for (int i = first; i < end; i++) declare_operands(&w, &p->instructions[i]);
    for (int i = 0; i < p->output_count; i++) declare(&w, p->outputs[i], false);
    for (int i = first; i < end; i++) print_instruction(printer, &p->instructions[i]);
    for (unsigned column = 0; printer->store && column < (unsigned)p->columns; column++) {
        for (int type = TYPE_NUMBER; type <= TYPE_INTEGER; type++) {
            if (w.states[column][BANK_COLUMN][type] & WRITTEN)
                printer->store(printer, (operand){BANK_COLUMN, (uint8_t)type, column});
        }
    }
    mote_free(printer->text->allocator, w.states);
}
