/* Curves as engines store them, and as values or formulas of an effect. */
#ifndef MOTE_IMPORT_CURVES_H
#define MOTE_IMPORT_CURVES_H

#include "import/draft.h"

/* Its slopes are in value for each unit of time. */
typedef struct {
    double time, value, in, out;
} mote_curve_key;

/* Hermite segments, level before the first key and after the last. With no keys it is 1 everywhere. */
typedef ARRAY(mote_curve_key) mote_hermite;

/* A key that is out of order is moved up to the one before it, and one beyond an effect's limit is left out. */
void mote_hermite_add(mote_importer *importer, mote_hermite *curve, mote_curve_key key);

/* These add a key that is reached in a straight line, or by a jump. */
void mote_hermite_line_to(mote_importer *importer, mote_hermite *curve, double time, double value);
void mote_hermite_jump_to(mote_importer *importer, mote_hermite *curve, double time, double value);

double mote_hermite_at(mote_hermite curve, double time);

/* A number that may change with time, and that each particle draws once from between two ends. */
typedef struct {
    struct {
        double factor;
        mote_hermite curve;
    } ends[2];
} mote_track;

static inline mote_track track_of(double least, double most, mote_hermite curve) {
    return (mote_track){{{least, curve}, {most, curve}}};
}

static inline mote_track track_between(double least, double most) {
    return track_of(least, most, (mote_hermite){0});
}

static inline mote_track track_scaled(mote_track track, double factor) {
    for (int i = 0; i < 2; i++) track.ends[i].factor *= factor;
    return track;
}

/* Whether it does not change with time; and whether it is the same for every particle. */
bool mote_track_is_steady(mote_track track);
bool mote_track_is_shared(mote_track track);

bool mote_track_is(mote_track track, double value);

/* The mean of its ends at a time; and the greatest magnitude of any key. */
double mote_track_at(mote_track track, double time);
double mote_track_peak(mote_track track);

/* For a field whose constants must lie within limits. */
mote_track mote_track_clamped(mote_importer *importer, mote_track track, double least, double most);

/* What a curve goes over. Its times from 0 to 1 become `start` to `start + length` of that. */
typedef struct {
    const char *formula;
    double start, length;
    bool is_default; /* for the field, so that it need not be said */
} mote_over;

#define OVER_LIFE ((mote_over){"progress", 0, 1, true})

mote_json *mote_track_json(mote_importer *importer, mote_track track, mote_over over);

/* The same; but absent if it is always `usual`. */
mote_json *mote_track_unless(mote_importer *importer, mote_track track, mote_over over, double usual);

/* The track times a vector of `count` numbers. */
mote_json *mote_track_along(mote_importer *importer, mote_track track, mote_over over, const double *vector, int count);

/* The track as part of a formula. What is random in it becomes a variable called `name`. */
mote_json *mote_track_operand(mote_emitter_draft *emitter, const char *name, mote_track track, mote_over over);

/* To four digits of `scale`, which is as fine as a hand in an editor is. */
double mote_tidy(double value, double scale);

#endif
