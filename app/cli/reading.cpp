#include "app/cli/reading.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "app/cli/follow_job.hpp"
#include "core/base/text.hpp"
#include "core/experiment/settings.hpp"
#include "core/problem/experiment_text.hpp"

namespace pfqi::cli {
namespace {

std::size_t lettersIn(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

void followReading(const LogSource& source, const std::function<void(JobControl&)>& read,
                   std::string_view doing) {
  try {
    followJob(doing, read);
  } catch (const LogRefusal& refusal) {
    throw InputError(obstacleText(refusal.obstacle(), source));
  }
}

std::string obstacleText(const Obstacle& obstacle, const LogSource& source) {
  std::string text = obstacle.message;
  if (obstacle.length > 0) {
    const std::string formula = oneLine(findSetting(obstacle.setting).text({.log = source}));
    const std::size_t start = std::min(obstacle.position, formula.size());
    const std::string flag = fmt::format("  --{} ", obstacle.setting);
    text += fmt::format("\n{}{}\n{}{}", flag, formula,
                        std::string(flag.size() + lettersIn(formula.substr(0, start)), ' '),
                        std::string(lettersIn(formula.substr(start, obstacle.length)), '^'));
  } else if (obstacle.answers.empty() && !obstacle.setting.empty()) {
    text += fmt::format(" The flag is --{}.", obstacle.setting);
  }
  for (const auto& [label, settings] : obstacle.answers) {
    text += fmt::format("\n  {}:", label);
    for (const auto& [key, value] : settings) {
      text += flagText(key, value);
    }
  }
  return text;
}

}  // namespace pfqi::cli
