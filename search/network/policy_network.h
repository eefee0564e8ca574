#pragma once

#include <functional>

#include "search/network/model.h"
#include "search/network/tensor_file.h"

namespace starhop {

// A network with a policy and a value for each seat, as it is stored: named tensors, and what module they belong to.
struct PolicyNetwork {
  static constexpr size_t kDeepest = 40;

  std::string game;
  std::string rules;  // that it was trained for
  int seats = 0;
  NetworkKind kind = NetworkKind::kMlp;
  std::vector<int> layers;  // of Starhop's own kinds
  std::string class_name;   // of a Python module. It only chooses among the classes that the user gives.
  TensorFile weights;

  static bool is_in(const Path& path);
  static PolicyNetwork load(const Path& path);
  void save(const Path& path) const;

  // The same for two networks if either's weights fit the other.
  std::string describe() const;
  int64_t parameters() const;
};

// Throws InputError unless a network of this kind can have these layers.
void check_layers(NetworkKind kind, const std::vector<int>& layers);

// Makes a network playable, or throws InputError. By default it loads LibTorch, which most commands never need, from a
// plugin. Python sets its own, which also knows the user's classes.
using OpenEvaluator = std::shared_ptr<const BatchEvaluator>(const Path& file, const BoardLayout& layout, Device device);
extern std::function<OpenEvaluator> open_evaluator;

class PolicyModel final : public Model {
 public:
  PolicyModel(PolicyNetwork network, std::shared_ptr<const BatchEvaluator> evaluator)
      : network_(std::move(network)), evaluator_(std::move(evaluator)) {}

  const PolicyNetwork& network() const { return network_; }

  Inference inference() const override { return evaluator_; }
  uint64_t checksum() const override { return network_.weights.checksum(); }
  void save(const Path& path) const override { network_.save(path); }
  void add_to(TensorFile& file, const std::string& prefix) const override {
    file.add_from(network_.weights, "", prefix);
  }

 private:
  PolicyNetwork network_;
  std::shared_ptr<const BatchEvaluator> evaluator_;
};

}  // namespace starhop
