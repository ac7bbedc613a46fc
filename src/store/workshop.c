#include "store/workshop.h"

#include "base/float_mode.h"
#include "base/jobs.h"
#include "base/numbers.h"

/* Waking another thread costs about as much as this many particles do. */
enum { PARTICLES_PER_TASK = 4096, TASKS_PER_THREAD = 8 };

bool mote_workshop_start(workshop *shop, const mote_world_options *options) {
    const mote_allocator *allocator = &shop->memory.allocator;
    mote_ledger_start(&shop->memory, options->allocator);
    mote_recycler_start(&shop->recycler, &shop->memory);
    shop->slabs.allocator = allocator;
    shop->kernels = mote_kernels_for(simd_resolve(options->simd));
    shop->threads = options->jobs;

    size_t count = (size_t)jobs_threads(&options->jobs);
    shop->workers = mote_allocate_zeroed(allocator, count, sizeof(worker *));
    shop->logs = mote_allocate_zeroed(allocator, count * TASKS_PER_THREAD, sizeof *shop->logs);
    while (shop->workers && shop->logs && (size_t)shop->worker_count < count) {
        worker *made = mote_allocate_zeroed(allocator, 1, sizeof *made);
        if (!made) return false;
        shop->workers[shop->worker_count++] = made;
        made->shop = shop;
        made->machine = (machine){
            .inputs = {[FROM_WORLD] = shop->inputs, [FROM_PARENT] = made->parent},
            .strides = {[BANK_CONSTANT] = BLOCK, [BANK_UNIFORM] = BLOCK, [BANK_REGISTER] = REGISTER_STRIDE},
            .waves = &made->waves,
            .scene = &shop->scene,
            .collide = options->collide,
            .collide_user = options->user,
            .z_up = options->axes == MOTE_AXES_Z_UP,
        };
    }
    return shop->worker_count > 0;
}

void mote_workshop_trim(workshop *shop) {
    const mote_allocator *allocator = &shop->memory.allocator;
    mote_slabs_trim(&shop->slabs, false);
    mote_recycler_empty(&shop->recycler);
    array_trim(allocator, &shop->jobs, shop->span_count);
    array_free(allocator, &shop->pieces);
    array_free(allocator, &shop->birth_jobs);
    shop->room_for_pieces = 0;
    array_free(allocator, &shop->event_chunks);
    array_free(allocator, &shop->parent_order);
    array_free(allocator, &shop->parent_places);
}

void mote_workshop_free(workshop *shop) {
    const mote_allocator *allocator = &shop->memory.allocator;
    for (int i = 0; i < shop->worker_count; i++) {
        mote_free(allocator, shop->workers[i]->memory);
        mote_free(allocator, shop->workers[i]);
    }
    mote_free(allocator, shop->workers);
    mote_free(allocator, shop->logs);
    mote_workshop_trim(shop);
    mote_slabs_free(&shop->slabs);
}

bool mote_workshop_fit(workshop *shop, const mote_effect *effect) {
    if (effect->uniforms <= shop->uniforms && effect->registers <= shop->registers && effect->columns <= shop->columns)
        return true;
    int uniforms = MAX(shop->uniforms, effect->uniforms), registers = MAX(shop->registers, effect->registers);
    int columns = MAX(shop->columns, effect->columns);
    size_t floats = (size_t)uniforms * BLOCK + ((size_t)registers + 2 * (size_t)columns) * REGISTER_STRIDE;
    for (int i = 0; i < shop->worker_count; i++) {
        worker *w = shop->workers[i];
        float *memory = mote_allocate_zeroed(&shop->memory.allocator, floats, sizeof *memory);
        if (!memory) return false;
        mote_free(&shop->memory.allocator, w->memory);
        w->memory = w->machine.banks[BANK_UNIFORM] = memory;
        w->machine.banks[BANK_REGISTER] = memory + (size_t)uniforms * BLOCK;
        w->staging[0] = machine_register(&w->machine, registers);
        w->staging[1] = machine_register(&w->machine, registers + columns);
    }
    shop->uniforms = uniforms, shop->registers = registers, shop->columns = columns;
    return true;
}

static worker *reset(worker *w, event_log *log) {
    w->prepared = w->machine.last_prepared = NULL;
    w->waves.field = NULL;
    w->log = log;
    w->machine.inputs[FROM_WORLD] = w->shop->inputs;
    w->machine.ahead = (lookahead){0};
    return w;
}

worker *mote_own_worker(workshop *shop) {
    return reset(shop->workers[0], NULL);
}

typedef struct {
    workshop *shop;
    size_t count, tasks;
    work_function *function;
    void *context;
} shared_work;

static void do_task(void *context, int task, int thread) {
    const shared_work *work = context;
    size_t first = (size_t)((uint64_t)work->count * (size_t)task / work->tasks);
    size_t end = (size_t)((uint64_t)work->count * ((size_t)task + 1) / work->tasks);
    float_mode host = enter_standard_floats();
    work->function(reset(work->shop->workers[thread], &work->shop->logs[task]), work->context, first, end - first);
    leave_standard_floats(host);
}

size_t mote_share_work(workshop *shop, size_t count, size_t particles, work_function *function, void *context) {
    if (!count) return 0;
    size_t tasks = MIN(MIN(count, particles / PARTICLES_PER_TASK), (size_t)shop->worker_count * TASKS_PER_THREAD);
    if (tasks <= 1 || shop->worker_count == 1) {
        function(reset(shop->workers[0], shop->logs), context, 0, count);
        return 1;
    }
    jobs_for_each(&shop->threads, (int)tasks, do_task, &(shared_work){shop, count, tasks, function, context});
    return tasks;
}

float mote_evaluate(workshop *shop, const program *p, const surroundings *around, const float inputs[EMITTER_INPUTS]) {
    machine *m = &mote_own_worker(shop)->machine;
    m->inputs[FROM_INSTANCE] = around->inputs;
    m->inputs[FROM_EMITTER] = inputs;
    m->inputs[FROM_PARAMETERS] = around->parameters;
    m->is_mixed = false;
    shop->kernels->prepare(m, p);
    m->inputs[FROM_EMITTER] = NULL;
    return *machine_array(m, p->outputs[0]);
}
