#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/support/files.h"

namespace starhop {

class TensorFile;

inline constexpr uint64_t kLargestNetworkFile = 256 * kMebibyte;

// `nnue` is the value network that is played in integers. The rest have a policy too.
enum class NetworkKind : uint8_t { kNnue, kMlp, kResnet, kPython };
inline constexpr std::array<std::string_view, 4> kNetworkKindNames = {"nnue", "mlp", "resnet", "python"};

enum class Device : uint8_t { kAuto, kCpu, kCuda };
inline constexpr std::array<std::string_view, 3> kDeviceNames = {"auto", "cpu", "cuda"};

struct NetworkShape {
  static constexpr int kWidthStep = 32;  // of the first layer: the int16 lanes of the widest vector
  static constexpr int kWidest = 2048;
  static constexpr int kDeepest = 4;

  std::string game;
  std::string rules;     // that it was trained for
  std::string features;  // the name of a FeatureSet
  int seats = 0;
  int inputs = 0;
  int active = 0;           // the most inputs that are on in any one position
  std::vector<int> widths;  // of the hidden layers
  int views = 1;            // the first layer runs once for each

  // One for each seat in turn order, starting with the viewer. Two seats need one, since the other is its negative.
  int outputs() const { return seats == 2 ? 1 : seats; }
  int layers() const { return static_cast<int>(widths.size()) + 1; }
  int layer_inputs(int layer) const { return layer == 0 ? inputs : layer == 1 ? views * widths[0] : widths[layer - 1]; }
  int layer_outputs(int layer) const { return layer == layers() - 1 ? outputs() : widths[layer]; }
  // As in PyTorch: the first layer is an EmbeddingBag, [inputs, outputs], and the rest are Linear, [outputs, inputs].
  std::vector<int64_t> weight_shape(int layer) const;

  std::string describe() const;
  // Whether they are the same but for the rules.
  bool fits(NetworkShape other) const {
    other.rules = rules;
    return other == *this;
  }

  bool operator==(const NetworkShape&) const = default;
};

// Throws InputError for widths that the vector code cannot play.
void check_widths(const std::vector<int>& widths, int views = 1);

// A value network as it is trained and stored. It views a position as the seat that has just moved, and each hidden
// unit is clamp(x, 0, 1) squared.
struct Network {
  struct Layer {
    std::vector<float> weights;
    std::vector<float> bias;
  };

  NetworkShape shape;
  std::vector<Layer> layers;

  static Network load(const Path& path);
  void save(const Path& path) const;
  uint64_t checksum() const;

  // For files that hold several networks. Tensor names begin with `prefix`.
  static Network read_from(const TensorFile& file, const std::string& prefix, NetworkShape shape);
  void add_to(TensorFile& file, const std::string& prefix) const;
};

// The name of a network in a run's folder or among the shipped ones.
std::string network_file_name(std::string_view game, int seats);

}  // namespace starhop
