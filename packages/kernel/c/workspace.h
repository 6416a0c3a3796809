#ifndef CS_WORKSPACE_H
#define CS_WORKSPACE_H

#include "framing.h"
#include "queue.h"

#define CS_FILTER_MAX_BITS 24

/* One thread's scratch memory. It starts as zeros, and only the pages in use are ever touched. */
typedef struct {
  cs_queue queue;
  union {
    struct {
      uint8_t entry_seeds[(CS_MAX_ENTRIES + 1) * CS_SEED_BYTES];
      uint8_t digest_messages[CS_MAX_ENTRIES * CS_HASH_BYTES + (CS_BATCH + 1) * 128];
      uint32_t entry_ends[CS_MAX_ENTRIES + 1 + CS_ENDS_SLACK];
    };
    uint8_t anchor_filter[1 << (CS_FILTER_MAX_BITS - 3)];
  };
} cs_workspace;

/* Supplied by the addon and by the WebAssembly entry. Null if memory ran out. */
cs_workspace *cs_thread_workspace(void);

#endif
