// Parquet tables that are not shards: those that other programs have written, and exported positions.
#pragma once

#include "core/support/files.h"

namespace starhop {

// The tags of a game that stands for one row of a table of positions.
inline constexpr std::string_view kOutcomeTag = "outcome";
inline constexpr std::string_view kMovesLeftTag = "moves_left";

// Checks each row of a table of games or of positions, and writes them to a new dataset, a position as a game of one
// move. Throws InputError, naming the file and the row.
void convert_table(const Path& file, const Path& folder);

}  // namespace starhop
