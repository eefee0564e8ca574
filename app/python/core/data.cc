// Datasets and network files.
#include <nanobind/stl/map.h>
#include <tbb/task_arena.h>

#include <mutex>

#include "app/python/core/position_stream.h"
#include "search/players/player_spec.h"

namespace starhop {
namespace {

class Reader {
 public:
  Reader(const std::vector<std::string>& paths, std::optional<int> seats, const StreamSettings& settings)
      : dataset_(paths) {
    const std::set<int> counts = dataset_.seat_counts();
    if (seats ? !counts.contains(*seats) : counts.size() != 1)
      throw InputError("{}: seats must be one of {}, which its games have", fmt::join(paths, ", "),
                       fmt::join(counts, ", "));
    const BoardLayout& layout = layout_of(dataset_.game(), dataset_.usual_rules(), seats.value_or(*counts.begin()));
    Games::with(dataset_.game(),
                [&]<Game G>() { stream_ = std::make_unique<StreamOf<G>>(dataset_, layout, settings); });
  }

  nb::tuple next(size_t size) {
    PositionStream::Batch batch = without_gil([&] {
      const std::scoped_lock lock(mutex_);
      return arena_.execute([&] { return stream_->next(size); });
    });
    return nb::make_tuple(batch.observations.give(), batch.labels.give(), batch.policies.give());
  }

 private:
  // A DataLoader's workers are forked, and TBB's threads do not come with them.
  tbb::task_arena arena_{1};
  std::mutex mutex_;
  Dataset dataset_;
  std::unique_ptr<PositionStream> stream_;
};

nb::tuple read_network(const std::string& player, std::string_view game, std::string_view rules, int seats) {
  const PlayerSpec spec = PlayerSpec::parse(player);
  if (!spec.is_network()) throw InputError("{} has no network", quote(player));
  const BoardLayout& layout = layout_of(game, rules, seats);
  const Network network = Network::load(spec.network_file(layout));
  if (is_directory(spec.networks) && rules != kUsualRules)
    require_board(spec.networks, game, network.shape.rules, layout);
  nb::list tensors;
  for (const Network::Layer& layer : network.layers) {
    tensors.append(array_of(layer.weights, {layer.weights.size()}));
    tensors.append(array_of(layer.bias, {layer.bias.size()}));
  }
  return nb::make_tuple(network.shape.game, network.shape.rules, network.shape.seats, network.shape.widths,
                        network.shape.features, tensors);
}

using Floats = nb::ndarray<const float, nb::c_contig, nb::device::cpu>;

void write_network(const std::string& path, std::string_view game, std::string_view rules, int seats,
                   const std::vector<int>& widths, std::string_view features, const std::vector<Floats>& tensors) {
  check_widths(widths);
  if (std::ranges::max(widths) > NetworkShape::kWidest)
    throw InputError("a layer may be at most {} wide", NetworkShape::kWidest);
  Network network;
  Games::with(game,
              [&]<Game G>() { network.shape = network_shape<G>(layout_of(game, rules, seats), widths, features); });
  check_widths(widths, network.shape.views);
  const auto take = [&](size_t index, size_t size) {
    if (tensors.at(index).size() != size)
      throw InputError("tensor {} has {} values; it needs {}", index, tensors[index].size(), size);
    return std::vector(tensors[index].data(), tensors[index].data() + size);
  };
  for (int i = 0; i < network.shape.layers(); ++i) {
    const size_t outputs = network.shape.layer_outputs(i);
    network.layers.push_back({take(2 * i, outputs * network.shape.layer_inputs(i)), take(2 * i + 1, outputs)});
  }
  in_context("the network could not be played", [&] { return QuantisedNetwork(network); });
  network.save(path);
}

}  // namespace

void bind_data(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<Reader>(module, "Reader")
      .def(
          "__init__",
          [](Reader* reader, const std::vector<std::string>& paths, std::optional<int> seats, bool for_values,
             float lambda, double validation, bool held_out, uint64_t seed, int part, int parts, int rank, int ranks,
             bool policies) {
            if (part < 0 || part >= parts) throw InputError("there is no part {} of {}", part, parts);
            if (rank < 0 || rank >= ranks) throw InputError("there is no rank {} of {}", rank, ranks);
            new (reader) Reader(
                paths, seats, {for_values, lambda, validation, held_out, seed, {part, parts}, {rank, ranks}, policies});
          },
          "paths"_a, "seats"_a.none(), "for_values"_a, "td_lambda"_a, "validation"_a, "held_out"_a, "seed"_a, "part"_a,
          "parts"_a, "rank"_a, "ranks"_a, "policies"_a)
      .def("next", &Reader::next);
  module.def("dataset_settings", [](const std::string& folder) { return dataset_settings(folder); });
  module.def("read_network", read_network);
  module.def("write_network", write_network);
  module.def("largest_safe_weight", QuantisedNetwork::largest_safe_weight);
  module.attr("SCORE_UNIT") = kScoreUnit;
}

}  // namespace starhop
