#include "search/network/policy_network.h"

#include <dlfcn.h>

#include <numeric>

namespace starhop {
namespace {

constexpr std::string_view kPolicyFormat = "starhop-policy-network";
constexpr int kPolicyVersion = 1;

// The plugin is beside the programs in a build, and under lib/ once installed.
std::shared_ptr<const BatchEvaluator> open_with_plugin(const Path& file, const BoardLayout& layout, Device device) {
  static constexpr std::string_view kPlugin = "libstarhop-torch.so";
  const Path programs = program_folder();
  const Path plugin = exists(programs / kPlugin) ? programs / kPlugin : programs.parent_path() / "lib" / kPlugin;
  void* library = dlopen(plugin.c_str(), RTLD_LAZY);
  if (library == nullptr) throw Failure("{} needs LibTorch, which cannot be loaded: {}", file, dlerror());
  return (*static_cast<OpenEvaluator**>(dlsym(library, "starhop_open_evaluator")))(file, layout, device);
}

}  // namespace

std::function<OpenEvaluator> open_evaluator = open_with_plugin;

bool PolicyNetwork::is_in(const Path& path) {
  return TensorFile::header_of(path).note_or("format", "") == kPolicyFormat;
}

PolicyNetwork PolicyNetwork::load(const Path& path) {
  const TensorFile file = TensorFile::load(path, kLargestNetworkFile);
  return in_context(path.string(), [&] {
    file.require_format(kPolicyFormat, kPolicyVersion);
    PolicyNetwork network{.game = file.note("game"),
                          .rules = file.note_or("rules", kUsualRules),
                          .seats = in_context("seats", [&] { return parse_number(file.note("seats"), 1, kMaxSeats); }),
                          .kind = static_cast<NetworkKind>(
                              in_context("kind", [&] { return parse_choice(file.note("kind"), kNetworkKindNames); })),
                          .weights = file};
    if (network.kind == NetworkKind::kNnue) throw InputError("kind: nnue has no policy");
    if (network.kind == NetworkKind::kPython) {
      network.class_name = file.note("class");
      return network;
    }
    in_context("layers", [&] {
      for (const std::string_view width : split(file.note("layers"), ","))
        network.layers.push_back(parse_number(width, 1, NetworkShape::kWidest));
      check_layers(network.kind, network.layers);
    });
    return network;
  });
}

void PolicyNetwork::save(const Path& path) const {
  TensorFile file = weights;
  file.metadata = {{"game", game},
                   {"rules", rules},
                   {"seats", std::to_string(seats)},
                   {"kind", std::string(kNetworkKindNames[static_cast<int>(kind)])}};
  if (kind == NetworkKind::kPython) {
    file.metadata["class"] = class_name;
  } else {
    file.metadata["layers"] = fmt::to_string(fmt::join(layers, ","));
  }
  file.set_format(kPolicyFormat, kPolicyVersion);
  file.save(path);
}

std::string PolicyNetwork::describe() const {
  if (kind == NetworkKind::kPython) return fmt::format("{} at {} seats, Python class {}", game, seats, class_name);
  return fmt::format("{} at {} seats, {} with layers {}", game, seats, kNetworkKindNames[static_cast<int>(kind)],
                     layers);
}

int64_t PolicyNetwork::parameters() const {
  uint64_t count = 0;
  for (const auto& [name, tensor] : weights.tensors())
    count += std::reduce(tensor.shape.begin(), tensor.shape.end(), uint64_t{1}, std::multiplies<uint64_t>());
  return static_cast<int64_t>(count);
}

void check_layers(NetworkKind kind, const std::vector<int>& layers) {
  if (kind == NetworkKind::kNnue) return check_widths(layers);
  if (layers.empty() || layers.size() > PolicyNetwork::kDeepest)
    throw InputError("a network with a policy has 1 to {} layers", PolicyNetwork::kDeepest);
  if (kind == NetworkKind::kResnet && std::ranges::count(layers, layers[0]) < std::ssize(layers))
    throw InputError("the blocks of a resnet all have the same number of channels");
}

}  // namespace starhop
