#include "sim/workers.h"

#include "base/jobs.h"

/* Waking another thread costs about as much as this many particles do. */
enum { PARTICLES_PER_TASK = 4096 };

bool mote_workers_create(mote_world *world) {
    const mote_allocator *allocator = &world->options.allocator;
    size_t count = (size_t)jobs_threads(&world->options.jobs);
    world->workers = mote_allocate_zeroed(allocator, count, sizeof(worker *));
    world->task_logs = mote_allocate_zeroed(allocator, count * TASKS_PER_THREAD, sizeof *world->task_logs);
    while (world->workers && world->task_logs && (size_t)world->worker_count < count) {
        worker *made = mote_allocate_zeroed(allocator, 1, sizeof *made);
        if (!made) return false;
        world->workers[world->worker_count++] = made;
        made->world = world;
        made->machine = (machine){
            .inputs = {[FROM_WORLD] = world->inputs, [FROM_PARENT] = made->parent},
            .strides = {[BANK_CONSTANT] = BLOCK, [BANK_UNIFORM] = BLOCK, [BANK_REGISTER] = REGISTER_STRIDE},
            .collide = world->options.collide,
            .collide_user = world->options.user,
            .z_up = world->options.axes == MOTE_AXES_Z_UP,
        };
    }
    return world->worker_count > 0;
}

void mote_workers_free(mote_world *world) {
    const mote_allocator *allocator = &world->options.allocator;
    for (int i = 0; i < world->worker_count * TASKS_PER_THREAD; i++) {
        mote_free(allocator, world->task_logs[i].list.items);
        mote_free(allocator, world->task_logs[i].values.items);
    }
    for (int i = 0; i < world->worker_count; i++) {
        mote_free(allocator, world->workers[i]->memory);
        mote_free(allocator, world->workers[i]);
    }
    mote_free(allocator, world->workers);
    mote_free(allocator, world->task_logs);
}

bool mote_workers_fit(mote_world *world, const mote_effect *effect) {
    if (effect->uniforms <= world->uniforms && effect->registers <= world->registers &&
        effect->columns <= world->columns) {
        return true;
    }
    int uniforms = MAX(world->uniforms, effect->uniforms), registers = MAX(world->registers, effect->registers);
    int columns = MAX(world->columns, effect->columns);
    size_t floats = (size_t)uniforms * BLOCK + ((size_t)registers + 2 * (size_t)columns) * REGISTER_STRIDE;
    for (int i = 0; i < world->worker_count; i++) {
        worker *w = world->workers[i];
        float *memory = mote_allocate_zeroed(&world->options.allocator, floats, sizeof *memory);
        if (!memory) return false;
        mote_free(&world->options.allocator, w->memory);
        w->memory = w->machine.banks[BANK_UNIFORM] = memory;
        w->machine.banks[BANK_REGISTER] = memory + (size_t)uniforms * BLOCK;
        w->staging[0] = machine_register(&w->machine, registers);
        w->staging[1] = machine_register(&w->machine, registers + columns);
    }
    world->uniforms = uniforms, world->registers = registers, world->columns = columns;
    return true;
}

static worker *reset(worker *w, event_log *log) {
    w->prepared = NULL;
    w->log = log;
    w->machine.inputs[FROM_WORLD] = w->world->inputs;
    w->machine.ahead_size = 0;
    return w;
}

worker *mote_own_worker(mote_world *world) {
    return reset(world->workers[0], &world->log);
}

typedef struct {
    mote_world *world;
    size_t count, tasks;
    work_function *function;
    void *context;
} shared_work;

static void do_task(void *context, int task, int thread) {
    const shared_work *work = context;
    size_t first = (size_t)((uint64_t)work->count * (size_t)task / work->tasks);
    size_t end = (size_t)((uint64_t)work->count * ((size_t)task + 1) / work->tasks);
    work->function(reset(work->world->workers[thread], &work->world->task_logs[task]), work->context, first,
                   end - first);
}

