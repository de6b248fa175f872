#include "testing/folders.hpp"

#include <zlib.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <sstream>
#include <stdexcept>

namespace sizelab::test {

Path projectFile(const Path& relative) { return Path(SIZELAB_ROOT) / relative; }

Path sharedData(const Path& relative) { return projectFile("../shared/data") / relative; }

std::string readText(const Path& path) { return std::string(asText(readFile(path))); }

std::vector<std::string> readLines(const Path& path) {
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path.c_str(), "rb"), gzclose);
  if (!file) throw std::runtime_error("cannot open " + path.string());
  std::stringstream text;
  std::vector<char> chunk(1 << 16);
  for (int size = 0; (size = gzread(file.get(), chunk.data(), chunk.size())) > 0;) {
    text.write(chunk.data(), size);
  }
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) {
    lines.push_back(line);
  }
  return lines;
}

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "sizelab-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Path ScratchFolder::write(const Path& name, ByteView contents) const {
  writeFile(path_ / name, contents);
  return path_ / name;
}

std::vector<std::string> ScratchFolder::names() const {
  std::vector<std::string> found;
  for (const auto& entry : std::filesystem::directory_iterator(path_)) {
    found.push_back(entry.path().filename());
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace sizelab::test
