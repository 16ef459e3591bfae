#pragma once

#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <unistd.h>

#include "core/base/run_control.hpp"

namespace pfqi {

/// A program that answers each line on its input with one of JSON on its output. Neither it nor
/// anything that it starts outlives this object, or this process, however that ends. It is used by
/// one thread at a time.
class ChildProcess {
 public:
  explicit ChildProcess(const std::vector<std::string>& arguments);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  /// The next line that starts as a JSON object does; others count as what it has printed. Throws
  /// InputError if it ends first, or stays silent for too long.
  std::string ask(std::string_view request, std::chrono::duration<double> patience,
                  const RunControl& control);

  /// The last few lines that it has printed, under a heading; nothing if there are none.
  [[nodiscard]] std::string lastWords();

 private:
  class Pipe {
   public:
    Pipe();
    ~Pipe() {
      closeWriting();
      ::close(ends_[0]);
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;

    [[nodiscard]] int reading() const { return ends_[0]; }
    [[nodiscard]] int writing() const { return ends_[1]; }
    void closeWriting();
    /// Adds what has come, without waiting. False once no more can.
    bool readInto(std::string& text) const;

   private:
    std::array<int, 2> ends_{-1, -1};
  };

  std::optional<std::string> takeAnswer();
  void readPrinted();
  /// Its status, if it has ended or does so in time.
  std::optional<int> awaitEnd(std::chrono::milliseconds patience);
  [[noreturn]] void throwEnded();

  // This process keeps the input's other end open too, so that a write can never raise SIGPIPE.
  Pipe input_;
  Pipe output_;
  Pipe errors_;
  Pipe lifeline_;
  pid_t id_ = 0;
  std::optional<int> status_;
  std::string unread_;
  std::size_t searched_ = 0;  ///< So much of that holds no end of a line.
  std::string printed_;
};

}  // namespace pfqi
