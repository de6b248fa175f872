#include "support/deferred.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include "support/diagnostic.hpp"

namespace sizelab {

void* deferredSymbol(const char* library, const char* name) {
  void* opened = dlopen(library, RTLD_LAZY);
  if (void* address = opened != nullptr ? dlsym(opened, name) : nullptr) return address;
  throw InputError(fmt::format("cannot load a library: {}", dlerror()), {},
                   fmt::format("install the package that has {}", library));
}

}  // namespace sizelab
