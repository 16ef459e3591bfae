#include "core/outside/child_process.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"

namespace pfqi {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t longestAnswer = std::size_t{256} << 20;
constexpr std::size_t keptPrinted = 4000;
constexpr std::chrono::milliseconds tick = 50ms;
/// A stop costs the process, which is slow to start again, so a quick answer is waited for.
constexpr std::chrono::milliseconds grace = 200ms;

/// Leaves a watchdog on descriptor 3, and becomes the program. The kernel closes that pipe's other
/// end even after SIGKILL, and the watchdog then clears away the program's temporary files and its
/// whole process group. PR_SET_PDEATHSIG would follow a thread, and miss the grandchildren.
constexpr const char* supervisor = R"(
scratch=$(mktemp -d) && export TMPDIR="$scratch"
(read -r _ <&3; rm -rf "$scratch"; kill -KILL 0) <&- >&- 2>&- &
exec "$@" 3<&-)";

void require(int error) {
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "Cannot start the simulator");
  }
}

}  // namespace

ChildProcess::Pipe::Pipe() {
  require(pipe2(ends_.data(), O_CLOEXEC) == 0 ? 0 : errno);
}

void ChildProcess::Pipe::closeWriting() {
  if (ends_[1] >= 0) {
    ::close(std::exchange(ends_[1], -1));
  }
}

bool ChildProcess::Pipe::readInto(std::string& text) const {
  std::array<char, 1 << 16>
      bytes;  // NOLINT(*-member-init): clearing it would cost more than a step.
  const ssize_t count = read(reading(), bytes.data(), bytes.size());
  text.append(bytes.data(), std::max<ssize_t>(count, 0));
  return count != 0;
}

ChildProcess::ChildProcess(const std::vector<std::string>& arguments) {
  std::vector<std::string> words{"sh", "-c", supervisor, "pfqi"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t files{};
  posix_spawn_file_actions_init(&files);
  int target = 0;
  for (const int own :
       {input_.reading(), output_.writing(), errors_.writing(), lifeline_.reading()}) {
    posix_spawn_file_actions_adddup2(&files, own, target++);
  }
  posix_spawn_file_actions_addclosefrom_np(&files, target);
  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawn(&id_, "/bin/sh", &files, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  require(error);

  output_.closeWriting();
  errors_.closeWriting();
  for (const int own : {input_.writing(), output_.reading(), errors_.reading()}) {
    fcntl(own, F_SETFL, O_NONBLOCK);
  }
}

ChildProcess::~ChildProcess() {
  lifeline_.closeWriting();
  if (!awaitEnd(1s)) {
    kill(-id_, SIGKILL);
    kill(id_, SIGKILL);
    awaitEnd(1s);
  }
}

std::string ChildProcess::ask(std::string_view request, std::chrono::duration<double> patience,
                              const RunControl& control) {
  // Only the time spent waiting here counts, and not a pause.
  std::chrono::duration<double> waited{};
  for (bool printing = true;;) {
    if (!request.empty()) {
      request.remove_prefix(
          std::max<ssize_t>(write(input_.writing(), request.data(), request.size()), 0));
    }
    std::array<pollfd, 3> pipes{{{output_.reading(), POLLIN},
                                 {printing ? errors_.reading() : -1, POLLIN},
                                 {request.empty() ? -1 : input_.writing(), POLLOUT}}};
    const auto before = std::chrono::steady_clock::now();
    const bool quiet = poll(pipes.data(), pipes.size(), tick.count()) == 0;
    if (pipes[1].revents != 0) {
      printing = (pipes[1].revents & POLLIN) != 0;
      readPrinted();
    }
    const bool open = pipes[0].revents == 0 || output_.readInto(unread_);
    if (std::optional<std::string> answer = takeAnswer()) {
      return std::move(*answer);
    }
    // What it started may hold its output open.
    if (!open || (quiet && awaitEnd(0ms))) {
      throwEnded();
    }
    waited += std::min<std::chrono::duration<double>>(std::chrono::steady_clock::now() - before,
                                                      2 * tick);
    if (waited > patience || unread_.size() > longestAnswer) {
      throw InputError(
          fmt::format("It gave no answer in {:.0f} s. If it is only slow, raise the simulator's "
                      "timeout. A program "
                      "of your own must flush its output after each line.",
                      waited.count()));
    }
    if (waited > grace) {
      control.poll();
    }
  }
}

std::optional<std::string> ChildProcess::takeAnswer() {
  for (std::size_t end = 0;
       (end = unread_.find('\n', std::exchange(searched_, 0))) != std::string::npos;) {
    std::string line = unread_.substr(0, end + 1);
    unread_.erase(0, end + 1);
    if (const std::string_view text = trimmed(line);
        text.starts_with('{') && trimmed(text.substr(1)).starts_with('"')) {
      return line;
    }
    printed_ += line;
    readPrinted();
  }
  searched_ = unread_.size();
  return std::nullopt;
}

void ChildProcess::readPrinted() {
  errors_.readInto(printed_);
  printed_.erase(0, printed_.size() - std::min(printed_.size(), keptPrinted));
}

std::string ChildProcess::lastWords() {
  constexpr std::size_t mostLines = 8;
  constexpr std::size_t longestLine = 200;
  readPrinted();
  const std::string all = printed_ + unread_.substr(0, longestLine);
  std::vector<std::string_view> lines = words(all, "\r\n");
  // Marks under the line before point elsewhere in a proportional font.
  std::erase_if(lines, [](std::string_view line) { return words(line, " ^~").empty(); });
  std::string text = lines.empty() ? "" : "\nIts last lines:";
  for (const std::string_view line : std::span(lines).last(std::min(lines.size(), mostLines))) {
    text += "\n  " + oneLine(line.substr(0, longestLine));
  }
  return text;
}

std::optional<int> ChildProcess::awaitEnd(std::chrono::milliseconds patience) {
  for (int status = 0; !status_; patience -= 1ms) {
    if (waitpid(id_, &status, WNOHANG) != 0) {
      status_ = status;
    } else if (patience <= 0ms) {
      break;
    } else {
      std::this_thread::sleep_for(1ms);
    }
  }
  return status_;
}

void ChildProcess::throwEnded() {
  constexpr int notFound = 127;  // As a shell says it.
  const std::optional<int> status = awaitEnd(1s);
  if (!status) {
    throw InputError("It closed its output.");
  }
  // A shell adds 128 to the signal that ended its command.
  const int signal = WIFSIGNALED(*status) ? WTERMSIG(*status) : WEXITSTATUS(*status) - 128;
  if (const char* cause = signal > 0 ? sigdescr_np(signal) : nullptr) {
    throw InputError(fmt::format("It crashed: {}.", cause));
  }
  throw InputError(
      WEXITSTATUS(*status) == notFound
          ? "There is no such program or interpreter."
          : fmt::format("It ended, with status {}, before it had answered.", WEXITSTATUS(*status)));
}

}  // namespace pfqi
