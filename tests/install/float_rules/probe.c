/* Fast math would fuse the first, drop the addition from the second, and drop the comparison from the third. */

float multiply_and_add(float a, float b, float c) {
    return a * b + c;
}

float round_to_whole(float x) {
    return (x + 12582912.0F) - 12582912.0F;
}

int is_nan(float x) {
    return __builtin_isnan(x);
}
