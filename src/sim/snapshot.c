/* Snapshots: a header, the world, each slot with its emitters and pages, and a checksum of all that. Whatever could
 * make the engine index out of bounds or loop without end is checked as it is read, even with a right checksum. */
#include "base/hash.h"
#include "sim/step.h"

typedef struct {
    char magic[8];
    uint64_t release; /* a hash of the version, and of the sizes of what follows */
    uint32_t axes, slots, listed, events;
} snapshot_header;

typedef struct {
    uint64_t effect; /* its hash */
    uint32_t generation, is_playing;
} slot_header;

typedef struct {
    lane_set alive;
    double next_check;
    int32_t count, held;
} page_header;

static snapshot_header header_for(const mote_world *world) {
    const uint64_t sizes[] = {sizeof(saved_world), sizeof(saved_instance), sizeof(saved_emitter), sizeof(page_header),
                              sizeof(mote_event)};
    uint64_t release = hash_bytes(hash_bytes(0, MOTE_VERSION, sizeof MOTE_VERSION), sizes, sizeof sizes);
    return (snapshot_header){"motesnap",
                             release,
                             world->options.axes,
                             (uint32_t)world->order.count,
                             (uint32_t)world->listed,
                             (uint32_t)world->untold.count};
}

/* With no bytes, it only measures. */
typedef struct {
    char *bytes;
    size_t size;
} snapshot_writer;

static void put(snapshot_writer *w, const void *data, size_t size) {
    if (w->bytes && size) memcpy(w->bytes + w->size, data, size);
    w->size += size;
}

static void put_slot(snapshot_writer *w, const instance *slot) {
    put(w, &(slot_header){slot->effect ? slot->effect->hash : 0, slot->generation, slot->effect != NULL},
        sizeof(slot_header));
    if (!slot->effect) return;
    put(w, &slot->saved, sizeof slot->saved);
    put(w, slot->parameters.items, slot->parameters.count * sizeof(float));
    put(w, slot->sweep.items, slot->sweep.count * sizeof(float));
    EACH_EMITTER(state, slot) {
        put(w, &state->saved, sizeof state->saved);
        put(w, &(uint64_t){state->pages.count}, sizeof(uint64_t));
        EACH_PAGE(each, state) {
            put(w, &(page_header){each->alive, each->next_check, each->count, each->held}, sizeof(page_header));
            put(w, &(int32_t){each->capacity}, sizeof(int32_t));
            for (int column = 0; column < state->rules->column_count; column++) {
                put(w, page_column(each, column), (size_t)each->count * sizeof(float));
            }
        }
    }
}

static size_t put_world(const mote_world *world, void *bytes) {
    snapshot_writer w = {bytes, 0};
    snapshot_header header = header_for(world);
    put(&w, &header, sizeof header);
    put(&w, &world->saved, sizeof world->saved);
    put(&w, world->order.items, world->order.count * sizeof(uint32_t));
    for (size_t i = 0; i < world->instances.count; i++) put_slot(&w, &world->instances.items[i]);
    put(&w, world->untold.items, world->untold.count * sizeof(mote_event));
    put(&w, &(uint64_t){bytes ? hash_bytes(0, bytes, w.size) : 0}, sizeof(uint64_t));
    return w.size;
}

size_t mote_world_snapshot(const mote_world *world, void *bytes, size_t capacity) {
    size_t size = world ? put_world(world, NULL) : 0;
    return size && bytes && size <= capacity ? put_world(world, bytes) : size;
}

/* Once it has a fault, it reads nothing more. */
typedef struct {
    mote_world *world;
    const char *at;
    size_t left;
    mote_effect *const *effects;
    int effect_count;
    mote_effect *last_effect;
    int64_t spent;
    mote_status status;
    const char *fault;
} snapshot_reader;

static bool require(snapshot_reader *r, bool holds, mote_status status, const char *fault) {
    if (!holds && !r->fault) r->status = status, r->fault = fault;
    return !r->fault;
}

static bool is_sound(snapshot_reader *r, bool holds) {
    return require(r, holds, MOTE_ERROR_INPUT, "the snapshot is damaged");
}

static bool is_allocated(snapshot_reader *r, bool holds) {
    return require(r, holds, MOTE_ERROR_MEMORY, "out of memory");
}

static bool take(snapshot_reader *r, void *data, size_t size) {
    if (!is_sound(r, size <= r->left)) return false;
    if (size) memcpy(data, r->at, size);
    r->at += size;
    r->left -= size;
    return true;
}

static bool is_within(double x, double low, double high) {
    return x >= low && x <= high;
}

