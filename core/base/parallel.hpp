#pragma once

#include <cstddef>
#include <functional>

namespace pfqi {

/// Calls `work` in an arena of this many threads, or with 0 of one for each core.
void withThreads(int threads, const std::function<void()>& work);

/// Of the current arena.
std::size_t threadCount();

/// Calls body(i) for each i below `count`, on the threads of the current arena. It either finishes
/// every call or throws, and while it waits, the calling thread takes up no unrelated work.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body);

/// The same for consecutive ranges [begin, end) of at most `blockSize` that cover `count`.
void parallelBlocks(std::size_t count, std::size_t blockSize,
                    const std::function<void(std::size_t begin, std::size_t end)>& body);

}  // namespace pfqi
