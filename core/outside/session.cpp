#include "core/outside/session.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/json_text.hpp"
#include "core/base/text.hpp"
#include "core/log/log.hpp"
#include "resources/bridge.hpp"

namespace pfqi {
namespace {

using Json = nlohmann::json;

std::vector<std::string> argumentsOf(const SimulatorSource& source) {
  if (!source.command.empty()) {
    return {"/bin/sh", "-c", source.command};
  }
  return {source.python, "-c", std::string(resources::bridge),
          jsonText({{"gym", source.gym},
                    {"gym-args", source.gymArguments},
                    {"fmu", source.fmu},
                    {"fmu-inputs", source.fmuInputs},
                    {"fmu-outputs", source.fmuOutputs},
                    {"fmu-starts", source.fmuStarts},
                    {"fmu-step", source.fmuStep}},
                   -1)};
}

[[noreturn]] void throwNotFinite() {
  throw InputError("A state or a reward is not a finite number.");
}

Json parse(const std::string& line) {
  Json answer = Json::parse(line, nullptr, false);
  if (answer.is_discarded()) {
    // JSON has no such numbers, but many libraries write them.
    if (const std::string text = lowerCase(line);
        text.find("nan") != std::string::npos || text.find("inf") != std::string::npos) {
      throwNotFinite();
    }
    throw InputError(fmt::format("Its answer is not JSON: {}.", excerpt(trimmed(line), 120)));
  }
  if (const auto error = answer.find("error"); error != answer.end()) {
    throw InputError(oneLine(error->get<std::string>()));
  }
  return answer;
}

/// Null counts as not said.
template <class Value>
Value optionalOf(const Json& object, const char* key, Value otherwise) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? otherwise : found->get<Value>();
}

double finiteOf(const Json& number) {
  if (number.is_null() || std::abs(number.get<double>()) > maxReward) {
    throwNotFinite();
  }
  return number.get<double>();
}

bool flagOf(const Json& flag) {
  return flag.is_boolean() ? flag.get<bool>() : flag.get<double>() != 0;
}

const Json::array_t& listOf(const Json& list, std::size_t count, std::string_view noun) {
  const auto& items = list.get_ref<const Json::array_t&>();
  if (items.size() != count) {
    throw InputError(fmt::format("It gave {} where {} due.", counted(items.size(), noun),
                                 count == 1 ? "1 was" : fmt::format("{} were", count)));
  }
  return items;
}

std::vector<double> stateOf(const Json& list, std::size_t size) {
  std::vector<double> state(size);
  std::ranges::transform(listOf(list, size, "state value"), state.begin(), finiteOf);
  return state;
}

Description descriptionOf(const Json& answer) {
  const auto count = [&](const char* key) {
    return static_cast<int>(std::clamp(optionalOf(answer, key, 0.0), 0.0, 1e6));
  };
  Description own;
  answer.at("state").get_to(own.stateNames);
  own.actionLabels = optionalOf(answer, "actions", own.actionLabels);
  const Json none;
  for (const Json& each : answer.contains("controls") ? answer.at("controls") : none) {
    Description::Control& control = own.controls.emplace_back();
    each.at("name").get_to(control.name);
    control.levels = optionalOf(each, "levels", control.levels);
    if (each.contains("low")) {
      control.range = {finiteOf(each.at("low")), finiteOf(each.at("high"))};
    }
  }
  own.stepSeconds = std::clamp(optionalOf(answer, "step_seconds", 0.0), 0.0, 1e8);
  own.horizon = count("horizon");
  own.mostEpisodes = count("episodes");
  own.hasRewards = optionalOf(answer, "rewards", true);
  own.hasFrames = optionalOf(answer, "frames", false);
  if (own.stateNames.empty() || own.stateNames.size() > maxStateSize) {
    throw InputError(fmt::format("Its state has {}, and must have from 1 to {}.",
                                 counted(own.stateNames.size(), "value"), maxStateSize));
  }
  if (own.actionLabels.empty() == own.controls.empty()) {
    throw InputError(R"(Its description must have either "actions" or "controls".)");
  }
  return own;
}

std::vector<Session::Step> stepsOf(const Json& list, int asked, std::size_t stateSize) {
  std::vector<Session::Step> steps;
  const auto ended = [&] {
    return !steps.empty() && (steps.back().outcome.terminal || steps.back().outcome.truncated);
  };
  for (const Json& step : list.get_ref<const Json::array_t&>()) {
    if (ended()) {
      break;
    }
    const Json::array_t& parts = listOf(step, 4, "part");
    steps.push_back(
        {stateOf(parts[0], stateSize), {finiteOf(parts[1]), flagOf(parts[2]), flagOf(parts[3])}});
  }
  if (!ended() || std::ssize(steps) > asked) {
    listOf(list, asked, "step");
  }
  return steps;
}

}  // namespace

