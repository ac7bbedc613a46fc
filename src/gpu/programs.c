/* Among the jobs, a program has its uniforms; then addresses among the tables, one for each lookup and two for each
 * curve; and then the address of what each call needs. */
#include "gpu/programs.h"

#include "gpu/calls.h"
#include "program/calls.h"
#include "store/run.h"

typedef struct {
    bool gives_birth;
    const store *parent; /* these two are for a count */
    const trigger *from;
} reader;

static void print_lane(const program_printer *printer, int lane) {
    const reader *r = printer->user;
    int input = printer->p->lanes[lane];
    if (!r->gives_birth) {
        mote_text_add(printer->text, "floatBitsToUint(along)");
    } else if (input % SOURCES == FROM_PARENT) {
        mote_text_print(printer->text, "inherited(%uu)", place_in_entry(printer->p, lane));
    } else {
        mote_text_print(printer->text, "birth_inputs[%d]",
                        input % SOURCES == FROM_EMITTER ? BIRTH_INPUTS : input / SOURCES);
    }
}

static void print_load(const program_printer *printer, operand at) {
    const reader *r = printer->user;
    shader_text *text = printer->text;
    int input = r->from ? printer->p->inputs[at.index] : FROM_WORLD;
    mote_text_add(text, at.type == TYPE_NUMBER ? "uintBitsToFloat(" : "(");
    if (at.bank == BANK_COLUMN) {
        mote_text_print(text, "column_bits(%uu)", at.index);
    } else if (at.bank == BANK_REGISTER) {
        print_lane(printer, (int)at.index);
    } else if (input % SOURCES == FROM_PARENT) {
        mote_text_print(text, "pages[own_page + %uu]", place_in_parent(r->parent, r->from, input / SOURCES));
    } else if (input % SOURCES == FROM_EMITTER) {
        mote_text_print(text, "emitter_inputs[%d]", input / SOURCES);
    } else {
        mote_text_print(text, "jobs[uniforms_at + %uu]", at.index);
    }
    mote_text_add(text, ")");
}

static void print_store(const program_printer *printer, operand column) {
    mote_text_print(printer->text, "    set_column%s(%uu, %s);\n", column.type == TYPE_INTEGER ? "_bits" : "",
                    column.index, mote_operand_word(printer->p, column).text);
}

static void print_look_up(const program_printer *printer, int index) {
    mote_text_print(printer->text, "tables[jobs[%s_at + %du] + uint(row) * %du]", printer->name,
                    printer->p->uniforms + index, printer->p->lookups[index].stride);
}

/* A zone's curve has a key for each pixel or triangle, and a driver would take minutes over those in the source. */
static void print_key(const program_printer *printer, int index, bool is_time) {
    const program *p = printer->p;
    mote_text_print(printer->text, "tables[jobs[%s_at + %du] + uint(row)]", printer->name,
                    p->uniforms + p->lookup_count + 2 * index + !is_time);
}

static void print_call(const program_printer *printer, int index) {
    const program *p = printer->p;
    mote_text_print(printer->text, "    {\n    uint given = jobs[uniforms_at + %du];\n",
                    p->uniforms + p->lookup_count + 2 * p->curve_count + index);
    mote_gpu_print_call(printer->text, p, &p->calls[index]);
    mote_text_add(printer->text, "    }\n");
}

static void print_function(shader_text *text, const char *name, const program *p, reader r) {
    const program_printer printer = {text,       p,           name,       !r.from,       &r,
                                     print_load, print_store, print_call, print_look_up, print_key};
    mote_text_print(text, "\nuint %s_at;\nfloat %s_outputs[%d];\n", name, name, MAX(p->output_count, 3));
    mote_print_tables(&printer);
    mote_text_print(text, "\nvoid run_%s(uint uniforms_at) {\n    %s_at = uniforms_at;\n", name, name);
    mote_print_statements(&printer);
    for (int i = 0; i < p->output_count; i++) {
        mote_text_print(text, "    %s_outputs[%d] = %s(%s);\n", name, i,
                        p->outputs[i].type == TYPE_INTEGER ? "wide_from_bits" : "",
                        mote_operand_word(p, p->outputs[i]).text);
    }
    mote_text_add(text, "}\n");
}

void mote_gpu_print_program(shader_text *text, const char *name, const program *p, bool gives_birth) {
    print_function(text, name, p, (reader){gives_birth});
}

void mote_gpu_print_count(shader_text *text, const store *parent, const trigger *from) {
    print_function(text, "count", from->count.varying, (reader){false, parent, from});
}

