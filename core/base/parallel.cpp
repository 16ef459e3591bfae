#include "core/base/parallel.hpp"

#include <algorithm>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace pfqi {

void withThreads(int threads, const std::function<void()>& work) {
  tbb::task_arena(threads > 0 ? threads : tbb::task_arena::automatic).execute(work);
}

std::size_t threadCount() {
  return tbb::this_task_arena::max_concurrency();
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body) {
  // In its parent's context, a loop cancelled from outside would return with partial results.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(std::size_t{0}, count, body, tbb::simple_partitioner(), context); });
}

void parallelBlocks(std::size_t count, std::size_t blockSize,
                    const std::function<void(std::size_t, std::size_t)>& body) {
  const std::size_t blocks = (count + blockSize - 1) / blockSize;
  parallelFor(blocks, [&](std::size_t block) {
    body(count * block / blocks, count * (block + 1) / blocks);
  });
}

}  // namespace pfqi
