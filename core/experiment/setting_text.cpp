// A setting's value as text, and back.

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/experiment/settings.hpp"

namespace pfqi {
namespace {

std::string write(const Setting::Integer& kind, const Experiment& experiment) {
  return fmt::to_string(kind.field.get(experiment));
}

std::string write(const Setting::Real& kind, const Experiment& experiment) {
  return fmt::to_string(kind.field.get(experiment));
}

std::string write(const Setting::IntegerSet& kind, const Experiment& experiment) {
  return fmt::to_string(fmt::join(kind.field.get(experiment), ","));
}

std::string write(const Setting::Text& kind, const Experiment& experiment) {
  return kind.field.get(experiment);
}

std::string write(const Setting::Choice& kind, const Experiment& experiment) {
  return std::string(kind.names.at(kind.get(experiment)));
}

void read(const Setting::Integer& kind, Experiment& experiment, std::string_view text) {
  const auto number = plainNumber<int>(trimmed(text));
  if (!number || *number < kind.min || *number > kind.max) {
    throw InputError(fmt::format("Must be a whole number from {} to {}.", kind.min, kind.max));
  }
  kind.field.set(experiment, *number);
}

void read(const Setting::Real& kind, Experiment& experiment, std::string_view text) {
  const auto number = plainNumber<double>(trimmed(text));
  const bool inRange = number && *number >= kind.min && *number < kind.below;  // False for a NaN.
  if (!inRange) {
    const bool hasComma = text.find(',') != std::string_view::npos;
    throw InputError(fmt::format("Must be a number that is at least {} and less than {}{}.",
                                 kind.min, kind.below, hasComma ? ", with a decimal point" : ""));
  }
  kind.field.set(experiment, *number + 0.0);  // Turns -0 into 0.
}

void read(const Setting::IntegerSet& kind, Experiment& experiment, std::string_view text) {
  std::set<int> members;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    const auto number = plainNumber<int>(trimmed(text.substr(start, end - start)));
    if (!number || *number < kind.min || *number > kind.max) {
      throw InputError(fmt::format("Must be whole numbers from {} to {}, separated by commas.",
                                   kind.min, kind.max));
    }
    members.insert(*number);
    start = end + 1;
  }
  if (std::ssize(members) > kind.maxCount) {
    throw InputError(fmt::format("Must be at most {} numbers.", kind.maxCount));
  }
  kind.field.set(experiment, {members.begin(), members.end()});
}

void read(const Setting::Text& kind, Experiment& experiment, std::string_view text) {
  kind.check(trimmed(text));
  kind.field.set(experiment, std::string(trimmed(text)));
}

void read(const Setting::Choice& kind, Experiment& experiment, std::string_view text) {
  const auto found = std::find(kind.names.begin(), kind.names.end(), trimmed(text));
  if (found == kind.names.end()) {
    throw InputError(fmt::format("Must be {}.", fmt::join(kind.names, " or ")));
  }
  kind.set(experiment, static_cast<int>(found - kind.names.begin()));
}

}  // namespace

std::string Setting::text(const Experiment& experiment) const {
  return std::visit([&](const auto& each) { return write(each, experiment); }, kind);
}

void Setting::assign(Experiment& experiment, std::string_view value) const {
  std::visit([&](const auto& each) { read(each, experiment, value); }, kind);
}

}  // namespace pfqi
