/* The emitters as a family: their names, who is whose parent, and the order that they step in. */
#include "compile/compile.h"

enum { UNSEEN = -1, VISITING = -2 };

static void name_emitter(builder *b, int index) {
    const emitter_outline *outline = &b->outlines[index];
    mote_check_object(b, outline->object, "an emitter", mote_emitter_fields, NULL);
    const mote_node *given = mote_text(b, outline->object, "name");
    char numbered[24];
    (void)snprintf(numbered, sizeof numbered, "emitter%d", index + 1);
    const char *name = outline->made->name = mote_keep_text(b, given ? given->string : numbered);
    outline->made->name_hash = mote_word_hash(name, strlen(name));
    outline->made->level = UNSEEN;
    if (given && !given->count) {
        refuse(b, given, "an emitter's name cannot be empty; leave it out to get \"%s\"", numbered);
    } else if (mote_names_find(&b->effect->emitter_names, name, strlen(name)) >= 0) {
        refuse(b, given ? given : outline->object, "two emitters are named \"%.60s\"; rename one", name);
    } else if (!mote_names_add(&b->effect->emitter_names, &b->options->allocator, name, index)) {
        b->graph.out_of_memory = true;
    }
}

static int find_parent(builder *b, const mote_node *event) {
    const mote_node *name = mote_text(b, event, "of");
    int found = name ? mote_names_find(&b->effect->emitter_names, name->string, (size_t)name->count) : -1;
    if (found >= 0 || !name) return found;
    mote_spelling spelling = {name->string, (size_t)name->count};
    for (int i = 0; i < b->effect->info.emitter_count; i++) mote_spelling_offer(&spelling, b->outlines[i].made->name);
    refuse(b, name, "there is no emitter \"%.60s\"; %s", name->string, mote_spelling_advice(&spelling));
    return -1;
}

static void listen(builder *b, const mote_node *event, trigger *made) {
    emitter_outline *parent = &b->outlines[made->parent];
    const mote_node *rate = mote_node_member(event, "rate"), *count = mote_node_member(event, "count");
    parent->made->listened |= made->on;
    if (made->on != EVENT_ALIVE) {
        if (rate) refuse_key(b, rate, "\"rate\" goes with on: \"alive\"; this event takes \"count\"");
    } else if (count || !rate) {
        refuse_key(b, count ? count : event, "on: \"alive\" takes \"rate\", in births a second, and no \"count\"");
    } else if (parent->made->alive_listeners == MAX_LIST) {
        refuse(b, event, "at most %d events may be on: \"alive\" of one emitter", MAX_LIST);
    } else if (array_push(&b->options->allocator, &parent->alive_events, event)) {
        made->listener = parent->made->alive_listeners++;
    } else {
        b->graph.out_of_memory = true;
    }
}

/* Returns whether each event has become a trigger. */
static bool read_triggers(builder *b, const emitter_outline *child) {
    const mote_node *list = mote_node_member(mote_node_member(child->object, "emit"), "events");
    if (!mote_expect_list(b, list, MAX_LIST, "events")) return !list;
    emission *emit = &child->made->emit;
    trigger *triggers = mote_graph_take(&b->graph, (size_t)list->count, sizeof *triggers);
    emit->triggers = triggers;
    EACH_MEMBER(event, triggers ? list : NULL) {
        unsigned long errors = b->problems.raised;
        if (!mote_check_object(b, event, "an event", mote_event_fields, NULL)) continue;
        trigger made = {.on = 1U << mote_read_choice(b, event, mote_event_fields, "on")};
        made.parent = find_parent(b, event);
        if (made.parent < 0) continue;
        if (errors == b->problems.raised) listen(b, event, &made);
        triggers[emit->trigger_count++] = made;
    }
    return emit->trigger_count == list->count;
}

/* `path` holds the emitters from the first one asked about to this one's child. Returns false at a circle. */
static bool find_level(builder *b, int index, int *path, int depth) {
    emitter *made = b->outlines[index].made;
    if (made->level == VISITING) {
        char circle[400];
        int used = snprintf(circle, sizeof circle, "\"%.40s\"", made->name);
        while (used < (int)sizeof circle - 60 && depth-- > 0) {
            used += snprintf(circle + used, sizeof circle - (size_t)used, " feeds \"%.40s\"",
                             b->outlines[path[depth]].made->name);
            if (path[depth] == index) break;
        }
        refuse(b, mote_node_member(mote_node_member(b->outlines[index].object, "emit"), "events"),
               "emitters cannot feed each other in a circle: %s", circle);
        return false;
    }
    if (made->level != UNSEEN) return true;
    made->level = VISITING;
    path[depth] = index;
    int level = 0;
    for (int i = 0; i < made->emit.trigger_count; i++) {
        int parent = made->emit.triggers[i].parent;
        if (!find_level(b, parent, path, depth + 1)) return false;
        level = MAX(level, b->outlines[parent].made->level + 1);
    }
    made->level = level;
    b->effect->level_count = MAX(b->effect->level_count, level + 1);
    return true;
}

bool mote_outline_emitters(builder *b, const mote_node *list) {
    if (!mote_expect_list(b, list, MAX_EMITTERS, "emitters")) return false;
    mote_effect *effect = b->effect;
    emitter *emitters = mote_graph_take(&b->graph, (size_t)list->count, sizeof *emitters);
    int *order = mote_graph_take(&b->graph, (size_t)list->count, sizeof *order), count = 0;
    b->outlines = mote_allocate_zeroed(&b->options->allocator, (size_t)list->count, sizeof *b->outlines);
    if (!emitters || !order || !b->outlines) {
        b->graph.out_of_memory = true;
        return false;
    }
    if (!list->count) warn(b, list, "there are no emitters, so nothing will show");
    effect->emitters = emitters;
    effect->step_order = order;
    effect->info.emitter_count = list->count;
    EACH_MEMBER(object, list) {
        b->outlines[count] = (emitter_outline){object, &emitters[count]};
        name_emitter(b, count++);
    }
    for (int i = 0; i < count; i++) b->outlines[i].lacks_parents = !read_triggers(b, &b->outlines[i]);
    for (int i = 0; i < count; i++) {
        if (!find_level(b, i, order, 0)) return false;
    }
    for (int level = 0; level < effect->level_count; level++) {
        for (int i = 0; i < count; i++) {
            if (emitters[i].level == level) *order++ = i;
        }
    }
    return true;
}
