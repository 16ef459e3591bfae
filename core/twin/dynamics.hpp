#pragma once

#include "core/forest/plain_forest.hpp"
#include "core/network/plain_network.hpp"
#include "core/twin/encoding.hpp"

namespace pfqi {

/// Predicts the next state from the state, the action and the last few steps:
///   s' = s + usual change * (ridge regression + a network on what that leaves + noise)
/// It has a member for each fold of the rows, which never saw that fold.
class Dynamics {
 public:
  static constexpr int members = Excerpt::folds;

  /// `depth` is the number of earlier steps that it sees.
  Dynamics(Encoding encoding, const Excerpt& rows, int depth, int seed, int number,
           const RunControl& control);
  Dynamics(const nlohmann::json& stored, const Spaces& spaces);

  /// The least depth that predicts about as well as any. Without a past, a sensor's noise looks
  /// like a pull to the mean, and dead time like no response at all.
  static int suitableDepth(const Encoding& encoding, const Excerpt& rows, int seed,
                           const RunControl& control);

  [[nodiscard]] const Encoding& encoding() const { return encoding_; }
  [[nodiscard]] int depth() const { return depth_; }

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

  static Member fitMember(const Examples& all, const Excerpt& rows, int fold, int steps,
                          const StreamKey& stream, const RunControl& control);
  void fitNoise(const Examples& all, const Excerpt& rows, const StreamKey& stream,
                const RunControl& control);

  Encoding encoding_;
  int depth_;
  std::vector<Member> members_;
  FloatRows errors_;     // Of held-out rows.
  SampleForest nearby_;  // From a state and an action to errors of the size that is usual there.
};

}  // namespace pfqi
