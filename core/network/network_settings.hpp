#pragma once

namespace pfqi {

struct NetworkSettings {
  int epochs = 2;
  int miniBatch = 200;
  double learningRate = 0.005;

  bool operator==(const NetworkSettings&) const = default;
};

}  // namespace pfqi
