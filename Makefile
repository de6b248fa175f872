JOBS ?= $(shell nproc)
PREFIX ?= /usr/local
FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?=

# Every source directly in an intro's folder is a program; what they include lies deeper or is .inc.
INTROS := $(wildcard intros/*/*.asm)

.PHONY: all demo test bench install deb fuzz sanitize packages clean

all: build/build.ninja
	cmake --build build --parallel $(JOBS) --target sizelab intros

demo: packages
	$(MAKE) all
	for source in $(INTROS); do \
	  out=out/$$(basename $$source .asm); \
	  case $$out in out/dash) seconds=90 ;; *) seconds=20 ;; esac; \
	  build/sizelab render $$source --seconds $$seconds -o $$out.png -o $$out.gif -o $$out.mp4 || exit; \
	done

test: packages
	$(MAKE) build/build.ninja
	cmake --build build --parallel $(JOBS)
	ctest --test-dir build --parallel $(JOBS) --output-on-failure --no-tests=error

bench: packages
	$(MAKE) all
	cmake --build build --parallel $(JOBS) --target bench

# Not every shell expands the ~ of PREFIX=~/.local.
install: all
	cmake --install build --strip --prefix "$(PREFIX:~/%=$(HOME)/%)"

deb: packages
	scripts/install-packages deb
	$(MAKE) all
	umask 022 && cpack --config build/CPackConfig.cmake

# $(call instrument,FOLDER,SANITIZERS) sets up a build in which every fault is fatal.
instrument = scripts/install-packages sanitizers && \
  cmake -S . -B $(1) -G Ninja -DCMAKE_CXX_COMPILER=clang++-16 -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=$(2) -fno-sanitize-recover=all"
SANITIZERS := address,undefined
FUZZ_SANITIZERS := $(SANITIZERS),fuzzer-no-link

fuzz: packages
	$(MAKE) all
	$(call instrument,build/fuzz,$(FUZZ_SANITIZERS))
	cmake --build build/fuzz --parallel $(JOBS) --target fuzzer
	scripts/fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

sanitize: packages
	$(call instrument,build/sanitize,$(SANITIZERS))
	cmake --build build/sanitize --parallel $(JOBS)
	ctest --test-dir build/sanitize --parallel $(JOBS) --output-on-failure --no-tests=error

packages:
	scripts/install-packages

clean:
	rm -rf build out intros/dash/generated

build/build.ninja:
	cmake -S . -B build -G Ninja
