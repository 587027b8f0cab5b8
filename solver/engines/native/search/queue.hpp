// A priority queue that is first in, first out among equals.
//
// Nodes of one priority wait in a bucket, and the buckets in a heap, so small costs hardly touch the heap.
#pragma once
#include "engines/native/runtime/pool.hpp"

namespace puzzle {

struct Queue {
    struct Entry {
        unsigned node, next;
    };
    struct Bucket {
        Int bound, estimate, age;
        unsigned first, last;  // entries; 0 is none
    };
    struct InHeap {
        Int bound;  // the bucket's, which settles most comparisons without a look at it
        unsigned bucket;
    };

    static constexpr int recent_count = 256;
    Vector<Entry> entries;
    Vector<Bucket> buckets;
    Vector<InHeap> heap;
    Vector<unsigned> spare_buckets;
    unsigned recent[recent_count] = {};  // the youngest bucket of some priorities
    unsigned spare_entry = 0;
    Int age = 0;

    Queue() {
        entries.push({});
        buckets.push({});
    }

    bool is_empty() const { return !heap.size; }
    const Bucket& best() const { return buckets[heap[0].bucket]; }

    INLINE void push(Int node, Int bound, Int estimate) {
        unsigned entry = spare_entry;
        if (entry) spare_entry = entries[entry].next;
        else entry = entries.size, entries.extend();
        entries[entry] = {static_cast<unsigned>(node), 0};
        unsigned& hint = recent[(static_cast<Bits>(bound) + 37ULL * estimate) % recent_count];
        Bucket& bucket = buckets[hint];
        if (bucket.first && bucket.bound == bound && bucket.estimate == estimate)
            bucket.last = entries[bucket.last].next = entry;
        else open(hint, {bound, estimate, age++, entry, entry});
    }

    INLINE Int pop() {
        Bucket& bucket = buckets[heap[0].bucket];
        const unsigned entry = bucket.first;
        bucket.first = entries[entry].next;
        entries[entry].next = spare_entry;
        spare_entry = entry;
        if (!bucket.first) close();
        return entries[entry].node;
    }

    INLINE bool is_before(InHeap one, InHeap other) const {
        if (__builtin_expect(one.bound != other.bound, 1)) return one.bound < other.bound;
        const Bucket &a = buckets[one.bucket], &b = buckets[other.bucket];
        return a.estimate != b.estimate ? a.estimate < b.estimate : a.age < b.age;
    }

    [[gnu::noinline]] void open(unsigned& hint, Bucket bucket) {
        if (spare_buckets.size) hint = spare_buckets[--spare_buckets.size];
        else hint = buckets.size, buckets.extend();
        buckets[hint] = bucket;
        heap.extend();
        sift_up(heap.size - 1, {bucket.bound, hint});
    }

    INLINE void sift_up(Int at, InHeap moved) {
        for (; at && is_before(moved, heap[(at - 1) / 2]); at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
        heap[at] = moved;
    }

    // The gap goes all the way down before the last place fills it, since that nearly always belongs near the bottom.
    [[gnu::noinline]] void close() {
        spare_buckets.push(heap[0].bucket);
        const Int size = --heap.size;
        Int at = 0;
        for (Int child = 1; child < size; at = child, child = 2 * at + 1) {
            child += child + 1 < size && is_before(heap[child + 1], heap[child]) ? 1 : 0;
            heap[at] = heap[child];
        }
        sift_up(at, heap[size]);
    }
};

}  // namespace puzzle
