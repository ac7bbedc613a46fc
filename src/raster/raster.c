/* The renderer's interface: checks a call, and makes a frame ready to draw. */
#include "base/error.h"
#include "geometry/bindings.h"
#include "mote/shader_text.h"
#include "raster/bins.h"
#include "raster/cache.h"

enum { DEFAULT_CACHE_BYTES = 64 << 20, MOST_ITEMS = 1 << 30 };

/* A few large models are cut into parts, so that a tile need not go through all of their triangles. */
enum { PART_TRIANGLES = 32, MOST_BATCH_PARTS = 1 << 16 };

struct mote_raster {
    mote_raster_options options;
    sheet_cache cache;
    ARRAY(pass) passes;
    bins bins;
};

mote_raster *mote_raster_create(const mote_raster_options *options, mote_error *error) {
    mote_raster_options chosen = options ? *options : (mote_raster_options){0};
    if (!mote_simd_name(chosen.simd)) {
        mote_fail(error, MOTE_ERROR_UNSUPPORTED, "this machine lacks that instruction set; its best is %s",
                  mote_simd_name(MOTE_SIMD_BEST));
        return NULL;
    }
    chosen.simd = simd_resolve(chosen.simd);
    if (!chosen.cache_bytes) chosen.cache_bytes = DEFAULT_CACHE_BYTES;
    mote_raster *raster = mote_allocate_zeroed(&chosen.allocator, 1, sizeof *raster);
    if (!raster) {
        mote_fail_memory(error);
        return NULL;
    }
    raster->options = chosen;
    return raster;
}

void mote_raster_destroy(mote_raster *raster) {
    if (!raster) return;
    const mote_allocator *allocator = &raster->options.allocator;
    mote_cache_free(&raster->cache, allocator);
    mote_bins_free(&raster->bins, allocator);
    mote_free(allocator, raster->passes.items);
    mote_free(allocator, raster);
}

static bool size_is_allowed(int width, int height) {
    return width > 0 && width <= MOTE_RASTER_MAX_SIDE && height > 0 && height <= MOTE_RASTER_MAX_SIDE;
}

static int parts_for(const mote_batch *batch) {
    if (batch->kind != MOTE_BATCH_MESHES) return 1;
    int wanted = batch->material->mesh->index_count / (3 * PART_TRIANGLES), most = MOST_BATCH_PARTS / batch->count;
    return (int)greater(lesser(wanted, most), 1);
}

/* What is wrong with a batch's shader, or NULL. */
static const char *shader_fault(const mote_batch *batch) {
    const mote_shader *shader = batch->material->shader;
    if (!shader) return NULL;
    if (!shader->code || (unsigned)shader->map_count > MOTE_MAX_MAPS ||
        (unsigned)shader->channel_count > MOTE_MAX_CHANNELS) {
        return "its shader must be one that an effect gave";
    }
    for (int i = 0; i < shader->map_count; i++) {
        const mote_texture *texture = shader->maps ? shader->maps[i].texture : NULL;
        if (!texture || !texture_is_whole(texture)) return "each of its maps needs a texture with pixels";
    }
    size_t size = record_size(batch->kind) + (size_t)shader->channel_count * sizeof(float);
    return (size_t)batch->stride < size ? "its stride must hold a record and its shader's channels" : NULL;
}

static mote_status get_sheet(mote_raster *raster, const mote_texture *texture, int index, const sheet **found,
                             mote_error *error) {
    if (!size_is_allowed(texture->image.width, texture->image.height)) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT, "batch %d has a texture of over %d pixels a side", index,
                         MOTE_RASTER_MAX_SIDE);
    }
    *found = mote_cache_get(&raster->cache, &raster->options.allocator, texture);
    return *found ? MOTE_OK : mote_fail_memory(error);
}

/* Shaded draws read the same camera and lights here as on a GPU. Any of the frame's shaded materials gives them. */
static void find_surroundings(drawing *job, const mote_frame *frame, const mote_material *shaded) {
    uniform_block block;
    mote_shader_uniforms(frame, shaded, &(mote_shader_target){.width = job->image.width, .height = job->image.height},
                         &block);
    memcpy(job->surroundings, block.surroundings, sizeof job->surroundings);
    job->has_surroundings = true;
}

