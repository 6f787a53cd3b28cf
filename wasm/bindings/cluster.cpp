#include "core/cluster/classes.hpp"
#include "core/cluster/indices.hpp"
#include "core/cluster/sample.hpp"
#include "wasm/bindings/export.hpp"

using namespace trajlab;
using namespace trajlab::bindings;
using namespace trajlab::cluster;

EMSCRIPTEN_BINDINGS(cluster) {
  ExportedClass<Clustering, Panel, cluster::Model, std::optional<Frame>>("Clustering")
      .method<&Clustering::describe>("describe")
      .method<&Clustering::start>("start")
      .method<&Clustering::resume>("resume")
      .method<&Clustering::pull>("pull")
      .method<&Clustering::move>("move")
      .method<&Clustering::costs>("costs")
      .method<&Clustering::group>("group")
      .method<&Clustering::pairs>("pairs")
      .method<&partition>("partition")
      .method<&score>("score")
      .method<&align>("align")
      .method<&compared>("compared");
  exportFunction<&simpleSample>("simpleSample");
  exportFunction<&silhouette>("silhouette");
}
