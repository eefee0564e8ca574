#pragma once

#include <vector>

#include "core/encoding.h"

namespace starhop {

// A model raised an error, or gave answers that cannot be used.
struct ModelFault : Failure {
  using Failure::Failure;
};

// A model's policies, a row for each position. An action's logit is the sum of one or two entries of its row, such as
// one for its origin and one for its destination.
struct PolicyRows {
  const float* entries;
  size_t row_length;
  std::span<const int32_t> columns;  // [actions, terms]
  size_t terms;
};

// Positions that wait for a model, each as its seat to move sees it. It knows no game.
struct EvaluationBatch {
  int seats = 0;
  // Position i has features[feature_offsets[i]] up to features[feature_offsets[i + 1]], and its actions likewise.
  std::vector<int32_t> features;  // of the observation
  std::vector<int32_t> feature_offsets = {0};
  std::vector<uint16_t> actions;  // the legal ones
  std::vector<int32_t> action_offsets = {0};

  // The model's answers.
  std::vector<float> logits;  // one for each of `actions`
  std::vector<float> values;  // [size, seats]: leads in the game's unit, in turn order from the seat to move

  size_t size() const { return feature_offsets.size() - 1; }
  SparseObservations observations() const { return {features, feature_offsets}; }
  void clear();

  template <Game G>
  void add(const G& position, const G::MoveList& moves) {
    seats = position.seats();
    FeatureList observed;
    observed.resize(Encoding<G>::observe(position, position.to_move(), observed.data()));
    features.insert(features.end(), observed.begin(), observed.end());
    feature_offsets.push_back(std::ssize(features));

    const BoardLayout& layout = layout_of(position);
    std::array<uint16_t, G::MoveList::kCapacity> numbered;
    for (size_t i = 0; i < moves.size(); ++i) numbered[i] = action_of(layout, position, moves[i]);
    actions.insert(actions.end(), numbered.begin(), numbered.begin() + moves.size());
    action_offsets.push_back(std::ssize(actions));
  }

  // Adds another batch's positions, and later gives it the answers for them, which begin at position `first`.
  void append(const EvaluationBatch& part);
  void copy_answers_to(EvaluationBatch& part, size_t first) const;

  // From a model's outputs. Throws ModelFault at one that is not a finite number.
  void set_answers(const PolicyRows& policies, const float* seat_values);
};

// A model that gives a policy and values, and is worth calling only for many positions at once. Any thread may call it.
class BatchEvaluator {
 public:
  virtual ~BatchEvaluator() = default;
  // Sets `logits` and `values`.
  virtual void evaluate(EvaluationBatch& batch) const = 0;
  // How many games a thread should play at once to fill its batches.
  virtual int games_at_once() const { return kGamesAtOnceOnCpu; }

 protected:
  static constexpr int kGamesAtOnceOnCpu = 32;
  static constexpr int kGamesAtOnceOnGpu = 256;
};

// Where the games that share a thread wait for their models.
class EvaluationQueue {
 public:
  // Searches call this. It waits in the thread's queue, or calls the model at once if the thread has none.
  static void evaluate(const BatchEvaluator& model, EvaluationBatch& batch) {
    current != nullptr ? current->wait_for(model, batch) : model.evaluate(batch);
  }

 protected:
  ~EvaluationQueue() = default;
  virtual void wait_for(const BatchEvaluator& model, EvaluationBatch& batch) = 0;

  static inline thread_local EvaluationQueue* current = nullptr;
};

}  // namespace starhop
