#include "core/growth/parts/gram_part.hpp"

#include "core/growth/parts/outcome_parts.hpp"

namespace trajlab {
namespace {

class GramData final : public PartData {
 public:
  GramData(const Panel& panel, const Layout& layout, const Outcome& outcome) : grams_(panel, layout, outcome) {}

  std::unique_ptr<Part> part(const Layout& layout, const Accuracy& /*accuracy*/) const override {
    return partWithTerms<GramPart>(layout, layout.outcomes[grams_.place], grams_);
  }

 private:
  OutcomeGrams grams_;
};

}  // namespace

std::unique_ptr<PartData> gramData(const Panel& panel, const Layout& layout, const Outcome& outcome) {
  return std::make_unique<GramData>(panel, layout, outcome);
}

}  // namespace trajlab
