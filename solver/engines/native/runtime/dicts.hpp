// Dicts: keys and values in the order that they were put in.
#pragma once
#include "engines/native/runtime/sets.hpp"
#include "engines/native/runtime/streams.hpp"

namespace puzzle {

template <class K, class V> struct DictBuilder {
    Distinct<K> keys;
    Builder<V> values;

    V& operator[](const K& key) {
        const Int at = keys.add(key);
        if (at == values.size) values.push(V{});
        return values.items[at];  // NOLINT(clang-analyzer-core.uninitialized.UndefReturn): every key has a value
    }

    Dict<K, V> dict() const { return {keys.found.list(), values.items, keys.index}; }
};

template <class K, class V> Dict<K, V> dict_of(List<Tuple<K, V>> entries) {
    DictBuilder<K, V> made;
    for (const auto& entry : entries) made[field<0>(entry)] = field<1>(entry);
    return made.dict();
}

template <class K, class V> Dict<K, V> fromkeys(List<K> keys, const V& value) {
    DictBuilder<K, V> made;
    for (const K& key : keys) made[key] = value;
    return made.dict();
}

template <class K> Dict<K, Int> counter(List<K> items) {
    DictBuilder<K, Int> made;
    for (const K& item : items) made[item]++;
    return made.dict();
}

template <class K, class V> INLINE List<K> keys(const Dict<K, V>& dict) { return dict.keys; }
template <class K, class V> INLINE List<V> values(const Dict<K, V>& dict) { return dict.values(); }
template <class K, class V> INLINE auto entries(const Dict<K, V>& dict) { return zip(dict.keys, dict.values()); }

template <class K, class V> Set<Tuple<K, V>> entry_set(const Dict<K, V>& dict) {
    return set_of(collect(entries(dict)));
}

template <class Wanted, class K, class V> INLINE bool is_in(const Wanted& key, const Dict<K, V>& dict) {
    return place_of(dict.keys, dict.index, key) >= 0;
}

template <class K, class V, class Wanted> INLINE V item(const Dict<K, V>& dict, const Wanted& key) {
    const Int at = place_of(dict.keys, dict.index, key);
    return require(at >= 0, "a dict has no such key"), dict.items[at];
}

template <class K, class V> inline Dict<K, V> with_item(const Dict<K, V>& dict, K key, V value) {
    const Int at = place_of(dict.keys, dict.index, key);
    if (at >= 0) return {dict.keys, with_item(dict.values(), at, value).items, dict.index};
    return {concatenate(dict.keys, List<K>{&key, 1}), concatenate(dict.values(), List<V>{&value, 1}).items, nullptr};
}

template <class K, class V> Dict<K, V> merge(const Dict<K, V>& a, const Dict<K, V>& b) {
    if (b.keys.size == 1) return with_item(a, b.keys[0], b.items[0]);
    DictBuilder<K, V> made;
    for (Int at = 0; at < a.keys.size; at++) made[a.keys[at]] = a.items[at];
    for (Int at = 0; at < b.keys.size; at++) made[b.keys[at]] = b.items[at];
    return made.dict();
}

}  // namespace puzzle
