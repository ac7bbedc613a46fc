#include "gpu/frames.h"

#include "gpu/lists.h"
#include "gpu/programs.h"
#include "gpu/reports.h"
#include "gpu/shaders.h"

/* Each slice of sorted records needs room for them all, so once they have taken this many words, they are cut only at
 * their own instance. */
enum { MOST_SLICE_WORDS = 64 << 20 };

enum { MOST_BANDS = 32 };

/* The number of a drawing's lights is not known when they are asked for. It reads twice the likely number, or this. */
enum { FEWEST_LIGHTS_READ = 4096 };

/* The records of a layer that are sorted by depth, and share a material. */
typedef struct sorted_group {
    const draw_item *item; /* the first, whose instance is the farthest */
    gpu_buffer unsorted, work;
    uint32_t keys, pieces, piece_count;
    uint64_t most;

    /* Groups whose first instances are at one depth make a family, and the first of them keeps these. The CPU cannot
     * know how their records alternate, so the groups take turns in bands of even depth. */
    uint32_t members, bands;
    uint32_t span; /* two counters: the least of their keys, turned round, and the greatest */
    uint64_t drawn_to, slice_words, words_taken;
} sorted_group;

static uint32_t stride_of(const draw_item *item) {
    return (uint32_t)item->request.stride / 4;
}

static uint32_t records_of_particle(const draw_item *item) {
    const drawing *of = item->request.drawing;
    return (uint32_t)(records_of_point(of) *
                      (of->type == DRAW_TRAIL ? item->on_gpu->store->emitter->trail_samples + 1 : 1));
}

static uint32_t put_pieces(const draw_item *item) {
    const gpu_cohort *g = gpu_side(item->on_gpu);
    return mote_gpu_put_pieces(g, item->request.drawing->type == DRAW_TRAIL ? SEGMENT_HELD : SEGMENT_LIVING,
                               records_of_particle(item));
}

static uint32_t put_command(const drawer *d, const draw_item *item) {
    device *dev = device_of(d->world);
    uint32_t command[MOTE_GPU_COMMAND_WORDS] = {0};
    dev->back.describe_draw(dev->back.user, item->request.kind, &d->materials.items[item->material], command);
    return PUT(dev, command);
}

static gpu_buffer take_for_frame(drawer *d, uint64_t words) {
    device *dev = device_of(d->world);
    bool had_run_out = dev->has_run_out;
    gpu_buffer taken = mote_gpu_take(dev, words);
    if (!taken.name && !dev->frame_fault) {
        dev->frame_fault =
            words > dev->largest
                ? "a ribbon, or what is sorted by depth, has too many records for one of this GPU's buffers"
                : "the GPU has no room for the frame's records";
    }
    dev->has_run_out = had_run_out;
    return taken;
}

static gpu_buffer take_for_records(drawer *d, const draw_item *item, uint64_t count) {
    return take_for_frame(d, count * stride_of(item) + (uint64_t)2 * RECORD_MARGIN);
}

/* The frame keeps the buffer. */
static void add_batch(drawer *d, const draw_item *item, gpu_buffer records, uint64_t most) {
    device *dev = device_of(d->world);
    if (!records.name) return;
    mote_batch batch = {
        item->request.kind,   item->layer, &d->materials.items[item->material], (size_t)RECORD_MARGIN * 4, (int)most,
        item->request.stride, records.name};
    if (!array_push(&d->memory.allocator, &dev->frame_buffers, records)) mote_gpu_give_back(dev, &records);
    drawer_push(d, &d->batches, batch);
}

/* One item's records, on their way to a buffer. */
typedef struct {
    drawer *d;
    const draw_item *item;
    gpu_cohort *g;
    gpu_buffer work;
    uint32_t shader, scope;
    look_job look;
    ribbon_job ribbon;
} writer;

/* Where they go: the item's segments are the pieces from `first` on, in a list of all that the buffer holds. */
typedef struct {
    gpu_buffer buffer;
    uint32_t pieces, first, count;
} destination;

