#include "view/screenshot.h"

#include "view/gl.h"

#include <SDL_image.h>

bool trpi_screenshot_save(const trpi_frame *frame, const char *path, trp_error *error) {
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, frame->width, frame->height, 24, SDL_PIXELFORMAT_RGB24);
    // OpenGL counts rows from the bottom.
    for (int row = 0; picture && row < frame->height; row++) {
        char *pixels = (char *)picture->pixels + (size_t)(frame->height - 1 - row) * picture->pitch;
        glReadPixels(0, row, frame->width, 1, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    }
    bool saved = picture && IMG_SavePNG(picture, path) == 0;
    SDL_FreeSurface(picture);
    return saved || trp_fail(error, TRP_ERROR_SYSTEM, "cannot save the screenshot %s: %s", path, SDL_GetError());
}
