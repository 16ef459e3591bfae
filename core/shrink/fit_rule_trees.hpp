#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/shrink/lessons.hpp"
#include "core/shrink/rule_tree.hpp"

namespace pfqi {

/// For each size, the tree of at most so many leaves that loses least of the teacher's Q over the
/// lessons, among the prunings of one large classification tree. No rule reads a variable of
/// `unread`. Requires a lesson.
std::vector<std::shared_ptr<const RuleTree>> fitRuleTrees(const Lessons& lessons,
                                                          std::span<const int> sizes,
                                                          std::span<const std::size_t> unread,
                                                          const RunControl& control);

}  // namespace pfqi
