/* The assets of an imaginary effect, "game/effects/fire.mote.json", whose every file has the same contents. */
#ifndef MOTE_TESTS_ASSETS_FIXTURE_H
#define MOTE_TESTS_ASSETS_FIXTURE_H

#include "assets/assets.h"
#include "support/test.h"

#include <stdio.h>

typedef struct {
    counting_heap heap;
    mote_arena arena;
    mote_effect_options options;
    mote_assets assets;
    mote_error error;

    const char *contents;
    size_t size;
    int reads;
    char path[256]; /* the last that was asked for */
} fixture;

static inline bool read_contents(void *user, const char *path, void *bytes, size_t *size, mote_error *error) {
    (void)error;
    fixture *f = user;
    (void)snprintf(f->path, sizeof f->path, "%s", path);
    *size = f->size;
    if (bytes) memcpy(bytes, f->contents, f->size);
    f->reads += bytes != NULL;
    return true;
}

/* The text "WxH" is an opaque image whose red is x, whose green is y, and whose blue is its width. */
static inline bool decode_size(void *user, const void *bytes, size_t size, mote_image *image, mote_error *error) {
    (void)user;
    char text[32] = "", *cross = NULL;
    memcpy(text, bytes, size < sizeof text ? size : sizeof text - 1);
    image->width = (int)strtol(text, &cross, 10);
    if (*cross != 'x') {
        (void)snprintf(error->message, sizeof error->message, "no size");
        return false;
    }
    image->height = (int)strtol(cross + 1, NULL, 10);
    for (int i = 0; image->pixels && i < image->width * image->height; i++) {
        uint8_t pixel[4] = {(uint8_t)(i % image->width), (uint8_t)(i / image->width), (uint8_t)image->width, 255};
        memcpy(image->pixels + (size_t)i * 4, pixel, 4);
    }
    return true;
}

static inline void begin(fixture *f, const char *contents) {
    *f = (fixture){.contents = contents, .size = strlen(contents)};
    f->options = (mote_effect_options){
        .read_file = read_contents, .decode_image = decode_size, .user = f, .allocator = counting_allocator(&f->heap)};
    f->arena.allocator = f->options.allocator;
    f->assets = (mote_assets){&f->arena, &f->options, "game/effects/fire.mote.json"};
}

static inline void end(fixture *f) {
    mote_assets_finish(&f->assets);
    mote_arena_free(&f->arena);
    assert_int_equal(f->heap.live_bytes, 0);
}

static inline const mote_image *image_of(fixture *f, const char *source) {
    const mote_image *image = mote_assets_image(&f->assets, source, &f->error);
    if (!image) fail_with("%s: %s", source, f->error.message);
    return image;
}

static inline const mote_mesh *mesh_of(fixture *f, const char *source) {
    const mote_mesh *mesh = mote_assets_mesh(&f->assets, source, &f->error);
    if (!mesh) fail_with("%s: %s", source, f->error.message);
    return mesh;
}

static inline void assert_image_refused(fixture *f, const char *source, const char *words) {
    if (mote_assets_image(&f->assets, source, &f->error)) fail_with("%s was taken", source);
    assert_contains(f->error.message, words);
}

static inline const uint8_t *pixel_of(const mote_image *image, int x, int y) {
    return image->pixels + (size_t)(y * image->width + x) * 4;
}

/* Along the normal of a mesh's triangle, by its winding, and as long as its area. */
static inline void triangle_area(const mote_mesh *mesh, int triangle, double area[3]) {
    const uint32_t *indices = mesh->indices + (size_t)triangle * 3;
    const float *a = mesh->vertices[indices[0]].position, *b = mesh->vertices[indices[1]].position;
    const float *c = mesh->vertices[indices[2]].position;
    for (int k = 0; k < 3; k++) {
        int i = (k + 1) % 3, j = (k + 2) % 3;
        area[k] = ((b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i])) / 2;
    }
}

#endif
