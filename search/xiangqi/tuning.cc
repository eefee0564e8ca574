#include "search/xiangqi/tuning.h"

namespace starhop::xiangqi {

Tuning Tuning::with(const Settings& changes) {
  Tuning tuning;
  if (changes.empty()) return tuning;
  Options options;
  options.add("history_bonus", tuning.history_bonus, 0, 1000);
  options.add("history_penalty", tuning.history_penalty, 0, 1000);
  options.add("most_history_bonus", tuning.most_history_bonus, 0, 8000);
  options.add("counter_history", tuning.counter_history);
  options.add("follow_up_history", tuning.follow_up_history);
  options.add("capture_history", tuning.capture_history);
  options.add("correction_weight", tuning.correction_weight, 0, 1000);
  options.add("draw_fade", tuning.draw_fade, 0, 256);
  options.add("quiescence_table", tuning.quiescence_table);
  options.add("aspiration_window", tuning.aspiration_window, 1, 500);
  options.add("reverse_futility_margin", tuning.reverse_futility_margin, 0, 1000);
  options.add("razoring_margin", tuning.razoring_margin, 0, 2000);
  options.add("null_move_reduction", tuning.null_move_reduction, 0, 1000);
  options.add("late_move_base", tuning.late_move_base, 0, 120);
  options.add("futility_base", tuning.futility_base, 0, 1000);
  options.add("futility_margin", tuning.futility_margin, 0, 1000);
  options.add("history_margin", tuning.history_margin, 0, 30000);
  options.add("quiet_see_margin", tuning.quiet_see_margin, 0, 1000);
  options.add("capture_see_margin", tuning.capture_see_margin, 0, 1000);
  options.add("delta_margin", tuning.delta_margin, 0, 1000);
  options.add("singular_depth", tuning.singular_depth, 2, 200);
  options.add("singular_margin", tuning.singular_margin, 0, 200);
  options.add("double_extension_margin", tuning.double_extension_margin, 0, 1000);
  options.add("check_extension", tuning.check_extension);
  options.add("reduction_base", tuning.reduction_base, -200, 300);
  options.add("reduction_scale", tuning.reduction_scale, 0, 200);
  options.add("reduction_not_improving", tuning.reduction_not_improving, 0, 300);
  options.add("reduction_cut_node", tuning.reduction_cut_node, 0, 300);
  options.add("reduction_table_capture", tuning.reduction_table_capture, 0, 300);
  options.add("reduction_pv", tuning.reduction_pv, 0, 300);
  options.add("reduction_check", tuning.reduction_check, 0, 300);
  options.add("reduction_history", tuning.reduction_history, 0, 400);
  for (const auto& [name, value] : changes) options.set(name, {value});
  return tuning;
}

}  // namespace starhop::xiangqi
