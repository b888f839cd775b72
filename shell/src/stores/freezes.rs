//! A *freeze* is a value that each `tick` writes back to its place.

use std::collections::BTreeMap;
use std::ops::Bound;

use convar_core::internal::write::convert_value;
use convar_core::internal::{TextSource, cheats, limits, names, registry};
use convar_core::{Flags, Printable, Result};

use crate::expr::expression::Expression;
use crate::path::place::{PathKey, Place};
use crate::path::read::LeafValue;
use crate::support::context::Context;
use crate::support::redaction::{MASK, mask};

pub const MAX_FREEZES: usize = 250_000;

#[derive(Clone)]
pub struct Freeze {
    pub place: Place<'static>,
    pub held: LeafValue,
    pub text_source: TextSource,
    /// What it follows instead of `held`.
    pub rule: Option<Box<Rule>>,
    pub state: FreezeState,
    /// The epoch in which a statement last wrote it back.
    pub restored_epoch: u64,
    id: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FreezeState {
    Active,
    /// Its target is currently absent.
    Dormant,
    /// It no longer counts, and the next compaction removes it.
    Ended,
}

#[derive(Clone)]
pub enum Rule {
    Expression {
        expression: Box<Expression<'static>>,
        /// For a member of a struct: which of how many scalars of the result is its own.
        scalar: Option<(usize, usize)>,
        text: std::sync::Arc<str>,
        context: Context,
    },
    /// One coordinate of the pointer.
    Pointer { axis: usize },
}

impl Freeze {
    pub fn new(
        place: Place<'static>,
        held: LeafValue,
        text_source: TextSource,
        rule: Option<Box<Rule>>,
    ) -> Self {
        Self {
            place,
            held,
            text_source,
            rule,
            state: FreezeState::Active,
            restored_epoch: 0,
            id: 0,
        }
    }

    /// Converts the held text of a placeholder, if its name has been declared since.
    pub fn migrate_placeholder(&mut self) -> Result<()> {
        if let Some(variable) = self.place.whole_variable()
            && !variable.ty().info.is_same_type(self.held.ty.info)
            && let Some(placeholder) = registry::find_placeholder(variable.name())
        {
            let value = convert_value(placeholder, &self.held.value)?;
            self.held = LeafValue { ty: variable.ty(), value, flags: variable.flags() };
        }
        Ok(())
    }

    /// The line that `frozen` prints.
    pub fn describe(&self) -> String {
        let flags = self.place.variable().map_or(self.held.flags, |variable| variable.flags());
        let value = match self.rule.as_deref() {
            _ if flags.contains(Flags::SECRET) => format!("= {MASK}"),
            None => format!("= {}", Printable(&self.held.to_text())),
            Some(Rule::Expression { text, .. }) => format!("follows {}", Printable(&mask(text))),
            Some(Rule::Pointer { .. }) => "follows the pointer".into(),
        };
        format!(
            "{} {value}{}",
            self.place,
            if self.state == FreezeState::Dormant { " (dormant)" } else { "" }
        )
    }
}

#[derive(Default)]
pub struct Freezes {
    /// Sorted by id, which is the order in which `tick` writes them. It includes ended ones.
    list: Vec<Freeze>,
    /// The id of each freeze that has not ended. The keys below a path are a contiguous range.
    ids: BTreeMap<PathKey, u64>,
    last_id: u64,
    seen_revocation_count: u64,
}

impl Freezes {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Freeze> {
        self.list.iter().filter(|freeze| freeze.state != FreezeState::Ended)
    }

    /// All freezes in order, including ended ones. [`Freezes::add`] does not move them.
    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [Freeze] {
        &mut self.list
    }

    /// Checks that all of `places` can be frozen. One that is frozen already needs no more capacity.
    pub fn check_capacity(&self, places: &[Place]) -> Result<()> {
        let capacity = MAX_FREEZES.saturating_sub(self.ids.len());
        let is_new = |place: &&Place| !self.ids.contains_key(&place.get_key());
        if places.len() > MAX_FREEZES
            || places.len() > capacity && places.iter().filter(is_new).count() > capacity
        {
            return Err(limits::exceeded("the number of freezes", "250,000"));
        }
        Ok(())
    }

