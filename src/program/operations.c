/* The range rules. Rounding never reverses an order, so the same arithmetic on the ends gives ends that hold exactly.
 */
#include "program/operations.h"

#include "base/numbers.h"

static value_range add(value_range a, value_range b) {
    return (value_range){a.low + b.low, a.high + b.high};
}

static value_range multiply(value_range a, value_range b) {
    float corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    return (value_range){MIN(MIN(corners[0], corners[1]), MIN(corners[2], corners[3])),
                         MAX(MAX(corners[0], corners[1]), MAX(corners[2], corners[3]))};
}

static value_range range_any(const value_range *in) {
    (void)in;
    return ANY_RANGE;
}

static value_range range_unit(const value_range *in) {
    (void)in;
    return (value_range){0, 1};
}

/* From -1 to 1, and what a series may overshoot by. */
static value_range range_swing(const value_range *in) {
    (void)in;
    return (value_range){-1.001F, 1.001F};
}

static value_range range_whole(const value_range *in) {
    (void)in;
    return (value_range){0, 4294967296.0F};
}

static value_range range_sum(const value_range *in) {
    return add(in[0], in[1]);
}

static value_range range_difference(const value_range *in) {
    return add(in[0], (value_range){-in[1].high, -in[1].low});
}

static value_range range_product(const value_range *in) {
    return multiply(in[0], in[1]);
}

static value_range range_product_sum(const value_range *in) {
    return add(multiply(in[0], in[1]), in[2]);
}

static value_range range_dot(const value_range *in) {
    return add(add(multiply(in[0], in[3]), multiply(in[1], in[4])), multiply(in[2], in[5]));
}

static value_range range_cubic(const value_range *in) {
    value_range x = {0, 1};
    return add(multiply(add(multiply(add(multiply(in[5], x), in[4]), x), in[3]), x), in[6]);
}

static value_range range_quotient(const value_range *in) {
    value_range a = in[0], b = in[1];
    return b.low > 0 ? (value_range){MIN(a.low / b.low, a.low / b.high), MAX(a.high / b.low, a.high / b.high)}
                     : ANY_RANGE;
}

static value_range range_least(const value_range *in) {
    return (value_range){MIN(in[0].low, in[1].low), MIN(in[0].high, in[1].high)};
}

static value_range range_greatest(const value_range *in) {
    return (value_range){MAX(in[0].low, in[1].low), MAX(in[0].high, in[1].high)};
}

static value_range range_magnitude(const value_range *in) {
    return (value_range){0, MAX(-in->low, in->high)};
}

static value_range range_floored(const value_range *in) {
    return (value_range){floorf(in->low), floorf(in->high)};
}

static value_range range_root(const value_range *in) {
    return in->low >= 0 ? (value_range){sqrtf(in->low), sqrtf(in->high)} : ANY_RANGE;
}

static value_range range_finite_part(const value_range *in) {
    return range_is_bounded(*in) ? (value_range){MIN(in->low, 0), MAX(in->high, 0)} : FINITE_RANGE;
}

static value_range range_either(const value_range *in) {
    if (!range_is_bounded(in[1]) || !range_is_bounded(in[2])) return ANY_RANGE;
    return (value_range){MIN(in[1].low, in[2].low), MAX(in[1].high, in[2].high)};
}

static value_range range_clamped(const value_range *in) {
    if (!range_is_bounded(in[1]) || !range_is_bounded(in[2])) return ANY_RANGE;
    return (value_range){MIN(in[1].low, in[2].low), in[2].high};
}

const operation_info mote_operations[OPERATIONS] = {
#define OPERATION(id, name, result, operands, properties, rule, arithmetic)                                            \
    {name, TYPE_##result, operands, (int)sizeof(operands) - 1, properties, range_##rule},
#define KERNEL OPERATION
#include "program/operation_table.h"
};

value_range mote_operation_range(operation op, const value_range *in) {
    const operation_info *info = &mote_operations[op];
    for (int i = 0; i < info->operand_count; i++) {
        if (!range_is_bounded(in[i]) && !(info->properties & TAKES_NAN)) return ANY_RANGE;
    }
    value_range found = info->range_rule(in);
    return range_is_bounded(found) ? found : ANY_RANGE;
}