static bool start_writing(writer *w, drawer *d, const draw_item *item) {
    const cohort *c = item->on_gpu;
    const drawing *of = item->request.drawing;
    const record_style *style = item->request.style;
    gpu_cohort *g = gpu_side(c);
    if (!g->segments.count) return false;
    uint32_t ranks = mote_gpu_rank_words(g);
    uint64_t points = of->type == DRAW_RIBBON ? most_held(g) : 0;
    *w = (writer){d, item, g, take_for_frame(d, ranks + points * (NOTE_WORDS + 4))};
    if (!w->work.name) return false;
    mote_gpu_rank(g, of->type == DRAW_TRAIL, w->work, 0);
    w->shader =
        mote_gpu_shader(g->dev, c->store, (shader_choice){SHADER_RECORD, (int)(of - emitter_in(g)->drawings), c->mode});
    w->scope = mote_gpu_put_scope(g);
    w->look = (look_job){mote_gpu_put_program(g->dev, &of->records[c->mode].tinted, c), .command = NOWHERE,
                         .notes = ranks, .trail_length = item->request.trail_length, .is_joined = style != NULL};
    if (style) w->look.style = (job_vec3){{style->gain, style->adds ? 0 : 1, style->first_cell}};
    memcpy(&w->look.right, d->frame.view.right, sizeof w->look.right);
    memcpy(&w->look.up, d->frame.view.up, sizeof w->look.up);
    w->ribbon = (ribbon_job){ranks + (uint32_t)points * NOTE_WORDS, ranks, .stride = stride_of(item),
                             .edges = records_of_particle(item)};
    d->world->drawn += (int)MIN((uint64_t)c->held * records_of_particle(item), (uint64_t)(INT32_MAX - d->world->drawn));
    return true;
}

static dispatch over_piece(const writer *w, const segment *s, uint32_t shader, uint32_t job, const destination *to) {
    dispatch made = mote_gpu_over_slots(w->g, s, shader, w->scope, job);
    made.task.pieces = to->pieces, made.task.piece += to->first, made.task.piece_count = to->count;
    made.work = w->work, made.target = to->buffer;
    return made;
}

static dispatch over_records(const writer *w, const segment *s, const destination *to) {
    dispatch made = over_piece(w, s, w->shader, PUT(w->g->dev, w->look), to);
    const program *p = &w->item->request.drawing->records[w->g->cohort->mode].tinted;
    made.words_moved =
        (uint64_t)s->likely_held * (mote_gpu_columns_moved(p) + records_of_particle(w->item) * stride_of(w->item));
    return made;
}

static void over_points(const writer *w, chore which, const destination *to) {
    device *dev = w->g->dev;
    dispatch each = over_piece(w, w->g->segments.items, dev->chores[which], PUT(dev, w->ribbon), to);
    each.task.threads = (uint32_t)most_held(w->g);
    mote_gpu_dispatch(dev, &each);
    mote_gpu_barrier(dev);
}

static void order_ribbons(writer *w, const destination *to) {
    device *dev = w->g->dev;
    const emitter *e = emitter_in(w->g);
    ribbon_job *job = &w->ribbon;
    job->first_piece = w->look.first = to->first, job->end_piece = to->first + (uint32_t)w->g->segments.count;
    job->strip_column = (uint32_t)e->strip_column;
    job->wraps_column = e->wraps_column == NO_COLUMN ? NOWHERE : (uint32_t)e->wraps_column;
    EACH_SEGMENT(s, w->g) {
        dispatch each = over_piece(w, s, dev->chores[CHORE_LIST_POINTS], PUT(dev, *job), to);
        mote_gpu_dispatch(dev, &each);
    }
    mote_gpu_barrier(dev);
    job->keys = mote_gpu_sort(dev, w->work, job->keys, (uint32_t)most_held(w->g), 2, SCRATCH_COUNTER);
    over_points(w, CHORE_MEASURE, to);
}

static void write_together(writer *w, const destination *to) {
    const drawing *of = w->item->request.drawing;
    if (of->type == DRAW_RIBBON) order_ribbons(w, to);
    EACH_SEGMENT(s, w->g) {
        dispatch each = over_records(w, s, to);
        mote_gpu_dispatch(w->g->dev, &each);
    }
    mote_gpu_barrier(w->g->dev);
    if (of->type == DRAW_RIBBON && of->is_tiled) over_points(w, CHORE_TILE_STRIPS, to);
}

/* Each segment makes a batch of its own, so that their number has no limit. */
static void write_apart(const writer *w) {
    uint32_t pieces = put_pieces(w->item);
    EACH_SEGMENT(s, w->g) {
        uint64_t most = (uint64_t)s->most_held * records_of_particle(w->item);
        gpu_buffer records = take_for_records(w->d, w->item, most);
        dispatch each = over_records(w, s, &(destination){records, pieces, 0, 1});
        each.task.pieces += 2 * each.task.piece, each.task.piece = 0;
        if (records.name) mote_gpu_dispatch(w->g->dev, &each);
        add_batch(w->d, w->item, records, most);
    }
    mote_gpu_barrier(w->g->dev);
}

void mote_gpu_draw(drawer *d, const draw_item *item) {
    writer w;
    if (!start_writing(&w, d, item)) return;
    w.look.command = put_command(d, item);
    if (item->request.drawing->type == DRAW_RIBBON) {
        uint64_t most = most_held(w.g) * records_of_particle(item);
        gpu_buffer records = take_for_records(d, item, most);
        if (records.name)
            write_together(&w, &(destination){records, put_pieces(item), 0, (uint32_t)w.g->segments.count});
        add_batch(d, item, records, most);
    } else {
        write_apart(&w);
    }
    mote_gpu_give_back(w.g->dev, &w.work);
}

