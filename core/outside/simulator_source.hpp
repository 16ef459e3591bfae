#pragma once

#include <filesystem>
#include <string>

namespace pfqi {

/// Which simulator of the user's own to run, and how. At most one of `gym`, `fmu` and `command` is
/// set.
struct SimulatorSource {
  std::string gym;  ///< A registered id, FILE.py or FILE.py:NAME.
  std::string gymArguments;
  std::string fmu;
  std::string fmuInputs;   ///< "valve = 0, 50, 100; fan"
  std::string fmuOutputs;  ///< "level; flow"
  std::string fmuStarts;   ///< "level = 0.2..0.8"
  double fmuStep = 0;      ///< In seconds; 0 for the model's own.
  std::string command;
  std::string python = "python3";
  int timeoutSeconds = 60;

  [[nodiscard]] bool isNamed() const { return !(gym.empty() && fmu.empty() && command.empty()); }
  /// The script or the model; empty for anything else.
  [[nodiscard]] std::string file() const;
  /// Makes that file's path start from this folder, if it is relative.
  void anchorAt(const std::filesystem::path& folder);

  /// "CartPole-v1", "tank.fmu"
  [[nodiscard]] std::string title() const;
  /// All that would run, whole and on one line, for the user to agree to.
  [[nodiscard]] std::string programText() const;

  bool operator==(const SimulatorSource&) const = default;
};

}  // namespace pfqi
