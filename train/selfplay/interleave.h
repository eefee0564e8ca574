#pragma once

#include <functional>

namespace starhop {

// Calls play(0) to play(count - 1) on this thread, so many at once, each on a fiber of its own. Whenever a search needs
// its model, its game waits and another goes on. The games that wait then share one call to each model.
//
// The games take turns in two lanes. One lane's call to the model is a TBB task, which any idle thread may take while
// this thread searches in the other lane. Which positions share a call depends on the games alone.
//
// The first exception unwinds every game, and is thrown on.
void interleave(size_t count, size_t at_once, const std::function<void(size_t)>& play);

// A clock that counts just the calling game's own time, and its share of the calls to models.
double game_seconds();

}  // namespace starhop
