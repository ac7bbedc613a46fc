/* Godot's text files: sections in square brackets, each followed by lines of `key = value`.
 * A value is only marked off when the file is read, and is understood when it is asked for. */
#ifndef MOTE_IMPORT_GODOT_RESOURCES_H
#define MOTE_IMPORT_GODOT_RESOURCES_H

#include "import/files.h"

typedef struct godot_file godot_file;

typedef struct {
    const char *key;
    godot_file *file;
    const char *start, *end;
    const double *numbers; /* these three are kept once they are asked for */
    size_t number_count;
    const char *string;
} godot_value;

/* Sorted by key. */
typedef ARRAY(godot_value) godot_values;

/* A node or a resource. NULL is one that has no values. */
typedef struct godot_section {
    const char *tag, *type; /* such as "sub_resource" and "Curve"; the type may be empty */
    mote_place place;
    godot_values header, values;
    const struct godot_section *base; /* has the values that this one does not */
} godot_section;

struct godot_file {
    mote_importer *importer;
    mote_foreign_file *source;
    ARRAY(godot_section *) nodes;
    godot_section *resource; /* the main one of a .tres */
    mote_memo internal, external;
    bool is_being_placed;
};

/* NULL on failure. */
godot_file *mote_godot_parse(mote_importer *importer, mote_foreign_file *source);

/* The text file that an ext_resource names, read once. NULL if it is not one, or cannot be read. */
godot_file *mote_godot_open(const godot_section *external);

/* The path that an ext_resource names, from the project's folder; NULL for any other section. */
const char *mote_godot_path(const godot_section *external);

/* NULL if it is absent or null. */
godot_value *mote_godot_value(const godot_section *section, const char *key);
godot_value *mote_godot_attribute(const godot_section *section, const char *key);

/* The value of a key in a dictionary; it has no start if there is none. */
godot_value mote_godot_member(const godot_value *dictionary, const char *key);

/* The first string in a value, so also the path of a NodePath; empty if there is none. */
const char *mote_godot_string(godot_value *value);

/* All the numbers in a value, however they are grouped. True and false are 1 and 0. */
const double *mote_godot_numbers(godot_value *value, size_t *count);

/* Leaves `out` alone if the key is absent. Anything but `count` numbers is refused. */
void mote_godot_vector(const godot_section *section, const char *key, double *out, int count);
double mote_godot_number(const godot_section *section, const char *key, double usual);

/* What a SubResource or an ExtResource refers to. The second goes on into a .tres, if that is what it names. */
const godot_section *mote_godot_reference(godot_value *value);
const godot_section *mote_godot_resource(const godot_section *section, const char *key);

static inline bool godot_flag(const godot_section *section, const char *key) {
    return mote_godot_number(section, key, 0) != 0;
}

static inline int godot_choice(const godot_section *section, const char *key, int usual) {
    return (int)mote_godot_number(section, key, usual);
}

static inline bool godot_is(const godot_section *section, const char *type) {
    return section && strcmp(section->type, type) == 0;
}

#endif