Session::Session(const SimulatorSource& source)
    : title_(source.title()),
      timeoutSeconds_(source.timeoutSeconds),
      process_(argumentsOf(source)) {}

template <class Read>
auto Session::ask(const std::string& request, double moreSeconds, const RunControl& control,
                  Read read) {
  std::string cause;
  std::string line;
  sound_ = false;
  try {
    line = process_.ask(request + '\n',
                        std::chrono::duration<double>(timeoutSeconds_ + moreSeconds), control);
    auto value = read(parse(line));
    sound_ = true;
    return value;
  } catch (const InputError& error) {
    cause = error.what();
  } catch (const Json::exception&) {
    cause = fmt::format("To {}, it gave an answer that the protocol does not have: {}.",
                        excerpt(request), excerpt(trimmed(line), 120));
  }
  throw InputError(
      fmt::format("The simulator {} failed. {}{}", excerpt(title_), cause, process_.lastWords()));
}

Description Session::describe(const RunControl& control) {
  Description own = ask(R"({"describe":true})", 0, control, descriptionOf);
  stateSize_ = own.stateNames.size();
  return own;
}

std::vector<FmuVariable> Session::variables(const RunControl& control) {
  return ask(R"({"variables":true})", 0, control, [](const Json& answer) {
    std::vector<FmuVariable> all;
    for (const Json& each : answer.at("variables")) {
      FmuVariable& own = all.emplace_back();
      each.at("name").get_to(own.name);
      each.at("causality").get_to(own.causality);
      each.at("settable").get_to(own.settable);
      each.at("about").get_to(own.about);
    }
    return all;
  });
}

std::vector<std::vector<double>> Session::reset(std::span<const Reset> resets,
                                                const RunControl& control) {
  std::string list;
  for (const auto& [slot, seed] : resets) {
    fmt::format_to(std::back_inserter(list), "{}[{},{}]", list.empty() ? "" : ",", slot, seed);
  }
  // Each may have to make its environment.
  const double more = timeoutSeconds_ * static_cast<double>(resets.size() - 1) / 10;
  return ask(R"({"reset":[)" + list + "]}", more, control, [&](const Json& answer) {
    std::vector<std::vector<double>> states;
    for (const Json& state : listOf(answer.at("states"), resets.size(), "state")) {
      states.push_back(stateOf(state, stateSize_));
    }
    return states;
  });
}

std::vector<std::vector<Session::Step>> Session::step(std::span<const Hold> holds,
                                                      double secondsPerStep,
                                                      const RunControl& control) {
  std::string list;
  double usualSeconds = 0;
  for (const auto& [slot, action, steps] : holds) {
    fmt::format_to(std::back_inserter(list), "{}[{},{},{}]", list.empty() ? "" : ",", slot, action,
                   steps);
    usualSeconds += steps * secondsPerStep;
  }
  return ask(R"({"step":[)" + list + "]}", 5 * usualSeconds, control, [&](const Json& answer) {
    std::vector<std::vector<Step>> all;
    for (const Json& steps : listOf(answer.at("steps"), holds.size(), "episode")) {
      all.push_back(stepsOf(steps, holds[all.size()].steps, stateSize_));
    }
    return all;
  });
}

std::string Session::render(std::size_t slot, const RunControl& control) {
  return ask(fmt::format(R"({{"render":{}}})", slot), 0, control,
             [](const Json& answer) { return optionalOf(answer, "png", std::string()); });
}

}  // namespace pfqi
