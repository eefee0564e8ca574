#include "train/learner/team.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "train/learner/rendezvous.h"

namespace starhop {

struct Team::Connection {
  using Bytes = Rendezvous::Bytes;

  std::shared_ptr<Rendezvous> rendezvous;
  Part part;
  std::string name;
  int64_t calls = 0;

  // Rank 0 adds the others' values to its own in order of rank, so every launch gets the same sums.
  template <class T>
  void sum(std::span<T> values) {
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
    if (message.size() != values.size_bytes())
      throw TeamBroken("the ranks are out of step; give all the same settings");
    std::memcpy(values.data(), message.data(), message.size());
  }
};

Team Team::join() {
  const Part part = Part::of_torchrun().value_or(Part{});
  Team team;
  if (part.count == 1) return team;
  team.rank_ = part.number;
  team.size_ = part.count;
  team.connection_ = std::make_shared<Connection>(Connection{std::make_shared<Rendezvous>(part), part, "main"});
  return team;
}

Team Team::branch(int number) const {
  Team team = *this;
  if (!connection_) return team;
  const std::string name = fmt::format("{}/branch-{}", connection_->name, number);
  team.connection_ = std::make_shared<Connection>(Connection{connection_->rendezvous, connection_->part, name});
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
  std::string text = leads() ? answer() : "";
  if (!connection_) return text;
  const Connection::Bytes message = connection_->broadcast({text.begin(), text.end()});
  return {message.begin(), message.end()};
}

}  // namespace starhop
