#include "support/files.hpp"

#include <gtest/gtest.h>

#include "support/diagnostic.hpp"
#include "testing/folders.hpp"

namespace sizelab {
namespace {

TEST(PendingFile, LeavesNoTraceUnlessCommitted) {
  const test::ScratchFolder folder;
  const Path target = folder.write("out.bin", "old");
  PendingFile(target).write(asBytes("new"));
  EXPECT_EQ(test::readText(target), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(PendingFile, WritesThroughALink) {
  const test::ScratchFolder folder;
  const Path target = folder.write("out.bin", "old");
  std::filesystem::create_symlink(target, folder / "link.bin");
  writeFile(folder / "link.bin", asBytes("new"));
  EXPECT_EQ(test::readText(target), "new");
}

TEST(ReadFile, RefusesWhatIsMissingHugeOrAFolder) {
  const test::ScratchFolder folder;
  std::filesystem::resize_file(folder.write("huge", ""), largestInputFile + 1);
  EXPECT_THROW(readFile(folder / "missing"), InputError);
  EXPECT_THROW(readFile(folder / "huge"), InputError);
  EXPECT_THROW(readFile(folder.path()), InputError);
}

TEST(PendingFile, KeepsThePermissionsOfWhatItReplaces) {
  const test::ScratchFolder folder;
  const Path target = folder.write("private.asm", "old");
  permissions(target, std::filesystem::perms::owner_all);
  writeFile(target, asBytes("new"));
  EXPECT_EQ(status(target).permissions(), std::filesystem::perms::owner_all);
}

}  // namespace
}  // namespace sizelab
