/* The snprintf that the core needs for its messages: text, characters and integers. The C library's would bring floats,
 * streams and system calls along, which is a twentieth of the download. */

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    char *text;
    size_t capacity, length;
} output;

static void put(output *out, char c) {
    if (++out->length < out->capacity) out->text[out->length - 1] = c;
}

static size_t read_count(const char **format) {
    size_t count = 0;
    while (**format >= '0' && **format <= '9') count = 10 * count + (size_t)(*(*format)++ - '0');
    return count;
}

/* The width counts the sign, and is filled with zeros. */
static void put_integer(output *out, char conversion, unsigned value, size_t width, bool always_signed) {
    unsigned base = conversion == 'x' || conversion == 'X' ? 16 : 10;
    bool negative = conversion == 'd' && (int)value < 0;
    size_t end = out->length + width;
    if (negative || always_signed) put(out, negative ? '-' : '+');
    if (negative) value = -value;
    char digits[10];
    size_t count = 0;
    do {
        unsigned digit = value % base;
        digits[count++] = (char)(digit < 10 ? '0' + digit : conversion - 'x' + 'a' + digit - 10);
    } while (value /= base);
    while (out->length + count < end) put(out, '0');
    while (count) put(out, digits[--count]);
}

int vsnprintf(char *text, size_t capacity, const char *format, va_list arguments) {
    output out = {text, capacity, 0};
    for (; *format; format++) {
        if (*format != '%' || *++format == '%') {
            put(&out, *format);
            continue;
        }
        bool always_signed = *format == '+';
        format += always_signed;
        size_t width = read_count(&format), most = SIZE_MAX;
        if (*format == '.' && *++format == '*') {
            most = (size_t)va_arg(arguments, int);
            format++;
        } else if (format[-1] == '.') {
            most = read_count(&format);
        }
        if (*format == 'z') format++; /* a size is as wide as an int here */
        if (*format == 's') {
            for (const char *s = va_arg(arguments, const char *); most-- && *s; s++) put(&out, *s);
        } else if (*format == 'c') {
            put(&out, (char)va_arg(arguments, int));
        } else {
            put_integer(&out, *format, va_arg(arguments, unsigned), width, always_signed);
        }
    }
    if (capacity) text[out.length < capacity ? out.length : capacity - 1] = 0;
    return (int)out.length;
}

int snprintf(char *text, size_t capacity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, capacity, format, arguments);
    va_end(arguments);
    return length;
}
