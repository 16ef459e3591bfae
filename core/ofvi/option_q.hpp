#pragma once

#include <memory>

#include "core/ofvi/generative_model.hpp"
#include "core/ofvi/ofvi_settings.hpp"
#include "core/regression/q_function.hpp"

namespace pfqi {

/// The primitive options, and either those that hold an action for `hold` steps, if that is above
/// 1, or any of the model's that are named. V is at its starting value.
Lookahead lookaheadOf(const GenerativeModel& model, const OfviSettings& settings, double gamma,
                      int hold, const std::string& optionSet);

/// What each option is worth under a fitted V, estimated anew at each state. The draws follow from
/// the state, so they repeat, and owe nothing to those of the episode being played.
class OptionQ final : public QFunction {
 public:
  OptionQ(std::shared_ptr<const GenerativeModel> model, Lookahead lookahead);

  [[nodiscard]] std::vector<double> values(StateView state) const override;
  [[nodiscard]] std::vector<std::uint8_t> encode() const override;
  [[nodiscard]] std::shared_ptr<const OptionSet> options() const override {
    return lookahead_.options;
  }

  /// V itself.
  [[nodiscard]] double value(StateView state) const {
    return model_->value(lookahead_.weights, state);
  }
  /// The same V, with only the primitive actions to choose from.
  [[nodiscard]] OptionQ primitivesOnly() const;

 private:
  std::shared_ptr<const GenerativeModel> model_;
  Lookahead lookahead_;
};

/// The inverse of OptionQ::encode(). Throws InputError if the bytes are not a V of this model.
std::shared_ptr<const OptionQ> decodeOptionQ(std::span<const std::uint8_t> bytes,
                                             std::shared_ptr<const GenerativeModel> model,
                                             Lookahead lookahead);

}  // namespace pfqi
