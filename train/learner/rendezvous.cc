#include "train/learner/rendezvous.h"

#include <c10/util/Logging.h>

#include <numeric>
#include <random>
#include <torch/csrc/distributed/c10d/TCPStore.hpp>

#include "core/support/interrupt.h"
#include "core/support/log.h"
#include "core/support/periodic.h"
#include "core/support/stopwatch.h"
#include "train/learner/process_group.h"

namespace starhop {
namespace {

using std::chrono::milliseconds;

constexpr int kSecondsToJoin = 120;
constexpr int kSecondsOfSilence = 30;
constexpr milliseconds kHeartbeat{250};
constexpr int64_t kLeft = INT64_MIN / 2;

int timeout_or(int seconds) { return environment_number("STARHOP_RANK_TIMEOUT", INT32_MAX).value_or(seconds); }

std::string new_token() {
  std::random_device device;
  return fmt::format("{:08x}{:08x}", device(), device());
}

// The pauses of a loop that polls. The store's own waits cannot be interrupted.
class Backoff {
 public:
  // Time for which this process was suspended does not count.
  double seconds() const { return seconds_; }

  void pause() {
    constexpr double kLongestStep = 5;
    throw_if_interrupted();
    std::this_thread::sleep_for(std::chrono::duration<double>(std::clamp(seconds_ / 16, 50e-6, 20e-3)));
    seconds_ += std::min(step_.seconds(), kLongestStep);
    step_.restart();
  }

