/* The built-in textures that are drawn with lines: snowflakes, the leaf and the wordmark. */
#include "assets/paint.h"

#include "base/memory.h"

/* A line with round ends, in hundredths, whose half-width runs from one figure to the other. */
typedef struct {
    signed char x0, y0, x1, y1, radius0, radius1;
} stroke;

/* To the nearest stroke's edge, in units; negative inside. */
static float distance_to(const stroke *strokes, int count, float x, float y) {
    float nearest = 1000;
    for (const stroke *line = strokes; line < strokes + count; line++) {
        float dx = (float)(line->x1 - line->x0), dy = (float)(line->y1 - line->y0);
        float px = x * 100 - (float)line->x0, py = y * 100 - (float)line->y0;
        float t = saturate((px * dx + py * dy) / (dx * dx + dy * dy));
        float radius = (float)line->radius0 + t * (float)(line->radius1 - line->radius0);
        nearest = lesser(nearest, length_of(px - t * dx, py - t * dy) - radius);
    }
    return nearest / 100;
}

/* Mirrors a point into the twelfth of the plane just right of the upright arm, and draws the strokes there. */
static float crystal(mote_spot at, const stroke *strokes, int count, float plate) {
    const float cosine = 0.8660254F;
    float x = fabsf(at.x), y = fabsf(at.y);
    float beyond = greater(x * cosine - y / 2, 0);
    y += beyond;
    x = fabsf(x - 2 * beyond * cosine);
    float distance = distance_to(strokes, count, x, y);
    float ice = 0.45F * ramp(0.012F, -0.012F, x / 2 + y * cosine - plate);
    float frost = 0.3F * squared(saturate(1 - distance / 0.11F)) * ramp(0.99F, 0.9F, length_of(x, y));
    return greater(ramp(0.014F, -0.014F, distance), greater(ice, frost));
}

/* A fern. */
float mote_paint_snowflake(mote_spot at) {
    static const stroke strokes[] = {
        {0, 0, 0, 92, 5, 2}, {0, 24, 14, 32, 3, 2}, {0, 42, 26, 57, 4, 2}, {0, 59, 19, 70, 3, 2}, {0, 75, 10, 81, 3, 2},
    };
    return crystal(at, strokes, COUNT_OF(strokes), 0.14F);
}

/* A plate with short arms. */
float mote_paint_snowflake2(mote_spot at) {
    static const stroke strokes[] = {
        {0, 0, 0, 92, 3, 3}, {0, 46, 20, 34, 3, 3}, {0, 22, 10, 16, 2, 2}, {0, 56, 20, 68, 4, 3}, {0, 73, 12, 80, 3, 2},
    };
    return crystal(at, strokes, COUNT_OF(strokes), 0.39F);
}

/* A star with broad, open tips. */
float mote_paint_snowflake3(mote_spot at) {
    static const stroke strokes[] = {
        {0, 0, 0, 60, 5, 4}, {0, 26, 19, 37, 3, 3}, {0, 44, 17, 54, 3, 2}, {0, 60, 13, 76, 3, 3}, {13, 76, 0, 92, 3, 3},
    };
    return crystal(at, strokes, COUNT_OF(strokes), 0.2F);
}

/* A toothed blade on a stalk, tip upward. The veins are a little clearer than the rest. */
float mote_paint_leaf(mote_spot at) {
    static const stroke stalk[] = {{0, -94, 0, -50, 3, 2}};
    float x = fabsf(at.x - 0.09F * (at.y * at.y - 0.3F)), along = saturate((at.y + 0.64F) / 1.6F);
    float rib = (at.y - 0.9F * x) * 3.6F;
    rib -= floorf(rib);
    float girth = 1.5F * sqrtf(along) * (1 - along) * (0.85F + 0.9F * along * (1 - along)) * (0.9F - 0.07F * rib);
    float blade = ramp(0, 0.03F, girth - x);
    float veins = greater(bell(x, 0.04F), 0.6F * bell(rib - 0.5F, 0.09F));
    return greater(blade * (1 - 0.4F * veins), ramp(0.014F, -0.014F, distance_to(stalk, 1, x, at.y)));
}

/* To the part of a circle about the origin that lies above it; the legs go straight down from there to `foot`. */
static float arch(float x, float y, float radius, float foot) {
    return y > 0 ? fabsf(length_of(x, y) - radius) : length_of(fabsf(x) - radius, greater(foot - y, 0));
}

/* The word "mote", in a picture four times as wide as it is high. Letters are measured to the middle of their line. */
float mote_paint_wordmark(mote_spot at) {
    static const stroke t_lines[] = {{0, 80, 0, -30, 0, 0}, {-28, 36, 42, 36, 0, 0}};
    static const stroke e_lines[] = {{-56, 0, 56, 0, 0, 0}};
    float x = at.x * 4, y = at.y;
    float m = arch(fabsf(x + 2.05F) - 0.41F, y + 0.03F, 0.41F, -0.73F);
    float o = fabsf(length_of(x + 0.15F, y + 0.2F) - 0.58F);
    float t = distance_to(t_lines, COUNT_OF(t_lines), x - 1.12F, y);
    if (y < -0.3F) t = x < 1.56F ? arch(x - 1.58F, -0.3F - y, 0.46F, 0) : length_of(x - 1.56F, y + 0.76F);
    float ex = x - 2.45F, ey = y + 0.2F;
    bool in_mouth = ey < 0 && ex > -ey;
    float e = in_mouth ? length_of(ex - 0.41F, ey + 0.41F) : fabsf(length_of(ex, ey) - 0.58F);
    e = lesser(e, distance_to(e_lines, 1, ex, ey));
    return ramp(0.175F, 0.125F, lesser(lesser(m, o), lesser(t, e)));
}
