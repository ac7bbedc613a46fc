/* An emitter's `emit`: rates, bursts, and the counts of its events. */
#include "compile/compile.h"

static setting read(builder *b, const mote_node *object, const field *table, const char *name) {
    /* A count is drawn anew each time. Any other random setting is drawn once for an instance, by this salt. */
    b->salt =
        strcmp(name, "count") == 0 ? 0 : b->outline->made->name_hash + (uint32_t)b->outline->made->emit.burst_count;
    return mote_read_setting(b, object, mote_field_named(table, name), 0);
}

static bool reads_time(setting of) {
    for (int i = 0; of.varying && i < of.varying->input_count; i++) {
        int input = of.varying->inputs[i];
        if (input % SOURCES == FROM_EMITTER && input / SOURCES != EMITTER_SEED) return true;
    }
    return false;
}

static bool is_zero(setting of) {
    return !of.varying && of.constant == 0;
}

/* A step is cut at the keys of the rate's curve, so that each piece is integrated exactly. */
static void read_bends(builder *b, const mote_node *rate, emission *emit) {
    const mote_node *keys = mote_node_member(rate, "keys"), *over = mote_node_member(rate, "over");
    if (!keys || b->problems.errors || (over && !mote_words_equal(over->string, "cycle_time"))) return;
    float *bends = mote_graph_take(&b->graph, (size_t)keys->count, sizeof *bends);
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

static void read_bursts(builder *b, const mote_node *list, emission *emit) {
    if (!mote_expect_list(b, list, MAX_LIST, "bursts")) return;
    burst *bursts = mote_graph_take(&b->graph, (size_t)list->count, sizeof *bursts);
    emit->bursts = bursts;
    EACH_MEMBER(object, bursts ? list : NULL) {
        if (!mote_check_object(b, object, "a burst", mote_burst_fields, NULL)) continue;
        burst *made = &bursts[emit->burst_count++];
        made->time = read(b, object, mote_burst_fields, "time");
        made->count = read(b, object, mote_burst_fields, "count");
        made->repeat = read(b, object, mote_burst_fields, "repeat");
        made->interval = read(b, object, mote_burst_fields, "interval");
        if ((made->repeat.varying || made->repeat.constant > 1) && !mote_node_member(object, "interval")) {
            refuse(b, object, "a burst that repeats needs \"interval\", the seconds between repeats");
        }
        if (!emit->duration.varying && made->time.constant > 0 && made->time.constant >= emit->duration.constant) {
            warn(b, object, "this burst never fires, since its time is not before the \"duration\"");
        }
    }
}

void mote_compile_emission(builder *b) {
    const mote_node *owner = b->outline->object, *object = mote_node_member(owner, "emit");
    emission *emit = &b->outline->made->emit;

    b->object = object;
    mote_check_object(b, object, "\"emit\"", mote_emit_fields, NULL);
    emit->capacity = read(b, owner, mote_emitter_fields, "capacity");
    emit->rate = read(b, object, mote_emit_fields, "rate");
    emit->per_distance = read(b, object, mote_emit_fields, "per_distance");
    emit->delay = read(b, object, mote_emit_fields, "delay");
    emit->duration = read(b, object, mote_emit_fields, "duration");
    emit->loop = mote_read_choice(b, object, mote_emit_fields, "loop") && mote_node_member(object, "duration");
    if (emit->loop && !emit->duration.varying && emit->duration.constant < SHORTEST_PERIOD) {
        refuse(b, mote_node_member(object, "duration"), "a \"duration\" that loops must be at least 0.001 s");
    } else if (!emit->loop && mote_read_choice(b, object, mote_emit_fields, "loop")) {
        warn(b, mote_node_member(object, "loop"), "\"loop\" does nothing without a \"duration\"");
    }
    emit->flows = !is_zero(emit->rate) || !is_zero(emit->per_distance);
    emit->flows_until = INFINITY;
    emit->rate_is_timed = reads_time(emit->rate) || reads_time(emit->per_distance);
    const mote_node *rate = mote_node_member(object, "rate"), *keys = mote_node_member(rate, "keys");
    read_bends(b, rate, emit);
    emit->has_other_bends = emit->rate_is_timed && ((keys && keys->count != emit->bend_count) ||
                                                    mote_node_member(mote_node_member(object, "per_distance"), "keys"));
    read_bursts(b, mote_node_member(object, "bursts"), emit);

    trigger *next = (trigger *)emit->triggers;
    EACH_MEMBER(event, b->outline->lacks_parents ? NULL : mote_node_member(object, "events")) {
        next++->count = read(b, event, mote_event_fields, "count");
    }
    if (!emit->flows && !emit->burst_count && !emit->trigger_count && !b->problems.errors) {
        warn(b, object ? object : owner, "\"%.60s\" has no rate, bursts or events, so only a host can make it emit",
             b->outline->made->name);
    }
}
