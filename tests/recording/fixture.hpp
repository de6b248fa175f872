#pragma once

#include <gmock/gmock.h>

#include "recording/recording.hpp"
#include "testing/fake_machine.hpp"
#include "testing/folders.hpp"

namespace sizelab::recording {

class Recording : public testing::Test {
 protected:
  /// Returns the path of the first output.
  Path make(const std::vector<std::string>& names, const Plan& plan) {
    std::vector<Path> targets;
    targets.reserve(names.size());
    for (const std::string& name : names) {
      targets.push_back(folder / name);
    }
    machine.requests.clear();
    OutputSet outputs({});
    record(machine, plan, targets, outputs);
    outputs.commit();
    return targets.front();
  }

  test::ScratchFolder folder;
  test::FakeMachine machine;
};

}  // namespace sizelab::recording
