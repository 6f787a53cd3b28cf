// How each C++ type crosses to and from JavaScript, and what TypeScript calls it. Structs cross field by field.
#pragma once

#include <emscripten/val.h>

#include <boost/describe/enum_from_string.hpp>
#include <boost/describe/enum_to_string.hpp>
#include <boost/mp11/algorithm.hpp>
#include <boost/pfr.hpp>
#include <cmath>
#include <concepts>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "core/numeric/types.hpp"

namespace trajlab::bindings {

using emscripten::val;

template <class T>
struct Convert;

template <class T>
  requires std::same_as<T, double> || std::same_as<T, int> || std::same_as<T, bool> || std::same_as<T, std::string>
struct Convert<T> {
  static std::string name() {
    return std::same_as<T, bool> ? "boolean" : std::same_as<T, std::string> ? "string" : "number";
  }
  static val to(const T& value) { return val(value); }
  static T from(const val& value) { return value.as<T>(); }
};

// An enum made by BOOST_DEFINE_ENUM_CLASS crosses as its name.
template <class T>
  requires std::is_enum_v<T>
struct Convert<T> {
  static std::string name() {
    std::string names;
    boost::mp11::mp_for_each<boost::describe::describe_enumerators<T>>(
        [&](auto enumerator) { names += std::string(names.empty() ? "\"" : " | \"") + enumerator.name + '"'; });
    return names;
  }
  static val to(T value) { return val(boost::describe::enum_to_string(value, "")); }
  static T from(const val& value) {
    const auto text = value.as<std::string>();
    T result{};
    if (!boost::describe::enum_from_string(text.c_str(), result)) throw std::invalid_argument("unknown name " + text);
    return result;
  }
};

template <class T>
struct Convert<std::optional<T>> {
  static std::string name() { return Convert<T>::name() + " | null"; }
  static val to(const std::optional<T>& value) {
    if constexpr (std::same_as<T, double>)
      if (value && !std::isfinite(*value)) return val::null();
    return value ? Convert<T>::to(*value) : val::null();
  }
  static std::optional<T> from(const val& value) {
    if (value.isNull() || value.isUndefined()) return std::nullopt;
    return Convert<T>::from(value);
  }
};

// Valid only until memory next grows.
template <class Numbers>
val viewOf(const Numbers& numbers) {
  return val(emscripten::typed_memory_view(numbers.size(), numbers.data()));
}

template <class Numbers>
Numbers copyOf(const val& array) {
  Numbers numbers(array["length"].as<int>());
  viewOf(numbers).template call<void>("set", array);
  return numbers;
}

// Eigen's vectors are typed arrays, for bulk data; std::vector is a plain array, for results.
template <class T>
  requires std::same_as<T, Vector> || std::same_as<T, Indices>
struct Convert<T> {
  static std::string name() { return std::same_as<T, Vector> ? "Float64Array" : "Int32Array"; }
  static val to(const T& numbers) { return viewOf(numbers).template call<val>("slice"); }
  static T from(const val& array) { return copyOf<T>(array); }
};

template <class T>
struct Convert<std::vector<T>> {
  static constexpr bool kNumbers = std::same_as<T, double> || std::same_as<T, int>;

  static std::string name() { return "Array<" + Convert<T>::name() + ">"; }
  static val to(const std::vector<T>& items) {
    if constexpr (kNumbers) {
      // A long array is slow to build and to post, so it crosses packed; see unpackNumbers.
      constexpr std::size_t kMostPlain = 10'000;
      if (items.size() <= kMostPlain) return val::array(items);
      val packed = val::object();
      packed.set("packedNumbers", viewOf(items).template call<val>("slice"));
      return packed;
    } else {
      val array = val::array();
      for (std::size_t i = 0; i < items.size(); ++i) array.set(i, Convert<T>::to(items[i]));
      return array;
    }
  }
  static std::vector<T> from(const val& array) {
    if constexpr (kNumbers) {
      return copyOf<std::vector<T>>(array);
    } else {
      std::vector<T> items(array["length"].as<int>());
      for (std::size_t i = 0; i < items.size(); ++i) items[i] = Convert<T>::from(array[i]);
      return items;
    }
  }
};

// A matrix is an array of rows.
template <>
struct Convert<Matrix> {
  using Rows = std::vector<std::vector<double>>;

  static std::string name() { return Convert<Rows>::name(); }
  static val to(const Matrix& matrix) {
    Rows rows;
    for (const auto row : matrix.rowwise()) rows.emplace_back(row.begin(), row.end());
    return Convert<Rows>::to(rows);
  }
  static Matrix from(const val& array) {
    const Rows rows = Convert<Rows>::from(array);
    Matrix matrix(rows.size(), rows.empty() ? 0 : rows[0].size());
    for (int i = 0; i < matrix.rows(); ++i)
      for (int j = 0; j < matrix.cols(); ++j) matrix(i, j) = rows[i].at(j);
    return matrix;
  }
};

template <class T>
  requires std::is_aggregate_v<T>
struct Convert<T> {
  static std::string name() {
    std::string fields;
    const T sample{};
    boost::pfr::for_each_field_with_name(sample, [&]<class Field>(std::string_view key, const Field&) {
      fields += std::string(key) + ": " + Convert<Field>::name() + "; ";
    });
    return "{ " + fields + "}";
  }
  static val to(const T& value) {
    val object = val::object();
    eachField(value,
              [&]<class Field>(const val& key, const Field& field) { object.set(key, Convert<Field>::to(field)); });
    return object;
  }
  static T from(const val& object) {
    T value{};
    eachField(value, [&]<class Field>(const val& key, Field& field) { field = Convert<Field>::from(object[key]); });
    return value;
  }

 private:
  // Making a JavaScript string costs more than setting a field, so the keys are kept.
  static void eachField(auto& value, auto visit) {
    static std::vector<val> keys;
    std::size_t place = 0;
    boost::pfr::for_each_field_with_name(value, [&](std::string_view name, auto& field) {
      if (place == keys.size()) keys.emplace_back(std::string(name));
      visit(keys[place++], field);
    });
  }
};

}  // namespace trajlab::bindings
