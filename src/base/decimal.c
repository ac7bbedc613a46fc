/* Both directions scale a whole number exactly, and round once. */
#include "base/decimal.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_DIGITS = 770, /* no point halfway between two doubles has more */
    WORDS = 88,        /* holds those digits, or 64 bits times the 5^1100 that may divide them */
    FRACTION_BITS = 52,
    LEAST_EXPONENT = -1074,
    SHOWN_DIGITS = 9
};

#define HIDDEN_BIT (UINT64_C(1) << FRACTION_BITS)
#define INFINITY_BITS (UINT64_C(0x7ff) << FRACTION_BITS)

typedef struct {
    uint32_t words[WORDS]; /* lowest first */
    int count;
    bool inexact; /* something above zero was cut off */
} big_number;

static void multiply_add(big_number *big, uint32_t factor, uint64_t carry) {
    for (int i = 0; i < big->count; i++) {
        carry += (uint64_t)big->words[i] * factor;
        big->words[i] = (uint32_t)carry;
        carry >>= 32;
    }
    if (carry) big->words[big->count++] = (uint32_t)carry;
}

static void divide(big_number *big, uint32_t divisor) {
    uint64_t rest = 0;
    for (int i = big->count - 1; i >= 0; i--) {
        rest = rest << 32 | big->words[i];
        big->words[i] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
    if (big->count && !big->words[big->count - 1]) big->count--;
    if (rest) big->inexact = true;
}

/* Multiplies by base^power, rounding down. */
static void scale(big_number *big, uint32_t base, int power) {
    for (int left = power < 0 ? -power : power; left > 0;) {
        uint32_t factor = 1;
        for (; left > 0 && factor <= UINT32_MAX / base; left--) factor *= base;
        if (power > 0) {
            multiply_add(big, factor, 0);
        } else {
            divide(big, factor);
        }
    }
}

static int bit_length(const big_number *big) {
    if (!big->count) return 0;
    int bits = 32 * (big->count - 1);
    for (uint32_t top = big->words[big->count - 1]; top; top >>= 1) bits++;
    return bits;
}

static uint64_t low_bits(const big_number *big) {
    return (big->count > 1 ? (uint64_t)big->words[1] << 32 : 0) | (big->count ? big->words[0] : 0);
}

/* Drops the last digit in an even `base`. A tie goes to the even neighbour. */
static uint64_t round_last_digit(const big_number *big, uint32_t base) {
    uint64_t kept = low_bits(big) / base, last = low_bits(big) % base;
    return kept + (last > base / 2 || (last == base / 2 && (big->inexact || kept % 2)));
}

/* The bits of the double nearest to big * 10^power. */
static uint64_t nearest_double(big_number *big, int power) {
    int spare = power < 0 ? 64 - power * 7 / 3 - bit_length(big) : 0; /* 7/3 bits are more than a factor of 5 */
    if (spare < 0) spare = 0;
    scale(big, 2, spare);
    scale(big, 5, power);
    int exponent = power - spare + bit_length(big) - (FRACTION_BITS + 1);
    if (exponent < LEAST_EXPONENT) exponent = LEAST_EXPONENT;
    scale(big, 2, power - spare - exponent + 1);
    /* The hidden bit, and a carry out of the rounding, add to the exponent's field. */
    uint64_t bits = ((uint64_t)(exponent - LEAST_EXPONENT) << FRACTION_BITS) + round_last_digit(big, 2);
    return bits < INFINITY_BITS ? bits : INFINITY_BITS;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Adds an "e-3" at `at` to `power`, and returns where the number ends. */
static size_t parse_exponent(const char *text, size_t size, size_t at, int64_t *power) {
    if (at + 1 >= size || (text[at] != 'e' && text[at] != 'E')) return at;
    size_t end = at + 1 + (text[at + 1] == '-' || text[at + 1] == '+');
    if (end >= size || !is_digit(text[end])) return at;
    int64_t exponent = 0;
    for (; end < size && is_digit(text[end]); end++) {
        if (exponent < INT32_MAX) exponent = exponent * 10 + (text[end] - '0');
    }
    *power += text[at + 1] == '-' ? -exponent : exponent;
    return end;
}

size_t mote_decimal_parse(const char *text, size_t size, double *value) {
    big_number big = {{0}, 0, false};
    int64_t power = 0;
    int digits = 0;
    bool point = false;
    size_t at = 0;
    for (; at < size && (is_digit(text[at]) || (text[at] == '.' && !point)); at++) {
        if (text[at] == '.') {
            point = true;
        } else if (digits < MOST_DIGITS) {
            multiply_add(&big, 10, (uint64_t)(text[at] - '0'));
            digits += big.count > 0;
            power -= point;
        } else {
            if (text[at] != '0') big.inexact = true;
            power += !point;
        }
    }
    if (at == (size_t)point) return 0;
    at = parse_exponent(text, size, at, &power);

    uint64_t bits = 0;
    if (digits && digits + power > -325) bits = digits + power > 310 ? INFINITY_BITS : nearest_double(&big, (int)power);
    memcpy(value, &bits, sizeof bits);
    return at;
}

/* The first nine digits of a positive, finite double, and the power of ten of the first. */
static uint32_t leading_digits(uint64_t bits, int *power) {
    int field = (int)(bits >> FRACTION_BITS), exponent = LEAST_EXPONENT + (field ? field - 1 : 0);
    uint64_t fraction = (bits & (HIDDEN_BIT - 1)) | (field ? HIDDEN_BIT : 0);
    big_number big = {{(uint32_t)fraction, (uint32_t)(fraction >> 32)}, fraction >> 32 ? 2 : 1, false};
    *power = (exponent + bit_length(&big)) * 30103 / 100000 - 2; /* by log10(2), and never too high */
    int tens = SHOWN_DIGITS - *power, twos = exponent + tens;
    if (twos > 0) scale(&big, 2, twos);
    scale(&big, 5, tens);
    if (twos < 0) scale(&big, 2, twos);
    for (; low_bits(&big) >= UINT64_C(10000000000); ++*power) divide(&big, 10);
    uint32_t digits = (uint32_t)round_last_digit(&big, 10);
    if (digits < 1000000000) return digits;
    ++*power;
    return digits / 10;
}

mote_decimal mote_decimal_format(double value) {
    mote_decimal decimal;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits &= UINT64_MAX >> 1;
    const char *sign = value < 0 ? "-" : "";
    if (!bits || bits >= INFINITY_BITS) {
        const char *unusual = bits == INFINITY_BITS ? "Infinity" : "NaN";
        (void)snprintf(decimal.text, sizeof decimal.text, "%s%s", sign, bits ? unusual : "0");
        return decimal;
    }
    int power;
    char digits[12];
    int count = snprintf(digits, sizeof digits, "%u", (unsigned)leading_digits(bits, &power));
    while (digits[count - 1] == '0') count--;

    if (power < -4 || power >= SHOWN_DIGITS) {
        (void)snprintf(decimal.text, sizeof decimal.text, "%s%c%s%.*se%+03d", sign, digits[0], count > 1 ? "." : "",
                       count - 1, digits + 1, power);
    } else if (power < 0) {
        (void)snprintf(decimal.text, sizeof decimal.text, "%s0.%.*s%.*s", sign, -power - 1, "000", count, digits);
    } else {
        int whole = power + 1, fraction = count > whole ? count - whole : 0;
        (void)snprintf(decimal.text, sizeof decimal.text, "%s%.*s%s%.*s", sign, whole, digits, fraction ? "." : "",
                       fraction, digits + whole);
    }
    return decimal;
}