static bool is_pose(const pose *p) {
    return mote_is_place(p->position) && is_within(p->scale, SMALLEST_SCALE, LARGEST_SCALE) &&
           is_within(dot3(p->rotation, p->rotation) + p->rotation[3] * p->rotation[3], 0.99, 1.01);
}

/* Two effects may differ only in their host's modules, so the one that the slot plays now comes first. */
static mote_effect *find_effect(snapshot_reader *r, uint64_t hash, size_t slot) {
    mote_effect *present = slot < r->world->instances.count ? r->world->instances.items[slot].effect : NULL;
    if (present && present->hash == hash) return present;
    if (r->last_effect && r->last_effect->hash == hash) return r->last_effect;
    for (int i = 0; r->effects && i < r->effect_count; i++) {
        if (r->effects[i] && r->effects[i]->hash == hash) return r->last_effect = r->effects[i];
    }
    for (size_t i = 0; i < r->world->listed; i++) {
        const instance *playing = listed_instance(r->world, i);
        if (playing && playing->effect->hash == hash) return r->last_effect = playing->effect;
    }
    return NULL;
}

static void take_page(snapshot_reader *r, emitter_state *state, bool is_alone) {
    mote_world *world = r->world;
    int columns = state->rules->column_count;
    page_header header;
    int32_t capacity;
    if (!take(r, &header, sizeof header) || !take(r, &capacity, sizeof capacity) ||
        !is_sound(r, (capacity == PAGE ||
                      (is_alone && capacity >= BLOCK && capacity < PAGE && !(capacity & (capacity - 1)))) &&
                         header.held >= 0 && header.held <= header.count && header.count <= capacity)) {
        return;
    }
    lane_set possible = first_lanes(header.count);
    int living = mote_lane_set_count(&header.alive);
    for (int block = 0; block < PAGE_BLOCKS; block++)
        is_sound(r, !(header.alive.blocks[block] & ~possible.blocks[block]));
    r->spent += (int64_t)header.held * state->rules->weight;
    if (!is_sound(r, state->rules->trail_samples ? living <= header.held : living == header.held) ||
        !require(r, r->spent <= world->options.budget, MOTE_ERROR_INPUT,
                 "the snapshot has more particles than this world's budget") ||
        !is_allocated(r, array_reserve(&world->options.allocator, &state->pages, state->pages.count + 1))) {
        return;
    }
    page made = mote_page_take(&world->pool, columns, capacity);
    if (!is_allocated(r, made.data != NULL)) return;
    made = (page){made.data,       header.alive,         (int16_t)capacity, (int16_t)header.count,
                  (int16_t)living, (int16_t)header.held, header.next_check};
    state->pages.items[state->pages.count++] = made;
    for (int column = 0; column < columns; column++)
        take(r, page_column(&made, column), (size_t)made.count * sizeof(float));
}

static void take_emitter(snapshot_reader *r, const instance *owner, emitter_state *state) {
    const saved_emitter *saved = &state->saved;
    uint64_t pages = 0;
    if (!take(r, &state->saved, sizeof *saved) || !take(r, &pages, sizeof pages)) return;
    is_sound(r, saved->mode <= (state->rules->can_fly ? IN_FREE_FLIGHT : STEPPED) && is_within(saved->owed, -1, 1) &&
                    is_within(saved->newest_sample, 0, MAX(state->rules->trail_samples - 1, 0)) &&
                    is_within(saved->last_sample, 0, owner->saved.clock + 1) &&
                    is_within(saved->sample_interval, 0, 1e6));
    for (uint64_t i = 0; i < pages && !r->fault; i++) take_page(r, state, pages == 1);
    mote_recount(r->world, state);
}

static void take_slot(snapshot_reader *r, instance *slot, size_t index) {
    slot_header header;
    if (!take(r, &header, sizeof header)) return;
    slot->generation = header.generation;
    if (!header.is_playing) return;
    mote_effect *effect = find_effect(r, header.effect, index);
    if (!require(r, effect != NULL, MOTE_ERROR_INPUT,
                 "the snapshot plays an effect that was not given, or that has changed") ||
        !effect || !is_allocated(r, mote_fill_slot(r->world, slot, effect))) {
        return;
    }
    const saved_instance *saved = &slot->saved;
    if (!take(r, &slot->saved, sizeof *saved) ||
        !take(r, slot->parameters.items, slot->parameters.count * sizeof(float)) ||
        !take(r, slot->sweep.items, slot->sweep.count * sizeof(float)))
        return;
    is_sound(r, header.generation && is_pose(&saved->at) && is_pose(&saved->goal) &&
                    is_within(saved->clock, 0, 2 * LATEST_TIME) && is_within(saved->clock_error, -1e-6, 1e-6) &&
                    is_within(saved->clock_zero, 0, saved->clock) && is_within(saved->time_scale, 0, DBL_MAX) &&
                    saved->events < EVENT_ALIVE);
    for (size_t i = 0; i < slot->parameters.count; i++) {
        const mote_parameter_info *of = &effect->parameters[i / 3];
        is_sound(r, is_finite(slot->parameters.items[i]) &&
                        is_within(slot->parameters.items[i], of->min[i % 3], of->max[i % 3]));
    }
    for (int i = 0; i < INSTANCE_INPUTS; i++) is_sound(r, is_finite(saved->inputs[i]));
    slot->has_changed = true;
    EACH_EMITTER(state, slot) take_emitter(r, slot, state);
}

