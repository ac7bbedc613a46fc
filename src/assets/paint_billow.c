/* A cloud of smoke in relief, and the maps that let a card be lit as that cloud would be. It runs from -1 to 1 each
 * way, with y up and z toward the viewer. */
#include "assets/paint.h"

#include "base/hash.h"
#include "base/memory.h"

enum { SIDE = BILLOW_SIDE };

/* What is seen through one pixel. */
typedef struct {
    float x, y; /* where it looks into the cloud: noise moves this a little, which frays every edge */
    float thickness, alpha;
    float weight, height, normal[3]; /* sums over the balls, in which the nearest count most; and then their means */
} column;

typedef struct {
    float center[3], radius;
} ball;

static float place_of(int index) {
    return (float)(2 * index + 1) / SIDE - 1;
}

static int index_at(float place) {
    return (int)(saturate((place + 1) / 2) * (SIDE - 1) + 0.5F);
}

static void fray(column *cloud) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        float x = cloud[i].x = place_of(i % SIDE), y = cloud[i].y = -place_of(i / SIDE);
        for (uint32_t octave = 0; octave < 2; octave++) {
            float pace = octave ? 13 : 5, reach = octave ? 0.022F : 0.04F;
            cloud[i].x += reach * mote_plane_noise(x * pace, y * pace, 0, 0, 1 + octave);
            cloud[i].y += reach * mote_plane_noise(x * pace + 0.5F, y * pace + 0.5F, 0, 0, 3 + octave);
        }
    }
}

static void add_ball(column *cloud, ball b) {
    float reach = b.radius * 1.15F + 0.045F, margin = reach + 0.06F;
    for (int row = index_at(-b.center[1] - margin); row <= index_at(-b.center[1] + margin); row++) {
        for (int i = index_at(b.center[0] - margin); i <= index_at(b.center[0] + margin); i++) {
            column *c = &cloud[row * SIDE + i];
            float x = (c->x - b.center[0]) / reach, y = (c->y - b.center[1]) / reach, inside = 1 - x * x - y * y;
            if (inside < 1e-3F) continue;
            float z = sqrtf(inside), height = b.center[2] + b.radius * z;
            float weight = squared(inside * squared(squared(squared(squared(height / 2 + 1)))));
            c->thickness += b.radius * inside * inside;
            c->weight += weight, c->height += weight * height;
            c->normal[0] += weight * x, c->normal[1] += weight * y, c->normal[2] += weight * z * 0.5F;
        }
    }
}

static float chance(uint32_t *seed) {
    *seed = hash_mix(*seed + 0x9e3779b9U);
    return (float)(*seed >> 8) / (1 << 24);
}

/* Smaller balls bud from each, on the side away from the middle, as on a cauliflower. */
static void grow(column *cloud, ball parent, int generations, uint32_t *seed) {
    static const int buds[] = {0, 3, 6, 28};
    add_ball(cloud, parent);
    for (int left = buds[generations]; left > 0;) {
        float way[3], length = 0, outward = 0;
        for (int axis = 0; axis < 3; axis++) {
            way[axis] = 2 * chance(seed) - 1;
            length += squared(way[axis]), outward += way[axis] * parent.center[axis];
        }
        if (length > 1 || outward < 0 || way[2] < -0.3F) continue;
        ball bud = {.radius = parent.radius * (0.3F + 0.24F * chance(seed))};
        for (int axis = 0; axis < 3; axis++)
            bud.center[axis] = parent.center[axis] + way[axis] / sqrtf(length) * parent.radius * 0.92F;
        grow(cloud, bud, generations - 1, seed);
        left--;
    }
}

/* The normal of the whole is mixed into that of each ball, and is all that is left beyond the edge. */
static void settle(column *c, float x, float y) {
    float radius = length_of(x, y), depth = c->thickness * (1.6F + 2.2F * c->thickness);
    c->alpha = depth / sqrtf(1 + depth * depth) * ramp(0.99F, 0.78F, radius);
    float share = c->weight > 0 ? ramp(0, 0.12F, c->thickness) / c->weight : 0;
    float whole[3] = {x, y, greater(1 - radius * radius, 0.3F)};
    c->height *= share;
    for (int axis = 0; axis < 3; axis++) c->normal[axis] = c->normal[axis] * share + 0.6F * whole[axis];
    float length = length_of(length_of(c->normal[0], c->normal[1]), c->normal[2]);
    for (int axis = 0; axis < 3; axis++) c->normal[axis] /= length;
}

/* How much smoke lies between a pixel's surface and a light at one side. `way` is 1 for the right or the top, or -1. */
static float smoke_toward(const column *cloud, int index, int axis, int way) {
    enum { STEP = 2 };
    int sign = axis ? -way : way, stride = sign * STEP * (axis ? SIDE : 1);
    int from = axis ? index / SIDE : index % SIDE, steps = (sign > 0 ? SIDE - 1 - from : from) / STEP;
    float sum = 0;
    for (int i = 1; i <= steps; i++) {
        const column *other = &cloud[index + i * stride];
        sum += other->alpha * saturate(0.3F + 4 * (other->height - cloud[index].height));
    }
    return sum * (2.0F * STEP / SIDE);
}

/* The share of a light along an axis that reaches the viewer. Thin smoke is lit evenly, from any side. */
static float light_from(const column *cloud, int index, int axis, int way) {
    const column *c = &cloud[index];
    if (axis == 2 && way < 0) return 1 / (1 + c->thickness * (2 + 5 * c->thickness));
    float facing = (float)way * c->normal[axis];
    if (axis == 2) return 1 - c->alpha * (1 - facing * facing * (0.62F + 0.36F * c->height));
    float lit = squared(0.62F + 0.42F * facing);
    return (1 + c->alpha * (lit - 1)) / (1 + 3 * smoke_toward(cloud, index, axis, way));
}

bool mote_paint_billow(billow_picture which, uint8_t *pixels, const mote_allocator *allocator) {
    column *cloud = mote_allocate_zeroed(allocator, (size_t)SIDE * SIDE, sizeof *cloud);
    if (!cloud) return false;
    fray(cloud);
    grow(cloud, (ball){.radius = 0.56F}, 3, &(uint32_t){1});
    for (int i = 0; i < SIDE * SIDE; i++) settle(&cloud[i], place_of(i % SIDE), -place_of(i / SIDE));
    for (int i = 0; i < SIDE * SIDE; i++, pixels += 4) {
        float color[3] = {1, 1, 1};
        for (int axis = 0; axis < 3 && which != BILLOW_ALPHA; axis++) {
            /* The positive map's third light is behind the cloud. */
            int way = (which == BILLOW_POSITIVE) == (axis < 2) ? 1 : -1;
            color[axis] = which == BILLOW_NORMAL ? (cloud[i].normal[axis] + 1) / 2 : light_from(cloud, i, axis, way);
        }
        put_pixel(pixels, color, which == BILLOW_ALPHA ? cloud[i].alpha : 1);
    }
    mote_free(allocator, cloud);
    return true;
}
