/* The list of built-in textures, and the simple ones. */
#include "assets/builtin.h"

#include "assets/paint.h"

static float square(mote_spot at) {
    (void)at;
    return 1;
}

static float disc(mote_spot at) {
    return ramp(0.995F, 0.965F, length_of(at.x, at.y));
}

static float soft(mote_spot at) {
    float radius = length_of(at.x, at.y);
    return bell(radius, 1) / (1 + 2.5F * radius * radius);
}

static float ring(mote_spot at) {
    float off = length_of(at.x, at.y) - 0.8F;
    return bell(off, 0.19F) / (1 + squared(off / 0.07F));
}

/* A point of light: its halo falls with the square of the distance, as glare does. */
static float glare(float radius, float core) {
    return 1.15F * bell(radius, 1) / (1 + squared(radius / core));
}

static float spark(mote_spot at) {
    return glare(length_of(at.x, at.y), 0.17F);
}

static float ray(float along, float across, float reach) {
    float left = saturate(1 - fabsf(along) / reach);
    return left * bell(across, 0.02F + 0.075F * left * left);
}

static float star(mote_spot at) {
    float u = (at.x + at.y) * 0.7071F, v = (at.x - at.y) * 0.7071F;
    float upright = greater(ray(at.x, at.y, 0.98F), ray(at.y, at.x, 0.98F));
    float slanted = 0.6F * greater(ray(u, v, 0.55F), ray(v, u, 0.55F));
    return 1 - (1 - greater(upright, slanted)) * (1 - saturate(glare(length_of(at.x, at.y), 0.16F)));
}

/* A drop drawn out by its fall: round at the bottom, and thinning upward. */
static float raindrop(mote_spot at) {
    float fall = saturate((0.98F - at.y) / 1.55F);
    float off = length_of(at.x, lesser(at.y + 0.57F, 0) * 0.8F);
    return ramp(0.05F + 0.27F * fall, 0.19F * fall, off) * ramp(0, 0.6F, fall);
}

/* For trails: it narrows and fades from the head, at the left, to the tail. */
static float trail(mote_spot at) {
    float left = saturate((0.98F - at.x) / 1.98F);
    return bell(at.y, 0.25F + 0.72F * left) * left * (0.35F + 0.65F * left) * ramp(-1.04F, -0.9F, at.x);
}

/* For ribbons: even along its length, and soft at the sides. */
static float beam(mote_spot at) {
    return soft((mote_spot){.y = at.y});
}

static const struct {
    const char *name;
    mote_painter *paint;
    int width, height;           /* of a cell */
    int grid;                    /* cells along each side */
    mote_map_painter *paint_map; /* without `paint`, this or the next */
    billow_picture billow;
} textures[] = {
    {"square", square, 4, 4, 1},
    {"disc", disc, 128, 128, 1},
    {"soft", soft, 64, 64, 1},
    {"ring", ring, 128, 128, 1},
    {"spark", spark, 64, 64, 1},
    {"star", star, 128, 128, 1},
    {"smoke", mote_paint_smoke, 128, 128, 1},
    {"raindrop", raindrop, 64, 64, 1},
    {"snowflake", mote_paint_snowflake, 128, 128, 1},
    {"snowflake2", mote_paint_snowflake2, 128, 128, 1},
    {"snowflake3", mote_paint_snowflake3, 128, 128, 1},
    {"trail", trail, 64, 64, 1},
    {"beam", beam, 64, 64, 1},
    {"leaf", mote_paint_leaf, 128, 128, 1},
    {"flames", mote_paint_flames, 64, 64, 4},
    {"puffs", mote_paint_puffs, 64, 64, 4},
    {"wordmark", mote_paint_wordmark, 256, 64, 1},
    {"mist", mote_paint_mist, 128, 128, 1},
    {"streaks", mote_paint_streaks, 128, 128, 1},
    {"noise", NULL, 128, 128, 1, mote_paint_noise},
    {"cells", NULL, 128, 128, 1, mote_paint_cells},
    {"billow", NULL, BILLOW_SIDE, BILLOW_SIDE, 1, .billow = BILLOW_ALPHA},
    {"billow_normal", NULL, BILLOW_SIDE, BILLOW_SIDE, 1, .billow = BILLOW_NORMAL},
    {"billow_positive", NULL, BILLOW_SIDE, BILLOW_SIDE, 1, .billow = BILLOW_POSITIVE},
    {"billow_negative", NULL, BILLOW_SIDE, BILLOW_SIDE, 1, .billow = BILLOW_NEGATIVE},
};

const char *mote_builtin_texture_name(int index) {
    return index >= 0 && index < COUNT_OF(textures) ? textures[index].name : NULL;
}

bool mote_builtin_texture(int index, mote_image *image, const mote_allocator *allocator) {
    int width = textures[index].width, height = textures[index].height, grid = textures[index].grid;
    image->width = width * grid;
    image->height = height * grid;
    uint8_t *pixel = image->pixels;
    if (pixel && textures[index].billow) return mote_paint_billow(textures[index].billow, pixel, allocator);
    for (int y = 0; pixel && y < image->height; y++) {
        for (int x = 0; x < image->width; x++, pixel += 4) {
            int cell = y / height * grid + x / width;
            mote_spot at = {(float)(2 * (x % width) + 1 - width) / (float)width,
                            (float)(height - 2 * (y % height) - 1) / (float)height, (float)cell / (float)(grid * grid)};
            float color[3] = {1, 1, 1};
            if (textures[index].paint_map) textures[index].paint_map(at, color);
            put_pixel(pixel, color, textures[index].paint ? textures[index].paint(at) : 1);
        }
    }
    return true;
}
