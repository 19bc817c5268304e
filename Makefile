# Everything is built under $(BUILD). CC, CFLAGS, CPPFLAGS and LDFLAGS are yours to set.
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
FONT_FOLDER ?= /usr/share/fonts/truetype/dejavu

LAYERS := base collision renderer scenes jobs
MODULES := libpng libdeflate yaml-0.1 jansson freetype2

files = $(sort $(shell find $(1) -name '$(2)' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(1))
module_flags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1) 2>/dev/null))

LIBRARY_SOURCES := $(call files,$(LAYERS),*.c)
PROGRAM_SOURCES := $(call files,cli,*.c)
EXAMPLE_SOURCES := $(filter-out %_test.c,$(call files,examples,*.c))
ONLY ?= tests
TEST_SOURCES := $(sort $(call files,$(ONLY) tests/support,*.c))
GALLERY := $(call files,scenes/gallery,[a-z]*.*)
PUBLIC_HEADERS := $(foreach layer,$(LAYERS),$(if $(wildcard $(layer)/$(layer).h),$(BUILD)/include/tempera/$(layer).h))

# Fused multiply-adds would make pixels differ between machines.
LANGUAGE = -std=c17 -D_GNU_SOURCE -ffp-contract=off -fno-math-errno -pthread -I. -I$(BUILD)/include \
    -DFONT_FOLDER='"$(FONT_FOLDER)"' $(call module_flags,$(MODULES))
STRICT := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
    -Wcast-qual -Wwrite-strings -Wvla -Wformat=2 -Wundef -Wno-overlength-strings
LIBRARIES = $(shell $(PKG_CONFIG) --libs $(MODULES)) -lcsv -lgif -lm -pthread

# A file named for an instruction set is built for it, and is empty on other processors.
ifneq ($(findstring x86_64,$(shell $(CC) -dumpmachine 2>/dev/null)),)
AVX2 := -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt -mpclmul
AVX512 := $(AVX2) -mavx512f -mavx512bw -mavx512dq -mavx512vl
endif
instruction_set = $(if $(filter %_avx2.c,$(1)),$(AVX2))$(if $(filter %_avx512.c,$(1)),$(AVX512))
warnings = $(if $(filter tests/%,$(1)),-Wall,$(STRICT) $(WERROR))

.PHONY: all library test examples format lint
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/tempera
library: $(BUILD)/internal.a

$(BUILD)/include/tempera/%.h:
	@mkdir -p $(@D)
	@ln -sfr $*/$*.h $@

# One GALLERY_FILE(symbol, "name", "path") for each file, for EMBED_FILE.
$(BUILD)/include/gallery_files.h: $(GALLERY) scenes/gallery
	@mkdir -p $(@D)
	@for path in $(GALLERY); do name=$${path##*/}; \
	    echo "GALLERY_FILE(gallery_$$(printf %s $$name | tr -c a-z0-9 _), \"$$name\", \"$$path\")"; done >$@

GENERATED := $(PUBLIC_HEADERS) $(BUILD)/include/gallery_files.h

$(BUILD)/objects/%.o: %.c | $(GENERATED)
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(call warnings,$<) $(call instruction_set,$<) -fPIC -fvisibility=hidden \
	    $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

# The compiler does not list what EMBED_FILE reads.
$(call objects,$(shell grep -l EMBED_FILE $(LIBRARY_SOURCES) $(PROGRAM_SOURCES))): \
    $(GALLERY) $(foreach kind,html css js,$(call files,$(LAYERS) cli,*.$(kind)))

# Every symbol, for the tests.
$(BUILD)/internal.a: $(call objects,$(LIBRARY_SOURCES))
	@rm -f $@
	$(AR) qcs $@ $^

$(BUILD)/tempera: $(call objects,$(PROGRAM_SOURCES)) $(BUILD)/internal.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

$(BUILD)/examples/%: $(BUILD)/objects/examples/%.o $(BUILD)/internal.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

examples: $(patsubst %.c,$(BUILD)/%,$(EXAMPLE_SOURCES))

# make test ONLY=tests/collision builds and runs one folder or file.
test: $(call objects,$(TEST_SOURCES)) $(BUILD)/internal.a | $(if $(wildcard cli/main.c),$(BUILD)/tempera)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) $(shell $(PKG_CONFIG) --libs criterion zlib) -o $(BUILD)/tests
	TEMPERA_SOURCE='$(CURDIR)' TEMPERA_PROGRAM='$(abspath $(BUILD))/tempera' $(BUILD)/tests --timeout 300 $(TEST_FLAGS)

# bench/NAME.c is a program of its own, and may use the peers.
$(BUILD)/objects/bench/%.o: CPPFLAGS += $(call module_flags,cairo)
$(BUILD)/bench/%: $(BUILD)/objects/bench/%.o $(call objects,$(call files,bench/support,*.c)) $(BUILD)/internal.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) $(shell $(PKG_CONFIG) --libs cairo) -lchipmunk -o $@

# make lint FILES='a.c b.c' checks just those.
FILES ?= $(call files,$(LAYERS) cli tests examples bench fuzz,*.[ch])

format:
	@clang-format -i $(FILES)

lint: $(addprefix tidy/,$(filter %.c,$(FILES)))
	@clang-format --dry-run --Werror $(FILES)

tidy/%: | $(GENERATED)
	@clang-tidy --quiet $* -- $(LANGUAGE) $(call module_flags,cairo) $(call instruction_set,$*) -fno-caret-diagnostics

-include $(call files,$(BUILD)/objects,*.d)
