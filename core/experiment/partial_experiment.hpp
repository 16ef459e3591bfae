#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/experiment/settings.hpp"

namespace pfqi {

/// What a file or some flags say about an experiment. The rest is left to the task's preset.
class PartialExperiment {
 public:
  std::optional<std::string> task;
  std::optional<Preset> preset;
  std::vector<std::string> priceFiles;
  std::vector<std::string> logFiles;

  /// Replaces any earlier value. Throws InputError as Setting::assign does.
  void set(const Setting& setting, std::string_view value);

  /// `base`, but for what is given here.
  [[nodiscard]] Experiment over(Experiment base) const;
  [[nodiscard]] bool gives(const Setting& setting) const { return values_.contains(&setting); }

 private:
  std::map<const Setting*, std::string> values_;
};

}  // namespace pfqi