/* Lights are for the CPU, so their records are read back. They are not in the frame's own buffers. */
light_run mote_gpu_read_lights(drawer *d, const cohort *c, const drawing *of) {
    gpu_cohort *g = gpu_side(c);
    int which = COPIES_OF_LIGHTS + (int)(of - emitter_in(g)->drawings), drawn = d->world->drawn;
    const late_copy *copy = &g->copies[which];
    const draw_item item = {request_for(of, false), .on_gpu = c};
    writer w;
    if (!copy->is_awaited && start_writing(&w, d, &item)) {
        gpu_buffer records = take_for_records(d, &item, most_held(g));
        w.look.command = PUT(g->dev, (uint32_t[MOTE_GPU_COMMAND_WORDS]){0});
        if (records.name) {
            write_together(&w, &(destination){records, put_pieces(&item), 0, (uint32_t)g->segments.count});
            uint64_t count = MIN(most_held(g), MAX(2 * (uint64_t)c->held, FEWEST_LIGHTS_READ));
            mote_gpu_ask_for_copy(g, which, records, RECORD_MARGIN + (uint32_t)count * stride_of(&item));
        }
        mote_gpu_give_back(g->dev, &records);
        mote_gpu_give_back(g->dev, &w.work);
        d->world->drawn = drawn;
    }
    if (waits_always(g->dev)) mote_gpu_collect(g->dev, true);
    if (!copy->words) return (light_run){of};
    uint32_t count = MIN(copy->words[1], (copy->size - RECORD_MARGIN) / WORDS_OF(mote_sprite));
    return (light_run){of, (const void *)(copy->words + RECORD_MARGIN), (int)count};
}

static bool is_in_group(const draw_item *item, const draw_item *first) {
    return item->on_gpu && item->is_sorted && item->material == first->material &&
           item->request.kind == first->request.kind;
}

static depth_job depths_of(const drawer *d, const sorted_group *group) {
    depth_job job = {group->keys, stride_of(group->item), group->item->request.kind == MOTE_BATCH_STRIPS};
    memcpy(&job.forward, d->frame.view.forward, sizeof job.forward);
    return job;
}

static void over_group(device *dev, const sorted_group *group, chore which, uint64_t threads, uint32_t job,
                       gpu_buffer target) {
    task_job task = {
        .threads = (uint32_t)threads, .job = job, .pieces = group->pieces, .piece_count = group->piece_count};
    mote_gpu_dispatch(dev,
                      &(dispatch){dev->chores[which], task, {0}, group->unsorted, group->work, target, 2 * threads});
}

static void sort_group(drawer *d, sorted_group *group, const draw_item *end) {
    device *dev = device_of(d->world);
    group->pieces = (uint32_t)dev->jobs.count;
    for (const draw_item *item = group->item; item < end; item++) {
        if (!is_in_group(item, group->item)) continue;
        put_pieces(item);
        group->piece_count += (uint32_t)gpu_side(item->on_gpu)->segments.count;
        group->most += most_held(gpu_side(item->on_gpu)) * records_of_particle(item);
    }
    group->unsorted = take_for_records(d, group->item, group->most);
    group->work = take_for_frame(d, 4 * group->most);
    if (dev->frame_fault) return;
    destination to = {group->unsorted, group->pieces, 0, group->piece_count};
    for (const draw_item *item = group->item; item < end; item++) {
        writer w;
        if (!is_in_group(item, group->item) || !start_writing(&w, d, item)) continue;
        write_together(&w, &to);
        to.first += (uint32_t)w.g->segments.count;
        mote_gpu_give_back(dev, &w.work);
    }
    depth_job job = depths_of(d, group);
    over_group(dev, group, CHORE_LIST_DEPTHS, group->most, PUT(dev, job), (gpu_buffer){0});
    mote_gpu_barrier(dev);
    group->keys = mote_gpu_sort(dev, group->work, 0, (uint32_t)group->most, 2, SCRATCH_COUNTER);
}

static void end_groups(device *dev) {
    for (; dev->groups.count; dev->groups.count--) {
        sorted_group *last = &dev->groups.items[dev->groups.count - 1];
        mote_gpu_give_back(dev, &last->unsorted);
        mote_gpu_give_back(dev, &last->work);
        if (last->bands > 1) mote_gpu_return_counters(dev, last->span);
    }
}

static uint64_t records_in_slice(const sorted_group *group) {
    return group->most * (group->item->request.kind == MOTE_BATCH_STRIPS ? PIECE_POINTS : 1);
}

