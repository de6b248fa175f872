#pragma once

#include "launch/launch.hpp"

/// The Spectrum's side of launch.hpp.
namespace sizelab::launch {

bool isSpectrumFile(std::string_view extension);
Loaded loadSpectrumFile(const Path& path);
Started startSpectrum(const Loaded& loaded, const Options& options);
Diagnostics reviewSpectrum(const Loaded& loaded, const Started& started);
Bytes buildSpectrumFile(const Loaded& loaded, std::string_view extension, const Options& options);

}  // namespace sizelab::launch
