JOBS ?= $(shell nproc)
PREFIX ?= /usr/local

# Every source directly in an intro's folder is a program; what they include lies deeper or is .inc.
INTROS := $(wildcard intros/*/*.asm)

.PHONY: all demo test bench install deb packages clean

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

install: all
	cmake --install build --strip --prefix "$(PREFIX)"

deb: packages
	scripts/install-packages deb
	$(MAKE) all
	cpack --config build/CPackConfig.cmake

packages:
	scripts/install-packages

clean:
	rm -rf build out intros/dash/generated

build/build.ninja:
	cmake -S . -B build -G Ninja