/* Lookups that are columns of one table share its upload. This gives them all together, as one column. */
static lookup whole_table(const program *p, const lookup *of) {
    const float *first = of->values, *last = of->values;
    for (const lookup *each = p->lookups; each < p->lookups + p->lookup_count; each++) {
        intptr_t apart = ((intptr_t)each->values - (intptr_t)of->values) / (intptr_t)sizeof(float);
        if (each->count != of->count || each->stride != of->stride || apart <= -of->stride || apart >= of->stride)
            continue;
        first = MIN(first, each->values), last = MAX(last, each->values);
    }
    return (lookup){(of->count - 1) * of->stride + 1 + (int)(last - first), 1, first};
}

uint64_t mote_gpu_table_words(const program *p) {
    uint64_t words = 0;
    for (int i = 0; i < p->lookup_count; i++) {
        lookup whole = whole_table(p, &p->lookups[i]);
        words += whole.values == p->lookups[i].values ? (uint64_t)whole.count : 0;
    }
    for (int i = 0; i < p->curve_count; i++) words += 2 * (uint64_t)p->curves[i].count;
    for (const call *c = p->calls; c && c < p->calls + p->call_count; c++) {
        for (int i = 0; c->kind == CALL_COLLIDE && i < c->collision->count; i++)
            words += c->collision->colliders[i].terrain ? c->collision->colliders[i].terrain->word_count : 0;
    }
    return words;
}

static void put_tables(device *dev, const program *p) {
    for (int i = 0; i < p->lookup_count; i++) {
        lookup whole = whole_table(p, &p->lookups[i]);
        put_word(dev, mote_gpu_table(dev, whole.values, (size_t)whole.count, 0) +
                          (uint32_t)(p->lookups[i].values - whole.values));
    }
    for (const curve *each = p->curves; each && each < p->curves + p->curve_count; each++) {
        put_word(dev, each->ramp_count ? 0 : mote_gpu_table(dev, each->times, (size_t)each->count, 0));
        put_word(dev, each->ramp_count ? 0 : mote_gpu_table(dev, each->values, (size_t)each->count, 0));
    }
}

uint32_t mote_gpu_put_program(device *dev, const program *p, const cohort *c) {
    worker *w = mote_own_worker(c->store->shop);
    mote_prepare_program(w, p, c);
    uint32_t first = (uint32_t)dev->jobs.count;
    for (int i = 0; i < p->uniforms; i++) mote_gpu_put(dev, machine_array(&w->machine, OPERAND(BANK_UNIFORM, i)), 1);
    put_tables(dev, p);
    size_t addresses = dev->jobs.count;
    for (int i = 0; i < p->call_count; i++) put_word(dev, 0);
    for (int i = 0; i < p->call_count; i++) {
        uint32_t given = mote_gpu_put_call(dev, &w->machine, &p->calls[i]);
        if (!dev->has_failed) dev->jobs.items[addresses + (size_t)i] = given;
    }
    return first;
}

/* A bit for each column. Only a program with very many shares some. */
static uint64_t columns_among(const operand *operands, int count) {
    uint64_t bits = 0;
    for (int i = 0; i < count; i++) bits |= (uint64_t)(operands[i].bank == BANK_COLUMN) << operands[i].index % 64;
    return bits;
}

uint32_t mote_gpu_columns_moved(const program *p) {
    uint64_t read = columns_among(p->outputs, p->output_count), written = 0;
    for (const instruction *step = p->instructions + p->uniform_count;
         step < p->instructions + p->uniform_count + p->page_count; step++) {
        const call *c = step->op == OP_CALL ? &p->calls[step->resource] : NULL;
        read |= c ? columns_among(c->arguments, c->argument_count)
                  : columns_among(step->in, mote_operations[step->op].operand_count);
        written |= c ? columns_among(c->results, c->result_count) : columns_among(&step->out, 1);
    }
    uint32_t count = 0;
    for (; read | written; read >>= 1, written >>= 1) count += (uint32_t)((read & 1) + (written & 1));
    return count;
}

uint32_t mote_gpu_put_count(device *dev, const trigger *from, const cohort *child) {
    const program *p = from->count.varying;
    uint32_t first = (uint32_t)dev->jobs.count;
    for (int i = 0; i < p->uniforms; i++) {
        int source = i < p->input_count ? p->inputs[i] % SOURCES : FROM_PARENT;
        const float *inputs = source == FROM_WORLD        ? child->store->shop->inputs
                              : source < INSTANCE_SOURCES ? child->sources[source]
                                                          : NULL;
        put_word(dev, inputs ? float_bits(inputs[p->inputs[i] / SOURCES]) : 0);
    }
    put_tables(dev, p);
    return first;
}
