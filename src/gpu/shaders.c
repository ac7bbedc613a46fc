#include "gpu/shaders.h"

#include "base/hash.h"

/* Beyond this many effects that are not playing, those that were played longest ago are let go. */
enum { MOST_IDLE_EFFECTS = 64 };

typedef struct known_effect {
    mote_effect *effect;
} known_effect;

/* An edit leaves most of an effect's shaders as they were, so those with the same text share a name. */
typedef struct known_shader {
    const emitter *emitter;
    shader_choice choice;
    uint64_t hash; /* of its text */
    uint32_t name;
} known_shader;

static uint32_t compile(device *dev, const store *st, shader_choice choice, uint64_t *hash, mote_error *error) {
    shader_text text = {dev->allocator};
    mote_gpu_write_source(&text, st, choice, dev->world->options.axes, dev->back.language);
    uint32_t name = 0;
    *hash = hash_bytes(0, text_string(&text), text.bytes.count);
    for (size_t i = 0; i < dev->shaders.count && !name; i++)
        name = dev->shaders.items[i].hash == *hash ? dev->shaders.items[i].name : 0;
    if (text.out_of_memory) {
        mote_fail_memory(error);
    } else if (!name) {
        mote_fail(error, MOTE_ERROR_UNSUPPORTED, "the GPU's driver refused a compute shader");
        name = dev->back.make_shader(dev->back.user, text_string(&text), error);
        dev->link.stats.shaders++;
    }
    mote_text_free(&text);
    return name;
}

void mote_gpu_compile_chores(device *dev) {
    mote_error error;
    uint64_t hash;
    for (int i = 0; i < CHORE_COUNT && !dev->has_failed; i++) {
        dev->chores[i] = compile(dev, NULL, (shader_choice){SHADER_CHORE, i}, &hash, &error);
        if (!dev->chores[i]) mote_gpu_fail(dev, error.status, "%s", error.message);
    }
}

static uint32_t find_shader(device *dev, const store *st, shader_choice choice, mote_error *error) {
    for (size_t i = 0; i < dev->shaders.count; i++) {
        const known_shader *each = &dev->shaders.items[i];
        if (each->emitter == st->emitter && each->choice.role == choice.role && each->choice.index == choice.index &&
            each->choice.mode == choice.mode)
            return each->name;
    }
    known_shader made = {st->emitter, choice};
    if (!array_reserve(dev->allocator, &dev->shaders, dev->shaders.count + 1)) {
        mote_fail_memory(error);
        return 0;
    }
    made.name = compile(dev, st, choice, &made.hash, error);
    if (made.name) dev->shaders.items[dev->shaders.count++] = made;
    return made.name;
}

uint32_t mote_gpu_shader(device *dev, const store *st, shader_choice choice) {
    mote_error error;
    uint32_t name = dev->has_failed ? 0 : find_shader(dev, st, choice, &error);
    if (!name && !dev->has_failed) mote_gpu_fail(dev, error.status, "%s", error.message);
    return name;
}

typedef struct {
    device *dev;
    mote_error *error;
    bool is_sound;
} compiler;

static void want(compiler *c, const store *st, shader_role role, int index, motion_mode mode) {
    c->is_sound = c->is_sound && find_shader(c->dev, st, (shader_choice){role, index, mode}, c->error);
}

static void want_mode(compiler *c, const store *st, motion_mode mode, unsigned told, bool is_thorough) {
    const emitter *e = st->emitter;
    for (int logs = (e->listened | told) != 0; logs <= ((e->listened | told) || is_thorough); logs++) {
        want(c, st, SHADER_BIRTH, logs, STEPPED);
        want(c, st, SHADER_STEP, logs, mode);
    }
    for (int i = 0; i < e->drawing_count; i++) want(c, st, SHADER_RECORD, i, mode);
}

static void want_emitter(compiler *c, const store *st, unsigned told, bool is_thorough) {
    const emitter *e = st->emitter;
    want_mode(c, st, e->can_fly ? IN_FREE_FLIGHT : STEPPED, told, is_thorough);
    if (e->can_fly && is_thorough) want_mode(c, st, STEPPED, told, true), want(c, st, SHADER_LAND, 0, STEPPED);
    for (int i = 0; i < e->emit.trigger_count; i++) {
        const store *parent = parent_store(st, &e->emit.triggers[i]);
        want(c, st, SHADER_ANSWER, i, STEPPED);
        for (int mode = 0; e->follows_parent && mode <= (int)parent->emitter->can_fly; mode++)
            want(c, parent, SHADER_LEADERS, 0, (motion_mode)mode);
    }
}

/* The effects are in the order in which they were last played. */
static bool hold_effect(device *dev, mote_effect *effect) {
    for (size_t i = 0; i < dev->effects.count; i++) {
        if (dev->effects.items[i].effect != effect) continue;
        array_remove(&dev->effects, i);
        dev->effects.items[dev->effects.count++].effect = effect;
        return true;
    }
    if (!array_push(dev->allocator, &dev->effects, (known_effect){effect})) return false;
    mote_effect_hold(effect);
    return true;
}

bool mote_gpu_compile_effect(device *dev, mote_effect *effect, const store *stores, unsigned told, bool is_thorough,
                             mote_error *error) {
    compiler c = {dev, error, hold_effect(dev, effect)};
    if (!c.is_sound) mote_fail_memory(error);
    for (int i = 0; i < effect->info.emitter_count; i++) want_emitter(&c, &stores[i], told, is_thorough);
    return c.is_sound;
}

static void free_shader(device *dev, uint32_t name) {
    for (size_t i = 0; i < dev->shaders.count; i++) {
        if (dev->shaders.items[i].name == name) return;
    }
    if (name) mote_gpu_add_pass(dev, (mote_gpu_pass){MOTE_GPU_FREE_SHADER, name});
}

static void forget_effect(device *dev, size_t index) {
    mote_effect *effect = dev->effects.items[index].effect;
    for (size_t i = dev->shaders.count; i-- > 0;) {
        known_shader each = dev->shaders.items[i];
        if ((uintptr_t)each.emitter - (uintptr_t)effect->emitters >=
            (size_t)effect->info.emitter_count * sizeof(emitter))
            continue;
        array_remove(&dev->shaders, i);
        free_shader(dev, each.name);
    }
    /* Another effect may come to have its tables at the same addresses. */
    mote_gpu_run(dev);
    dev->tables.count = dev->table_words = 0;
    array_remove(&dev->effects, index);
    mote_effect_release(effect);
}

static bool is_playing(const mote_world *world, const mote_effect *effect) {
    for (size_t i = 0; i < world->troupes.count; i++) {
        if (world->troupes.items[i]->effect == effect) return true;
    }
    return false;
}

void mote_gpu_forget_shaders(device *dev, bool all) {
    for (size_t i = dev->effects.count, idle = 0; i-- > 0;) {
        mote_effect *effect = dev->effects.items[i].effect;
        bool is_unwanted =
            !is_playing(dev->world, effect) && (++idle > MOST_IDLE_EFFECTS || atomic_add(&effect->holders, 0) == 1);
        if (all || is_unwanted) forget_effect(dev, i);
    }
    if (!all) return;
    for (int i = 0; i < CHORE_COUNT; i++) free_shader(dev, dev->chores[i]);
    array_free(dev->allocator, &dev->effects);
    array_free(dev->allocator, &dev->shaders);
}
