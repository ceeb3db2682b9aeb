//! Ordered storage whose clones share their entries.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::ids::Id;

/// Parts of one kind, in the order of their ids. The id of a removed entry is not given to a new one.
#[derive(Debug)]
pub struct Table<K, V> {
    entries: Arc<BTreeMap<K, Arc<V>>>,
    /// The highest number that any entry has had.
    highest: u32,
}

/// Only the entries count.
impl<K: PartialEq, V: PartialEq> PartialEq for Table<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self { entries: Arc::default(), highest: 0 }
    }
}

impl<K, V> Clone for Table<K, V> {
    fn clone(&self) -> Self {
        Self { entries: Arc::clone(&self.entries), highest: self.highest }
    }
}

impl<K: Id, V: Clone> Table<K, V> {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether this id is in use.
    pub fn contains(&self, id: K) -> bool {
        self.entries.contains_key(&id)
    }

    /// The entry with this id.
    pub fn get(&self, id: K) -> Option<&V> {
        self.entries.get(&id).map(Arc::as_ref)
    }

    /// The entry to change. It stops being shared, so ask only for those that will change.
    pub fn get_mut(&mut self, id: K) -> Option<&mut V> {
        Arc::make_mut(&mut self.entries).get_mut(&id).map(Arc::make_mut)
    }

    /// Every entry with its id.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (K, &V)> + ExactSizeIterator + Clone {
        self.entries.iter().map(|(id, value)| (*id, value.as_ref()))
    }

    /// Every entry as it is shared. While a cache holds one, the same pointer means the same value.
    pub fn shared(&self) -> impl ExactSizeIterator<Item = (K, &Arc<V>)> + Clone {
        self.entries.iter().map(|(id, value)| (*id, value))
    }

    /// Every id.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = K> + ExactSizeIterator + Clone {
        self.entries.keys().copied()
    }

    /// Every entry.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &V> + ExactSizeIterator + Clone {
        self.entries.values().map(Arc::as_ref)
    }

    /// Whether one is an untouched clone of the other. Takes no time, unlike `==`.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.entries, &other.entries)
    }

    /// The id that the next entry will get, if that does not simply follow the last entry's, because
    /// later ones have been removed. A file records it.
    pub fn next_id_after_gap(&self) -> Option<K> {
        let last = self.ids().next_back().map_or(0, K::number);
        self.highest.checked_add(1).filter(|_| self.highest > last).map(K::from_number)
    }

    /// Keeps every id below this one from being given to a new entry.
    pub fn reserve_ids_below(&mut self, next: K) {
        self.highest = self.highest.max(next.number().saturating_sub(1));
    }

    /// Adds an entry after all the others.
    pub fn add(&mut self, value: V) -> K {
        let after_last = self.highest.checked_add(1);
        let first_free = || (1..u32::MAX).find(|&number| !self.contains(K::from_number(number)));
        let id = K::from_number(after_last.or_else(first_free).unwrap_or_default());
        self.insert(id, value);
        id
    }

    /// Adds or replaces the entry with this id.
    pub fn insert(&mut self, id: K, value: V) {
        self.highest = self.highest.max(id.number());
        self.swap(id, Some(Arc::new(value)));
    }

    /// Removes an entry, and says whether it was there.
    pub fn remove(&mut self, id: K) -> bool {
        self.swap(id, None).is_some()
    }

    /// Removes the entries that `keep` refuses.
    pub fn retain(&mut self, mut keep: impl FnMut(K, &V) -> bool) {
        Arc::make_mut(&mut self.entries).retain(|id, value| keep(*id, value));
    }

    /// Offers every entry for change. Those that come back the same stay shared.
    pub fn update_all(&mut self, mut change: impl FnMut(K, &mut V))
    where
        V: PartialEq,
    {
        for (id, shared) in Arc::make_mut(&mut self.entries) {
            let mut value = V::clone(shared);
            change(*id, &mut value);
            if value != **shared {
                *shared = Arc::new(value);
            }
        }
    }

    pub(super) fn highest(&self) -> u32 {
        self.highest
    }

    /// Undo puts back the number that went with the old entries. It never falls below one in use.
    pub(super) fn swap_highest(&mut self, highest: u32) -> u32 {
        let last = self.ids().next_back().map_or(0, K::number);
        std::mem::replace(&mut self.highest, highest.max(last))
    }

    pub(super) fn swap(&mut self, id: K, value: Option<Arc<V>>) -> Option<Arc<V>> {
        let entries = Arc::make_mut(&mut self.entries);
        match value {
            Some(value) => entries.insert(id, value),
            None => entries.remove(&id),
        }
    }
}

impl<K: Serialize, V: Serialize> Serialize for Table<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.entries.serialize(serializer)
    }
}

impl<'de, K: Id + Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Table<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entries = unique_entries::<D, K, _>(deserializer)?;
        let highest = entries.keys().next_back().map_or(0, |id| id.number());
        Ok(Self { entries: Arc::new(entries), highest })
    }
}

/// Reads a map, refusing a repeated key, which would otherwise drop an entry in silence.
pub(super) fn unique_entries<'de, D, K, V>(deserializer: D) -> Result<BTreeMap<K, V>, D::Error>
where
    D: Deserializer<'de>,
    K: Ord + fmt::Display + Deserialize<'de>,
    V: Deserialize<'de>,
{
    struct Entries<K, V>(PhantomData<(K, V)>);

    impl<'de, K: Ord + fmt::Display + Deserialize<'de>, V: Deserialize<'de>> de::Visitor<'de> for Entries<K, V> {
        type Value = BTreeMap<K, V>;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("numbered entries, as in { 1: (…), 2: (…) }")
        }

        fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut entries = BTreeMap::new();
            while let Some(key) = map.next_key::<K>()? {
                if entries.contains_key(&key) {
                    return Err(de::Error::custom(format!("number {key} is used twice")));
                }
                entries.insert(key, map.next_value()?);
            }
            Ok(entries)
        }
    }

    deserializer.deserialize_map(Entries(PhantomData))
}
