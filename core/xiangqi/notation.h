#pragma once

#include <algorithm>
#include <cctype>
#include <string>

#include "core/xiangqi/board.h"

namespace starhop::xiangqi {

// By kind, for Red.
inline constexpr std::string_view kFenLetters = "PABNCRK";
inline constexpr std::string_view kWxfLetters = "PAEHCRK";

// By side and kind.
inline constexpr std::array<std::array<std::string_view, kKinds>, 2> kCharacters = {
    {{"兵", "仕", "相", "馬", "炮", "車", "帥"}, {"卒", "士", "象", "馬", "炮", "車", "將"}}};

// From either set of letters, in either case. kKinds if it is in neither.
inline int kind_of_letter(char letter) {
  const auto upper = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return static_cast<int>(std::min({kFenLetters.find(upper), kWxfLetters.find(upper), size_t{kKinds}}));
}

inline std::string square_name(Square square) {
  return {static_cast<char>('a' + file_of(square)), static_cast<char>('0' + rank_of(square))};
}

}  // namespace starhop::xiangqi
