#include "program/program.h"

bool mote_program_reads(const program *p, input_source source, int first, int end) {
    for (int i = 0; i < p->input_count + p->lane_count; i++) {
        int input = i < p->input_count ? p->inputs[i] : p->lanes[i - p->input_count];
        if (input % SOURCES == (int)source && input / SOURCES >= first && input / SOURCES < end) return true;
    }
    return false;
}
