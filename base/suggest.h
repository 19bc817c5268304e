// Finding the word that the user most likely meant.
#pragma once
#include <stddef.h>
#include <tempera/base.h>

typedef struct {
    const char *typed;
    size_t typed_size;
    const char *const *synonyms; ///< Tempera's words for what was typed, NULL after the last.
    const char *best;            ///< NULL until a word near enough has been offered.
    size_t best_distance;
} suggestion;

suggestion suggestion_for(const char *typed, size_t size);

/// `word` must outlive the suggestion. A synonym is as near as the word itself, and of equally near
/// words, the first wins.
void suggestion_offer(suggestion *search, const char *word);

/// Adds "did you mean ...?" to the last message, if a word was near enough; returns whether so.
bool suggestion_report(const suggestion *search, tempera_report *report);