    /// Adds `freeze`, and ends those at or below its place.
    pub fn add(&mut self, mut freeze: Freeze) {
        let key = freeze.place.get_key();
        self.find_below(&key).into_iter().for_each(|index| self.end(index));
        self.last_id += 1;
        (freeze.id, freeze.state) = (self.last_id, FreezeState::Active);
        self.ids.insert(key, freeze.id);
        self.list.push(freeze);
    }

    fn find_index(&self, id: &u64) -> Option<usize> {
        self.list.binary_search_by_key(id, |freeze| freeze.id).ok()
    }

    /// The indices of the freezes at or below the path with `key`.
    pub fn find_below(&self, key: &[u64]) -> Vec<usize> {
        let entries = self.ids.range::<[u64], _>((Bound::Included(key), Bound::Unbounded));
        entries
            .take_while(|entry| entry.0.starts_with(key))
            .filter_map(|entry| self.find_index(entry.1))
            .collect()
    }

    /// The indices of the freezes above, at or below the path with `key`.
    pub fn find_overlapping(&self, key: &[u64]) -> Vec<usize> {
        let mut indices = self.find_below(key);
        indices.extend(
            (1..key.len()).filter_map(|length| self.find_index(self.ids.get(&key[..length])?)),
        );
        indices
    }

    pub fn has_overlapping(&self, key: &[u64]) -> bool {
        let next = self.ids.range::<[u64], _>((Bound::Included(key), Bound::Unbounded)).next();
        next.is_some_and(|entry| entry.0.starts_with(key))
            || (1..key.len()).any(|length| self.ids.contains_key(&key[..length]))
    }

    /// The indices of the freezes that satisfy `predicate`.
    pub fn find_matching(&self, predicate: impl Fn(&Freeze) -> bool) -> Vec<usize> {
        let is_match = |freeze: &Freeze| freeze.state != FreezeState::Ended && predicate(freeze);
        (0..self.list.len()).filter(|&index| is_match(&self.list[index])).collect()
    }

    /// The indices of the freezes whose printed path is `text` or lies below it. It finds dormant ones.
    pub fn find_by_text(&self, text: &str) -> Vec<usize> {
        self.find_matching(|freeze| {
            let path = freeze.place.to_string();
            names::starts_with(&path, text)
                && matches!(path.as_bytes().get(text.len()), None | Some(b'.' | b'['))
        })
    }

    /// The indices of the freezes on cheats, if cheats were disabled since the last call.
    #[inline]
    pub fn find_revoked(&mut self) -> Vec<usize> {
        let count = cheats::get_revocation_count();
        if std::mem::replace(&mut self.seen_revocation_count, count) == count {
            return Vec::new();
        }
        self.find_matching(|freeze| freeze.held.flags.contains(Flags::CHEAT))
    }

    /// Ends the freeze at `index`. Indices stay valid until [`Freezes::compact`].
    pub fn end(&mut self, index: usize) {
        let freeze = &mut self.list[index];
        if std::mem::replace(&mut freeze.state, FreezeState::Ended) == FreezeState::Ended {
            return;
        }
        let (key, id) = (freeze.place.get_key(), freeze.id);
        // A walk changes the key of a path if it binds a step differently than before.
        match self.ids.get(&key) == Some(&id) {
            true => drop(self.ids.remove(&key)),
            false => self.ids.retain(|_, other| *other != id),
        }
    }

    /// Removes the ended freezes once they are the majority, which keeps the cost per freeze constant.
    #[inline]
    pub fn compact(&mut self) {
        if self.list.len() > 2 * self.ids.len() {
            self.list.retain(|freeze| freeze.state != FreezeState::Ended);
        }
    }
}
