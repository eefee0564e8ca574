#pragma once

#include "core/config/options.h"

namespace starhop::xiangqi {

// The search's constants, which a PLAYER can change with `tune.NAME=VALUE`. Margins are in hundredths of a soldier, and
// reductions in hundredths of a ply.
struct Tuning {
  // Move ordering.
  int history_bonus = 150;  // for each ply of depth
  int history_penalty = 150;
  int most_history_bonus = 1400;
  bool counter_history = true;    // continuation history, by the move one ply before
  bool follow_up_history = true;  // and two plies before
  bool capture_history = true;

  // Evaluation.
  int correction_weight = 90;  // of correction history, in 1024ths
  int draw_fade = 128;         // how much of the evaluation is gone at the draw without captures, in 256ths
  bool quiescence_table = true;

  // Pruning.
  int aspiration_window = 25;
  int reverse_futility_margin = 75;  // for each ply of depth
  int razoring_margin = 250;
  int null_move_reduction = 400;
  int late_move_base = 5;  // so many moves are always tried
  int futility_base = 90;
  int futility_margin = 90;
  int history_margin = 3000;
  int quiet_see_margin = 30;
  int capture_see_margin = 130;
  int delta_margin = 120;

  // Extensions.
  int singular_depth = 6;
  int singular_margin = 16;  // in tenths, for each ply of depth
  int double_extension_margin = 25;
  bool check_extension = true;

  // Late move reductions.
  int reduction_base = 70;
  int reduction_scale = 44;  // of ln(depth) times ln(move number)
  int reduction_not_improving = 80;
  int reduction_cut_node = 100;
  int reduction_table_capture = 70;
  int reduction_pv = 100;
  int reduction_check = 100;
  int reduction_history = 100;  // for a history score of History::kLimit

  // Throws InputError at an unknown name, or a value that is out of range.
  static Tuning with(const Settings& changes);
};

}  // namespace starhop::xiangqi
