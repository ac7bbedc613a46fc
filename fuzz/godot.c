/* The files of Godot. */
#include "support/imports.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_import(data, size, "Godot");
}
