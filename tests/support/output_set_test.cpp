#include "support/output_set.hpp"

#include <gmock/gmock.h>

#include "support/diagnostic.hpp"
#include "testing/folders.hpp"

namespace sizelab {
namespace {

using testing::ElementsAre;

TEST(OutputSet, ChangesTargetsOnlyOnCommit) {
  const test::ScratchFolder folder;
  const Path old = folder.write("old", "before");
  OutputSet outputs({});
  outputs.add(old).write(asBytes("after"));
  outputs.add(folder / "new").write(asBytes("new"));
  EXPECT_EQ(test::readText(old), "before");
  EXPECT_FALSE(exists(folder / "new"));
  outputs.commit();
  EXPECT_EQ(test::readText(old), "after");
  EXPECT_THAT(folder.names(), ElementsAre("new", "old"));
}

TEST(OutputSet, RefusesAnInputUnderAnyName) {
  const test::ScratchFolder folder;
  const Path input = folder.write("input", "source");
  create_symlink(input, folder / "link");
  OutputSet outputs({input});
  for (const char* name : {"input", "./input", "absent/../input", "link"}) {
    EXPECT_THROW(outputs.add(folder / name), InputError) << name;
  }
}

TEST(OutputSet, RefusesATargetNamedTwice) {
  const test::ScratchFolder folder;
  OutputSet outputs({});
  outputs.add(folder / "out");
  EXPECT_THROW(outputs.add(folder / "./out"), InputError);
}

TEST(OutputSet, RefusesANameThatIsTooLongBeforeTheCommit) {
  const test::ScratchFolder folder;
  EXPECT_THROW(OutputSet({}).add(folder / std::string(300, 'x')), InputError);
}

TEST(OutputSet, RemovesTheFoldersThatItMadeInVain) {
  const test::ScratchFolder folder;
  create_directory(folder / "old");
  {
    OutputSet outputs({});
    outputs.add(folder / "old/new/deep/one");
    outputs.add(folder / "old/new/two");
  }
  EXPECT_TRUE(is_empty(folder / "old"));
}

}  // namespace
}  // namespace sizelab
