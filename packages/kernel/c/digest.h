#ifndef CS_DIGEST_H
#define CS_DIGEST_H

#include "workspace.h"

/* The digests of consecutive epochs. `framed` says which ones' bytes fit their shapes. The caller has
 * checked that `data` holds them all, and that no count exceeds CS_MAX_ENTRIES. */
void cs_digest_epochs(uint8_t *digests, uint8_t *framed, cs_workspace *workspace, const uint8_t *data,
                      const cs_shape *shapes, const uint8_t *seeds, size_t count);

#endif
