#include "formats/atari/atr.hpp"

#include <gtest/gtest.h>

#include "support/diagnostic.hpp"

namespace sizelab::atr {
namespace {

/// Each sector is filled with its number.
Bytes imageOf(int sectorSize, const std::vector<int>& storedSizes) {
  Bytes sectors;
  for (uint8_t number = 1; const int size : storedSizes) {
    append(sectors, Bytes(size, number++));
  }
  Bytes image{0x96, 0x02};
  appendWord(image, sectors.size() / 16);
  appendWord(image, sectorSize);
  image.resize(16);
  append(image, sectors);
  return image;
}

TEST(Atr, BootSectorsAreShortHoweverTheyAreStored) {
  for (const int stored : {128, 256}) {
    const Disk disk = read(imageOf(256, {stored, stored, stored, 256}), "a.atr");
    EXPECT_EQ(disk.sectors,
              (std::vector{Bytes(128, 1), Bytes(128, 2), Bytes(128, 3), Bytes(256, 4)}));
  }
}

TEST(Atr, RefusesDamagedImages) {
  Bytes cutOff = imageOf(128, {128});
  cutOff.pop_back();
  for (const Bytes& image : {Bytes(), Bytes(200), cutOff, imageOf(128, {}), imageOf(0, {128})}) {
    EXPECT_THROW(read(image, "a.atr"), InputError);
  }
}

}  // namespace
}  // namespace sizelab::atr
