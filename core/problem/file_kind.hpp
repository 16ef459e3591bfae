#pragma once

#include <filesystem>

namespace pfqi {

enum class FileKind { Result, Experiment, Prices, Log, Script, Fmu };

/// What a file that the user hands over is meant as. Its reader then says if it is a bad one.
FileKind kindOf(const std::filesystem::path& path);

}  // namespace pfqi
