/* Preloaded under LeakSanitizer. SDL unloads the OpenGL driver when it quits, and all that the driver's globals hold
 * would then look lost. */
__attribute__((visibility("default"))) int dlclose(__attribute__((unused)) void *library) {
    return 0;
}
