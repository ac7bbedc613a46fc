#include "bindings.h"

#include "bridge.h"

#include <stdlib.h>
#include <string.h>

enum { IMAGE, MESH, GRID }; /* a grid's kind is one higher for each component after its first */

typedef struct {
    int kind, counts[3];
    float low[3], high[3];
} header;

typedef union {
    mote_image image;
    mote_mesh mesh;
    mote_grid grid;
} description;

/* Turns all the positions, all the normals and all the uvs into vertices, where they lie. */
static bool interleave(float *data, size_t count) {
    mote_mesh_vertex *vertices = take_memory(count, sizeof *vertices);
    if (!vertices) return false;
    for (size_t i = 0; i < count; i++) {
        memcpy(vertices[i].position, data + 3 * i, sizeof vertices->position);
        memcpy(vertices[i].normal, data + 3 * (count + i), sizeof vertices->normal);
        memcpy(vertices[i].uv, data + 6 * count + 2 * i, sizeof vertices->uv);
    }
    memcpy(data, vertices, count * sizeof *vertices);
    free(vertices);
    return true;
}

/* Returns where the next asset begins; NULL if memory has run out. */
static float *unpack(float *data, mote_bound_asset *asset, description *room) {
    header is;
    memcpy(&is, data, sizeof is);
    data += sizeof is / sizeof *data;
    size_t first = (size_t)is.counts[0], second = (size_t)is.counts[1];
    if (is.kind == IMAGE) {
        room->image = (mote_image){is.counts[0], is.counts[1], (uint8_t *)data};
        asset->image = &room->image;
        return data + first * second;
    }
    if (is.kind == MESH) {
        float *indices = data + first * (sizeof(mote_mesh_vertex) / sizeof *data);
        room->mesh = (mote_mesh){0, is.counts[0], is.counts[1], (void *)data, (void *)indices};
        asset->mesh = &room->mesh;
        return interleave(data, first) ? indices + second : NULL;
    }
    room->grid = (mote_grid){.components = is.kind - GRID + 1, .values = data};
    for (int k = 0; k < 3; k++)
        room->grid.sides[k] = is.counts[k], room->grid.low[k] = is.low[k], room->grid.high[k] = is.high[k];
    asset->grid = &room->grid;
    return data + first * second * (size_t)is.counts[2] * (size_t)room->grid.components;
}

mote_bound_asset *unpack_bindings(int count, const char *names, float *data) {
    mote_bound_asset *assets = take_memory((size_t)count, sizeof *assets + sizeof(description));
    for (int i = 0; assets && data && i < count; i++, names += strlen(names) + 1) {
        assets[i] = (mote_bound_asset){names};
        data = unpack(data, &assets[i], (description *)(assets + count) + i);
    }
    if (data) return assets;
    free(assets);
    return NULL;
}
