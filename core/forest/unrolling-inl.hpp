// Highway compiles this file once for each instruction set, so its guard toggles.
#if defined(PFQI_UNROLLING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PFQI_UNROLLING_INL
#undef PFQI_UNROLLING_INL
#else
#define PFQI_UNROLLING_INL
#endif

#include <cstddef>
#include <type_traits>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pfqi::HWY_NAMESPACE {

// A count that the compiler knows lets it unroll a loop and keep its values in registers.

/// Calls use(first, n) for groups of at most `most` that cover `count`, n an integral constant.
template <std::size_t most, class Use>
HWY_INLINE void inGroups(std::size_t count, Use use, std::size_t first = 0) {
  for (; first + most <= count; first += most) {
    use(first, std::integral_constant<std::size_t, most>());
  }
  if constexpr (most > 1) {
    inGroups<most - 1>(count, use, first);
  }
}

}  // namespace pfqi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
