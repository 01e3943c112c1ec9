# One command for each chore. CONTRIBUTING.md says what they do.

.PHONY: build demo docs format lint pack python setup spark test test-asan test-full test-tsan tools wheel

build: setup
	@test -f build/build.ninja || cmake --preset default
	cmake --build build

setup:
	@utils/setup packages
	@utils/setup sysroot

tools: setup
	@utils/setup tools

python: tools
	@grep -qs JTG_BUILD_PYTHON:BOOL=ON build/CMakeCache.txt || cmake --preset python
	cmake --build build

spark: build
	@utils/setup spark
	cmake --build build --target jtg_spark_jar

demo: build
	build/bin/jtg run examples/saxpy/Saxpy.java \
	  --arg a=2 --arg 'x=[1,2,3,4,5]' --arg 'y=[10,20,30,40,50]'

# The tests of the cache name their own folders; the rest leave the user's alone.
test test-asan test-full test-tsan: export JTG_CACHE = off

test: python
	ctest --test-dir build --output-on-failure --parallel $$(nproc) --label-exclude full

test-full: test spark
	ctest --test-dir build --output-on-failure --label-regex full
	$(MAKE) test-asan test-tsan

test-asan test-tsan: test-%: build
	cmake --preset $*
	cmake --build build-$*
	ctest --test-dir build-$* --output-on-failure

docs: build
	cp build/docs/*.md docs

lint: python
	utils/lint

format: tools
	utils/lint --fix

# auditwheel gives the tag only to a wheel that keeps to it.
wheel: tools
	rm -rf build/wheel/raw
	build/venv/bin/pip wheel --no-deps --no-build-isolation . --wheel-dir build/wheel/raw -C build-dir=build/wheel
	PATH=$$PWD/build/venv/bin:$$PATH auditwheel repair --plat manylinux_2_28_x86_64 --only-plat \
	  --wheel-dir build/dist build/wheel/raw/*.whl

pack: build
	utils/pack
