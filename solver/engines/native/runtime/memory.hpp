// Blocks from the C library, arenas for values, and vectors for searches. All zeros is the empty one of each.
#pragma once
#include "engines/native/runtime/host.hpp"

namespace puzzle {

constexpr Int most_items = 1LL << 40;

INLINE void require(bool condition, const char* why = failed_operation) {
    if (__builtin_expect(!condition, 0)) fail(why);
}

// Gives the value, or fails if computing it read off the board.
template <class T> INLINE T on_the_board(T value) { return require(!off_board, "a cell is off the board"), value; }

// Every block is on one list, so that stopping can free them all without running destructors.
struct Block {
    Block* before;
    Block* after;
};
inline Block* newest_block;

inline void unlist(Block* block) {
    if (block->before) block->before->after = block->after;
    (block->after ? block->after->before : newest_block) = block->before;
}

inline void* enlist(Block* block) {
    *block = {newest_block, nullptr};
    if (newest_block) newest_block->after = block;
    newest_block = block;
    return block + 1;
}

// The block with another size. A new one is all zeros.
[[gnu::noinline]] inline void* resized(void* old, Int old_size, Int size) {
    if (size - old_size > megabyte) ask(Request::room, size - old_size);
    Block* block = old ? static_cast<Block*>(old) - 1 : nullptr;
    if (block) unlist(block);
    void* made = block ? __builtin_realloc(block, size + sizeof(Block)) : __builtin_calloc(size + sizeof(Block), 1);
    if (!made) {
        __builtin_free(block);
        stop(Status::out_of_memory);
    }
    return enlist(static_cast<Block*>(made));
}

[[gnu::noinline]] inline void discard(void* data) {
    if (!data) return;
    unlist(static_cast<Block*>(data) - 1);
    __builtin_free(static_cast<Block*>(data) - 1);
}

struct Arena {
    struct Chunk {
        Chunk* next;
        Byte* end;
        Byte* start() { return reinterpret_cast<Byte*>(this + 1); }
    };
    struct Mark {
        Chunk* chunk;
        Byte* top;
    };
    Byte* top;
    Byte* end;
    Chunk* chunk;
    Chunk* first;

    template <class T> INLINE T* take(Int count) {
        const Int size = (count * static_cast<Int>(sizeof(T)) + 7) & ~7LL;
        if (__builtin_expect(size > end - top, 0)) move_on(size);
        if (size > 2048) spend(size >> 3);
        note_taken(top, size);
        top += size;
        return reinterpret_cast<T*>(top - size);
    }

    INLINE Mark mark() {
        if (!chunk) move_on(0);
        return {chunk, top};
    }

    INLINE void release(Mark to) {
        chunk = to.chunk;
        top = to.top;
        end = chunk->end;
        note_released(top, end - top);
    }

    // Gives back the large chunks that are not in use.
    void shrink() {
        for (Chunk* each = chunk; each->next; each = each->next)
            if (each->next->end - each->next->start() > 4 * megabyte) return drop(each->next);
    }

    void clear() {
        if (first) release({first, first->start()});
    }

    bool owns(const void* data) const {
        const Bits at = reinterpret_cast<Bits>(data);
        for (Chunk* each = first; each; each = each->next)
            if (at >= reinterpret_cast<Bits>(each) && at < reinterpret_cast<Bits>(each->end)) return true;
        return false;
    }

    // Whether the data has been taken since the mark.
    bool owns(const void* data, Mark since) const {
        const Arena later = {top, end, chunk, since.chunk->next};
        const Bits at = reinterpret_cast<Bits>(data);
        return (at >= reinterpret_cast<Bits>(since.top) && at < reinterpret_cast<Bits>(since.chunk->end)) ||
               later.owns(data);
    }

    Int taken_since(Mark since) const {
        Int bytes = 0;
        for (; since.chunk != chunk; since = {since.chunk->next, since.chunk->next->start()})
            bytes += since.chunk->end - since.top;
        return bytes + (top - since.top);
    }

