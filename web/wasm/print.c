/* The snprintf that the core needs for its messages: text, characters and integers. The C library's would bring floats,
 * streams and system calls along, which is a twentieth of the download. */

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    char *text;
    size_t capacity, length;
} output;

static void put(output *out, char c) {
    if (++out->length < out->capacity) out->text[out->length - 1] = c;
}

static size_t read_count(const char **format, va_list *arguments) {
    if (**format == '*') return ++*format, (size_t)va_arg(*arguments, int);
    size_t count = 0;
    while (**format >= '0' && **format <= '9') count = 10 * count + (size_t)(*(*format)++ - '0');
    return count;
}

static void put_integer(output *out, char conversion, unsigned value, size_t width, char padding) {
    unsigned base = conversion == 'x' || conversion == 'X' ? 16 : 10;
    if (conversion == 'd' && (int)value < 0) {
        put(out, '-');
        value = -value;
    }
    char digits[10];
    size_t count = 0;
    do {
        unsigned digit = value % base;
        digits[count++] = (char)(digit < 10 ? '0' + digit : conversion - 'x' + 'a' + digit - 10);
    } while (value /= base);
    for (; width > count; width--) put(out, padding);
    while (count) put(out, digits[--count]);
}

int vsnprintf(char *text, size_t capacity, const char *format, va_list arguments) {
    output out = {text, capacity, 0};
    for (; *format; format++) {
        if (*format != '%' || *++format == '%') {
            put(&out, *format);
            continue;
        }
        char padding = *format == '0' ? '0' : ' ';
        size_t width = read_count(&format, &arguments);
        size_t most = *format == '.' ? (format++, read_count(&format, &arguments)) : SIZE_MAX;
        if (*format == 'z') format++; /* a size is as wide as an int here */
        if (*format == 's') {
            for (const char *s = va_arg(arguments, const char *); most-- && *s; s++) put(&out, *s);
        } else if (*format == 'c') {
            put(&out, (char)va_arg(arguments, int));
        } else {
            put_integer(&out, *format, va_arg(arguments, unsigned), width, padding);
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
