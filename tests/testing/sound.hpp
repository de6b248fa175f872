#pragma once

#include <cmath>
#include <complex>
#include <cstdint>
#include <numbers>
#include <span>

namespace sizelab::test {

/// The amplitude of one frequency in 48 kHz samples.
inline double strengthAt(std::span<const int16_t> samples, double hertz) {
  const std::complex<double> turn = std::polar(1.0, 2 * std::numbers::pi * hertz / 48000);
  std::complex<double> sum;
  for (const int16_t sample : samples) {
    sum = sum * turn + static_cast<double>(sample);
  }
  return 2 * std::abs(sum) / static_cast<double>(samples.size());
}

}  // namespace sizelab::test
