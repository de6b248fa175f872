#include "cli/fixture.hpp"

namespace sizelab::cli {
namespace {

TEST_F(Cli, RomExportsAnImageThatResetsIntoItself) {
  EXPECT_EQ(ask({"rom", "-o", "os.rom"})["size"], 16384);
  const Bytes image = readFile(folder / "os.rom");
  ASSERT_EQ(image.size(), 16384);
  EXPECT_GE(wordAt(image, 0xFFFC - 0xC000), 0xC000);
}

}  // namespace
}  // namespace sizelab::cli
