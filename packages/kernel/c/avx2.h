#ifndef CS_AVX2_H
#define CS_AVX2_H

#include <stdint.h>

/* Compiles a function twice, and has the loader pick the AVX2 version where that can run. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)
#define CS_ALSO_AVX2 __attribute__((target_clones("avx2", "default")))
#else
#define CS_ALSO_AVX2
#endif

#endif
