#include "core/waves/derived.hpp"
#include "core/waves/series.hpp"
#include "wasm/bindings/export.hpp"

using namespace trajlab::bindings;

EMSCRIPTEN_BINDINGS(waves) {
  exportFunction<&trajlab::waves::fitWaves>("fitWaves");
  exportFunction<&trajlab::waves::deriveSeries>("deriveSeries");
}