static mote_status add_pass(mote_raster *raster, drawing *job, const mote_frame *frame, int index, mote_error *error) {
    const mote_batch *batch = &frame->batches[index];
    if (!record_size(batch->kind) || batch->count == 0) return MOTE_OK;
    const char *fault = batch_fault(frame, batch);
    if (!fault) fault = shader_fault(batch);
    if (fault) return mote_fail(error, MOTE_ERROR_ARGUMENT, "batch %d cannot be drawn: %s", index, fault);
    int parts = parts_for(batch);
    uint32_t first = job->item_count, items = (uint32_t)batch->count * (uint32_t)parts;
    if (items > MOST_ITEMS - first) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT, "a frame may have at most %d records", MOST_ITEMS);
    }
    job->item_count += items;

    const mote_material *material = batch->material;
    const mote_shader *shader = material->shader;
    if (shader && !job->has_surroundings) find_surroundings(job, frame, material);
    pass *made = &raster->passes.items[job->pass_count++];
    *made = (pass){.source = {&job->view, batch, (const char *)frame->records + batch->offset,
                              .feathered = material->blend != MOTE_BLEND_OPAQUE, .shaded = shader != NULL},
                   .first_item = first,
                   .end_item = job->item_count,
                   .parts = parts,
                   .smooths = batch->kind == MOTE_BATCH_MESHES && !job->scene.hard_edges,
                   .code = shader ? pixel_program(shader, (int)job->surroundings[SURROUNDINGS_POINT_COUNT]) : NULL};
    mote_status status = get_sheet(raster, material->texture, index, &made->texture, error);
    for (int i = 0; shader && i < shader->map_count && status == MOTE_OK; i++) {
        status = get_sheet(raster, shader->maps[i].texture, index, &made->maps[i], error);
    }
    return status;
}

static mote_status prepare(mote_raster *raster, drawing *job, const mote_frame *frame, mote_error *error) {
    if (frame->batch_count <= 0) return MOTE_OK;
    if (!frame->batches) return mote_fail(error, MOTE_ERROR_ARGUMENT, "the frame's batches are NULL");
    if (!lens_make(&job->view, &frame->view, job->image.width, job->image.height)) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT,
                         "the frame's view must be finite, with a half_height and an aspect above 0");
    }
    if (!array_reserve(&raster->options.allocator, &raster->passes, frame->batch_count)) return mote_fail_memory(error);
    job->passes = raster->passes.items;
    if (frame->lighting) job->fog = frame->lighting->fog;
    mote_status status = MOTE_OK;
    for (int i = 0; i < frame->batch_count && status == MOTE_OK; i++) status = add_pass(raster, job, frame, i, error);
    return status;
}

static mote_status draw(mote_raster *raster, const mote_frame *frame, const picture *image,
                        const mote_raster_scene *scene, mote_error *error) {
    if (!raster || !frame || !(image->bytes || image->floats)) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT, "drawing needs a renderer, a frame, and an image with pixels");
    }
    if (!size_is_allowed(image->width, image->height)) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT, "a picture cannot be %dx%d: each side must be from 1 to %d pixels",
                         image->width, image->height, MOTE_RASTER_MAX_SIDE);
    }
    if (scene && (unsigned)scene->backdrop > MOTE_BACKDROP_IMAGE) {
        return mote_fail(error, MOTE_ERROR_ARGUMENT, "the scene's backdrop must be a mote_backdrop, not %d",
                         (int)scene->backdrop);
    }
    drawing job = {.image = *image,
                   .scene = scene ? *scene : (mote_raster_scene){0},
                   .simd = raster->options.simd,
                   .columns = (image->width + TILE_WIDTH - 1) / TILE_WIDTH,
                   .rows = (image->height + TILE_HEIGHT - 1) / TILE_HEIGHT};
    mote_status status = prepare(raster, &job, frame, error);
    if (status == MOTE_OK && !mote_bins_draw(&raster->bins, &raster->options, &job)) status = mote_fail_memory(error);
    mote_cache_end_frame(&raster->cache, &raster->options.allocator, raster->options.cache_bytes);
    return status;
}

mote_status mote_raster_draw(mote_raster *raster, const mote_frame *frame, const mote_image *image,
                             const mote_raster_scene *scene, mote_error *error) {
    picture target = {0};
    if (image) target = (picture){image->width, image->height, .bytes = image->pixels};
    return draw(raster, frame, &target, scene, error);
}

mote_status mote_raster_draw_floats(mote_raster *raster, const mote_frame *frame, const mote_float_image *image,
                                    const mote_raster_scene *scene, mote_error *error) {
    picture target = {0};
    if (image) target = (picture){image->width, image->height, .floats = image->pixels, .is_linear = image->is_linear};
    return draw(raster, frame, &target, scene, error);
}
