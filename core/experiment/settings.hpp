#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/experiment/experiment.hpp"

namespace pfqi {

/// The one declaration of a field of Experiment. The form, the flags and the TOML keys all come
/// from it. The task and the preset are not settings: they choose the values to start from.
struct Setting {
  /// Where in an experiment a value is.
  template <class Value>
  struct Field {
    const Value& (*get)(const Experiment&);
    void (*set)(Experiment&, Value);
  };

  struct Integer {
    Field<int> field;
    int min;
    int max;
  };
  struct Real {
    Field<double> field;
    double min;
    double below;
  };
  /// Written "1,2,4"; kept ascending and distinct.
  struct IntegerSet {
    Field<std::vector<int>> field;
    int min;
    int max;
    int maxCount;
  };
  struct Text {
    Field<std::string> field;
    void (*check)(std::string_view);  ///< Throws InputError.
    std::string_view form;            ///< For the flag's help: "HH:MM-HH:MM".
  };
  struct Choice {
    std::vector<std::string_view> names;  ///< In the order of the enumeration.
    int (*get)(const Experiment&);
    void (*set)(Experiment&, int);
  };

  /// Which experiments a setting has a meaning in.
  enum class Scope {
    Any,
    Pfqi,
    Collection,  ///< Batches come from a simulator.
    OneBatchSize,
    BatchSizes,
    Pairs,  ///< Policies can be run at another k than their own.
    Forest,
    Network,
    Ofvi,
    Trading,
    Log,      ///< With or without a simulator.
    BareLog,  ///< A log with no simulator.
    // These say how to read files or start a simulator, so changing one means doing that again.
    PriceFiles,
    AnyFile,  ///< Of prices, or a log.
    LogFile,
    LogOrSimulator,
    Simulator,  ///< The user's own.
    Program,    ///< The same, and it decides what code runs.
  };

  std::string_view key;    ///< The TOML key, and the flag after "--": "regrow-every".
  std::string_view group;  ///< A heading under Advanced; empty for "k" and "runs".
  std::string_view label;  ///< Words first, symbol second.
  std::string_view help;
  std::variant<Integer, Real, IntegerSet, Text, Choice> kind;
  Scope scope = Scope::Any;

  /// Whether it has a meaning for every task that can have this experiment.
  [[nodiscard]] bool isUsualIn(const Experiment& experiment) const;
  [[nodiscard]] bool concernsFiles() const { return scope >= Scope::PriceFiles; }
  [[nodiscard]] bool concernsPrices() const {
    return scope == Scope::PriceFiles || scope == Scope::AnyFile;
  }

  /// Text that assign() turns back into exactly the same value, in any locale.
  [[nodiscard]] std::string text(const Experiment& experiment) const;
  /// Throws InputError, and changes nothing, if the text is not a value within range. The message
  /// reads well beside the field and after the key: "Must be a whole number from 1 to 4096."
  void assign(Experiment& experiment, std::string_view value) const;
};

/// In the order of the form, each group together.
std::span<const Setting> settings();
/// Throws InputError for an unknown key.
const Setting& findSetting(std::string_view key);

std::string_view presetName(Preset preset);
/// Throws InputError for an unknown name.
Preset findPreset(std::string_view name);

/// Why an experiment cannot run.
struct Objection {
  std::string_view key;  ///< The setting to change.
  std::string message;
};

/// Checks each range, and the limits that span settings.
std::vector<Objection> objectionsTo(const Experiment& experiment);

/// Throws the first objection, if there is one, as an InputError.
void refuse(const std::vector<Objection>& objections);

}  // namespace pfqi
