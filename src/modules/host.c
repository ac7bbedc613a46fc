#include "modules/host.h"

#include "language/fields.h"
#include "language/objects.h"
#include "language/particle.h"
#include "language/slots.h"
#include "program/calls.h"

enum { MOST_ARGUMENTS = HOST_ARGUMENTS + 3 * MOTE_MAX_FIELDS + ATTRIBUTE_SLOTS };

static int gather_arguments(const module_run *run, const host_settings *settings, node *arguments) {
    stage *s = run->at.s;
    graph *g = s->g;
    node key = mote_particle_key(s);
    arguments[HOST_SEED] = APPLY(g, OP_HASH, key, APPLY(g, OP_BITS, constant(g, run->at.salt >> 8)));
    arguments[HOST_ID] = mote_particle_id(s);
    arguments[HOST_AGE] = s->age;
    arguments[HOST_DT] = s->dt;
    int count = HOST_ARGUMENTS;
    for (const field *f = run->type->fields; f->name; f++) {
        term value = mote_read_field(&run->at, f);
        EACH_AXIS(axis) arguments[count++] = value.c[axis];
    }
    for (int i = 0; i < ATTRIBUTES; i++) {
        const attribute *of = &mote_attributes[i];
        if (!((settings->reads | settings->writes) >> i & 1)) continue;
        bool is_offset = run->type->host->kind == MOTE_MODULE_ZONE && of->slot == SLOT_POSITION;
        term value = is_offset ? number_term(ZERO) : mote_read_slots(s, of->slot, of->components);
        for (int k = 0; k < of->components; k++) arguments[count++] = value.c[k];
    }
    /* With a copy of each, the host gets whole arrays, and cannot harm anything else. */
    for (int i = 0; i < count; i++) arguments[i] = mote_graph_spread(g, arguments[i]);
    return count;
}

static void take_result(const site *at, const attribute *of, term value) {
    mote_write_checked(at->s, of->slot, of->components, value);
    if (of->slot == SLOT_LIFE) COMPUTE(at, "life = value == endless ? value : life;", GIVEN(value));
}

static void build_call(module_run *run) {
    stage *s = run->at.s;
    const mote_module *host = run->type->host;
    host_settings *settings = mote_keep(s->c, 1, sizeof *settings);
    if (!settings) return;
    bool is_zone = host->kind == MOTE_MODULE_ZONE;
    *settings =
        (host_settings){host->run, host->user, host->field_count, host->reads, is_zone ? MOTE_POSITION : host->writes};
    s->layout->made->calls_host = true;

    node arguments[MOST_ARGUMENTS], results[ATTRIBUTE_SLOTS + 2] = {0};
    call made = {CALL_HOST, gather_arguments(run, settings, arguments), .host = settings};
    for (int i = 0; i < ATTRIBUTES; i++)
        made.result_count += settings->writes >> i & 1 ? mote_attributes[i].components : 0;
    node whole = mote_graph_call(s->g, made, arguments, results);
    if (!is_zone) mote_add_root(s, whole, ROOT_RUN);

    const node *next = results;
    for (int i = 0; i < ATTRIBUTES; i++) {
        if (!(settings->writes >> i & 1)) continue;
        term value = mote_attributes[i].components == 1 ? number_term(*next) : vector_term(next[0], next[1], next[2]);
        next += value.count;
        if (is_zone) {
            BIND(&run->names, GIVEN(value));
            mote_run_code(&run->at, "point = finite(value);", &run->names);
        } else {
            take_result(&run->at, &mote_attributes[i], value);
        }
    }
}

static const char *fault_of_field(const mote_module *host, int index) {
    const mote_field *f = &host->fields[index];
    if (!f->name || !*f->name) return "has a field with no name";
    if ((unsigned)f->type > MOTE_FIELD_CHOICE) return "has a field of an unknown type";
    if (f->type == MOTE_FIELD_CHOICE && (!f->choices || !*f->choices)) return "has a choice with no `choices`";
    if (!(f->min <= f->max)) return "has a field whose `min` is above its `max`; use INFINITY for no maximum";
    if (mote_field_named(mote_family_fields(host->kind == MOTE_MODULE_ZONE ? FAMILY_ZONE : FAMILY_INIT), f->name)) {
        return "has a field that every module of its kind has already";
    }
    for (int i = 0; i < index; i++) {
        if (mote_words_equal(host->fields[i].name, f->name)) return "has two fields of one name";
    }
    return NULL;
}

static const char *fault_of(const mote_module *all, int index) {
    const mote_module *host = &all[index];
    if (!host->name || !strchr(host->name, '.')) return "needs a name with a dot, as \"game.spiral\"";
    if (!host->run) return "has no `run`";
    if ((unsigned)host->kind > MOTE_MODULE_BEHAVIOUR) return "is of an unknown kind";
    if ((host->reads | host->writes) >> ATTRIBUTES) return "reads or writes an unknown attribute";
    if (host->field_count < 0 || host->field_count > MOTE_MAX_FIELDS || (host->field_count && !host->fields)) {
        return "needs from 0 to MOTE_MAX_FIELDS fields";
    }
    for (int i = 0; i < index; i++) {
        if (all[i].kind == host->kind && mote_words_equal(all[i].name, host->name)) return "is listed twice";
    }
    const char *fault = NULL;
    for (int i = 0; i < host->field_count && !fault; i++) fault = fault_of_field(host, i);
    return fault;
}

const module_type *mote_host_types(const mote_effect_options *options, mote_arena *arena, mote_error *error) {
    int count = HAS_HOST_MODULES && options->modules ? MAX(options->module_count, 0) : 0;
    module_type *types = mote_arena_take(arena, (size_t)count + 1, sizeof *types);
    for (int i = 0; types && i < count; i++) {
        const mote_module *host = &options->modules[i];
        const char *fault = fault_of(options->modules, i);
        if (fault) {
            mote_fail(error, MOTE_ERROR_ARGUMENT, "the module \"%s\" %s", host->name ? host->name : "", fault);
            return NULL;
        }
        field *fields = mote_arena_take(arena, (size_t)host->field_count + 1, sizeof *fields);
        for (int k = 0; fields && k < host->field_count; k++) {
            const mote_field *f = &host->fields[k];
            fields[k] =
                (field){f->name, (field_kind)f->type, f->help, f->fallback, NULL, f->min, f->max, f->unit, f->choices};
        }
        module_phase phase = host->kind == MOTE_MODULE_BEHAVIOUR ? PHASE_MOVE : PHASE_BIRTH;
        types[i] = (module_type){host->name, host->help, fields, phase, .build = build_call, .host = host};
        if (!fields) types = NULL;
    }
    if (!types) mote_fail_memory(error);
    return types;
}
