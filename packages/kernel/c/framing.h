/* Dividing bytes into entries and epochs. */
#ifndef CS_FRAMING_H
#define CS_FRAMING_H

#include "log_layer.h"

/* `cs_entry_ends` may write this many items more than it was asked for. */
#define CS_ENDS_SLACK 66

/* Where each whole entry at the front of `data` stops, for at most `most` of them. Returns how many. */
uint32_t cs_entry_ends(uint32_t *ends, uint32_t most, const uint8_t *data, uint32_t length, const cs_shape *layout);

/* Fills `shapes` with epochs like `full`, whose count is the most that one may hold. Returns how many. */
size_t cs_split_epochs(cs_shape *shapes, size_t room, uint32_t *scratch_ends, const uint8_t *data, size_t length,
                       cs_shape full, int last);

size_t cs_count_lines(const uint8_t *data, size_t length);

#endif