static void merge_log(mote_world *world, event_log *from) {
    event_log *to = &world->log;
    if (from->list.count && mote_log_reserve(mote_own_worker(world), from->list.count, from->values.count)) {
        for (size_t i = 0; i < from->list.count; i++) {
            from->list.items[i].values += to->values.count;
            to->list.items[to->list.count++] = from->list.items[i];
        }
        memcpy(to->values.items + to->values.count, from->values.items, from->values.count * sizeof(float));
        to->values.count += from->values.count;
    }
    from->list.count = from->values.count = 0;
}

void mote_share_work(mote_world *world, size_t count, size_t particles, work_function *function, void *context) {
    size_t tasks = MIN(MIN(count, particles / PARTICLES_PER_TASK), (size_t)world->worker_count * TASKS_PER_THREAD);
    if (!count) return;
    if (!tasks || world->worker_count == 1) tasks = 1;
    jobs_for_each(&world->options.jobs, (int)tasks, do_task, &(shared_work){world, count, tasks, function, context});
    for (size_t task = 0; task < tasks; task++) merge_log(world, &world->task_logs[task]);
}

bool mote_log_reserve(worker *w, size_t events, size_t values) {
    event_log *log = w->log;
    events += log->list.count;
    values += log->values.count;
    if (events <= log->list.capacity && values <= log->values.capacity) return true;
    /* The host's allocator need not be safe for threads. This is rare and brief, so spinning will do. */
    while (atomic_swap(&w->world->allocator_lock, 1)) {
    }
    bool has_room = world_reserve(w->world, &log->list, events) && world_reserve(w->world, &log->values, values);
    atomic_swap(&w->world->allocator_lock, 0);
    return has_room;
}

static void prepare(worker *w, const program *p, const instance *owner, const float *emitter_inputs) {
    machine *m = &w->machine;
    m->inputs[FROM_INSTANCE] = owner->saved.inputs;
    m->inputs[FROM_EMITTER] = emitter_inputs;
    m->inputs[FROM_PARAMETERS] = owner->parameters.items;
    m->inputs[FROM_SWEEP] = owner->sweep.items;
    m->time = owner->saved.clock;
    m->instance_user = instance_user(owner);
    w->prepared = p;
    w->world->kernels->prepare(m, p);
}

void mote_prepare_program(worker *w, const program *p, const instance *owner, const emitter_state *state) {
    w->prepared_for = state;
    prepare(w, p, owner, state->saved.inputs);
}

double mote_evaluate(mote_world *world, const program *varying, const instance *owner, setting_moment at) {
    /* Most settings that vary are one parameter. */
    if (!varying->uniform_count && varying->inputs[0] % SOURCES == FROM_PARAMETERS) {
        return owner->parameters.items[varying->inputs[0] / SOURCES];
    }
    world->work += 4 * (uint64_t)varying->uniform_count;
    worker *w = world->workers[0];
    const float inputs[EMITTER_INPUTS] = {bits_float(at.key), (float)at.time, (float)at.cycle_time};
    prepare(w, varying, owner, inputs);
    w->machine.inputs[FROM_EMITTER] = NULL;
    return *machine_array(&w->machine, varying->outputs[0]);
}

double mote_cycle_start(mote_world *world, const instance *owner, const emitter *rules, double time) {
    double delay = steady_setting(world, &rules->emit.delay, owner);
    if (!rules->emit.loop || time <= delay) return MIN(delay, time);
    double duration = steady_setting(world, &rules->emit.duration, owner);
    duration = MAX(duration, SHORTEST_PERIOD);
    return MIN(delay + floor((time - delay + TIME_TOLERANCE) / duration) * duration, time);
}

double mote_setting_now(mote_world *world, const setting *of, const instance *owner, const emitter *rules) {
    if (!of->varying) return of->constant;
    double now = owner->saved.clock;
    return mote_evaluate(world, of->varying, owner,
                         (setting_moment){now, now - mote_cycle_start(world, owner, rules, now)});
}
