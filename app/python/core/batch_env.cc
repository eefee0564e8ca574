#include <nanobind/stl/map.h>
#include <tbb/task_arena.h>

#include <mutex>

#include "app/python/core/game_batch.h"
#include "app/python/core/python_players.h"

namespace starhop {
namespace {

class BatchEnv {
 public:
  BatchEnv(std::string_view game, BatchSettings settings, int threads)
      : arena_(threads > 0 ? threads : tbb::task_arena::automatic), opponents_(settings.opponents) {
    run([&] { Games::with(game, [&]<Game G>() { batch_ = std::make_unique<BatchOf<G>>(std::move(settings)); }); });
  }

  nb::tuple reset(std::optional<uint64_t> seed) {
    return arrays_of(run([&] { return batch_->reset(seed); }));
  }

  nb::tuple step(const nb::ndarray<const int64_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>& actions) {
    return arrays_of(run([&] { return batch_->step({actions.data(), actions.size()}); }));
  }

  nb::tuple afterstates() {
    Afterstates after = run([&] { return batch_->afterstates(); });
    return nb::make_tuple(after.observations.give(), after.actions.give(), after.offsets.give());
  }

  std::string position(size_t game) {
    return run([&] { return batch_->position(game); });
  }

 private:
  template <class Work>
  std::invoke_result_t<Work> run(Work work) try {
    return without_gil([&] {
      const std::scoped_lock lock(mutex_);
      return arena_.execute(work);
    });
  } catch (const Interrupted&) {
    // That is how a Python opponent's exception stops the other threads.
    interrupting_signal = 0;
    for (const auto& [seat, spec] : opponents_)
      if (spec.payload) static_cast<const Callable&>(*spec.payload).raise_failure();
    throw;
  }

  static nb::tuple arrays_of(BatchStep step) {
    return nb::make_tuple(step.observations.give(), step.masks.give(), step.to_move.give(), step.rewards.give(),
                          step.terminated.give(), step.truncated.give(), step.final_observations.give());
  }

  tbb::task_arena arena_;
  std::map<int, PlayerSpec> opponents_;
  std::mutex mutex_;
  std::unique_ptr<GameBatch> batch_;
};

}  // namespace

void bind_batch_env(nb::module_& module) {
  nb::class_<BatchEnv>(module, "BatchEnv")
      .def("__init__",
           [](BatchEnv* env, std::string_view game, size_t games, int seats, std::string rules,
              const std::map<int, PlayerArgument>& players, int opening, int round_limit, uint64_t seed, int threads) {
             // The caller keeps any callables alive.
             std::map<int, PlayerSpec> opponents;
             for (const auto& [seat, player] : players) opponents[seat] = spec_of(player);
             new (env) BatchEnv(
                 game, {games, seats, std::move(rules), std::move(opponents), opening, round_limit, seed}, threads);
           })
      .def("reset", &BatchEnv::reset, nb::arg("seed").none())
      .def("step", &BatchEnv::step)
      .def("afterstates", &BatchEnv::afterstates)
      .def("position", &BatchEnv::position);
}

}  // namespace starhop
