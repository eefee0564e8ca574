#pragma once

#include <sys/types.h>

#include <array>
#include <functional>
#include <string>

#include "core/support/stopwatch.h"
#include "train/arena/engine_log.h"

namespace starhop {

// A shell command spoken to a line at a time. It and everything it starts are killed when this object goes, or when
// this process ends, however that happens.
class ChildProcess {
 public:
  // All that passes is added to `log`, unless that is empty.
  ChildProcess(const std::string& command, const Path& log);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // Sends `request`, and returns the first line of the answer that begins with one of `replies` as a word. Throws
  // Forfeit if the program exits, floods its output or takes longer than `seconds`, with its last words.
  std::string ask(const std::string& request, std::initializer_list<std::string_view> replies, double seconds,
                  const std::function<void(std::string_view)>& on_other_line = {});

 private:
  class Pipe {
   public:
    Pipe();
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe();
    int reader() const { return ends_[0]; }
    int writer() const { return ends_[1]; }
    void close_reader() { close_end(0); }
    void close_writer() { close_end(1); }

   private:
    void close_end(int end);
    std::array<int, 2> ends_{};
  };

  size_t read_some();
  [[noreturn]] void report_exit();
  [[noreturn]] void fail(std::string_view cause);

  EngineLog log_;
  Pipe lifeline_;
  Pipe input_;
  Pipe output_;
  Pipe errors_;
  pid_t watchdog_ = 0;
  pid_t child_ = 0;
  std::string unread_;
  std::string last_errors_;
  std::string last_other_line_;  // of the output, since the last answer
};

}  // namespace starhop