 private:
  Stopwatch step_;
  double seconds_ = 0;
};

// Polls until awaited() is empty. If that takes a while, it says what is awaited.
void await(const std::function<std::string()>& awaited) {
  const int timeout = timeout_or(kSecondsToJoin);
  bool told = false;
  for (Backoff backoff;; backoff.pause()) {
    const std::string what = awaited();
    if (what.empty()) return;
    if (backoff.seconds() >= 1 && !std::exchange(told, true)) write_log("Waiting up to {} s for {}\n", timeout, what);
    if (backoff.seconds() >= timeout)
      throw Failure("timed out after {} s of waiting for {}; STARHOP_RANK_TIMEOUT sets the seconds", timeout, what);
  }
}

[[noreturn]] void report_lost_store(const c10::Error& error) {
  throw RankLost("lost touch with the other ranks: {}", error.what_without_backtrace());
}

}  // namespace

Rendezvous::Rendezvous(Part part) : part_(part) {
  const auto port = environment_number("MASTER_PORT", UINT16_MAX);
  const char* address = std::getenv("MASTER_ADDR");
  if (!port || address == nullptr)
    throw InputError("WORLD_SIZE is {}, so MASTER_ADDR and MASTER_PORT must be set too", part.count);
  const char* has_agent = std::getenv("TORCHELASTIC_USE_AGENT_STORE");
  hosts_store_ = part.number == 0 && (has_agent == nullptr || std::string_view(has_agent) != "True");
  FLAGS_caffe2_log_level = c10::GLOG_FATAL;  // c10d logs each error that it throws, with a stack trace

  try {
    connect(address, static_cast<uint16_t>(*port));
    part.number == 0 ? welcome_ranks() : await_welcome();
  } catch (const c10::Error& error) {
    throw Failure("cannot meet the other ranks at {}:{}: {}", address, *port, error.what_without_backtrace());
  }
  heartbeat_ = run_periodically(kHeartbeat, [this] {
    try {
      store_->add(pulse_key(part_.number), 1);
    } catch (const c10::Error&) {  // NOLINT(bugprone-empty-catch): the next message will report it
    }
  });
}

Rendezvous::~Rendezvous() {
  constexpr double kLingerSeconds = 5;
  heartbeat_ = {};
  try {
    store_->add(pulse_key(part_.number), kLeft);
    // The store goes with its host, and the others may not have taken their last messages yet.
    const Stopwatch stopwatch;
    for (int rank = 1; hosts_store_ && std::uncaught_exceptions() == 0 && rank < part_.count; ++rank)
      while (store_->add(pulse_key(rank), 0) >= 0 && stopwatch.seconds() < kLingerSeconds)
        std::this_thread::sleep_for(milliseconds(5));
  } catch (const c10::Error&) {  // NOLINT(bugprone-empty-catch): with the store gone there is nobody to tell
  }
}

void Rendezvous::connect(const std::string& address, uint16_t port) {
  // Each attempt is short, so that Ctrl-C is seen between them.
  const c10d::TCPStoreOptions options{.port = port,
                                      .isServer = hosts_store_,
                                      .waitWorkers = false,
                                      .timeout = milliseconds(hosts_store_ ? 30'000 : 500)};
  await([&]() -> std::string {
    try {
      store_ = std::make_shared<c10d::TCPStore>(address, options);
      return "";
    } catch (const c10::DistError&) {
      if (hosts_store_) throw;
      return fmt::format("rank 0 at {}:{}", address, port);
    }
  });
  store_->setTimeout(c10d::Store::kDefaultTimeout);
}

// torchrun's store outlives a restart, and each of its agents counts restarts for itself, so nothing in the environment
// names this launch. Rank 0 makes up a name, and gives it in answer to each rank's own fresh token.
void Rendezvous::welcome_ranks() {
  prefix_ = fmt::format("starhop/{}/", new_token());
  std::vector<int> missing(part_.count - 1);
  std::iota(missing.begin(), missing.end(), 1);
  await([&]() -> std::string {
    std::erase_if(missing, [&](int rank) { return store_->check({pulse_key(rank)}); });
    for (const int rank : missing)
      if (const std::string hello = fmt::format("starhop/hello/{}", rank); store_->check({hello}))
        store_->set("starhop/welcome/" + store_->get_to_str(hello), prefix_);
    if (missing.empty()) return "";
    return fmt::format("rank {} of {} to join", fmt::join(missing, ", "), part_.count);
  });
  store_->add(pulse_key(0), 1);
}

void Rendezvous::await_welcome() {
  const std::string token = new_token();
  store_->set(fmt::format("starhop/hello/{}", part_.number), token);
  const std::string welcome = "starhop/welcome/" + token;
  await([&] { return store_->check({welcome}) ? "" : "rank 0 to join"; });
  prefix_ = store_->get_to_str(welcome);
  store_->add(pulse_key(part_.number), 1);
  await([&] { return store_->check({pulse_key(0)}) ? "" : "the other ranks to join"; });
}

std::string Rendezvous::pulse_key(int rank) const { return fmt::format("{}pulse/{}", prefix_, rank); }

void Rendezvous::put(const std::string& key, const Bytes& message) try {
  store_->set(prefix_ + key, message);
} catch (const c10::Error& error) {
  report_lost_store(error);
}

Rendezvous::Bytes Rendezvous::take(const std::string& key, int sender) try {
  const std::string name = prefix_ + key;
  int64_t last_pulse = 0;
  double last_heard = 0;
  for (Backoff backoff; !store_->check({name}); backoff.pause()) {
    // A rank sends its last message before it leaves, so the loop looks once more.
    if (last_pulse < 0) throw RankLost("lost touch with rank {}: it has stopped", sender);
    const int64_t pulse = store_->add(pulse_key(sender), 0);
    if (std::exchange(last_pulse, pulse) != pulse) last_heard = backoff.seconds();
    if (const int timeout = timeout_or(kSecondsOfSilence); backoff.seconds() - last_heard > timeout)
      throw RankLost("lost touch with rank {}: it has been silent for {} s", sender, timeout);
  }
  Bytes message = store_->get(name);
  store_->deleteKey(name);
  return message;
} catch (const c10::Error& error) {
  report_lost_store(error);
}

}  // namespace starhop
