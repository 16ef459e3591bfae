#pragma once

#include <stdexcept>
#include <string>

namespace pfqi {

/// Something the user can put right: a setting, a path or a file. The message names the cause in
/// whole sentences and is shown as it is.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Calls `read`, and puts the file's name before any InputError.
template <class Read>
auto whileReading(const std::string& path, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError("Cannot read \"" + path + "\". " + error.what());
  }
}

}  // namespace pfqi
