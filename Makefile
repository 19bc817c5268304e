# Everything is built under $(BUILD). CC, CFLAGS, CPPFLAGS and LDFLAGS are yours to set.
# V=1 prints each command in full.
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
FONT_FOLDER ?= /usr/share/fonts/truetype/dejavu
LATIN_MODERN_FOLDER ?= /usr/share/texmf/fonts/opentype/public
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib

VERSION := $(shell sed -n 's/^.define TEMPERA_VERSION "\(.*\)"/\1/p' base/base.h)
SONAME := libtempera.so.0
INSTALLED_LIBRARIES := libtempera.a libtempera-collision.a $(SONAME)

ifeq ($(MAKELEVEL)$(filter clean,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif

# $(call step,WHAT) starts a command: it prints a short line in place of the command itself.
ifeq ($(V),1)
step =
else ifneq ($(findstring s,$(firstword -$(MAKEFLAGS))),)
step = @
else
step = @printf '  %-4s %s\n' $(1) $(or $(2),$@);
endif

LAYERS := base collision renderer scenes jobs
MODULES := libpng libdeflate yaml-0.1 jansson freetype2 libutf8proc harfbuzz harfbuzz-subset fribidi fontconfig \
    libjpeg lcms2 libzip expat

files = $(sort $(shell find $(1) -name '$(2)' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(1))
module_flags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1) 2>/dev/null))

LIBRARY_SOURCES := $(call files,$(LAYERS),*.c)
PROGRAM_SOURCES := $(call files,cli,*.c)
EXAMPLE_SOURCES := $(filter-out %_test.c,$(call files,examples,*.c))
ONLY ?= tests
TEST_SOURCES := $(sort $(call files,$(ONLY),*.c) $(filter-out %_test.c,$(call files,tests,*.c)))
GALLERY := $(call files,scenes/gallery,[a-z]*.*)
PUBLIC_HEADERS := $(foreach layer,$(LAYERS),$(BUILD)/include/tempera/$(layer).h)

# Asked for once, but not before `deps` has had the chance to install the modules.
MODULE_FLAGS = $(eval MODULE_FLAGS := $(call module_flags,$(MODULES)))$(MODULE_FLAGS)

# Fused multiply-adds would make pixels differ between machines.
LANGUAGE = -std=c17 -D_GNU_SOURCE -ffp-contract=off -fno-math-errno -Wno-psabi -pthread -I. -I$(BUILD)/include \
    -DFONT_FOLDER='"$(FONT_FOLDER)"' -DLATIN_MODERN_FOLDER='"$(LATIN_MODERN_FOLDER)"' $(MODULE_FLAGS)
STRICT := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
    -Wcast-qual -Wwrite-strings -Wvla -Wformat=2 -Wundef -Wno-overlength-strings
LIBRARIES = -Wl,--as-needed $(shell $(PKG_CONFIG) --libs $(MODULES)) -lcsv -lgif -lm -pthread

# A file named for an instruction set is built for it, and is empty on other processors.
AVX2 := -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt -mpclmul
AVX512 := $(AVX2) -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi -mavx512vbmi2 \
    -mavx512vpopcntdq -mgfni
on_x86 = $(if $(findstring x86_64,$(shell $(CC) -dumpmachine)),$(1))
instruction_set = $(if $(filter %_avx2.c,$(1)),$(call on_x86,$(AVX2))) \
    $(if $(filter %_avx512.c,$(1)),$(call on_x86,$(AVX512)))
warnings = $(if $(filter tests/%,$(1)),-Wall,$(STRICT) $(WERROR))

.PHONY: all deps demo libraries examples test sanitize coverage fuzz portability bench docs format lint \
    install uninstall dist deb clean FORCE
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/tempera
libraries: $(addprefix $(BUILD)/,$(INSTALLED_LIBRARIES))

# Installs what the other goals of the same command need; by itself, what the tests need.
deps:
	@tools/install-packages.sh $(or $(filter-out deps,$(MAKECMDGOALS)),test)

