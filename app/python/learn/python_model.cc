#include "app/python/learn/python_model.h"

#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "app/python/common/arrays.h"
#include "core/support/interrupt.h"
#include "train/learner/policy_architecture.h"
#include "train/learner/torch/device.h"
#include "train/learner/torch/torch_evaluator.h"

namespace starhop {
namespace {

using namespace nb::literals;

template <class T>
using Array = nb::ndarray<T, nb::c_contig, nb::device::cpu>;

// Any thread may call this. _models.py raises ValueError at input that does not fit, and all else is the model's fault.
template <class Work>
auto in_python(Work work) {
  SingleThreadedTorch::enter();
  const nb::gil_scoped_acquire gil;
  try {
    return work();
  } catch (const nb::python_error& error) {
    if (error.matches(PyExc_KeyboardInterrupt)) throw Interrupted();
    const std::string message = nb::str(error.value()).c_str();
    if (error.matches(PyExc_ValueError)) throw InputError("{}", message);
    throw ModelFault("{}", message);
  }
}

// An object that any thread may drop.
using Shared = std::shared_ptr<const nb::object>;

Shared share(nb::object object) {
  return {new nb::object(std::move(object)), [](const nb::object* held) {
            const nb::gil_scoped_acquire gil;
            delete held;
          }};
}

nb::object given_models() { return nb::module_::import_("starhop._learn").attr("models"); }

// By name: the type, the shape and the bytes.
TensorFile from_python(nb::handle tensors) {
  using Stored = std::tuple<std::string, TensorFile::Shape, Array<const uint8_t>>;
  TensorFile file;
  for (const auto& [name, stored] : nb::cast<std::map<std::string, Stored>>(tensors)) {
    const auto& [type, shape, bytes] = stored;
    file.add_copy(name, {type, shape, {reinterpret_cast<const char*>(bytes.data()), bytes.size()}});
  }
  return file;
}

nb::dict to_python(const TensorFile& file, const std::string& prefix = "") {
  nb::dict tensors;
  for (const auto& [name, tensor] : file.tensors()) {
    if (!name.starts_with(prefix)) continue;
    tensors[name.substr(prefix.size()).c_str()] =
        nb::make_tuple(tensor.type, tensor.shape, nb::bytearray(tensor.bytes.data(), tensor.bytes.size()));
  }
  return tensors;
}

NewArray<float> dense(const BoardLayout& layout, SparseObservations observations, bool on_grid) {
  NewArray<float> array(layout.dense_shape(observations.size(), on_grid));
  layout.write_dense(observations, on_grid, array[0]);
  return array;
}

class PythonEvaluator final : public BatchEvaluator {
 public:
  // With the GIL.
  PythonEvaluator(nb::handle blueprint, const TensorFile& weights, BoardLayout layout, c10::Device device)
      : player_(share(blueprint.attr("player")(to_python(weights), device.str()))),
        layout_(std::move(layout)),
        on_grid_(nb::cast<bool>(blueprint.attr("on_grid"))),
        is_on_cpu_(device.is_cpu()) {}

  void evaluate(EvaluationBatch& batch) const override {
    NewArray<float> observations = dense(layout_, batch.observations(), on_grid_);
    in_python([&] {
      const auto [policy, columns, values] =
          nb::cast<std::tuple<Array<const float>, Array<const int32_t>, Array<const float>>>(
              (*player_)(observations.give()));
      batch.set_answers({policy.data(), policy.shape(1), {columns.data(), columns.size()}, columns.shape(1)},
                        values.data());
    });
  }

  int games_at_once() const override { return is_on_cpu_ ? kGamesAtOnceOnCpu : kGamesAtOnceOnGpu; }

 private:
  SingleThreadedTorch single_threaded_;
  Shared player_;
  BoardLayout layout_;
  bool on_grid_;
  bool is_on_cpu_;
};

class PythonTrainer final : public Trainer {
 public:
  PythonTrainer(const PolicyArchitecture& architecture, Shared learner, bool on_grid)
      : architecture_(architecture), learner_(std::move(learner)), on_grid_(on_grid) {}

  Losses step(const Batch& batch, double rate) override {
    const auto size = static_cast<size_t>(batch.size);
    const size_t width = batch.most_actions();
    NewArray<float> observations = dense(architecture_.layout(), batch.observations(), on_grid_);
    NewArray<int64_t> actions({size, width});
    NewArray<float> policy({size, width});
    NewArray<bool> legal({size, width});
    batch.write_padded_policy(width, actions[0], policy[0], legal[0]);
    const auto [value_loss, policy_loss] = in_python([&] {
      return nb::cast<std::pair<float, float>>(
          learner_->attr("step")(rate, "observations"_a = observations.give(), "values"_a = values_of(batch),
                                 "actions"_a = actions.give(), "policy"_a = policy.give(), "legal"_a = legal.give()));
    });
    ++steps_;
    return {value_loss, policy_loss};
  }

