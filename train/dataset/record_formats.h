// Xiangqi records other than PGN.
#pragma once

#include <string>

namespace starhop {

// Translates DhtmlXQ, WXF and Chinese headers. Any other UTF-8 text comes back as it is.
std::string as_pgn(std::string text);

// Whether the UTF-8 start of a file shows a record of any of those kinds, PGN, or a list of moves.
bool looks_like_record(std::string_view text);

// The name of a record format that Starhop does not read, if a file that starts with these bytes is in one.
std::string_view unread_format(std::string_view bytes);

}  // namespace starhop
