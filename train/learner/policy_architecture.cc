#include "train/learner/policy_architecture.h"

#include "search/games.h"
#include "search/players/boards.h"

namespace starhop {

PolicyArchitecture::PolicyArchitecture(const TrainConfig& config, int seats)
    : description_{config.job.game, config.job.rules, seats, config.network.kind, config.network.layers},
      settings_(config.learner) {
  Games::with(config.job.game, [&]<Game G>() {
    layout_ = config.job.layout(seats);
    saturation_ = GameTraits<G>::kSaturation;
  });
}

SharedModel PolicyArchitecture::untrained(uint64_t seed) const {
  TensorFile weights = untrained_weights(seed);
  uint64_t bytes = kMebibyte;  // for the header
  for (const auto& [name, tensor] : weights.tensors()) bytes += tensor.bytes.size();
  if (bytes > kLargestNetworkFile)
    throw InputError("the network's file would take {} MiB, and the most is {}", bytes / kMebibyte,
                     kLargestNetworkFile / kMebibyte);
  return model_of(std::move(weights));
}

SharedModel PolicyArchitecture::load(const Path& path) const {
  if (exists(path) && !PolicyNetwork::is_in(path))
    throw InputError("{}: it is not a network with a policy; such a network can learn from its games with --data",
                     path);
  const PolicyNetwork network = PolicyNetwork::load(path);
  require_board(path, network.game, network.rules, layout_);
  if (network.describe() != description_.describe())
    throw InputError("{}: it is a network for {}, but the settings make one for {}", path, quote(network.describe()),
                     quote(description_.describe()));
  return in_context(path.string(), [&] { return model_of(network.weights); });
}

SharedModel PolicyArchitecture::read_from(const TensorFile& file, const std::string& prefix) const {
  TensorFile weights;
  for (const auto& [name, tensor] : file.tensors())
    if (name.starts_with(prefix)) weights.add_copy(name.substr(prefix.size()), tensor);
  return model_of(std::move(weights));
}

SharedModel PolicyArchitecture::model_of(TensorFile weights) const {
  PolicyNetwork network = description_;
  network.weights = std::move(weights);
  std::shared_ptr<const BatchEvaluator> evaluator = evaluator_of(network);
  return std::make_shared<const PolicyModel>(std::move(network), std::move(evaluator));
}

}  // namespace starhop