demo: $(BUILD)/tempera
	$(BUILD)/tempera render scenes/gallery/showcase.yaml -o out/showcase

clean:
	rm -rf $(BUILD)

$(BUILD)/include/tempera/%.h:
	@mkdir -p $(@D)
	@ln -sfr $*/$*.h $@

# One GALLERY_FILE(symbol, "name", "path") for each file, for EMBED_FILE.
$(BUILD)/include/gallery_files.h: $(GALLERY) scenes/gallery
	@mkdir -p $(@D)
	@for path in $(GALLERY); do name=$${path##*/}; \
	    echo "GALLERY_FILE(gallery_$$(printf %s $$name | tr -c a-z0-9 _), \"$$name\", \"$$path\")"; done >$@

GENERATED := $(PUBLIC_HEADERS) $(BUILD)/include/gallery_files.h
$(GENERATED): | $(filter deps,$(MAKECMDGOALS))

# The file changes only when the compiler or its flags do, and then everything is rebuilt.
$(BUILD)/flags: export FLAGS = $(CC) $(LANGUAGE) $(STRICT) $(WERROR) $(AVX512) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)
$(BUILD)/flags: FORCE | $(filter deps,$(MAKECMDGOALS))
	@mkdir -p $(@D)
	@printf '%s\n' "$$FLAGS" | cmp -s - $@ || printf '%s\n' "$$FLAGS" >$@

$(BUILD)/objects/%.o: %.c $(BUILD)/flags | $(GENERATED)
	@mkdir -p $(@D)
	$(call step,CC,$<)$(CC) $(LANGUAGE) $(call warnings,$<) $(call instruction_set,$<) -fPIC \
	    -fvisibility=hidden $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

# stb's JPEG writer shifts bits off the top of an int.
$(call objects,renderer/codec/stb_formats.c): private LANGUAGE += -fwrapv

# The compiler does not list what EMBED_FILE reads.
$(call objects,$(shell grep -l EMBED_FILE $(LIBRARY_SOURCES) $(PROGRAM_SOURCES))): \
    $(GALLERY) $(foreach kind,html css js,$(call files,$(LAYERS) cli,*.$(kind)))

# Another release of a font still builds, but draws other pixels than the pinned ones.
FONT_SUMS := renderer/text/font/fonts.sha256
font_path = $(if $(filter DejaVu%,$(1)),$(FONT_FOLDER),$(LATIN_MODERN_FOLDER))/$(1)
FONTS := $(foreach name,$(filter %.ttf %.otf,$(file <$(FONT_SUMS))),$(call font_path,$(name)))
$(BUILD)/fonts-compared: $(FONT_SUMS) $(BUILD)/flags $(wildcard $(FONTS))
	@for font in $(FONTS); do grep -q "^$$(sha256sum <"$$font" | cut -c-64) " $(FONT_SUMS) || \
	    echo "warning: $$font is not the font that the pinned hashes were made with" >&2; done
	@touch $@
$(call objects,$(shell grep -l FONT_FOLDER $(LIBRARY_SOURCES))): $(BUILD)/fonts-compared

# Every symbol, for the tests.
$(BUILD)/internal.a: $(call objects,$(LIBRARY_SOURCES))
	@rm -f $@
	$(call step,AR)$(AR) qcs $@ $^

$(BUILD)/tempera: $(call objects,$(PROGRAM_SOURCES)) $(BUILD)/internal.a
	$(call step,LD)$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

$(BUILD)/examples/%: $(BUILD)/objects/examples/%.o $(BUILD)/internal.a
	@mkdir -p $(@D)
	$(call step,LD)$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

examples: $(patsubst %.c,$(BUILD)/%,$(EXAMPLE_SOURCES))

# make test ONLY=tests/collision builds and runs one folder or file.
WRAPPED := $(foreach name,malloc calloc realloc aligned_alloc strdup write pwrite rename mkdir \
    pthread_create,-Xlinker --wrap=$(name))