/* The family's bands are shared among the slices that unsorted items cut it into. */
static void start_family(drawer *d, sorted_group *first, uint32_t slices) {
    device *dev = device_of(d->world);
    const sorted_group *end = dev->groups.items + dev->groups.count;
    for (const sorted_group *each = first; each < end && each->item->depth == first->item->depth; each++)
        first->members++, first->slice_words += records_in_slice(each) * stride_of(each->item);
    drawer_push(d, &d->group_depths, first->item->depth);
    uint64_t bands = MIN(MOST_BANDS, MOST_SLICE_WORDS / (first->slice_words + 1)) / slices;
    first->span = first->members > 1 && bands > 1 && !dev->frame_fault ? mote_gpu_take_counters(dev) : NOWHERE;
    first->bands = first->span == NOWHERE ? 1 : (uint32_t)bands;
    for (const sorted_group *each = first; first->bands > 1 && each < first + first->members; each++) {
        depth_job job = depths_of(d, each);
        job.span = first->span;
        over_group(dev, each, CHORE_SPAN, 1, PUT(dev, job), (gpu_buffer){0});
    }
    mote_gpu_barrier(dev);
}

void mote_gpu_sort_layer(drawer *d, const draw_item *first, const draw_item *end) {
    device *dev = device_of(d->world);
    uint32_t slices = 1, last_cut = 0;
    end_groups(dev);
    for (const draw_item *item = first; item < end; item++) {
        if (!item->is_sorted && item->depth > last_cut) slices++, last_cut = item->depth;
        bool leads = is_in_group(item, item);
        for (size_t i = 0; i < dev->groups.count && leads; i++) leads = !is_in_group(item, dev->groups.items[i].item);
        if (leads && array_push(&d->memory.allocator, &dev->groups, (sorted_group){item}))
            sort_group(d, &dev->groups.items[dev->groups.count - 1], end);
    }
    for (size_t i = 0; i < dev->groups.count; i += dev->groups.items[i].members)
        start_family(d, &dev->groups.items[i], slices);
}

/* Adds a batch for each band and member. One pass finds where its records start and end, and a second copies them. */
static void draw_bands(drawer *d, const sorted_group *first, uint32_t end) {
    device *dev = device_of(d->world);
    size_t next = dev->frame_buffers.count;
    for (int copies = 0; copies < 2; copies++) {
        for (uint32_t i = 0; i < first->bands * first->members && !dev->frame_fault && !d->memory.has_run_out; i++) {
            const sorted_group *group = first + i % first->members;
            uint64_t most = records_in_slice(group);
            if (!most) continue;
            gpu_buffer records = copies ? dev->frame_buffers.items[next++] : take_for_records(d, group->item, most);
            if (!records.name) break;
            depth_job job = depths_of(d, group);
            job.command = put_command(d, group->item);
            job.least = (uint32_t)first->drawn_to, job.end = end;
            job.span = first->span, job.band = i / first->members, job.bands = first->bands;
            over_group(dev, group, copies ? CHORE_GATHER : CHORE_SLICE, copies ? most * job.stride : 1, PUT(dev, job),
                       records);
            if (!copies) add_batch(d, group->item, records, most);
        }
        mote_gpu_barrier(dev);
    }
}

void mote_gpu_draw_slice(drawer *d, size_t family, uint64_t depth) {
    sorted_group *first = device_of(d->world)->groups.items;
    for (; family > 0; family--) first += first->members;
    uint64_t words = first->words_taken + first->slice_words * first->bands;
    bool is_affordable = words <= MOST_SLICE_WORDS || depth == first->item->depth || depth > UINT32_MAX;
    if (depth <= first->drawn_to || !is_affordable) return;
    draw_bands(d, first, (uint32_t)MIN(depth, UINT32_MAX));
    first->drawn_to = depth, first->words_taken = words;
}

static void give_back_frame(device *dev) {
    while (dev->frame_buffers.count) mote_gpu_give_back(dev, &dev->frame_buffers.items[--dev->frame_buffers.count]);
}

void mote_gpu_start_frame(drawer *d) {
    device *dev = device_of(d->world);
    give_back_frame(dev);
    dev->frame_fault = NULL;
}

const char *mote_gpu_end_frame(drawer *d) {
    device *dev = device_of(d->world);
    end_groups(dev);
    mote_gpu_run(dev);
    return dev->has_failed && dev->cohorts.count ? dev->failure.message : dev->frame_fault;
}

void mote_gpu_free_frame(device *dev) {
    give_back_frame(dev);
    array_free(dev->allocator, &dev->frame_buffers);
    array_free(dev->allocator, &dev->groups);
}
