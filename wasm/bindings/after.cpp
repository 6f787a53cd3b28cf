#include "core/outcomes/cox.hpp"
#include "core/outcomes/describe.hpp"
#include "core/outcomes/later.hpp"
#include "core/outcomes/membership.hpp"
#include "core/outcomes/survival.hpp"
#include "wasm/bindings/export.hpp"

using namespace trajlab::bindings;
using namespace trajlab::outcomes;

EMSCRIPTEN_BINDINGS(after) {
  exportFunction<&describeQuantity>("describeQuantity");
  exportFunction<&describeCategories>("describeCategories");
  exportFunction<&misclassificationOf>("misclassificationOf");
  exportFunction<&fitMembership>("fitMembership");
  exportFunction<&contrastRatio>("contrastRatio");
  exportFunction<&compareAssigned>("compareAssigned");
  exportFunction<&compareCorrected>("compareCorrected");
  exportFunction<&kaplanMeier>("kaplanMeier");
  exportFunction<&fitCox>("fitCox");
}
