#include "train/learner/process_group.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "train/learner/rendezvous.h"

namespace starhop {

struct ProcessGroup::Connection {
  using Bytes = Rendezvous::Bytes;

  std::shared_ptr<Rendezvous> rendezvous;
  Part part;
  std::string name;
  int64_t calls = 0;

  // Rank 0 adds the others' values to its own in order of rank, so every launch gets the same sums.
  template <class T>
  void all_reduce(std::span<T> values) {
    constexpr size_t kLongest = Rendezvous::kLongestMessage / sizeof(T);
    for (size_t first = 0; first < values.size(); first += kLongest) {
      const std::span piece = values.subspan(first, std::min(kLongest, values.size() - first));
      const auto* bytes = reinterpret_cast<const uint8_t*>(piece.data());
      if (part.number > 0) rendezvous->put(key("from", part.number), Bytes(bytes, bytes + piece.size_bytes()));
      for (int rank = 1; part.number == 0 && rank < part.count; ++rank) {
        std::vector<T> theirs(piece.size());
        unpack(rendezvous->take(key("from", rank), rank), std::span(theirs));
        std::ranges::transform(piece, theirs, piece.begin(), std::plus());
      }
      unpack(broadcast(Bytes(bytes, bytes + piece.size_bytes())), piece);
    }
  }

  // Returns rank 0's message.
  Bytes broadcast(Bytes message) {
    for (int rank = 1; part.number == 0 && rank < part.count; ++rank) rendezvous->put(key("to", rank), message);
    if (part.number > 0) message = rendezvous->take(key("to", part.number), 0);
    ++calls;
    return message;
  }

  std::string key(std::string_view direction, int rank) const {
    return fmt::format("{}/{}/{}/{}", name, calls, direction, rank);
  }

  template <class T>
  static void unpack(const Bytes& message, std::span<T> values) {
    if (message.size() != values.size_bytes()) throw RankLost("the ranks are out of step; give all the same settings");
    std::memcpy(values.data(), message.data(), message.size());
  }
};

ProcessGroup ProcessGroup::join() {
  const Part part = Part::of_torchrun().value_or(Part{});
  ProcessGroup group;
  if (part.count == 1) return group;
  group.rank_ = part.number;
  group.size_ = part.count;
  group.connection_ = std::make_shared<Connection>(Connection{std::make_shared<Rendezvous>(part), part, "main"});
  return group;
}

ProcessGroup ProcessGroup::branch(int number) const {
  ProcessGroup group = *this;
  if (!connection_) return group;
  const std::string name = fmt::format("{}/branch-{}", connection_->name, number);
  group.connection_ = std::make_shared<Connection>(Connection{connection_->rendezvous, connection_->part, name});
  return group;
}

void ProcessGroup::all_reduce(std::span<float> values) const {
  if (connection_) connection_->all_reduce(values);
}

void ProcessGroup::all_reduce(std::span<double> values) const {
  if (connection_) connection_->all_reduce(values);
}

double ProcessGroup::broadcast(double value) const {
  std::array values = {is_root() ? value : 0};
  all_reduce(values);
  return values[0];
}

std::string ProcessGroup::broadcast(const std::function<std::string()>& answer) const {
  std::string text = is_root() ? answer() : "";
  if (!connection_) return text;
  const Connection::Bytes message = connection_->broadcast({text.begin(), text.end()});
  return {message.begin(), message.end()};
}

}  // namespace starhop
