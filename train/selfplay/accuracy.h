#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>

namespace starhop {

// How many of a player's moves kept the true value of their positions: won, drawn or lost.
struct Accuracy {
  int64_t moves = 0;
  int64_t critical = 0;  // those where some legal move would not have
  int64_t mistakes = 0;

  Accuracy& operator+=(const Accuracy& other) {
    moves += other.moves;
    critical += other.critical;
    mistakes += other.mistakes;
    return *this;
  }
};

void to_json(nlohmann::json& json, const Accuracy& accuracy);
void from_json(const nlohmann::json& json, Accuracy& accuracy);

}  // namespace starhop
