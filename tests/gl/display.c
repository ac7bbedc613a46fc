#include "display.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static pid_t server;
static Display *display;

int start_display(__attribute__((unused)) void **state) {
    /* The server finds a free number and tells it when it is ready. It ends with its last client. */
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    server = start(
        text("exec Xvfb -displayfd 3 -screen 0 %dx%dx24 -terminate 3>&2 2>/dev/null", SCREEN_WIDTH, SCREEN_HEIGHT),
        ends[1]);
    close(ends[1]);
    char name[16] = ":";
    FILE *told = fdopen(ends[0], "r");
    if (!fgets(name + 1, sizeof name - 1, told)) fail_with("Xvfb did not start; is it installed?");
    fclose(told);
    name[strcspn(name, "\n")] = '\0';
    setenv("DISPLAY", name, true);
    setenv("SDL_VIDEODRIVER", "x11", true);
    display = XOpenDisplay(name);
    return display ? 0 : -1;
}

int stop_display(__attribute__((unused)) void **state) {
    XCloseDisplay(display);
    return waitpid(server, NULL, 0) == server ? 0 : -1;
}

mote_image capture_screen(void) {
    static uint8_t pixels[SCREEN_HEIGHT][SCREEN_WIDTH][4];
    XImage *image =
        XGetImage(display, DefaultRootWindow(display), 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, AllPlanes, ZPixmap);
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            unsigned long color = XGetPixel(image, x, y);
            memcpy(pixels[y][x], (uint8_t[]){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255}, 4);
        }
    }
    XDestroyImage(image);
    return (mote_image){SCREEN_WIDTH, SCREEN_HEIGHT, (uint8_t *)pixels};
}

void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
}
