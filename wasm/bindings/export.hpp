// Binds functions and classes of the core, with converted arguments, generated types and caught exceptions.
#pragma once

#include <emscripten/bind.h>

#include <boost/callable_traits/args.hpp>
#include <boost/callable_traits/return_type.hpp>
#include <functional>
#include <memory>
#include <new>
#include <tuple>

#include "core/numeric/refusal.hpp"
#include "wasm/bindings/convert.hpp"

namespace trajlab::bindings {

// A JavaScript value that --emit-tsd declares with T's shape.
template <class T>
struct Js : val {
  explicit Js(const val& value) : val(value) {}
};

template <class T>
using JsOf = Js<std::remove_cvref_t<T>>;

template <class T>
void declare() {
  static const std::string name = Convert<T>::name();
  [[maybe_unused]] static const bool declared = (emscripten::register_type<Js<T>>(name.c_str()), true);
}

// An exception would reach JavaScript without its message, so it is returned as { failure }; see pool/worker.ts.
inline val guarded(const std::function<val()>& work) {
  val failure = val::object();
  try {
    return work();
  } catch (const Refusal& refusal) {
    failure.set("refusal", refusal.what());
    failure.set("values", val::array(refusal.values));
  } catch (const std::bad_alloc&) {
    failure.set("message", "out of memory");
  } catch (const std::exception& error) {
    failure.set("message", error.what());
  }
  val returned = val::object();
  returned.set("failure", failure);
  return returned;
}

template <auto Function, class Arguments = boost::callable_traits::args_t<decltype(Function)>>
struct Bound;

template <auto Function, class... Args>
struct Bound<Function, std::tuple<Args...>> {
  using Result = std::remove_cvref_t<boost::callable_traits::return_type_t<decltype(Function)>>;

  static void declareTypes() { (declare<Result>(), ..., declare<std::remove_cvref_t<Args>>()); }
  static Js<Result> call(JsOf<Args>... args) {
    return Js<Result>(
        guarded([&] { return Convert<Result>::to(Function(Convert<std::remove_cvref_t<Args>>::from(args)...)); }));
  }
};

template <class T, auto Method, class Arguments = boost::callable_traits::args_t<decltype(Method)>>
struct BoundMethod;

template <class T, auto Method, class Self, class... Args>
struct BoundMethod<T, Method, std::tuple<Self, Args...>> {
  using Result = std::remove_cvref_t<boost::callable_traits::return_type_t<decltype(Method)>>;

  static void declareTypes() { (declare<Result>(), ..., declare<std::remove_cvref_t<Args>>()); }
  static Js<Result> call(T& self, JsOf<Args>... args) {
    return Js<Result>(guarded([&] {
      return Convert<Result>::to(std::invoke(Method, self, Convert<std::remove_cvref_t<Args>>::from(args)...));
    }));
  }
};

// exportFunction<&f>("f") makes `pool.call("f", [...])`.
template <auto Function>
void exportFunction(const char* name) {
  Bound<Function>::declareTypes();
  emscripten::function(name, &Bound<Function>::call);
}

// ExportedClass<T, A, B>("T").method<&T::m>("m") makes `pool.share("T", [a, b]).call("m", [...])`.
// A method is a member function, or a free function whose first parameter is the object.
template <class T, class... Args>
class ExportedClass {
 public:
  explicit ExportedClass(const char* name) : bound_(name) {
    (declare<Args>(), ...);
    bound_.class_function("open", &open);
    // Never called: it ties the class's name to its methods in the generated declarations.
    bound_.class_function("instanceType", +[] { return std::unique_ptr<T>(); });
  }

  template <auto Method>
  ExportedClass& method(const char* name) {
    BoundMethod<T, Method>::declareTypes();
    bound_.function(name, &BoundMethod<T, Method>::call);
    return *this;
  }

 private:
  static val open(Js<Args>... args) {
    return guarded([&] { return val(std::make_unique<T>(Convert<Args>::from(args)...)); });
  }

  emscripten::class_<T> bound_;
};

}  // namespace trajlab::bindings
