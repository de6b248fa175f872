#pragma once

#include <SDL.h>

#include "support/deferred.hpp"

/// The functions of SDL that the window uses.
namespace sizelab::window {

// NOLINTBEGIN(readability-identifier-naming): the names are SDL's.
SIZELAB_DEFER(SDL2_FILE, SDL_CloseAudioDevice);
SIZELAB_DEFER(SDL2_FILE, SDL_CreateRenderer);
SIZELAB_DEFER(SDL2_FILE, SDL_CreateTexture);
SIZELAB_DEFER(SDL2_FILE, SDL_CreateWindow);
SIZELAB_DEFER(SDL2_FILE, SDL_DestroyRenderer);
SIZELAB_DEFER(SDL2_FILE, SDL_DestroyTexture);
SIZELAB_DEFER(SDL2_FILE, SDL_DestroyWindow);
SIZELAB_DEFER(SDL2_FILE, SDL_GetError);
SIZELAB_DEFER(SDL2_FILE, SDL_GetQueuedAudioSize);
SIZELAB_DEFER(SDL2_FILE, SDL_GetRendererOutputSize);
SIZELAB_DEFER(SDL2_FILE, SDL_GetWindowFlags);
SIZELAB_DEFER(SDL2_FILE, SDL_Init);
SIZELAB_DEFER(SDL2_FILE, SDL_InitSubSystem);
SIZELAB_DEFER(SDL2_FILE, SDL_OpenAudioDevice);
SIZELAB_DEFER(SDL2_FILE, SDL_PauseAudioDevice);
SIZELAB_DEFER(SDL2_FILE, SDL_PollEvent);
SIZELAB_DEFER(SDL2_FILE, SDL_QueueAudio);
SIZELAB_DEFER(SDL2_FILE, SDL_Quit);
SIZELAB_DEFER(SDL2_FILE, SDL_RenderClear);
SIZELAB_DEFER(SDL2_FILE, SDL_RenderCopy);
SIZELAB_DEFER(SDL2_FILE, SDL_RenderPresent);
SIZELAB_DEFER(SDL2_FILE, SDL_SetHint);
SIZELAB_DEFER(SDL2_FILE, SDL_SetTextureBlendMode);
SIZELAB_DEFER(SDL2_FILE, SDL_SetWindowFullscreen);
SIZELAB_DEFER(SDL2_FILE, SDL_SetWindowTitle);
SIZELAB_DEFER(SDL2_FILE, SDL_ShowCursor);
SIZELAB_DEFER(SDL2_FILE, SDL_UpdateTexture);
SIZELAB_DEFER(SDL2_FILE, SDL_getenv);
// NOLINTEND(readability-identifier-naming)

}  // namespace sizelab::window
