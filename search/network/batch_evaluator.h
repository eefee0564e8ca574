#pragma once

#include <vector>

#include "core/encoding.h"

namespace starhop {

// Positions that wait for a model, each as its seat to move sees it. It knows no game.
struct EvaluationBatch {
  int seats = 0;
  // Position i has features[feature_offsets[i]] up to features[feature_offsets[i + 1]], and its actions likewise.
  std::vector<Feature> features;  // of the observation
  std::vector<int32_t> feature_offsets = {0};
  std::vector<uint16_t> actions;  // the legal ones
  std::vector<int32_t> action_offsets = {0};

  // The model's answers.
  std::vector<float> logits;  // one for each of `actions`
  std::vector<float> values;  // [size, seats]: leads in the game's unit, in turn order from the seat to move

  size_t size() const { return feature_offsets.size() - 1; }

  void clear() {
    features.clear();
    feature_offsets.resize(1);
    actions.clear();
    action_offsets.resize(1);
  }

  template <Game G>
  void add(const G& position, const G::MoveList& moves) {
    seats = position.seats();
    FeatureList observed;
    observed.resize(Encoding<G>::observe(position, position.to_move(), observed.data()));
    features.insert(features.end(), observed.begin(), observed.end());
    feature_offsets.push_back(std::ssize(features));
    const ActionSpace<G>& space = ActionSpace<G>::get();
    for (const auto move : moves) actions.push_back(space.action(position, move));
    action_offsets.push_back(std::ssize(actions));
  }
};

// A model that gives a policy and values, and is worth calling only for many positions at once. Any thread may call it.
class BatchEvaluator {
 public:
  virtual ~BatchEvaluator() = default;
  // Sets `logits` and `values`.
  virtual void evaluate(EvaluationBatch& batch) const = 0;
};

}  // namespace starhop
