#include "core/csv/text_stream.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fmt/format.h>
#include <iconv.h>
#include <zlib.h>

#include "core/base/input_error.hpp"

namespace pfqi {
namespace {

constexpr unsigned pieceBytes = 1U << 18;

std::shared_ptr<void> decoderOf(const char* encoding, const char* wanted) {
  iconv_t decoder = iconv_open(wanted, encoding);
  if (reinterpret_cast<std::intptr_t>(decoder) == -1) {
    throw InputError(fmt::format("This system cannot decode {} text.", encoding));
  }
  return {decoder, iconv_close};
}

/// Leaves a last, partial character in `input`. False for bytes that are no character.
bool decode(void* decoder, std::string& input, std::string& output) {
  output.resize(4 * input.size());
  char* from = input.data();
  char* to = output.data();
  std::size_t left = input.size();
  std::size_t room = output.size();
  const bool failed = iconv(decoder, &from, &left, &to, &room) == static_cast<std::size_t>(-1);
  const bool valid = !failed || errno == EINVAL;
  output.resize(output.size() - room);
  input.erase(0, input.size() - left);
  return valid;
}

}  // namespace

TextStream::TextStream(const std::filesystem::path& path) : bytes_(pieceBytes, '\0') {
  std::error_code error;
  size_ = std::filesystem::file_size(path, error);
  if (error) {
    throw InputError(error.message() + '.');
  }
  gzFile file = gzopen(path.c_str(), "rb");  // It passes other files through as they are.
  if (file == nullptr) {
    throw InputError(std::generic_category().message(errno) + '.');
  }
  file_.reset(file, gzclose);
}

std::string_view TextStream::next() {
  const bool first = read_ == 0;
  std::string_view bytes = nextBytes();
  if (first && (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))) {
    decoder_ = decoderOf("UTF-16", "UTF-8");
  }
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  bytes.remove_prefix(first && bytes.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
  return decoder_ ? decoded(bytes) : bytes;
}

std::string_view TextStream::nextBytes() {
  std::string_view piece;
  if (file_) {
    const int count = gzread(file_.get(), bytes_.data(), pieceBytes);
    int code = Z_OK;
    gzerror(file_.get(), &code);
    if (count < 0 || code != Z_OK) {
      throw InputError(code == Z_ERRNO ? std::generic_category().message(errno) + '.'
                                       : "It is a gzip file that is damaged or cut short.");
    }
    piece = std::string_view(bytes_).substr(0, count);
    requireModestGrowth(gzoffset(file_.get()), read_);
  } else {
    piece = text_.substr(read_, pieceBytes);
  }
  read_ += piece.size();
  ended_ = piece.size() < pieceBytes;
  return piece;
}

std::string_view TextStream::decoded(std::string_view bytes) {
  if (!decode(decoder_.get(), undecoded_.append(bytes), decoded_)) {
    throw InputError("It starts as UTF-16 text, but does not go on so.");
  }
  return decoded_;
}

double TextStream::fraction() const {
  const std::uintmax_t done = file_ ? gzoffset(file_.get()) : read_;
  return ended_ ? 1 : static_cast<double>(done) / static_cast<double>(size_);
}

void requireUtf8(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) {
    return;
  }
  thread_local const std::shared_ptr<void> decoder = decoderOf("UTF-8", "UTF-32LE");
  std::string input(text);
  std::string output;
  if (!decode(decoder.get(), input, output) || !input.empty()) {
    throw InputError(
        "Its text is not UTF-8, but an older encoding such as Windows-1252. From a spreadsheet, "
        "save it as \"CSV UTF-8\", or convert it: iconv -f WINDOWS-1252 -t UTF-8 old.csv > "
        "new.csv");
  }
}

void requireModestGrowth(std::uintmax_t packedBytes, std::uintmax_t unpackedBytes) {
  constexpr std::uintmax_t anyArchive = std::uintmax_t{128} << 20;
  constexpr std::uintmax_t mostTimes = 100;
  if (unpackedBytes > anyArchive && unpackedBytes / mostTimes > packedBytes) {
    throw InputError(
        fmt::format("It unpacks to over {} times its size, which is the limit. If you trust it, "
                    "unpack it first.",
                    mostTimes));
  }
}

}  // namespace pfqi
