#include "frames.h"

#include "base/hash.h"
#include "geometry/layouts.h"

static test_frame *empty_frame(bool parallel, float half_height) {
    static test_frame self;
    mote_view view = {{0, 0, 100}, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, parallel, .half_height = half_height,
                      1,           0.01F,     INFINITY};
    self.frame = (mote_frame){view, self.batches, 0, self.records};
    return &self;
}

test_frame *flat_frame(void) {
    return empty_frame(true, SIDE / 2.0F);
}

test_frame *perspective_frame(void) {
    return empty_frame(false, SIDE / 200.0F);
}

mote_material *add_batch(test_frame *self, mote_batch_kind kind, const void *records, int count) {
    static uint8_t white[4] = {255, 255, 255, 255};
    static const mote_texture solid = {1, {1, 1, white}, 1, 1};
    size_t size = (size_t)count * record_size(kind);
    int index = self->frame.batch_count++;
    assert_true(index < MOST_BATCHES && self->frame.size + size <= RECORD_BYTES);
    memcpy((char *)self->records + self->frame.size, records, size);
    self->materials[index] = (mote_material){&solid,          grid_mesh(1), .depth_test = true,    .intensity = 1,
                                             .cell_scale = 1, .frames = 1,  .pivot = {0.5F, 0.5F}, .line_width = 1};
    self->batches[index] =
        (mote_batch){kind, 0, &self->materials[index], self->frame.size, count, (int)record_size(kind)};
    self->frame.size += size;
    return &self->materials[index];
}

mote_texture texture_of(uint8_t *pixels, int width, int height, int columns, int rows) {
    uint32_t id = hash_mix((uint32_t)(((width * 64 + height) * 64 + columns) * 64 + rows));
    for (int i = 0; i < width * height * 4; i++) id = hash_mix(id + pixels[i] + 1);
    return (mote_texture){id, {width, height, pixels}, columns, rows};
}

const mote_texture *quarters_texture(int cells) {
    static const uint8_t colors[4][4] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}};
    static uint8_t pixels[16][16][4];
    static mote_texture textures[2];
    for (int y = 0; y < 16; y++) {
        for (int x = 0; x < 16; x++) memcpy(pixels[y][x], colors[y / 8 * 2 + x / 8], 4);
    }
    textures[cells - 1] = texture_of((uint8_t *)pixels, 16, 16, cells, cells);
    return &textures[cells - 1];
}

const mote_texture *spot_texture(bool colored) {
    static uint8_t pixels[2][32][32][4];
    static mote_texture textures[2];
    for (int y = 0; y < 32; y++) {
        for (int x = 0; x < 32; x++) {
            uint8_t alpha = (uint8_t)fmax(0, 255 - 17 * hypot(x - 15.5, y - 15.5));
            memcpy(pixels[0][y][x], (uint8_t[]){255, 255, 255, alpha}, 4);
            memcpy(pixels[1][y][x], (uint8_t[]){(uint8_t)(8 * x), (uint8_t)(8 * y), 200, alpha}, 4);
        }
    }
    textures[colored] = texture_of((uint8_t *)pixels[colored], 32, 32, 1, 1);
    return &textures[colored];
}

float random_between(uint32_t *seed, float low, float high) {
    *seed += 0x9e3779b9U;
    return low + (high - low) * hash_fraction(hash_mix(*seed));
}

const mote_mesh *grid_mesh(int cuts) {
    static struct {
        mote_mesh mesh;
        mote_mesh_vertex vertices[17 * 17];
        uint32_t indices[16 * 16][6];
    } grids[17];
    uint32_t seed = 1, row = (uint32_t)cuts + 1;
    for (int y = 0; y <= cuts; y++) {
        for (int x = 0; x <= cuts; x++) {
            float u = ((float)x + (x % cuts ? random_between(&seed, -0.2F, 0.2F) : 0)) / (float)cuts;
            float v = ((float)y + (y % cuts ? random_between(&seed, -0.2F, 0.2F) : 0)) / (float)cuts;
            uint32_t at = (uint32_t)y * row + (uint32_t)x,
                     square[] = {at, at + 1, at + row, at + 1, at + row, at + row + 1};
            grids[cuts].vertices[at] = (mote_mesh_vertex){{u - 0.5F, 0.5F - v, 0}, {0, 0, 1}, {u, v}};
            if (x < cuts && y < cuts) memcpy(grids[cuts].indices[y * cuts + x], square, sizeof square);
        }
    }
    grids[cuts].mesh = (mote_mesh){(uint64_t)cuts, (int)(row * row), cuts * cuts * 6, grids[cuts].vertices,
                                   (uint32_t *)grids[cuts].indices};
    return &grids[cuts].mesh;
}

