//! Paths through maps. A key is any type with a console type.

use std::any::type_name;
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};

use convar_core::internal::excerpt;
use convar_core::internal::walk::{Bound, Builder, Children, Edit, Held, Shape, Step};
use convar_core::{ConsoleType, Data, Error, FieldData, Result, Walk, Words};

use super::Inspect;
use crate::ConsoleValue;
use crate::edits::edit_whole;

fn parse_key<K: ConsoleValue>(text: &str) -> Result<K> {
    K::Type::set(Words::verbatim(text), &FieldData::None).map_err(|error| error.quoting(text))
}

fn step_to<K: ConsoleValue>(key: &K) -> Step<'static> {
    let mut text = String::new();
    K::Type::get(key, &FieldData::None, &mut text);
    Step::bound_key(&text, key.clone())
}

#[inline]
fn next_key<'a, M, K: ConsoleValue, I: Iterator<Item = &'a K>>(
    walk: &mut Walk,
    keys: impl Fn() -> I,
) -> Result<Option<Bound<K>>> {
    let children = |each: &mut Children| {
        let _ = keys().all(|key| each(step_to(key)));
    };
    walk.respelled((type_name::<M>(), Shape::Map), children, |text| {
        Ok(step_to(&parse_key::<K>(text)?))
    })
}

macro_rules! map {
    ($(impl<$($hasher:ident)?> $map:ty where K: [$($bound:tt)+];)+) => {$(
        impl<K: ConsoleValue + $($bound)+, V: Inspect + 'static $(, $hasher: BuildHasher + Default + 'static)?> Inspect for $map {
            fn walk(&self, walk: &mut Walk) -> Result<()> {
                let Some(key) = next_key::<Self, K, _>(walk, || self.keys())? else { return Ok(()) };
                self.get(&*key).ok_or_else(|| key.missing())?.walk(walk)
            }

            fn walk_mut(&mut self, walk: &mut Walk) -> Result<()> {
                if walk.pending_edit().is_none() {
                    let Some(key) = next_key::<Self, K, _>(walk, || self.keys())? else { return Ok(()) };
                    return self.get_mut(&*key).ok_or_else(|| key.missing())?.walk_mut(walk);
                }
                walk.edit(|edit, builder| {
                    let (key, value): (K, V) = match edit {
                        Edit::Remove(step) => {
                            let removed = self.remove(&parse_key::<K>(&step.text())?).ok_or_else(super::gone)?;
                            return Ok(Edit::Insert(step, Held::new(removed)));
                        }
                        Edit::Insert(step, held) => (parse_key(&step.text())?, held.take()?),
                        Edit::Add(Some(key), data) => (parse_key(&key)?, V::build(&data, builder)?),
                        other => return edit_whole(self, other, || Some(Self::default())),
                    };
                    let step = step_to(&key);
                    if self.contains_key(&key) {
                        return Err(Error::invalid(format_args!("the key \"{}\" is taken", excerpt(&step.text()))));
                    }
                    self.insert(key, value);
                    Ok(Edit::Remove(step))
                })
            }

            fn build(data: &Data, builder: &Builder) -> Result<Self> {
                let Data::Map(entries) = data else { return Err(Error::expected("a table")) };
                entries.iter().map(|(key, data)| Ok((parse_key(key)?, V::build(data, builder)?))).collect()
            }
        }
    )+};
}

map! {
    impl<> BTreeMap<K, V> where K: [Ord];
    impl<S> HashMap<K, V, S> where K: [Hash + Eq];
}
