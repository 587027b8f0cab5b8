// Integers and memory for the planner's kernel, which is built with no standard headers and has no global state.
#pragma once

#ifdef __linux__
extern "C" int madvise(void*, __SIZE_TYPE__, int);
#endif

namespace planning {

using Size = __SIZE_TYPE__;
using Int = __INT64_TYPE__;
using Bits = __UINT64_TYPE__;
using Index = __UINT32_TYPE__;
using Byte = unsigned char;

constexpr Int never = Int{1} << 40;  // the cost from a dead end
constexpr Byte dead_entry = 255;

constexpr Int larger(Int a, Int b) { return a > b ? a : b; }
constexpr Int smaller(Int a, Int b) { return a < b ? a : b; }

// `kernel.py` has the same numbers.
enum class Status : Int { paused, found, exhausted, gave_up };

template <class Act> [[gnu::always_inline]] inline void each_bit(Bits bits, Int first, Act act) {
    for (; bits; bits &= bits - 1) act(first + __builtin_ctzll(bits));
}

// For tables with random access.
inline void prefer_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] Int size) {
#ifdef __linux__
    constexpr int huge_pages = 14;
    const Int lead = static_cast<Int>(reinterpret_cast<Size>(block) & 4095);
    if (size >= 4 << 20) madvise(static_cast<Byte*>(block) - lead, size + lead, huge_pages);
#endif
}

// All zeros is an empty one. Its owner calls `clear`, so that vectors can hold vectors.
template <class T> struct Vector {
    T* items;
    Int size, capacity;

    T& operator[](Int at) const { return items[at]; }
    T* begin() const { return items; }
    T* end() const { return items + size; }

    // Makes room for more items, if that fits in `room` bytes, and takes them from it.
    bool reserve(Int more, Int& room) { return size + more <= capacity || grow(size + more, room); }

    [[gnu::noinline]] bool grow(Int needed, Int& room) {
        const Int wanted = needed + needed / 4 + 16, bytes = (wanted - capacity) * static_cast<Int>(sizeof(T));
        void* made = bytes <= room ? __builtin_realloc(items, wanted * sizeof(T)) : nullptr;
        if (!made) return false;
        items = static_cast<T*>(made);
        capacity = wanted;
        room -= bytes;
        return true;
    }

    bool push(const T& item, Int& room) {
        if (!reserve(1, room)) return false;
        items[size++] = item;
        return true;
    }

    void clear() {
        __builtin_free(items);
        *this = {};
    }
};

// A priority queue for small priorities, last in first out among equals. `least` never falls.
struct Buckets {
    Vector<Vector<Index>> buckets;
    Int least, count;

    bool push(Int priority, Index item, Int& room) {
        priority = larger(priority, least);
        while (buckets.size <= priority)
            if (!buckets.push({}, room)) return false;
        count++;
        return buckets[priority].push(item, room);
    }

    // Moves on to the first bucket that has an item.
    bool advance() {
        while (count && !buckets[least].size) buckets[least++].clear();
        return count > 0;
    }

    bool has_more_here() const { return buckets[least].size > 0; }

    Index pop() {
        count--;
        return buckets[least][--buckets[least].size];
    }

    void clear() {
        for (auto& bucket : buckets) bucket.clear();
        buckets.clear();
    }
};

}  // namespace planning
