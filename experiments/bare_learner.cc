// The baseline for the learner's speed: LibTorch's usual training loop on one thread, with the default network's
// shapes and a batch that is ready in memory. Prints samples a second for the number of seats given.
#include <torch/nn/modules/embedding.h>
#include <torch/nn/modules/linear.h>
#include <torch/optim/adamw.h>
#include <torch/utils.h>

#include "core/support/stopwatch.h"
#include "search/games.h"
#include "search/network/network_evaluator.h"
#include "train/config/train_config.h"

int main(int argc, char** argv) try {
  using namespace starhop;
  constexpr double kSeconds = 2;
  const TrainConfig config;
  const int seats = parse_number(argc == 2 ? argv[1] : "", 2, kMaxSeats);
  const NetworkShape shape = network_shape<ChineseCheckers>(config.job.layout(seats), config.network.layers);
  const int batch = config.learner.batch;

  torch::set_num_threads(1);
  torch::nn::EmbeddingBag first(torch::nn::EmbeddingBagOptions(shape.inputs, shape.widths[0]).mode(torch::kSum));
  torch::nn::Linear last(shape.widths[0], shape.outputs());
  torch::optim::AdamW optimiser(std::vector{first->weight, last->weight, last->bias});
  const torch::Tensor inputs = torch::randint(shape.inputs, {batch, shape.active}, torch::kLong);
  const torch::Tensor targets = torch::randn({batch, shape.outputs()});
  const auto step = [&] {
    optimiser.zero_grad();
    torch::mse_loss(last(first(inputs).clamp(0, 1).square()), targets).backward();
    optimiser.step();
  };

  step();
  const Stopwatch stopwatch;
  double samples = 0;
  for (; stopwatch.seconds() < kSeconds; samples += batch) step();
  fmt::print("{:.0f}\n", samples / stopwatch.seconds());
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
