/* The tree whose leaves are the epochs' seeds: the paper's SC, SO and SR. */
#ifndef CS_SEED_TREE_H
#define CS_SEED_TREE_H

#include "coldseal.h"

#define CS_MAX_DEPTH 22

/* Covers the indices from position * 2^height, for 2^height. */
typedef struct {
  uint8_t seed[CS_SEED_BYTES];
  uint8_t height;
  uint32_t position;
} cs_seed_node;

void cs_seed_root(cs_seed_node *root, const uint8_t secret[CS_HASH_BYTES], uint32_t capacity);

/* Replaces `node` with its descendant at `height` that covers `index`. */
void cs_seed_descend(cs_seed_node *node, uint8_t height, uint32_t index);

/* The height of the node that signing `index` discloses: the highest that covers nothing later. */
uint8_t cs_seed_disclosed_height(uint32_t index);

/* The seeds of the indices [from, to), which `node` covers. About one hash each. */
void cs_seed_range(uint8_t *seeds, const cs_seed_node *node, uint32_t from, uint32_t to);

#endif
