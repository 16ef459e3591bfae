#pragma once

#include <stdexcept>

namespace pfqi {

/// Something the user can put right: a setting, a path or a file. The message names the cause in
/// whole sentences and is shown as it is.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace pfqi
