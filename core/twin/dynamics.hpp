#pragma once

#include "core/forest/plain_forest.hpp"
#include "core/network/plain_network.hpp"
#include "core/twin/encoding.hpp"
#include "core/twin/outside_input.hpp"

namespace pfqi {

/// Predicts the next state from the state, the action and the last few steps:
///   s' = s + usual change * (ridge regression + a network on what that leaves + noise)
/// It has a member for each fold of the rows, which never saw that fold. Outside inputs keep to
/// a schedule of their own.
class Dynamics {
 public:
  static constexpr int members = Excerpt::folds;

  struct Form {
    History history;
    double weightDecay = 0;  ///< Of the networks.
  };

  Dynamics(Encoding encoding, const Excerpt& rows, const Form& form, int seed, int number,
           const RunControl& control);
  Dynamics(const nlohmann::json& stored, const Spaces& spaces);

  /// The simplest that predicts held-out rows about as well as any.
  static Form suitableForm(const Encoding& encoding, const Excerpt& rows, int seed,
                           const RunControl& control);

  [[nodiscard]] const Encoding& encoding() const { return encoding_; }
  [[nodiscard]] int depth() const { return history_.depth(); }

  /// The root mean square of each value's held-out error in one step.
  [[nodiscard]] Eigen::ArrayXd usualError() const;

  /// The expected next state or, given a stream, a draw of it.
  [[nodiscard]] Eigen::ArrayXd next(int member, const Trajectory& past, Action action,
                                    RandomStream* noise) const;

  [[nodiscard]] nlohmann::json encode() const;

 private:
  struct Member {
    FloatRows linear;  ///< A row for each feature, and a last for the constant.
    Network network{0, 0};

    [[nodiscard]] Eigen::VectorXf predict(const Eigen::VectorXf& features) const;
  };

  static Member fitMember(const Examples& all, const Excerpt& rows, int fold,
                          const Descent& descent, const StreamKey& stream,
                          const RunControl& control);
  void fitNoise(const Examples& all, const Excerpt& rows, const StreamKey& stream,
                const RunControl& control);

  Encoding encoding_;
  History history_;
  std::vector<Member> members_;
  std::vector<OutsideInput> outside_;
  FloatRows errors_;     // Of held-out rows.
  SampleForest nearby_;  // From a state and an action to errors of the size that is usual there.
};

}  // namespace pfqi
