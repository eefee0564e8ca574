// Whether a folder's shards hold each game of their jobs just once.
#pragma once

#include "train/dataset/dataset.h"

namespace starhop {

// Throws InputError, naming the files, if two shards hold the same games of one job.
void require_no_copies(const Dataset& dataset);

// Describes each run of games that the shards show to be missing. Games after a job's last one leave no trace.
std::vector<std::string> find_gaps(const Dataset& dataset);

}  // namespace starhop
