#pragma once

#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "train/config/launcher.h"

namespace c10d {
class Store;
}  // namespace c10d

namespace starhop {

// The ranks of one launch, met at the c10d store at MASTER_ADDR, which is torchrun's or else rank 0's. Messages go
// between rank 0 and the others. Any thread may call it, and every wait obeys Ctrl-C and notices a rank that has gone.
class Rendezvous {
 public:
  using Bytes = std::vector<uint8_t>;

  // The store takes no more than 8 MiB at once.
  static constexpr size_t kLongestMessage = size_t{4} << 20;

  // Waits for all the ranks. Throws Failure if they do not come.
  explicit Rendezvous(Part part);
  Rendezvous(const Rendezvous&) = delete;
  Rendezvous& operator=(const Rendezvous&) = delete;
  ~Rendezvous();

  // A key is for one message, which is taken once. These throw TeamBroken.
  void put(const std::string& key, const Bytes& message);
  Bytes take(const std::string& key, int sender);

 private:
  void connect(const std::string& address, uint16_t port);
  void welcome_ranks();
  void await_welcome();
  // Of a key that counts up while the rank lives, and is negative once it has left.
  std::string pulse_key(int rank) const;

  Part part_;
  bool hosts_store_ = false;
  std::shared_ptr<c10d::Store> store_;
  std::string prefix_;  // of this launch's keys
  std::jthread heartbeat_;
};

}  // namespace starhop
