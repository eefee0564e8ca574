#include "search/network/network.h"

#include <xxhash.h>

#include "core/game.h"
#include "search/network/tensor_file.h"

namespace starhop {
namespace {

constexpr std::string_view kFormat = "starhop-network";
constexpr int kVersion = 2;  // a network with one view is written as version 1

std::string tensor_name(const std::string& prefix, int layer, std::string_view part) {
  return fmt::format("{}layers.{}.{}", prefix, layer, part);
}

NetworkShape read_shape(const TensorFile& file) {
  const auto number = [](const std::string& key, std::string_view text, int most) {
    return in_context(key, [&] { return parse_number(text, 1, most); });
  };
  NetworkShape shape{.game = file.note("game"),
                     .rules = file.note_or("rules", kUsualRules),
                     .features = file.note("features"),
                     .seats = number("seats", file.note("seats"), kMaxSeats),
                     .inputs = number("inputs", file.note("inputs"), UINT16_MAX),
                     .active = number("active", file.note("active"), UINT16_MAX)};
  for (const std::string_view width : split(file.note("widths"), ","))
    shape.widths.push_back(number("widths", width, NetworkShape::kWidest));
  if (file.metadata.contains("views")) shape.views = number("views", file.note("views"), 2);
  check_widths(shape.widths, shape.views);
  return shape;
}

}  // namespace

std::vector<int64_t> NetworkShape::weight_shape(int layer) const {
  if (layer == 0) return {inputs, widths[0]};
  return {layer_outputs(layer), layer_inputs(layer)};
}

std::string NetworkShape::describe() const {
  return fmt::format("{} at {} seats, {} {} inputs, layers {}", game, seats, inputs, features, widths);
}

void check_widths(const std::vector<int>& widths, int views) {
  if (widths.empty() || widths.size() > NetworkShape::kDeepest)
    throw InputError("a network has 1 to {} hidden layers", NetworkShape::kDeepest);
  if (widths[0] % NetworkShape::kWidthStep != 0)
    throw InputError("the first layer's width, {}, must be a multiple of {}", widths[0], NetworkShape::kWidthStep);
  if (views * widths[0] > NetworkShape::kWidest)
    throw InputError("with {} views the first layer may be {} wide at most", views, NetworkShape::kWidest / views);
}

Network Network::load(const Path& path) {
  const TensorFile file = TensorFile::load(path, kLargestNetworkFile);
  return in_context(path.string(), [&] {
    file.require_format(kFormat, kVersion);
    return read_from(file, "", read_shape(file));
  });
}

void Network::save(const Path& path) const {
  TensorFile file;
  file.metadata = {{"game", shape.game},
                   {"rules", shape.rules},
                   {"features", shape.features},
                   {"seats", std::to_string(shape.seats)},
                   {"inputs", std::to_string(shape.inputs)},
                   {"active", std::to_string(shape.active)},
                   {"widths", fmt::to_string(fmt::join(shape.widths, ","))}};
  if (shape.views > 1) file.metadata["views"] = std::to_string(shape.views);
  file.set_format(kFormat, shape.views > 1 ? kVersion : 1);
  add_to(file, "");
  file.save(path);
}

uint64_t Network::checksum() const {
  uint64_t hash = 0;
  for (const Layer& layer : layers)
    for (const std::span<const float> values : {std::span(layer.weights), std::span(layer.bias)})
      hash = XXH3_64bits_withSeed(values.data(), values.size_bytes(), hash);
  return hash;
}

Network Network::read_from(const TensorFile& file, const std::string& prefix, NetworkShape shape) {
  std::vector<Layer> layers;
  layers.reserve(shape.layers());
  for (int i = 0; i < shape.layers(); ++i) {
    layers.push_back({file.get<float>(tensor_name(prefix, i, "weight"), shape.weight_shape(i)),
                      file.get<float>(tensor_name(prefix, i, "bias"), {shape.layer_outputs(i)})});
  }
  return {std::move(shape), std::move(layers)};
}

void Network::add_to(TensorFile& file, const std::string& prefix) const {
  for (int i = 0; i < shape.layers(); ++i) {
    file.add<float>(tensor_name(prefix, i, "weight"), layers[i].weights, shape.weight_shape(i));
    file.add<float>(tensor_name(prefix, i, "bias"), layers[i].bias, {shape.layer_outputs(i)});
  }
}

std::string network_file_name(std::string_view game, int seats) {
  return fmt::format("{}-{}.safetensors", game, seats);
}

}  // namespace starhop