/* The order must name each slot once, with every one that plays among the listed. `parts` serves as the mark. */
static void check_order(snapshot_reader *r, const snapshot_header *header, const uint32_t *order, instance *slots) {
    for (uint32_t i = 0; i < header->slots && is_sound(r, order[i] < header->slots); i++) {
        instance *slot = &slots[order[i]];
        is_sound(r, !slot->parts++ && (i < header->listed || !slot->effect));
    }
}

static bool take_header(snapshot_reader *r, snapshot_header *header, saved_world *saved) {
    snapshot_header own = header_for(r->world);
    uint64_t checksum = 0;
    bool is_snapshot =
        r->at && r->left >= sizeof own + sizeof checksum && memcmp(r->at, own.magic, sizeof own.magic) == 0;
    if (!require(r, is_snapshot, MOTE_ERROR_INPUT, "these bytes are not a snapshot") || !r->at) return false;
    r->left -= sizeof checksum;
    memcpy(&checksum, r->at + r->left, sizeof checksum);
    return is_sound(r, checksum == hash_bytes(0, r->at, r->left)) && take(r, header, sizeof *header) &&
           require(r, header->release == own.release, MOTE_ERROR_INPUT,
                   "the snapshot is from another release of Mote") &&
           require(r, header->axes == own.axes, MOTE_ERROR_INPUT, "the snapshot is from a world with other axes") &&
           take(r, saved, sizeof *saved) &&
           is_sound(r, header->listed <= header->slots && header->slots <= r->left / sizeof(slot_header) &&
                           mote_is_place(saved->origin) && mote_is_place(saved->camera.position) &&
                           is_within(saved->quality, 0, 1));
}

mote_status mote_world_restore(mote_world *world, const void *bytes, size_t size, mote_effect *const *effects,
                               int effect_count) {
    if (!world) return MOTE_ERROR_ARGUMENT;
    const mote_allocator *allocator = &world->options.allocator;
    snapshot_reader r = {world, bytes, size, effects, effect_count};
    snapshot_header header;
    saved_world saved;
    if (!take_header(&r, &header, &saved)) return mote_world_fail(world, r.status, "%s", r.fault);

    /* The new slots are built beside the old ones, and whichever are not wanted in the end are freed. */
    size_t count = header.slots;
    instance *slots = mote_allocate_zeroed(allocator, count, sizeof *slots);
    uint32_t *order = mote_allocate_zeroed(allocator, count, sizeof *order);
    if (is_allocated(&r, slots && order && array_reserve(allocator, &world->active, count)) && slots && order) {
        take(&r, order, count * sizeof *order);
        for (size_t i = 0; i < count && !r.fault; i++) take_slot(&r, &slots[i], i);
        check_order(&r, &header, order, slots);
    }
    if (!is_sound(&r, r.left == (uint64_t)header.events * sizeof(mote_event)) ||
        !is_allocated(&r, array_reserve(allocator, &world->untold, header.events) &&
                              array_reserve(allocator, &world->page_jobs, world->pool.pages))) {
        mote_free_slots(world, slots, slots ? count : 0);
        mote_free(allocator, order);
        return mote_world_fail(world, r.status, "%s", r.fault);
    }
    mote_free_slots(world, world->instances.items, world->instances.count);
    mote_free(allocator, world->order.items);
    world->instances.items = slots;
    world->order.items = order;
    world->instances.count = world->instances.capacity = world->order.count = world->order.capacity = count;
    world->listed = header.listed;
    world->saved = saved;
    world->told.count = 0;
    world->untold.count = header.events;
    take(&r, world->untold.items, r.left);
    mote_viewpoint_inputs(&saved.camera, saved.origin, world->inputs);
    return MOTE_OK;
}
