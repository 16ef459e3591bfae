// Highway compiles this file once for each instruction set, so its guard toggles.
#if defined(PFQI_LANE_SETS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PFQI_LANE_SETS_INL
#undef PFQI_LANE_SETS_INL
#else
#define PFQI_LANE_SETS_INL
#endif

#include <array>
#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pfqi::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// For each set of lanes, its members in order.
template <class Lane, std::size_t lanes>
alignas(64) inline constexpr auto lanesOfSet = [] {
  std::array<std::array<Lane, lanes>, 1 << lanes> lists{};
  for (std::size_t set = 0; set < lists.size(); ++set) {
    for (std::size_t lane = 0, listed = 0; lane < lanes; ++lane) {
      if ((set >> lane & 1) != 0) {
        lists[set][listed++] = static_cast<Lane>(lane);
      }
    }
  }
  return lists;
}();

/// A bit for each lane.
template <class Tag, class Mask>
HWY_INLINE std::uint32_t bitsOf(Tag tag, Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return hn::MaxLanes(Tag()) > 8 ? bytes[0] | bytes[1] << 8 : bytes[0];
}

/// Appends the wanted lanes to a list, which needs room for a whole vector.
template <class Tag, class Mask>
HWY_INLINE void appendLanes(Tag tag, hn::Vec<Tag> values, Mask wanted, hn::TFromD<Tag>*& end) {
  constexpr std::size_t lanes = hn::MaxLanes(Tag());
  const std::uint32_t set = bitsOf(tag, wanted);
  if constexpr (lanes > 8) {
    hn::StoreU(hn::Compress(values, wanted), tag, end);
  } else {  // Here Compress has a table too, which GCC makes it copy at every call.
    const auto& members = lanesOfSet<hwy::MakeSigned<hn::TFromD<Tag>>, lanes>[set];
    hn::StoreU(hn::TableLookupLanes(values, hn::SetTableIndices(tag, members.data())), tag, end);
  }
  end += hwy::PopCount(set);
}

}  // namespace pfqi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
