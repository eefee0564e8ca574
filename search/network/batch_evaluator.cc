#include "search/network/batch_evaluator.h"

#include <cfloat>
#include <cmath>

namespace starhop {
namespace {

void append_offsets(std::vector<int32_t>& offsets, std::span<const int32_t> more) {
  const int32_t base = offsets.back();
  for (const int32_t offset : more.subspan(1)) offsets.push_back(base + offset);
}

void require_finite(std::span<const float> numbers, std::string_view what) {
  int faults = 0;  // a count, so that the loop is vectorised
  for (const float number : numbers) faults += !(std::abs(number) <= FLT_MAX);
  if (faults == 0) return;
  const bool has_nan = std::ranges::any_of(numbers, [](float number) { return std::isnan(number); });
  throw ModelFault("the model returned {} in its {}", has_nan ? "NaN" : "an infinity", what);
}

}  // namespace

void EvaluationBatch::clear() {
  features.clear();
  feature_offsets.resize(1);
  actions.clear();
  action_offsets.resize(1);
}

void EvaluationBatch::append(const EvaluationBatch& part) {
  seats = part.seats;
  features.insert(features.end(), part.features.begin(), part.features.end());
  actions.insert(actions.end(), part.actions.begin(), part.actions.end());
  append_offsets(feature_offsets, part.feature_offsets);
  append_offsets(action_offsets, part.action_offsets);
}

void EvaluationBatch::copy_answers_to(EvaluationBatch& part, size_t first) const {
  const size_t end = first + part.size();
  part.logits.assign(logits.data() + action_offsets[first], logits.data() + action_offsets[end]);
  part.values.assign(values.data() + first * seats, values.data() + end * seats);
}

void EvaluationBatch::set_answers(const PolicyRows& policies, const float* seat_values) {
  values.assign(seat_values, seat_values + size() * seats);
  logits.resize(actions.size());
  const int32_t* columns = policies.columns.data();
  for (size_t i = 0; i < size(); ++i) {
    const float* row = policies.entries + i * policies.row_length;
    for (int32_t k = action_offsets[i], end = action_offsets[i + 1]; k < end; ++k) {
      const size_t action = actions[k];
      logits[k] = policies.terms == 1 ? row[columns[action]] : row[columns[2 * action]] + row[columns[2 * action + 1]];
    }
  }
  require_finite(values, "values");
  require_finite(logits, "policy");
}

}  // namespace starhop
