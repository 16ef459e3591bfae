#include "core/base/cbor.hpp"

namespace pfqi {

// The library's reader recurses once for each level, so a damaged file could overflow the stack.
nlohmann::json readCbor(std::span<const std::uint8_t> bytes) {
  using Json = nlohmann::json;
  constexpr int deepest = 16;
  struct ShallowParser : nlohmann::detail::json_sax_dom_parser<Json> {
    using json_sax_dom_parser::json_sax_dom_parser;

    // NOLINTBEGIN(readability-identifier-naming): the library's names.
    bool start_array(std::size_t size) { return enter() && json_sax_dom_parser::start_array(size); }
    bool start_object(std::size_t size) {
      return enter() && json_sax_dom_parser::start_object(size);
    }
    bool end_array() { return leave() && json_sax_dom_parser::end_array(); }
    bool end_object() { return leave() && json_sax_dom_parser::end_object(); }
    // NOLINTEND(readability-identifier-naming)

    bool enter() { return ++depth <= deepest; }
    bool leave() { return depth-- > 0; }
    int depth = 0;
  };
  Json json;
  ShallowParser parser(json);
  if (!Json::sax_parse(bytes.begin(), bytes.end(), &parser, Json::input_format_t::cbor)) {
    throw Json::other_error::create(0, "nested too deeply", nullptr);
  }
  return json;
}

}  // namespace pfqi