  float loss(const Batch& batch) const override {
    NewArray<float> observations = dense(architecture_.layout(), batch.observations(), on_grid_);
    return in_python(
        [&] { return nb::cast<float>(learner_->attr("value_loss")(observations.give(), values_of(batch))); });
  }

  int64_t steps() const override { return steps_; }

  void synchronise(const ProcessGroup& group) override {
    if (group.size() == 1) return;
    const auto flat = in_python([&] { return nb::cast<Array<float>>(learner_->attr("flat_weights")()); });
    const std::span weights(flat.data(), flat.size());
    for (float& weight : weights) weight /= static_cast<float>(group.size());
    group.all_reduce(weights);
    in_python([&] { learner_->attr("set_flat_weights")(nb::ndarray<nb::numpy, float>(flat)); });
  }

  SharedModel model() const override {
    return architecture_.model_of(in_python([&] { return from_python(learner_->attr("weights")()); }));
  }

  void add_to(TensorFile& file, const std::string& prefix) const override {
    file.add_from(in_python([&] { return from_python(learner_->attr("state")()); }), "", prefix + kStatePrefix);
  }

  void read_from(const TensorFile& file, const std::string& prefix, int64_t steps) override {
    in_python([&] { learner_->attr("set_state")(to_python(file, prefix + kStatePrefix)); });
    steps_ = steps;
  }

 private:
  static constexpr const char* kStatePrefix = "python.";

  nb::object values_of(const Batch& batch) const {
    return array_of(batch.values, {static_cast<size_t>(batch.size), static_cast<size_t>(architecture_.layout().seats)});
  }

  const PolicyArchitecture& architecture_;
  Shared learner_;
  bool on_grid_;
  int64_t steps_ = 0;
};

class PythonArchitecture final : public PolicyArchitecture {
 public:
  PythonArchitecture(const TrainConfig& config, int seats)
      : PolicyArchitecture(config, seats), device_(device_for(config.learner.device)) {
    in_python([&] {
      if (given_models().is_none())
        throw InputError("network.kind: a Python model needs its class; see docs/alphazero.md");
      blueprint_ = share(given_models().attr("to_train")(config.job.game, config.job.rules, seats, config.job.seed,
                                                         config.job.seats.size()));
      description_.class_name = nb::cast<std::string>(blueprint_->attr("name"));
    });
  }

  std::unique_ptr<Trainer> trainer(const Model& start) const override {
    return in_python([&] {
      Shared learner = share(blueprint_->attr("learner")(
          to_python(dynamic_cast<const PolicyModel&>(start).network().weights), device_.str(),
          "rate"_a = settings().rate, "weight_decay"_a = settings().weight_decay, "others"_a = settings().others,
          "saturation"_a = saturation(), "huber_delta"_a = kHuberDelta));
      return std::make_unique<PythonTrainer>(*this, std::move(learner), nb::cast<bool>(blueprint_->attr("on_grid")));
    });
  }

 private:
  TensorFile untrained_weights(uint64_t /*seed*/) const override {
    return in_python([&] { return from_python(blueprint_->attr("weights")()); });
  }

  std::shared_ptr<const BatchEvaluator> evaluator_of(const PolicyNetwork& network) const override {
    return in_python(
        [&] { return std::make_shared<const PythonEvaluator>(*blueprint_, network.weights, layout(), device_); });
  }

  SingleThreadedTorch single_threaded_;
  c10::Device device_;
  Shared blueprint_;
};

}  // namespace

std::unique_ptr<Architecture> python_architecture(const TrainConfig& config, int seats) {
  return std::make_unique<PythonArchitecture>(config, seats);
}

std::shared_ptr<const BatchEvaluator> open_any_evaluator(const Path& file, const BoardLayout& layout, Device device) {
  const PolicyNetwork network = PolicyNetwork::load(file);
  if (network.kind != NetworkKind::kPython || in_python([] { return given_models().is_none(); }))
    return TorchEvaluator::open(file, layout, device);
  return in_context(file.string(), [&] {
    return in_python([&] {
      const nb::object blueprint =
          given_models().attr("to_play")(layout.game, layout.rules, layout.seats, network.class_name);
      return std::make_shared<const PythonEvaluator>(blueprint, network.weights, layout, device_for(device));
    });
  });
}

}  // namespace starhop
