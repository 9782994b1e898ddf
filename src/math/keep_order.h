/* For a kernel that interleaves independent work by hand. It must come before any other header.
 *
 * gcc would move each temporary to its one use, and so undo the interleaving. It would also hoist
 * more out of loops and branches than the registers hold. Before version 12, this pragma also
 * discards options of the command line. */
#ifndef HSIM_MATH_KEEP_ORDER_H
#define HSIM_MATH_KEEP_ORDER_H

#if !defined(__clang__) && __GNUC__ >= 12
#pragma GCC optimize("no-tree-ter", "no-tree-pre", "no-code-hoisting", "no-gcse")
#pragma GCC optimize("no-tree-loop-im", "no-move-loop-invariants")
#endif

#endif
