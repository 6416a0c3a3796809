#include "seed_tree.h"

#include <string.h>

#include "bytes.h"
#include "sha256.h"

static void split(cs_seed_node children[2], const cs_seed_node *node) {
  uint8_t place[5], halves[CS_HASH_BYTES];
  cs_sha256 hash;
  place[0] = node->height;
  cs_put32(place + 1, node->position);
  cs_sha256_start(&hash, CS_TAG_SEED_TREE);
  cs_sha256_update(&hash, node->seed, CS_SEED_BYTES);
  cs_sha256_update(&hash, place, sizeof place);
  cs_sha256_finish(halves, &hash);
  for (uint8_t side = 0; side < 2; side++) {
    memcpy(children[side].seed, halves + side * CS_SEED_BYTES, CS_SEED_BYTES);
    children[side].height = (uint8_t)(node->height - 1);
    children[side].position = 2 * node->position + side;
  }
  cs_wipe(halves, sizeof halves);
}

void cs_seed_root(cs_seed_node *root, const uint8_t secret[CS_HASH_BYTES], uint32_t capacity) {
  uint8_t whole[CS_HASH_BYTES];
  cs_sha256 hash;
  cs_sha256_start(&hash, CS_TAG_ROOT_SEED);
  cs_sha256_update(&hash, secret, CS_HASH_BYTES);
  cs_sha256_finish(whole, &hash);
  memcpy(root->seed, whole, CS_SEED_BYTES);
  cs_wipe(whole, sizeof whole);
  root->position = 0;
  for (root->height = 0; (1ul << root->height) < capacity;) root->height++;
}

void cs_seed_descend(cs_seed_node *node, uint8_t height, uint32_t index) {
  cs_seed_node children[2];
  while (node->height > height) {
    split(children, node);
    *node = children[index >> children[0].height & 1];
  }
  cs_wipe(children, sizeof children);
}

uint8_t cs_seed_disclosed_height(uint32_t index) {
  uint8_t height = 0;
  while (index >> height & 1) height++;
  return height;
}

void cs_seed_range(uint8_t *seeds, const cs_seed_node *node, uint32_t from, uint32_t to) {
  cs_seed_node children[2];
  if (from >= to) return;
  if (node->height == 0) {
    memcpy(seeds, node->seed, CS_SEED_BYTES);
    return;
  }
  split(children, node);
  uint32_t middle = children[1].position << children[1].height;
  if (middle < from) middle = from;
  if (middle > to) middle = to;
  cs_seed_range(seeds, &children[0], from, middle);
  cs_seed_range(seeds + (size_t)(middle - from) * CS_SEED_BYTES, &children[1], middle, to);
  cs_wipe(children, sizeof children);
}
