#include "compile/outline.h"

#include "compile/tables.h"
#include "language/objects.h"

enum { UNSEEN = -1, VISITING = -2 };

static void name_emitter(compilation *c, int index) {
    const emitter_outline *outline = &c->outlines[index];
    mote_check_object(c, outline->object, "an emitter", mote_emitter_fields, NULL);
    const mote_node *given = mote_text(c, outline->object, "name");
    char numbered[24];
    (void)snprintf(numbered, sizeof numbered, "emitter%d", index + 1);
    const char *name = outline->made->name = mote_keep_text(c, given ? given->string : numbered);
    outline->made->name_hash = mote_word_hash(name, strlen(name));
    outline->made->index = index;
    outline->made->level = UNSEEN;
    if (given && !given->count) {
        refuse(c, given, "an emitter's name cannot be empty; leave it out to get \"%s\"", numbered);
    } else if (mote_names_find(&c->effect->emitter_names, name, strlen(name)) >= 0) {
        refuse(c, given ? given : outline->object, "two emitters are named \"%.60s\"; rename one", name);
    } else if (!mote_names_add(&c->effect->emitter_names, &c->options->allocator, name, index)) {
        c->graph.out_of_memory = true;
    }
}

static int find_parent(compilation *c, const mote_node *event) {
    const mote_node *name = mote_text(c, event, "of");
    int found = name ? mote_names_find(&c->effect->emitter_names, name->string, (size_t)name->count) : -1;
    if (found >= 0 || !name) return found;
    mote_spelling spelling = {name->string, (size_t)name->count};
    for (int i = 0; i < c->effect->info.emitter_count; i++) mote_spelling_offer(&spelling, c->outlines[i].made->name);
    refuse(c, name, "there is no emitter \"%.60s\"; %s", name->string, mote_spelling_advice(&spelling));
    return -1;
}

static void listen(compilation *c, const mote_node *event, trigger *made) {
    emitter_outline *parent = &c->outlines[made->parent];
    const mote_node *rate = mote_node_member(event, "rate"), *count = mote_node_member(event, "count");
    parent->made->listened |= made->on;
    if (made->on != EVENT_ALIVE) {
        if (rate) refuse_key(c, rate, "\"rate\" goes with on: \"alive\"; this event takes \"count\"");
    } else if (count || !rate) {
        refuse_key(c, count ? count : event, "on: \"alive\" takes \"rate\", in births a second, and no \"count\"");
    } else if (parent->made->alive_listeners == MAX_LIST) {
        refuse(c, event, "at most %d events may be on: \"alive\" of one emitter", MAX_LIST);
    } else if (graph_push(&c->graph, &parent->alive_events, event)) {
        made->listener = parent->made->alive_listeners++;
    }
}

static void read_kind(compilation *c, const emitter_outline *outline) {
    enum { IN_WORLD, IN_LOCAL, IN_PARENT };
    emitter *made = outline->made;
    int space = mote_read_choice(c, outline->object, mote_emitter_fields, "space");
    made->is_local = space == IN_LOCAL;
    made->follows_parent = space == IN_PARENT;
    made->replaces = mote_read_choice(c, outline->object, mote_emitter_fields, "full");
    made->is_enabled = mote_read_choice(c, outline->object, mote_emitter_fields, "enabled");
    if (made->follows_parent && !made->emit.trigger_count && !outline->lacks_parents)
        refuse(c, mote_node_member(outline->object, "space"),
               "space: \"parent\" needs parents; give \"emit\" some \"events\"");
    /* A follower must go with its parent right up to the parent's death. */
    for (int i = 0; made->follows_parent && i < made->emit.trigger_count; i++)
        c->outlines[made->emit.triggers[i].parent].made->listened |= MOTE_EVENT_DEATH;
}

/* Returns whether each event has become a trigger. */
static bool read_triggers(compilation *c, const emitter_outline *child) {
    const mote_node *list = mote_node_member(mote_node_member(child->object, "emit"), "events");
    if (!mote_expect_list(c, list, MAX_LIST, "events")) return !list;
    emission *emit = &child->made->emit;
    trigger *triggers = mote_keep(c, (size_t)list->count, sizeof *triggers);
    emit->triggers = triggers;
    EACH_MEMBER(event, triggers ? list : NULL) {
        unsigned long errors = c->problems.raised;
        if (!mote_check_object(c, event, "an event", mote_event_fields, NULL)) continue;
        trigger made = {.on = 1U << mote_read_choice(c, event, mote_event_fields, "on")};
        made.parent = find_parent(c, event);
        if (made.parent < 0) continue;
        if (errors == c->problems.raised) listen(c, event, &made);
        triggers[emit->trigger_count++] = made;
    }
    return emit->trigger_count == list->count;
}

/* `path` holds the emitters from the first one asked about to this one's child. Returns false at a circle. */
static bool find_level(compilation *c, int index, int *path, int depth) {
    emitter *made = c->outlines[index].made;
    if (made->level == VISITING) {
        char circle[400];
        int used = snprintf(circle, sizeof circle, "\"%.40s\"", made->name);
        while (used < (int)sizeof circle - 60 && depth-- > 0) {
            used += snprintf(circle + used, sizeof circle - (size_t)used, " feeds \"%.40s\"",
                             c->outlines[path[depth]].made->name);
            if (path[depth] == index) break;
        }
        refuse(c, mote_node_member(mote_node_member(c->outlines[index].object, "emit"), "events"),
               "emitters cannot feed each other in a circle: %s", circle);
        return false;
    }
    if (made->level != UNSEEN) return true;
    made->level = VISITING;
    path[depth] = index;
    int level = 0;
    for (int i = 0; i < made->emit.trigger_count; i++) {
        int parent = made->emit.triggers[i].parent;
        if (!find_level(c, parent, path, depth + 1)) return false;
        level = MAX(level, c->outlines[parent].made->level + 1);
    }
    made->level = level;
    c->effect->level_count = MAX(c->effect->level_count, level + 1);
    return true;
}

bool mote_outline_emitters(compilation *c, const mote_node *list) {
    if (!mote_expect_list(c, list, MAX_EMITTERS, "emitters")) return false;
    mote_effect *effect = c->effect;
    emitter *emitters = mote_keep(c, (size_t)list->count, sizeof *emitters);
    int *order = mote_keep(c, (size_t)list->count, sizeof *order), count = 0;
    c->outlines = mote_borrow(c, (size_t)list->count, sizeof *c->outlines);
    if (!emitters || !order || !c->outlines) return false;
    if (!list->count) warn(c, list, "there are no emitters, so nothing will show");
    effect->emitters = emitters;
    effect->step_order = order;
    effect->info.emitter_count = list->count;
    EACH_MEMBER(object, list) {
        c->outlines[count] = (emitter_outline){object, &emitters[count]};
        name_emitter(c, count++);
    }
    for (int i = 0; i < count; i++) c->outlines[i].lacks_parents = !read_triggers(c, &c->outlines[i]);
    for (int i = 0; i < count; i++) {
        read_kind(c, &c->outlines[i]);
        if (!find_level(c, i, order, 0)) return false;
    }
    for (int level = 0; level < effect->level_count; level++) {
        for (int i = 0; i < count; i++) {
            if (emitters[i].level == level) *order++ = i;
        }
    }
    return true;
}
