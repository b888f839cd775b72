//! Paths through slot maps. An element is `map.3v1`, or `map[3]` for whatever is in slot 3 now;
//! either way a freeze stays with that element.

use std::any::type_name;

use convar_core::internal::walk::{Bound, Children, Edit, Shape, Step, gone};
use convar_core::{Error, ErrorKind, Result, Walk};
use slotmap::{DenseSlotMap, Key, SlotMap};

use crate::Inspect;

fn slot_and_version(key: impl Key) -> (u32, u32) {
    let bits = key.data().as_ffi();
    (bits as u32, (bits >> 32) as u32)
}

fn step_to<K: Key + Send + Sync + 'static>(key: K) -> Step<'static> {
    let (slot, version) = slot_and_version(key);
    Step::bound_key(&format!("{slot}v{version}"), key)
}

fn next_key<M, K: Key + Send + Sync + 'static, I: Iterator<Item = K>>(
    walk: &mut Walk,
    keys: impl Fn() -> I,
) -> Result<Option<Bound<K>>> {
    let children = |each: &mut Children| {
        let _ = keys().all(|key| each(step_to(key)));
    };
    let bind = |text: &str| {
        let (slot, version) =
            text.split_once('v').map_or((text, None), |(slot, version)| (slot, Some(version)));
        let (slot, version) = (slot.parse(), version.map(str::parse));
        let named = |key: &K| {
            let (its_slot, its_version) = slot_and_version(*key);
            slot == Ok(its_slot)
                && version.as_ref().is_none_or(|version| *version == Ok(its_version))
        };
        keys().find(named).map(step_to).ok_or_else(|| {
            Error::new(ErrorKind::UnknownName, "has no such key; keys look like 3v1")
        })
    };
    walk.respelled((type_name::<M>(), Shape::Map), children, bind)
}

macro_rules! slot_map {
    ($($map:ident)+) => {$(
        impl<K: Key + Send + Sync + 'static, V: Inspect> Inspect for $map<K, V> {
            fn walk(&self, walk: &mut Walk) -> Result<()> {
                let Some(key) = next_key::<Self, K, _>(walk, || self.keys())? else { return Ok(()) };
                self.get(*key).ok_or_else(gone)?.walk(walk)
            }

            fn walk_mut(&mut self, walk: &mut Walk) -> Result<()> {
                if walk.pending_edit().is_none() {
                    let Some(key) = next_key::<Self, K, _>(walk, || self.keys())? else { return Ok(()) };
                    return self.get_mut(*key).ok_or_else(gone)?.walk_mut(walk);
                }
                // A removed element cannot get its key back, and others may refer to it by that key.
                walk.edit(|edit, builder| match edit {
                    Edit::Remove(step) => {
                        step.as_key().and_then(|key| self.remove(*key)).ok_or_else(gone)?;
                        Ok(Edit::Irreversible)
                    }
                    Edit::Clear => {
                        self.clear();
                        Ok(Edit::Irreversible)
                    }
                    Edit::Add(_, data) => Ok(Edit::Remove(step_to(self.insert(V::build(&data, builder)?)))),
                    other => Err(other.unsupported("slot map")),
                })
            }
        }
    )+};
}

slot_map!(SlotMap DenseSlotMap);
