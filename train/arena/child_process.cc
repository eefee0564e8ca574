#include "train/arena/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "core/support/files.h"
#include "search/player.h"

namespace starhop {
namespace {

constexpr size_t kLongestAnswer = 16 * kMebibyte;
constexpr size_t kErrorsKept = 4096;
constexpr int kPollMilliseconds = 20;

// `streams` become its standard input, output and error, where not negative. Group 0 is a new process group.
pid_t spawn_shell(const std::string& command, std::array<int, 3> streams, pid_t group) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i)
    if (streams[i] >= 0) posix_spawn_file_actions_adddup2(&actions, streams[i], i);
  sigset_t restored;
  sigfillset(&restored);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setsigdefault(&attributes, &restored);

  const std::array<const char*, 4> arguments = {"sh", "-c", command.c_str(), nullptr};
  pid_t pid = 0;
  const int error =
      posix_spawn(&pid, "/bin/sh", &actions, &attributes, const_cast<char* const*>(arguments.data()), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw Failure("cannot start a shell: {}", std::generic_category().message(error));
  return pid;
}

// Waits a moment for the process to end, and leaves it to be reaped. Returns how it ended, with si_pid 0 if it has not.
siginfo_t await_exit(pid_t pid) {
  constexpr double kGraceSeconds = 0.2;
  siginfo_t exit{};
  for (const Stopwatch stopwatch; stopwatch.seconds() < kGraceSeconds;) {
    if (waitid(P_PID, pid, &exit, WEXITED | WNOHANG | WNOWAIT) != 0 || exit.si_pid != 0) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return exit;
}

}  // namespace

ChildProcess::Pipe::Pipe() {
  if (pipe2(ends_.data(), O_CLOEXEC) != 0)
    throw Failure("cannot make a pipe: {}", std::generic_category().message(errno));
}

ChildProcess::Pipe::~Pipe() {
  close_reader();
  close_writer();
}

void ChildProcess::Pipe::close_end(int end) {
  if (ends_[end] >= 0) close(std::exchange(ends_[end], -1));
}

ChildProcess::ChildProcess(const std::string& command, const Path& log) : log_(log) {
  std::signal(SIGPIPE, SIG_IGN);
  // The watchdog leads the process group, and kills it once nobody holds the other end of the lifeline.
  watchdog_ = spawn_shell("read _; kill -KILL 0", {lifeline_.reader(), -1, -1}, 0);
  child_ = spawn_shell(command, {input_.reader(), output_.writer(), errors_.writer()}, watchdog_);
  lifeline_.close_reader();
  input_.close_reader();
  output_.close_writer();
  errors_.close_writer();
  fcntl(input_.writer(), F_SETFL, O_NONBLOCK);
  log_.add(child_, '$', command);
}

ChildProcess::~ChildProcess() {
  constexpr std::string_view kQuit = "quit\n";
  log_.add(child_, '>', kQuit);
  const bool told = write(input_.writer(), kQuit.data(), kQuit.size()) > 0;
  input_.close_writer();
  if (told && !interrupted()) await_exit(child_);
  kill(-watchdog_, SIGKILL);
  kill(child_, SIGKILL);  // in case it has left the group
  waitpid(child_, nullptr, 0);
  waitpid(watchdog_, nullptr, 0);
}

std::string ChildProcess::ask(const std::string& request, std::initializer_list<std::string_view> replies,
                              double seconds, const std::function<void(std::string_view)>& on_other_line) {
  const Stopwatch stopwatch;
  log_.add(child_, '>', request);
  // A program that has exited may have left the reason in its output, which is read below.
  if (write(input_.writer(), request.data(), request.size()) != std::ssize(request) && await_exit(child_).si_pid == 0)
    report_exit();
  size_t received = 0;
  for (size_t searched = 0;; searched = unread_.size(), received += read_some()) {
    size_t start = 0;
    for (size_t end = unread_.find('\n', searched); end != std::string::npos;
         start = end + 1, end = unread_.find('\n', start)) {
      const std::string_view line = trim(std::string_view(unread_).substr(start, end - start));
      log_.add(child_, '<', line);
      if (!std::ranges::contains(replies, line.substr(0, line.find_first_of(kWhitespace)))) {
        if (on_other_line) on_other_line(line);
        if (!line.empty()) last_other_line_ = line;
        continue;
      }
      std::string answer(line);
      unread_.erase(0, end + 1);
      last_other_line_.clear();
      return answer;
    }
    unread_.erase(0, start);
    throw_if_interrupted();
    if (received > kLongestAnswer)
      fail(fmt::format("it wrote over {} MiB without answering", kLongestAnswer / kMebibyte));
    if (stopwatch.seconds() > seconds) fail(fmt::format("it gave no {} in {:g} s", *replies.begin(), seconds));
  }
}

size_t ChildProcess::read_some() {
  std::array<pollfd, 2> streams = {{{errors_.reader(), POLLIN}, {output_.reader(), POLLIN}}};
  if (poll(streams.data(), streams.size(), kPollMilliseconds) <= 0) return 0;
  std::array<char, 65536> buffer;
  size_t received = 0;
  for (const pollfd& stream : streams) {
    if (stream.revents == 0) continue;
    const ssize_t count = read(stream.fd, buffer.data(), buffer.size());
    const bool is_output = stream.fd == output_.reader();
    if (count > 0) {
      (is_output ? unread_ : last_errors_).append(buffer.data(), count);
      if (!is_output) log_.add(child_, '!', {buffer.data(), static_cast<size_t>(count)});
      received += count;
    } else if (is_output) {
      output_.close_reader();
    } else {
      errors_.close_reader();
    }
  }
  last_errors_.erase(0, last_errors_.size() - std::min(last_errors_.size(), kErrorsKept));
  if (output_.reader() < 0) report_exit();
  return received;
}

void ChildProcess::report_exit() {
  const siginfo_t exit = await_exit(child_);
  if (exit.si_pid == 0) fail("it stopped reading its input or closed its output");
  fail(fmt::format("it ended with {} {}", exit.si_code == CLD_EXITED ? "status" : "signal", exit.si_status));
}

void ChildProcess::fail(std::string_view cause) {
  std::array<char, kErrorsKept> buffer;
  fcntl(errors_.reader(), F_SETFL, O_NONBLOCK);
  const std::string_view unread_errors(buffer.data(),
                                       std::max<ssize_t>(0, read(errors_.reader(), buffer.data(), buffer.size())));
  log_.add(child_, '!', unread_errors);
  last_errors_ += unread_errors;
  const auto errors = split(last_errors_, "\r\n");
  const std::string_view output = trim(unread_).empty() ? last_other_line_ : trim(unread_);
  std::string_view words = errors.empty() ? output : errors.back();
  // The reason often comes last, after a long path.
  constexpr size_t kWordsKept = 160;
  words.remove_prefix(words.size() - std::min(words.size(), kWordsKept));
  throw Forfeit(fmt::format("{}{}", cause, words.empty() ? "" : ", saying " + quote(words)));
}

}  // namespace starhop
