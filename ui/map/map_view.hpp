#pragma once

#include <array>
#include <memory>
#include <vector>

#include <QWidget>

#include "core/explore/policy_slice.hpp"
#include "ui/document/background_jobs.hpp"

class QComboBox;
class QLabel;
class QScrollArea;

namespace pfqi {

class MapCanvas;
class Viewer;

/// The policies of the viewer's first two panes over two variables of the state, with sliders for
/// the others. It does its work on other threads, and only while it is on show.
class MapView : public QWidget {
  Q_OBJECT

 public:
  /// The viewer must outlive it.
  explicit MapView(Viewer& viewer, QWidget* parent = nullptr);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  static constexpr std::size_t sides = 2;
  using Functions = std::vector<std::shared_ptr<const QFunction>>;

  QLayout* makeChoosers();
  void startOver();
  void listPolicies();
  void refresh();
  void survey();
  void makeSliders();
  void chooseAxes();
  void evaluate(const Functions& functions);
  void showTrails();

  Viewer& viewer_;
  bool surveyed_ = false;  ///< Or being surveyed.
  std::shared_ptr<const StateSpace> space_;
  Slice slice_;
  // What the canvas has, or is about to get.
  Slice mappedSlice_;
  Functions mapped_;

  QWidget* choosers_;
  std::array<QComboBox*, sides> arms_{};
  QComboBox* across_ = nullptr;
  QComboBox* up_ = nullptr;
  MapCanvas* canvas_;
  QScrollArea* sliders_;
  QLabel* derivedNote_;
  LatestJob surveying_;
  LatestJob mapping_;
};

}  // namespace pfqi