test_frame *smoke_and_sparks(bool merged) {
    enum { COUNT = 12, BRIGHTEST = 4 };
    static const float intensities[] = {1, BRIGHTEST, 0.5F};
    test_frame *self = flat_frame();
    mote_quad quads[COUNT];
    uint32_t seed = 3;
    for (int i = 0; i < COUNT; i++) {
        float side = i < COUNT - 2 ? 30 : 0.7F, opacity = random_between(&seed, 0.3F, 0.9F);
        float intensity = intensities[i % 3], weight = 65535 * opacity * (merged ? intensity / BRIGHTEST : 1);
        bool adds = i % 2;
        quads[i] = (mote_quad){{(float)(4 * i - 20), (float)(i % 3)}, {side}, {0, side}, .weight = merged ? weight : 0};
        for (int k = 0; k < 3; k++) quads[i].color[k] = (uint16_t)(random_between(&seed, 0.4F, 1) * weight);
        quads[i].color[3] = (uint16_t)(merged && adds ? 0 : 65535 * opacity);
        if (merged && i < COUNT - 1) continue;
        mote_material *material = add_batch(self, MOTE_BATCH_QUADS, merged ? quads : &quads[i], merged ? COUNT : 1);
        material->texture = spot_texture(true);
        material->blend = adds && !merged ? MOTE_BLEND_ADD : MOTE_BLEND_ALPHA;
        material->intensity = merged ? BRIGHTEST : intensity;
    }
    return self;
}

static int random_below(uint32_t *seed, int limit) {
    return (int)random_between(seed, 0, (float)limit);
}

/* Every record is some floats, a position first, and then six 16-bit numbers. */
static void fill_record(uint32_t *seed, char *record, int floats) {
    float size = powf(2, random_between(seed, -4, 4));
    for (int i = 0; i < floats; i++, record += sizeof(float)) {
        float value = random_between(seed, -1, 1) * (i < 2 ? 36 : i == 2 ? 110 : size);
        memcpy(record, &value, sizeof value);
    }
    uint16_t words[6];
    for (int i = 0; i < 6; i++) words[i] = (uint16_t)random_below(seed, 65536);
    for (int i = 0; i < 3; i++) words[i] = (uint16_t)((uint32_t)words[i] * words[3] / 65535);
    memcpy(record, words, sizeof words);
}

void add_random_batches(test_frame *self, uint32_t seed) {
    static const int floats[] = {5, 5, 9, 9, 13, 5}, counts[] = {400, 200, 100, 100, 10, 12};
    static mote_strip_point records[400]; /* as room for any kind */
    const mote_texture *textures[] = {spot_texture(false), spot_texture(true), quarters_texture(2)};
    for (int batch = 0; batch < 30; batch++) {
        mote_batch_kind kind = (mote_batch_kind)(batch % 6);
        for (int i = 0; i < counts[kind]; i++) {
            fill_record(&seed, (char *)records + (size_t)i * (size_t)(floats[kind] * 4 + 12), floats[kind]);
        }
        for (int i = 0; kind == MOTE_BATCH_STRIPS && i < counts[kind]; i++) {
            records[i].u = random_between(&seed, 0, 1);
            records[i].link = i % 6 == 5 ? MOTE_STRIP_END : i % 4 == 2 ? MOTE_STRIP_HIDDEN : MOTE_STRIP_DRAWN;
        }
        mote_material *material = add_batch(self, kind, records, counts[kind]);
        int texture = random_below(&seed, 4);
        if (texture < 3) material->texture = textures[texture];
        material->mesh = grid_mesh(6);
        material->blend = (mote_blend)((batch + batch / 6 * 2) % 5);
        material->nearest = random_below(&seed, 5) == 0;
        material->depth_test = random_below(&seed, 2);
        material->intensity = random_between(&seed, 0.5F, 1.5F);
        material->softness = random_below(&seed, 3) ? 0 : 20;
        material->cell_scale = random_below(&seed, 2) ? 1 : 4.0F / 65536;
        material->frames = 4;
        material->attenuation = 100;
        material->line_width = random_between(&seed, 0.3F, 6);
        material->shading = 0.5F;
    }
}
