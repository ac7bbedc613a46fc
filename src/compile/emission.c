#include "compile/emission.h"

#include "compile/tables.h"
#include "language/fields.h"
#include "language/objects.h"

static setting read(compilation *c, emitter_layout *layout, const mote_node *object, const field *table,
                    const char *name) {
    /* A random count is new each time. Any other random setting is picked once for an instance, by this salt. */
    uint32_t salt = strcmp(name, "count") == 0 ? 0 : layout->made->name_hash + (uint32_t)layout->made->emit.burst_count;
    return mote_read_setting(&(setting_source){c, layout, object, table, salt}, name, 0);
}

static bool reads_time(setting of) {
    return of.varying && mote_program_reads(of.varying, FROM_EMITTER, EMITTER_SEED + 1, EMITTER_INPUTS);
}

static bool is_zero(setting of) {
    return !of.varying && of.constant == 0;
}

/* A step is cut at the keys of the rate's curve, so that each piece is integrated exactly. */
static void read_bends(compilation *c, const mote_node *rate, emission *emit) {
    const mote_node *keys = mote_node_member(rate, "keys"), *over = mote_node_member(rate, "over");
    if (!keys || c->problems.errors || (over && !mote_words_equal(over->string, "cycle_time"))) return;
    float *bends = mote_keep(c, (size_t)keys->count, sizeof *bends);
    emit->bends = bends;
    EACH_MEMBER(key, bends ? keys : NULL) {
        double time, value;
        if (!mote_literal(key->first, &time)) continue;
        bends[emit->bend_count++] = (float)time;
        bool is_end =
            !key->next && emit->bend_count == keys->count && mote_literal(key->first->next, &value) && value == 0;
        if (is_end && is_zero(emit->per_distance)) emit->flows_until = time;
    }
}

static void read_bursts(compilation *c, emitter_layout *layout, const mote_node *list) {
    emission *emit = &layout->made->emit;
    if (!mote_expect_list(c, list, MAX_LIST, "bursts")) return;
    burst *bursts = mote_keep(c, (size_t)list->count, sizeof *bursts);
    emit->bursts = bursts;
    EACH_MEMBER(object, bursts ? list : NULL) {
        if (!mote_check_object(c, object, "a burst", mote_burst_fields, NULL)) continue;
        burst *made = &bursts[emit->burst_count++];
        made->time = read(c, layout, object, mote_burst_fields, "time");
        made->count = read(c, layout, object, mote_burst_fields, "count");
        made->repeat = read(c, layout, object, mote_burst_fields, "repeat");
        made->interval = read(c, layout, object, mote_burst_fields, "interval");
        if ((made->repeat.varying || made->repeat.constant > 1) && !mote_node_member(object, "interval")) {
            refuse(c, object, "a burst that repeats needs \"interval\", the seconds between repeats");
        }
        if (!emit->duration.varying && made->time.constant > 0 && made->time.constant >= emit->duration.constant) {
            warn(c, object, "this burst never fires, since its time is not before the \"duration\"");
        }
    }
}

void mote_compile_emission(compilation *c, emitter_layout *layout) {
    const mote_node *owner = layout->outline->object, *object = mote_node_member(owner, "emit");
    emission *emit = &layout->made->emit;
    mote_check_object(c, object, "\"emit\"", mote_emit_fields, NULL);
    emit->capacity = read(c, layout, owner, mote_emitter_fields, "capacity");
    emit->rate = read(c, layout, object, mote_emit_fields, "rate");
    emit->per_distance = read(c, layout, object, mote_emit_fields, "per_distance");
    emit->delay = read(c, layout, object, mote_emit_fields, "delay");
    emit->duration = read(c, layout, object, mote_emit_fields, "duration");
    emit->loop = mote_read_choice(c, object, mote_emit_fields, "loop") && mote_node_member(object, "duration");
    if (emit->loop && !emit->duration.varying && emit->duration.constant < SHORTEST_PERIOD) {
        refuse(c, mote_node_member(object, "duration"), "a \"duration\" that loops must be at least 0.001 s");
    } else if (!emit->loop && mote_read_choice(c, object, mote_emit_fields, "loop")) {
        warn(c, mote_node_member(object, "loop"), "\"loop\" does nothing without a \"duration\"");
    }
    emit->flows_by_distance = !is_zero(emit->per_distance);
    emit->flows = !is_zero(emit->rate) || emit->flows_by_distance;
    emit->flows_until = INFINITY;
    emit->rate_is_timed = reads_time(emit->rate) || reads_time(emit->per_distance);
    const mote_node *rate = mote_node_member(object, "rate"), *keys = mote_node_member(rate, "keys");
    read_bends(c, rate, emit);
    emit->has_other_bends = emit->rate_is_timed && ((keys && keys->count != emit->bend_count) ||
                                                    mote_node_member(mote_node_member(object, "per_distance"), "keys"));
    read_bursts(c, layout, mote_node_member(object, "bursts"));

    trigger *next = (trigger *)emit->triggers;
    EACH_MEMBER(event, layout->outline->lacks_parents ? NULL : mote_node_member(object, "events")) {
        next++->count = read(c, layout, event, mote_event_fields, "count");
    }
    if (!emit->flows && !emit->burst_count && !emit->trigger_count && !c->problems.errors) {
        warn(c, object ? object : owner, "\"%.60s\" has no rate, bursts or events, so only a host can make it emit",
             layout->made->name);
    }
}
