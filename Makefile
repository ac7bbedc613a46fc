# The front door. Each target installs the packages that it lacks, and then drives CMake or npm.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PREFIX ?= /usr/local

export CMAKE_BUILD_PARALLEL_LEVEL := $(JOBS)
export CTEST_PARALLEL_LEVEL := $(JOBS)
MAKEFLAGS += --no-print-directory

PRODUCT_ONLY := -DMOTE_TESTS=OFF -DMOTE_EXAMPLES=OFF
# For grep: the npm package's tests that start a browser.
USES_BROWSER := -wE 'launch|useStage' test/*.test.js

.PHONY: mote demo test bench bench-gpu editor web web-package web-check web-test reference lint fuzz install package shared help clean
.NOTPARALLEL:

mote: ## Build the libraries and the command, build/mote
	@scripts/packages.sh command
	cmake -S . -B build $(PRODUCT_ONLY) $(OPTIONS)
	cmake --build build

demo: mote ## Render the gallery, and open the viewer if there is a display
	scripts/gallery.sh build/mote build/gallery
	@echo "The gallery is in $(CURDIR)/build/gallery: open its index.html."
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" = Darwin ]; then build/mote view campfire; fi

test: ## Build and run the C tests; TESTS=PATTERN picks some, and SKIP=LABEL leaves some out
	@scripts/packages.sh test
	cmake -S . -B build -DMOTE_TESTS=ON -DMOTE_EXAMPLES=ON $(OPTIONS)
	cmake --build build
	ctest --test-dir build --output-on-failure --no-tests=error $(if $(TESTS),-R '$(TESTS)') $(if $(SKIP),-LE '$(SKIP)')

bench: $(if $(ROWS),,web) ## Time Mote against its peers; ROWS='NAME...' picks rows, and RECORD=yes updates the docs
	@scripts/packages.sh bench
	cmake -S . -B build $(PRODUCT_ONLY) -DMOTE_BENCH=ON $(OPTIONS)
	cmake --build build --target mote_bench
ifdef ROWS
	set -f; build/bench/mote_bench $(ROWS)
else
	scripts/bench.sh build/bench/mote_bench $(if $(RECORD),--record)
endif

bench-gpu: ## Time 1, 10 and 50 million particles on this machine's GPU; PARTICLES='N...' picks other counts
	@scripts/packages.sh bench
	cmake -S . -B build $(PRODUCT_ONLY) -DMOTE_BENCH=ON $(OPTIONS)
	cmake --build build --target mote_gpu_bench
	build/bench/mote_gpu_bench $(PARTICLES)

web/node_modules editor/node_modules: %/node_modules: %/package-lock.json
	@scripts/packages.sh web
	cd $* && npm ci
	@touch $@

web: web/node_modules ## Build the npm package
	@scripts/packages.sh web
	cd web && npm run build

web-package: web/node_modules ## Build the npm package as a file to install, build/packages/mote-particles.tgz
	@scripts/packages.sh web
	mkdir -p build/packages
	cd web && npm pack --pack-destination ../build/packages
	mv build/packages/mote-particles-*.tgz build/packages/mote-particles.tgz

editor: web editor/node_modules ## Serve the editor on this machine
	cd editor && npm run dev

web-check: web editor/node_modules ## Lint the npm package and the editor, and run the tests that need no browser
	cd web && npm run check && grep -L $(USES_BROWSER) | xargs node --test
	cd editor && npm run check

web-test: mote web-check ## The same, and then the tests in browsers
	@scripts/packages.sh browser
	cd web && grep -l $(USES_BROWSER) | xargs node --test --test-concurrency=1
	cd editor && npm run build && npm test

reference: ## Write docs/reference.md again, from the field tables
	@scripts/packages.sh test
	cmake -S . -B build -DMOTE_TESTS=ON $(OPTIONS)
	cmake --build build --target mote_reference
	build/tools/mote_reference > docs/reference.md

lint: ## Check formatting, clang-tidy's rules, the direction of includes and calls, and the shell scripts; CHANGED=yes takes only changed C files
	@scripts/packages.sh lint
	scripts/layers.sh
	JOBS=$(JOBS) scripts/calls.sh
	git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck
	JOBS=$(JOBS) scripts/lint.sh $(if $(CHANGED),--changed)

fuzz: ## Fuzz each reader for ten minutes; TARGETS='NAME...' picks some, and TIME=SECONDS sets how long
	@scripts/packages.sh clang
	scripts/fuzz.sh $(or $(TIME),600) $(TARGETS)

shared:
	@scripts/packages.sh command
	cmake -S . -B build-shared $(PRODUCT_ONLY) -DMOTE_COMMAND=OFF -DBUILD_SHARED_LIBS=ON $(OPTIONS)
	cmake --build build-shared

install: mote shared ## Install the command and the static and shared libraries under PREFIX
	cmake --install build-shared --prefix $(PREFIX)
	cmake --install build --prefix $(PREFIX)

package: mote shared ## Make a .deb and a tarball of the same, in build/packages
	@scripts/packages.sh package
	cpack --config build/CPackConfig.cmake -B build/packages \
		-D CPACK_INSTALL_CMAKE_PROJECTS='$(CURDIR)/build-shared;mote;ALL;/;$(CURDIR)/build;mote;ALL;/'

clean: ## Remove every build folder
	rm -rf build build-*

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 10
