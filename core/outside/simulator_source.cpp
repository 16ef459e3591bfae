#include "core/outside/simulator_source.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.hpp"

namespace pfqi {

std::string SimulatorSource::file() const {
  const std::size_t suffix = (gym + ':').rfind(".py:");
  return suffix == std::string::npos ? fmu : gym.substr(0, suffix + 3);
}

void SimulatorSource::anchorAt(const std::filesystem::path& folder) {
  if (const std::string path = file(); !path.empty()) {
    (gym.starts_with(path) ? gym : fmu).replace(0, path.size(), (folder / path).lexically_normal());
  }
}

std::string SimulatorSource::title() const {
  if (command.empty()) {
    return file().empty() ? gym : fileName(gym + fmu);
  }
  // An interpreter's name says less than its script's.
  const std::vector<std::string_view> parts = words(command, " '\"");
  const auto script = std::ranges::find_if(parts, [](std::string_view part) {
    return !part.starts_with('-') && std::filesystem::path(part).has_extension();
  });
  return parts.empty() ? command
                       : fileName(std::string(script == parts.end() ? parts.front() : *script));
}

std::string SimulatorSource::programText() const {
  return oneLine(!command.empty() ? "the command " + command
                 : !fmu.empty()
                     ? fmt::format("the FMU {}, with {}", fmu, python)
                     : fmt::format("the environment {}{}, with {}", gym,
                                   gymArguments.empty() ? "" : " (" + gymArguments + ')', python));
}

}  // namespace pfqi
