/* A program's curves and lookups, as functions that do the arithmetic of kernels/curve.c in the same order. */
#include "shader/print.h"

#define LITERAL(number) mote_float_literal(number).text

static void print_array(const program_printer *printer, const char *name, int index, lookup numbers) {
    mote_text_print(printer->text, "\nconst float %s_%s%d[%d] = float[](", printer->name, name, index, numbers.count);
    for (int i = 0; i < numbers.count; i++) {
        /* A constant array takes only plain numbers. */
        float number = numbers.values[(size_t)i * (size_t)numbers.stride];
        number = fabsf(number) < FLT_MIN ? 0 : fabsf(number) < 3e38F ? number : number < 0 ? -3e38F : 3e38F;
        mote_text_print(printer->text, "%s%s", i == 0 ? "" : i % 8 ? ", " : ",\n    ", LITERAL(number));
    }
    mote_text_add(printer->text, ");");
}

static void print_ramp(shader_text *text, const curve *keys, const ramp *r) {
    if (keys->straight) {
        mote_text_print(text, "    sum = wide_mul_add(wide_clamp(wide_sub(t, %s), 0.0, %s), %s, sum);\n",
                        LITERAL(r->start), LITERAL(r->length), LITERAL(r->slope));
    } else if (r->length > 0) {
        mote_text_print(text, "    sum = wide_mul_add(%s(wide_share(t, %s, %s)), %s, sum);\n",
                        keys->ease == EASE_SMOOTH ? "wide_smoothstep" : "", LITERAL(r->start), LITERAL(r->length),
                        LITERAL(r->rise));
    } else {
        mote_text_print(text, "    sum = wide_mul_add(wide_truth(%s <= t), %s, sum);\n", LITERAL(r->start),
                        LITERAL(r->rise));
    }
}

static void print_search(const program_printer *printer, int index) {
    const curve *keys = &printer->p->curves[index];
    shader_word times, values;
    (void)snprintf(times.text, sizeof times.text, "%s_time%d", printer->name, index);
    (void)snprintf(values.text, sizeof values.text, "%s_value%d", printer->name, index);
    mote_text_print(printer->text,
                    "    int before = 0;\n"
                    "    for (int span = %d; span > 1; span -= span / 2) {\n"
                    "        if (%s(before + span / 2) <= t) before += span / 2;\n"
                    "    }\n"
                    "    float sum = %s(before);\n",
                    keys->count, times.text, values.text);
    if (keys->ease == EASE_STEP) return;
    mote_text_print(printer->text,
                    "    int after = min(before + 1, %d);\n"
                    "    float start = %s(before), share = wide_share(t, start, wide_sub(%s(after), start));\n"
                    "    sum = wide_mix(sum, %s(after), %s(share));\n",
                    keys->count - 1, times.text, times.text, values.text,
                    keys->ease == EASE_SMOOTH ? "wide_smoothstep" : "");
}

static void print_keys(const program_printer *printer, int index, bool is_time) {
    const curve *keys = &printer->p->curves[index];
    const char *array = is_time ? "times" : "values";
    if (!printer->read_key)
        print_array(printer, array, index, (lookup){keys->count, 1, is_time ? keys->times : keys->values});
    mote_text_print(printer->text, "\nfloat %s_%s%d(int row) {\n    return ", printer->name, is_time ? "time" : "value",
                    index);
    if (printer->read_key) {
        printer->read_key(printer, index, is_time);
    } else {
        mote_text_print(printer->text, "%s_%s%d[row]", printer->name, array, index);
    }
    mote_text_add(printer->text, ";\n}\n");
}

static void print_curve(const program_printer *printer, int index) {
    const curve *keys = &printer->p->curves[index];
    if (!keys->ramp_count) print_keys(printer, index, true), print_keys(printer, index, false);
    mote_text_print(printer->text, "\nfloat %s_curve%d(float t) {\n", printer->name, index);
    if (keys->ramp_count) {
        mote_text_print(printer->text, "    float sum = %s;\n", LITERAL(keys->values[0]));
        for (int i = 0; i < keys->ramp_count; i++) print_ramp(printer->text, keys, &keys->ramps[i]);
    } else {
        print_search(printer, index);
    }
    mote_text_add(printer->text, "    return sum;\n}\n");
}

/* The arithmetic of kernels/grid.h. Along a side of 1, both neighbours are the same entry. */
static void print_grid(const program_printer *printer, int index) {
    const int *sides = printer->p->lookups[index].sides;
    const int steps[3] = {1, sides[0], sides[0] * sides[1]};
    shader_text *text = printer->text;
    mote_text_print(text, "\nfloat %s_grid%d(float x, float y, float z) {\n    int first = 0;\n", printer->name, index);
    for (int axis = 0; axis < 3; axis++) {
        char name = (char)('x' + axis);
        mote_text_print(text, "    float within_%c = wide_clamp(%c, 0.0, %d.0);\n", name, name, sides[axis] - 1);
        mote_text_print(text, "    int entry_%c = min(int(within_%c), %d);\n", name, name,
                        sides[axis] > 1 ? sides[axis] - 2 : 0);
        mote_text_print(text, "    float share_%c = wide_sub(within_%c, float(entry_%c));\n", name, name, name);
        mote_text_print(text, "    first += entry_%c * %d;\n", name, steps[axis]);
    }
    for (int corner = 0; corner < 8; corner++) {
        int offset = 0;
        for (int axis = 0; axis < 3; axis++) offset += (corner >> axis & 1) && sides[axis] > 1 ? steps[axis] : 0;
        mote_text_print(text, "    float c%d = %s_entry%d(first + %d);\n", corner, printer->name, index, offset);
    }
    mote_text_add(text, "    float lower = wide_mix(wide_mix(c0, c1, share_x), wide_mix(c2, c3, share_x), share_y);\n"
                        "    float upper = wide_mix(wide_mix(c4, c5, share_x), wide_mix(c6, c7, share_x), share_y);\n"
                        "    return wide_mix(lower, upper, share_z);\n}\n");
}

static void print_lookup(const program_printer *printer, int index) {
    const lookup *table = &printer->p->lookups[index];
    bool is_grid = table->sides[0] > 0;
    if (!printer->look_up) print_array(printer, "entries", index, *table);
    if (is_grid) {
        mote_text_print(printer->text, "\nfloat %s_entry%d(int row) {\n    return ", printer->name, index);
    } else {
        mote_text_print(
            printer->text,
            "\nfloat %s_lookup%d(float place) {\n    int row = int(wide_clamp(place, 0.0, %s));\n    return ",
            printer->name, index, LITERAL((float)(table->count - 1)));
    }
    if (printer->look_up) {
        printer->look_up(printer, index);
    } else {
        mote_text_print(printer->text, "%s_entries%d[row]", printer->name, index);
    }
    mote_text_add(printer->text, ";\n}\n");
    if (is_grid) print_grid(printer, index);
}

void mote_print_tables(const program_printer *printer) {
    for (int i = 0; i < printer->p->curve_count; i++) print_curve(printer, i);
    for (int i = 0; i < printer->p->lookup_count; i++) print_lookup(printer, i);
}
