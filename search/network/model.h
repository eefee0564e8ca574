#pragma once

#include <memory>
#include <variant>

#include "search/network/batch_evaluator.h"
#include "search/network/quantised_network.h"

namespace starhop {

// Trained weights of any architecture, as they are stored and played. A model never changes, and threads share it.
class Model {
 public:
  // The kind decides the search. An int16 network scores one position's moves at a time, for any of the usual searches.
  using Inference = std::variant<std::shared_ptr<const QuantisedNetwork>, std::shared_ptr<const BatchEvaluator>>;

  virtual ~Model() = default;

  virtual Inference inference() const = 0;
  virtual uint64_t checksum() const = 0;
  virtual void save(const Path& path) const = 0;
  // For a file that holds more than one. Tensor names begin with `prefix`, and the model must outlive the file.
  virtual void add_to(TensorFile& file, const std::string& prefix) const = 0;
};

using SharedModel = std::shared_ptr<const Model>;

// The network that is played in 16-bit integers.
class NnueModel final : public Model {
 public:
  // Throws InputError if it cannot be quantised.
  explicit NnueModel(Network network)
      : network_(std::move(network)), quantised_(std::make_shared<const QuantisedNetwork>(network_)) {}

  const Network& network() const { return network_; }

  Inference inference() const override { return quantised_; }
  uint64_t checksum() const override { return network_.checksum(); }
  void save(const Path& path) const override { network_.save(path); }
  void add_to(TensorFile& file, const std::string& prefix) const override { network_.add_to(file, prefix); }

 private:
  Network network_;
  std::shared_ptr<const QuantisedNetwork> quantised_;
};

}  // namespace starhop
