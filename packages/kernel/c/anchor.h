/* Anchors: a rolling checksum that finds an epoch again after bytes were added or removed. */
#ifndef CS_ANCHOR_H
#define CS_ANCHOR_H

#include "workspace.h"

uint32_t cs_anchor(const uint8_t *data, uint32_t byte_length);

typedef struct {
  /* Pairs of a position and its anchor. */
  uint32_t *pairs;
  size_t room, count;
} cs_hits;

/* Tries each position at which `window` bytes fit, until `hits` is full. Returns how many it tried. */
size_t cs_find_anchors(cs_hits *hits, cs_workspace *workspace, const uint8_t *data, size_t length, uint32_t window,
                       const uint32_t *sorted, size_t count);

#endif
