#include "core/experiment/experiment_toml.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "core/base/input_error.hpp"
#include "core/base/json_text.hpp"

namespace pfqi {
namespace {

constexpr std::streamsize maxFileBytes = 1 << 16;

std::string tomlString(std::string_view text) {
  const std::string valid = nlohmann::json::parse(jsonText(text));  // A path need not be UTF-8.
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(valid), toml::format_flags::none);
  return out.str();
}

std::string tomlList(std::span<const std::string> texts) {
  std::vector<std::string> quoted;
  std::ranges::transform(texts, std::back_inserter(quoted), tomlString);
  return fmt::format("[{}]", fmt::join(quoted, ", "));
}

std::string tomlValue(const Setting& setting, const Experiment& experiment) {
  std::string text = setting.text(experiment);
  if (std::holds_alternative<Setting::IntegerSet>(setting.kind)) {
    return fmt::format("[{}]", text);
  }
  const bool isNumber = std::holds_alternative<Setting::Integer>(setting.kind) ||
                        std::holds_alternative<Setting::Real>(setting.kind);
  return isNumber ? text : tomlString(text);
}

std::string stringOf(const toml::node& node) {
  if (!node.is_string()) {
    throw InputError("Must be a name in quotes.");
  }
  return node.as_string()->get();
}

// Each textOf checks a value's type, and gives it as the text that Setting::assign reads.

std::string textOf(const Setting::Integer& /*kind*/, const toml::node& node) {
  if (!node.is_integer()) {
    throw InputError("Must be a whole number, with no quotes or decimal point.");
  }
  return fmt::to_string(node.as_integer()->get());
}

std::string textOf(const Setting::Real& /*kind*/, const toml::node& node) {
  const auto number = node.value<double>();
  if (!number) {
    throw InputError("Must be a number, with no quotes.");
  }
  return fmt::to_string(*number);
}

std::string textOf(const Setting::IntegerSet& /*kind*/, const toml::node& node) {
  if (!node.is_array() || !node.is_homogeneous(toml::node_type::integer)) {
    throw InputError("Must be a list of whole numbers, such as [1, 2, 4].");
  }
  std::vector<std::int64_t> members;
  for (const toml::node& member : *node.as_array()) {
    members.push_back(member.as_integer()->get());
  }
  return fmt::to_string(fmt::join(members, ","));
}

std::string textOf(const auto& /*textOrChoice*/, const toml::node& node) {
  return stringOf(node);
}

std::vector<std::string> filesOf(const toml::node& node) {
  if (!node.is_array()) {
    return {stringOf(node)};
  }
  std::vector<std::string> files;
  for (const toml::node& file : *node.as_array()) {
    files.push_back(stringOf(file));
  }
  return files;
}

void readEntry(PartialExperiment& experiment, std::string_view key, const toml::node& node) {
  if (node.is_table()) {
    throw InputError("An experiment has no sections: write each key at the top level.");
  }
  if (key == "task") {
    experiment.task = stringOf(node);
  } else if (key == "preset") {
    experiment.preset = findPreset(stringOf(node));
  } else if (key == "data") {
    experiment.logFiles = filesOf(node);
  } else if (key == "prices") {
    experiment.priceFiles = filesOf(node);
  } else {
    const Setting& setting = findSetting(key);
    experiment.set(setting,
                   std::visit([&](const auto& kind) { return textOf(kind, node); }, setting.kind));
  }
}

toml::table parseTable(std::string_view text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("Line {} is not valid TOML. {}.", error.source().begin.line,
                                 error.description()));
  }
}

std::string readText(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text(maxFileBytes + 1, '\0');
  file.read(text.data(), std::ssize(text));
  if (file.gcount() > maxFileBytes) {
    throw InputError(
        fmt::format("An experiment file is TOML text of at most {} KiB.", maxFileBytes / 1024));
  }
  if (!file.eof()) {
    throw InputError(std::generic_category().message(errno) + '.');
  }
  text.resize(file.gcount());
  return text;
}

}  // namespace

std::string toToml(const Experiment& experiment, TomlKeys keys) {
  std::string text = fmt::format("task = {}\npreset = {}\n", tomlString(experiment.task),
                                 tomlString(presetName(experiment.preset)));
  if (const std::vector<std::string>& files = experiment.log.files; !files.empty()) {
    text += fmt::format("data = {}\n", files.size() == 1 ? tomlString(files[0]) : tomlList(files));
  }
  if (!experiment.trading.prices.files.empty()) {
    text += fmt::format("prices = {}\n", tomlList(experiment.trading.prices.files));
  }
  const Experiment untouched;
  for (const Setting& setting : settings()) {
    if (keys == TomlKeys::All || setting.isUsualIn(experiment) ||
        setting.text(experiment) != setting.text(untouched)) {
      text += fmt::format("{} = {}\n", setting.key, tomlValue(setting, experiment));
    }
  }
  return text;
}

PartialExperiment parseToml(std::string_view text) {
  PartialExperiment experiment;
  for (const auto& [key, node] : parseTable(text)) {
    try {
      readEntry(experiment, key.str(), node);
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("Line {}, {}: {}", key.source().begin.line, key.str(), error.what()));
    }
  }
  return experiment;
}

PartialExperiment readExperimentFile(const std::filesystem::path& path) {
  PartialExperiment experiment = whileReading(path, [&] { return parseToml(readText(path)); });
  for (std::string& file : experiment.priceFiles) {
    file = path.parent_path() / file;
  }
  for (std::string& file : experiment.logFiles) {
    file = path.parent_path() / file;
  }
  if (Experiment named = experiment.over({}); !named.simulator.file().empty()) {
    named.simulator.anchorAt(path.parent_path());
    const Setting& setting = findSetting(named.simulator.fmu.empty() ? "gym" : "fmu");
    experiment.set(setting, setting.text(named));
  }
  return experiment;
}

}  // namespace pfqi
