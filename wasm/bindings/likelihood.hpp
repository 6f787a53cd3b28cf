// The driver's methods, for any kind of likelihood problem; see wasm/likelihood/driver.ts.
#pragma once

#include "core/likelihood/bootstrap.hpp"
#include "core/likelihood/search.hpp"
#include "core/likelihood/vlmr.hpp"
#include "wasm/bindings/export.hpp"

namespace trajlab::bindings {

template <class Exported>
Exported& withDriver(Exported& exported) {
  return exported.template method<&runHeat>("runHeat")
      .template method<&refine>("refine")
      .template method<&duplicateClass>("duplicateClass")
      .template method<&hessianPart>("hessianPart")
      .template method<&polish>("polish")
      .template method<&vlmr>("vlmr")
      .template method<&bootstrapStatistic>("bootstrapStatistic");
}

}  // namespace trajlab::bindings