$(BUILD)/tests: $(call objects,$(TEST_SOURCES)) $(BUILD)/internal.a FORCE
	$(call step,LD)$(CC) $(CFLAGS) $(LDFLAGS) $(WRAPPED) $(filter-out FORCE,$^) $(LIBRARIES) \
	    $(shell $(PKG_CONFIG) --libs criterion zlib) -o $@

test: $(BUILD)/tests $(BUILD)/tempera
	$(call step,RUN,$(ONLY))TEMPERA_SOURCE='$(CURDIR)' TEMPERA_PROGRAM='$(abspath $(BUILD))/tempera' $(BUILD)/tests --timeout 300 $(TEST_FLAGS)

# Criterion lets a leak pass unless the sanitizer aborts.
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
sanitize:
	ASAN_OPTIONS=abort_on_error=1 $(MAKE) test BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g1 $(SANITIZERS)'

coverage:
	rm -f $$(find $(BUILD)/coverage -name '*.gcda' 2>/dev/null)
	$(MAKE) test BUILD=$(BUILD)/coverage CC=gcc CFLAGS='-O0 --coverage -fprofile-update=atomic'
	gcovr $(BUILD)/coverage $(foreach layer,$(LAYERS),--filter $(layer)/) --fail-under-line 90

# Replays each target's seeds. make fuzz FUZZ_SECONDS=600 searches on from them, which alone repays
# an optimised build.
FUZZERS ?= $(basename $(notdir $(wildcard fuzz/*.c)))
fuzz:
	$(MAKE) $(FUZZERS:%=fuzz/%) BUILD=$(BUILD)/fuzz CC=clang \
	    CFLAGS='$(if $(FUZZ_SECONDS),-O1 -fsanitize=fuzzer-no-link,-O0) -g1 $(SANITIZERS)'

$(FUZZERS:%=fuzz/%): fuzz/%: $(BUILD)/objects/fuzz/%.o $(BUILD)/internal.a
	@mkdir -p $(BUILD)/corpus/$*
	$(call step,LD)$(CC) $(CFLAGS) -fsanitize=fuzzer $^ $(LIBRARIES) -lz -o $(BUILD)/$*
	$(BUILD)/$* $(if $(FUZZ_SECONDS),-max_total_time=$(FUZZ_SECONDS),-runs=0) -max_len=2048 -timeout=60 \
	    -artifact_prefix=$(BUILD)/$*- $(BUILD)/corpus/$* fuzz/seeds/$* 2>$(BUILD)/$*.log || \
	    { tail -40 $(BUILD)/$*.log; exit 1; }

portability: | $(filter deps,$(MAKECMDGOALS))
	+tools/check-portability.sh $(BUILD)/portability

docs: $(BUILD)/tempera
	tools/run-docs.sh $(BUILD)/tempera --update

BENCHMARKS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard bench/*.c)))
bench: $(BENCHMARKS) $(BUILD)/tempera
	@for benchmark in $(BENCHMARKS); do $$benchmark && echo || exit; done

# bench/NAME.c is a program of its own, and may use the peers.
$(BUILD)/objects/bench/%.o: private LANGUAGE += $(call module_flags,cairo)
$(BUILD)/bench/%: $(BUILD)/objects/bench/%.o $(call objects,$(call files,bench/support,*.c)) $(BUILD)/internal.a
	@mkdir -p $(@D)
	$(call step,LD)$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) $(shell $(PKG_CONFIG) --libs cairo egl opengl libisal) \
	    -lchipmunk -o $@

# A user's program must not see our inner names, so each archive is one object with those made local.
$(BUILD)/libtempera.a: $(call objects,$(LIBRARY_SOURCES))
# It needs only libm, so it leaves out the parts of base/ that use other libraries.
$(BUILD)/libtempera-collision.a: \
    $(call objects,$(filter-out base/json.c base/utf8.c base/wrap.c,$(call files,base collision,*.c)))
$(BUILD)/libtempera.a $(BUILD)/libtempera-collision.a:
	$(call step,LD)$(CC) -r -nostdlib $^ -o $(@:.a=.o)
	$(call step,HIDE)objcopy --localize-hidden $(@:.a=.o)
	@rm -f $@
	$(call step,AR)$(AR) rcs $@ $(@:.a=.o)

$(BUILD)/$(SONAME): $(call objects,$(LIBRARY_SOURCES))
	$(call step,LD)$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),--no-undefined $^ $(LIBRARIES) -o $@

MANUAL := $(PREFIX)/share/man/man1/tempera.1
COMPLETION := $(PREFIX)/share/bash-completion/completions/tempera
NOTICES := $(PREFIX)/share/doc/tempera
pkg_config_file = printf '%s\n' 'Name: $(1)' 'Description: $(2)' 'Version: $(VERSION)' \
    'Cflags: -I$(PREFIX)/include' 'Libs: -L$(LIBDIR) -l$(1) $(3)' 'Libs.private: $(strip $(4))' | \
    install -Dm644 /dev/stdin '$(DESTDIR)$(LIBDIR)/pkgconfig/$(1).pc'

install: $(BUILD)/tempera libraries
	install -Dm755 $(BUILD)/tempera '$(DESTDIR)$(PREFIX)/bin/tempera'
	install -Dm644 -t '$(DESTDIR)$(LIBDIR)' $(addprefix $(BUILD)/,$(INSTALLED_LIBRARIES))
	ln -sf $(SONAME) '$(DESTDIR)$(LIBDIR)/libtempera.so'
	install -Dm644 -t '$(DESTDIR)$(PREFIX)/include/tempera' $(PUBLIC_HEADERS)
	install -Dm644 -t '$(DESTDIR)$(NOTICES)' LICENSE NOTICE
	$(call pkg_config_file,tempera,A headless software 3D renderer,,$(LIBRARIES))
	$(call pkg_config_file,tempera-collision,The 2D collision queries of Tempera,-lm,)
	$(BUILD)/tempera help --manual >$(BUILD)/tempera.1
	install -Dm644 $(BUILD)/tempera.1 '$(DESTDIR)$(MANUAL)'
	$(BUILD)/tempera help --completion >$(BUILD)/completion.bash
	install -Dm644 $(BUILD)/completion.bash '$(DESTDIR)$(COMPLETION)'

uninstall:
	rm -f '$(DESTDIR)$(PREFIX)/bin/tempera' '$(DESTDIR)$(MANUAL)' '$(DESTDIR)$(COMPLETION)' \
	    $(foreach name,$(INSTALLED_LIBRARIES) libtempera.so pkgconfig/tempera.pc \
	        pkgconfig/tempera-collision.pc,'$(DESTDIR)$(LIBDIR)/$(name)')
	rm -rf '$(DESTDIR)$(PREFIX)/include/tempera' '$(DESTDIR)$(NOTICES)'

# Of the last commit.
dist:
	@mkdir -p $(BUILD)
	git archive --prefix=tempera-$(VERSION)/ -o $(BUILD)/tempera-$(VERSION).tar.gz HEAD

deb: $(BUILD)/tempera
	+tools/make-deb.sh $(BUILD) $(VERSION)

# make lint FILES='a.c b.c' checks just those.
FILES ?= $(call files,$(LAYERS) cli tests examples bench fuzz,*.[ch])

format:
	@clang-format -i $(FILES)

lint: $(addprefix tidy/,$(filter %.c,$(FILES)))
	@clang-format --dry-run --Werror $(FILES)
	@tools/check-includes.sh

tidy/%: | $(GENERATED)
	@clang-tidy --quiet $(TIDY_FLAGS) $* -- $(LANGUAGE) $(call module_flags,cairo) $(call instruction_set,$*) -fno-caret-diagnostics

-include $(call files,$(BUILD)/objects,*.d)
