#include "train/learner/team.h"

#define USE_C10D_GLOO
#include <torch/csrc/distributed/c10d/PrefixStore.hpp>
#include <torch/csrc/distributed/c10d/ProcessGroupGloo.hpp>
#include <torch/csrc/distributed/c10d/TCPStore.hpp>

#include "train/config/launcher.h"

namespace starhop {

struct Team::Connection {
  c10::intrusive_ptr<c10d::Store> store;
  c10::intrusive_ptr<c10d::Backend> group;

  Connection(const c10::intrusive_ptr<c10d::Store>& parent, const std::string& prefix, int rank, int size)
      : store(c10::make_intrusive<c10d::PrefixStore>(prefix, parent)) {
    using Gloo = c10d::ProcessGroupGloo;
    const auto options = Gloo::Options::create_default();  // reads GLOO_SOCKET_IFNAME
    options->threads = 1;
    group = c10::make_intrusive<Gloo>(store, rank, size, options);
  }

  template <class T>
  void sum(std::span<T> values) const try {
    std::vector tensors = {at::from_blob(values.data(), std::ssize(values), c10::CppTypeToScalarType<T>::value)};
    group->allreduce(tensors)->wait();
  } catch (const std::exception& error) {
    throw TeamBroken("lost touch with another rank: {}", error.what());
  }
};

Team Team::join() {
  const Part part = Part::of_torchrun().value_or(Part{});
  Team team;
  if (part.count == 1) return team;
  team.rank_ = part.number;
  team.size_ = part.count;
  const auto port = environment_number("MASTER_PORT", UINT16_MAX);
  const char* address = std::getenv("MASTER_ADDR");
  if (!port || address == nullptr)
    throw InputError("WORLD_SIZE is {}, so MASTER_ADDR and MASTER_PORT must be set too", part.count);
  const char* has_agent = std::getenv("TORCHELASTIC_USE_AGENT_STORE");
  const bool hosts_store = team.leads() && (has_agent == nullptr || std::string_view(has_agent) != "True");
  const auto store = c10::make_intrusive<c10d::TCPStore>(
      address,
      c10d::TCPStoreOptions{.port = static_cast<uint16_t>(*port), .isServer = hosts_store, .waitWorkers = false});
  // torchrun's store outlives a restart, and the addresses in it do not.
  const int attempt = environment_number("TORCHELASTIC_RESTART_COUNT", INT32_MAX).value_or(0);
  team.connection_ = std::make_shared<Connection>(store, fmt::format("starhop/{}", attempt), team.rank_, team.size_);
  return team;
}

Team Team::branch(int number) const {
  Team team = *this;
  if (connection_)
    team.connection_ = std::make_shared<Connection>(connection_->store, fmt::format("branch-{}", number), rank_, size_);
  return team;
}

void Team::sum(std::span<float> values) const {
  if (connection_) connection_->sum(values);
}

void Team::sum(std::span<double> values) const {
  if (connection_) connection_->sum(values);
}

double Team::agree_on(double value) const {
  std::array values = {leads() ? value : 0};
  sum(values);
  return values[0];
}

std::string Team::agree_on(const std::function<std::string()>& answer) const {
  const std::string text = leads() ? answer() : "";
  std::vector<float> letters(text.begin(), text.end());
  letters.resize(static_cast<size_t>(agree_on(static_cast<double>(text.size()))));
  sum(letters);
  return {letters.begin(), letters.end()};
}

}  // namespace starhop
