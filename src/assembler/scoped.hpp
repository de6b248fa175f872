#pragma once

#include <type_traits>
#include <utility>

namespace sizelab::assembler {

/// Gives a variable another value until the end of the scope.
template <class Type>
class [[nodiscard]] Scoped {
 public:
  Scoped(Type& variable, std::type_identity_t<Type> value)
      : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
  Scoped(const Scoped&) = delete;
  Scoped& operator=(const Scoped&) = delete;
  ~Scoped() { variable_ = std::move(saved_); }

 private:
  Type& variable_;
  Type saved_;
};

}  // namespace sizelab::assembler
