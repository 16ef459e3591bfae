#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

struct gzFile_s;

namespace pfqi {

/// A file's text as UTF-8, piece by piece. The file may be gzipped, and may be UTF-16 if it starts
/// with the mark that says so. Failures are InputErrors that do not name the file.
class TextStream {
 public:
  explicit TextStream(const std::filesystem::path& path);
  /// Of UTF-8 text that outlives it.
  explicit TextStream(std::string_view text) : text_(text), size_(text.size()) {}

  /// Valid until the next call.
  std::string_view next();
  [[nodiscard]] bool ended() const { return ended_; }
  [[nodiscard]] double fraction() const;

 private:
  std::string_view nextBytes();
  std::string_view decoded(std::string_view bytes);

  std::shared_ptr<gzFile_s> file_;
  std::shared_ptr<void> decoder_;
  std::string_view text_;
  std::string bytes_;
  std::string undecoded_;
  std::string decoded_;
  std::uintmax_t size_ = 0;
  std::uintmax_t read_ = 0;
  bool ended_ = false;
};

/// Throws InputError, which says how to convert the file.
void requireUtf8(std::string_view text);

/// Throws InputError if an archive has grown more than any table's does.
void requireModestGrowth(std::uintmax_t packedBytes, std::uintmax_t unpackedBytes);

}  // namespace pfqi
