#include "train/learner/nnue_architecture.h"

#include "search/games.h"
#include "search/network/network_evaluator.h"
#include "search/network/policy_network.h"
#include "search/players/boards.h"

namespace starhop {

std::unique_ptr<Architecture> NnueArchitecture::of(const TrainConfig& config, int seats) {
  const BoardLayout& layout = config.job.layout(seats);
  std::unique_ptr<Architecture> architecture;
  Games::with(config.job.game, [&]<Game G>() {
    const FeatureSet<G>& features =
        in_context("network.features", [&]() -> auto& { return feature_set<G>(config.network.features); });
    in_context("network.layers", [&] { check_widths(config.network.layers, features.views()); });
    architecture = std::make_unique<NnueArchitecture>(
        network_shape<G>(layout, config.network.layers, features.name()),
        LossSettings{features.plane_size(layout), GameTraits<G>::kSaturation, features.buckets()}, config.learner);
  });
  return architecture;
}

SharedModel NnueArchitecture::untrained(uint64_t seed) const {
  Network network = untrained_network(shape_, seed);
  // Buckets start alike, since a rare one would keep its noise.
  std::vector<float>& rows = network.layers[0].weights;
  const size_t bucket = rows.size() / loss_settings_.buckets;
  for (size_t i = bucket; i < rows.size(); ++i) rows[i] = rows[i - bucket];
  return std::make_shared<const NnueModel>(std::move(network));
}

SharedModel NnueArchitecture::load(const Path& path) const {
  if (PolicyNetwork::is_in(path))
    throw InputError("{}: it has a policy, and network.kind is nnue; to distil it, learn from its games with --data",
                     path);
  Network network = Network::load(path);
  require_board(path, network.shape.game, network.shape.rules, layout_of(shape_.game, shape_.rules, shape_.seats));
  if (!network.shape.fits(shape_))
    throw InputError("{}: it is a network for {}, but the settings make one for {}", path,
                     quote(network.shape.describe()), quote(shape_.describe()));
  network.shape.rules = shape_.rules;
  return in_context(path.string(), [&] { return std::make_shared<const NnueModel>(std::move(network)); });
}

SharedModel NnueArchitecture::read_from(const TensorFile& file, const std::string& prefix) const {
  return std::make_shared<const NnueModel>(Network::read_from(file, prefix, shape_));
}

std::unique_ptr<Trainer> NnueArchitecture::trainer(const Model& start) const {
  return std::make_unique<NnueTrainer>(dynamic_cast<const NnueModel&>(start).network(), loss_settings_, settings_);
}

}  // namespace starhop
