//! Ordered storage whose clones share their entries.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::ids::Id;

/// Parts of one kind, in the order of their ids.
#[derive(Debug, PartialEq)]
pub struct Table<K, V>(Arc<BTreeMap<K, Arc<V>>>);

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<K, V> Clone for Table<K, V> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<K: Id, V: Clone> Table<K, V> {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether this id is in use.
    pub fn contains(&self, id: K) -> bool {
        self.0.contains_key(&id)
    }

    /// The entry with this id.
    pub fn get(&self, id: K) -> Option<&V> {
        self.0.get(&id).map(Arc::as_ref)
    }

    /// The entry to change. It stops being shared, so ask only for those that will change.
    pub fn get_mut(&mut self, id: K) -> Option<&mut V> {
        Arc::make_mut(&mut self.0).get_mut(&id).map(Arc::make_mut)
    }

    /// Every entry with its id.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (K, &V)> + ExactSizeIterator + Clone {
        self.0.iter().map(|(id, value)| (*id, value.as_ref()))
    }

    /// Every entry as it is shared. While a cache holds one, the same pointer means the same value.
    pub fn shared(&self) -> impl ExactSizeIterator<Item = (K, &Arc<V>)> + Clone {
        self.0.iter().map(|(id, value)| (*id, value))
    }

    /// Every id.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = K> + ExactSizeIterator + Clone {
        self.0.keys().copied()
    }

    /// Every entry.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &V> + ExactSizeIterator + Clone {
        self.0.values().map(Arc::as_ref)
    }

    /// Whether one is an untouched clone of the other. Takes no time, unlike `==`.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Adds an entry after all the others.
    pub fn add(&mut self, value: V) -> K {
        let after_last = self.0.last_key_value().map_or(Some(1), |(id, _)| id.number().checked_add(1));
        let first_free = || (1..u32::MAX).find(|&number| !self.contains(K::from_number(number)));
        let id = K::from_number(after_last.or_else(first_free).unwrap_or_default());
        self.insert(id, value);
        id
    }

    /// Adds or replaces the entry with this id.
    pub fn insert(&mut self, id: K, value: V) {
        self.swap(id, Some(Arc::new(value)));
    }

    /// Removes an entry, and says whether it was there.
    pub fn remove(&mut self, id: K) -> bool {
        self.swap(id, None).is_some()
    }

    /// Removes the entries that `keep` refuses.
    pub fn retain(&mut self, mut keep: impl FnMut(K, &V) -> bool) {
        Arc::make_mut(&mut self.0).retain(|id, value| keep(*id, value));
    }

    /// Offers every entry for change. Those that come back the same stay shared.
    pub fn update_all(&mut self, mut change: impl FnMut(K, &mut V))
    where
        V: PartialEq,
    {
        for (id, shared) in Arc::make_mut(&mut self.0) {
            let mut value = V::clone(shared);
            change(*id, &mut value);
            if value != **shared {
                *shared = Arc::new(value);
            }
        }
    }

    pub(super) fn swap(&mut self, id: K, value: Option<Arc<V>>) -> Option<Arc<V>> {
        let entries = Arc::make_mut(&mut self.0);
        match value {
            Some(value) => entries.insert(id, value),
            None => entries.remove(&id),
        }
    }
}

impl<K: Serialize, V: Serialize> Serialize for Table<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, K: Id + Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Table<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        unique_entries(deserializer).map(|entries| Self(Arc::new(entries)))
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
