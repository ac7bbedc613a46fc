#include "gpu/bodies.h"

uint32_t mote_gpu_put_terrain(device *dev, const terrain *of, uint64_t version) {
    uint32_t words = mote_gpu_table(dev, of->words, of->word_count, version);
    terrain_job job = {.words = words,
                       .columns = (uint32_t)of->sides[0],
                       .row_words = (uint32_t)of->row_words,
                       .rows = (uint32_t)of->sides[1],
                       .level_count = (uint32_t)of->level_count,
                       .levels = mote_gpu_put(dev, of->levels, (size_t)of->level_count),
                       .roof = words + (uint32_t)of->roof,
                       .roof_side = (float)of->roof_side,
                       .bend = of->bend};
    EACH_AXIS(k) {
        job.roof_density.v[k] = of->roof_density[k], job.reach.v[k] = of->reach[k];
        job.low.v[k] = of->low[k], job.high.v[k] = of->high[k];
    }
    return PUT(dev, job);
}

static uint32_t put_solid(device *dev, const body *b) {
    solid_job job = {.reach = b->reach, .sweeps = body_sweeps(&dev->world->shop.scene, b)};
    job.terrain = mote_gpu_put_terrain(dev, &b->shape.terrain, b->serial);
    job.frame = PUT(dev, b->frame);
    if (job.sweeps) job.earlier_frame = PUT(dev, b->earlier_frame);
    EACH_AXIS(k) job.low.v[k] = b->low[k], job.high.v[k] = b->high[k], job.inverse_scale.v[k] = b->inverse_scale[k];
    return PUT(dev, job);
}

static uint32_t put_surface(device *dev, const body *b) {
    const body_shape *shape = &b->shape;
    size_t areas = (size_t)(shape->areas - shape->block), triangles = (size_t)shape->form.triangle_count;
    uint32_t block = mote_gpu_table(dev, shape->block, areas + triangles, b->serial);
    surface_job job = {
        .id = (uint32_t)b->id,
        .triangle_count = (uint32_t)triangles,
        .positions = block,
        .normals = shape->normals ? block + (uint32_t)(shape->normals - shape->block) : NOWHERE,
        .indices = block + (uint32_t)(shape->given_words - 3 * triangles),
        .earlier_positions = block + (b->is_reshaped ? (uint32_t)shape->given_words : 0),
        .areas = block + (uint32_t)areas,
        .moves = b->has_moved || b->was_moving,
        .handedness = b->transform.scale < 0 ? -1 : 1,
        .latest_step = (float)dev->world->shop.scene.latest_step,
    };
    job.frame = PUT(dev, b->frame);
    job.earlier_frame = PUT(dev, b->earlier_frame);
    return PUT(dev, job);
}

/* An empty list, with room for every body. */
static uint32_t start_list(device *dev, size_t room) {
    uint32_t list = put_word(dev, 0);
    for (size_t i = 0; i < room; i++) put_word(dev, 0);
    return list;
}

static void add_to_list(device *dev, uint32_t list, uint32_t job) {
    if (dev->has_failed) return;
    uint32_t count = ++dev->jobs.items[list];
    dev->jobs.items[list + count] = job;
}

/* Many programs of one run share the list. */
uint32_t mote_gpu_put_solids(device *dev) {
    const world_scene *scene = &dev->world->shop.scene;
    struct solid_list *last = &dev->solids;
    if (last->run == dev->runs && last->version == scene->version && last->is_sweeping == scene->is_sweeping)
        return last->address;
    *last = (struct solid_list){dev->runs, scene->version, scene->is_sweeping, start_list(dev, scene->bodies.count)};
    EACH_BODY(b, scene) {
        if (b->shape.terrain.words) add_to_list(dev, last->address, put_solid(dev, b));
    }
    return last->address;
}

uint32_t mote_gpu_put_surfaces(device *dev, int id) {
    const world_scene *scene = &dev->world->shop.scene;
    uint32_t list = start_list(dev, id < 0 ? scene->bodies.count : 1);
    EACH_BODY(b, scene) {
        if (b->shape.form.triangle_count && (id < 0 || b->id == id)) add_to_list(dev, list, put_surface(dev, b));
    }
    return list;
}