    RARE void move_on(Int size) {
        Chunk*& link = chunk ? chunk->next : first;
        if (link && link->end - link->start() < size) drop(link);
        if (!link) {
            const Int usual = chunk ? chunk->end - chunk->start() : 0;
            const Int next = usual < 8192 ? 8192 : usual < 16 * megabyte ? 2 * usual : usual / 16 * 8;
            const Int room = size > next ? size : next;
            link = static_cast<Chunk*>(resized(nullptr, 0, room + static_cast<Int>(sizeof(Chunk))));
            link->end = link->start() + room;
        }
        release({link, link->start()});
    }

    static void drop(Chunk*& link) {
        while (Chunk* gone = link) {
            link = gone->next;
            discard(gone);
        }
    }
};

struct OwnArena : Arena {
    OwnArena() : Arena{} {}
    OwnArena(const OwnArena&) = delete;
    ~OwnArena() { drop(first); }
};

inline Arena scratch;   // temporary values; reset after each state
inline Arena per_case;  // lets that depend on a judge's case
inline Arena lasting;   // other lets, which last for the whole run

template <class T> INLINE T* make(Int count) { return scratch.take<T>(count); }

// Frees the garbage of one turn of a loop, unless something that is still wanted was made in that turn.
inline Int values_cached;
struct Turn {
    Arena::Mark mark = scratch.mark();
    Int stamp = values_cached;

    INLINE void end(Int gathered = 0) {
        if (stamp == values_cached + gathered) return scratch.release(mark);
        mark = scratch.mark();
        stamp = values_cached + gathered;
    }
};

// Lasts as long as a search. What was cached for the search's states is then no reason for an outer loop to keep
// garbage.
struct OwnFrames {
    Int cached_before = values_cached;
    ~OwnFrames() { values_cached = cached_before; }
};

template <class T> struct Vector {
    T* items = nullptr;
    Int size = 0;
    Int room = 0;

    Vector() = default;
    Vector(const Vector&) = delete;
    ~Vector() { discard(static_cast<void*>(items)); }
    T& operator[](Int at) const { return items[at]; }
    T* begin() const { return items; }
    T* end() const { return items + size; }
    T& last() const { return items[size - 1]; }
    Int bytes() const { return room * static_cast<Int>(sizeof(T)); }

    INLINE T& extend(Int count = 1) {
        if (__builtin_expect(size + count > room, 0)) grow(size + count);
        size += count;
        return items[size - count];
    }

    INLINE void push(T item) { extend() = item; }

    RARE void grow(Int least) {
        // Beside Python, glibc copies a block of under 32 MB to grow it. A larger one is only mapped again.
        constexpr Int doubled_below = (has_python ? 16 : 1) * megabyte;
        const Int wanted = least + (bytes() < doubled_below ? room + 64 : room / 4);
        items = static_cast<T*>(resized(static_cast<void*>(items), bytes(), wanted * static_cast<Int>(sizeof(T))));
        room = wanted;
    }

    // Adds zeros up to this size.
    [[gnu::noinline]] void pad(Int count) {
        if (const Int more = count - size; more > 0)
            __builtin_memset(static_cast<void*>(&extend(more)), 0, more * sizeof(T));
    }

    [[gnu::noinline]] void zeros(Int count) {
        discard(static_cast<void*>(items));
        items = nullptr;
        items = static_cast<T*>(resized(nullptr, 0, count * static_cast<Int>(sizeof(T))));
        size = room = count;
        prefer_huge_pages(reinterpret_cast<Block*>(items) - 1, bytes());
    }
};

// A global that starts afresh, as all zeros, in each run.
template <class T> struct PerRun {
    T* value;
    Int run;

    INLINE T* operator->() {
        if (__builtin_expect(run != run_number, 0)) {
            value = lasting.take<T>(1);
            __builtin_memset(static_cast<void*>(value), 0, sizeof(T));
            run = run_number;
        }
        return value;
    }
};

// Runs `work`, and frees all that it took however it ends.
inline Status run(void (*work)()) {
    run_number++;
    off_board = false;
    before_failing = nullptr;
    const Status status = guarded(work);
    while (Block* block = newest_block) {
        newest_block = block->before;
        __builtin_free(block);
    }
    scratch = per_case = lasting = Arena{};
    return status;
}

}  // namespace puzzle
