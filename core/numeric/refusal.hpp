#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace trajlab {

// Input that cannot be analysed. The caller puts the code and its numbers into the user's language.
class Refusal : public std::runtime_error {
 public:
  explicit Refusal(const std::string& code, std::vector<double> values = {})
      : std::runtime_error(code), values(std::move(values)) {}

  std::vector<double> values;
};

}  // namespace trajlab
