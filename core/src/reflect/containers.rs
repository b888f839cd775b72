//! The methods with which a struct, a sequence or a map consumes and binds a step.

use std::any::{Any, type_name};
use std::marker::PhantomData;

use super::edit::Edit;
use super::node::{Children, Shape};
use super::step::{BUSY_IDENTITY, Record, Step, busy};
use super::walk::{Walk, WalkSource, has_child};
use crate::error::{Error, ErrorKind, Result, static_error};
use crate::support::printable::excerpt;
use crate::text::names::matches_choice;

/// An error lists the members of a record that has at most this many.
const MAX_LISTED_MEMBERS: usize = 12;

impl Walk<'_, '_> {
    /// The value is a struct, or a variant of an enum. Returns the member to continue in.
    ///
    /// # Errors
    /// Fails if the next step is not a member, or if the walk ends here and its operation fails.
    #[inline]
    pub fn record(&mut self, record: &'static Record) -> Result<Option<usize>> {
        let index = self.record_with_lookup(record, |_| None)?;
        self.has_entered_id |= index.is_some_and(|index| record.members[index].is_id);
        Ok(index)
    }

    /// [`Walk::record`] for generated code, which has `find_member` for names that are spelled as
    /// declared, and calls [`Walk::enter_id`] itself.
    ///
    /// # Errors
    /// Fails like [`Walk::record`].
    #[inline]
    pub fn record_with_lookup(
        &mut self,
        record: &'static Record,
        find_member: impl FnOnce(&str) -> Option<usize>,
    ) -> Result<Option<usize>> {
        let index = match self.steps.first_mut() {
            Some(&mut Step::Member(bound, index)) if std::ptr::eq(bound, record) => index,
            Some(step)
                if let Step::Name(name) = *step
                    && let Some(index) = find_member(name) =>
            {
                *step = Step::Member(record, index);
                index
            }
            // Returning the result as it is would force the other cases through memory too.
            _ => {
                let index = self.bind_member(record)?;
                return Ok(index);
            }
        };
        self.advance();
        Ok(Some(index))
    }

    fn bind_member(&mut self, record: &'static Record) -> Result<Option<usize>> {
        let Some(step) = self.steps.first_mut() else {
            let children = |visit: &mut Children| list_members(record, visit);
            self.visit_target(record.name, Shape::Record(record.variant), &children)?;
            return Ok(None);
        };
        let text = step.text();
        let by_name = record.find_member(&text);
        // A member also has an index, so that a vector accepts `[1]` as well as `.y`.
        let is_index = !step.is_name() || text.starts_with('0') && text.len() > 1;
        let by_index = || is_index.then(|| step.position(record.members.len(), |_| None).ok())?;
        match by_name.or_else(by_index) {
            Some(index) => {
                self.advance_as(Step::Member(record, index));
                Ok(Some(index))
            }
            None if record.variant.is_some_and(|variant| matches_choice(variant, &text)) => {
                self.advance();
                self.bind_member(record)
            }
            None => Err(create_member_error(record, step, self.is_quiet)),
        }
    }

    /// The value is `list`, a sequence of `len` elements whose identities `get_id` returns. Returns
    /// the element to continue in.
    ///
    /// # Errors
    /// Fails if the next step is not an element, or if the walk ends here and its operation fails.
    #[inline]
    pub fn list<L: ?Sized>(
        &mut self,
        list: &L,
        len: usize,
        get_id: impl Fn(usize) -> Option<u64>,
    ) -> Result<Option<usize>> {
        let index = match self.steps.first_mut() {
            Some(&mut Step::Element(index)) if index < len => index,
            Some(step)
                if let Step::Index(index @ 0..) = *step
                    && let Some(index) =
                        usize::try_from(index).ok().filter(|index| *index < len)
                    && let id = get_id(index)
                    && id != Some(BUSY_IDENTITY) =>
            {
                *step = Step::element(index, id);
                index
            }
            Some(&mut Step::Identified { index, id })
                if index < len && get_id(index) == Some(id) =>
            {
                index
            }
            _ => {
                let address = std::ptr::from_ref(list).addr();
                let index = self.bind_element((type_name::<L>(), address, len), &get_id)?;
                return Ok(index);
            }
        };
        self.advance();
        Ok(Some(index))
    }

    fn bind_element(
        &mut self,
        (type_name, address, len): (&str, usize, usize),
        get_id: &dyn Fn(usize) -> Option<u64>,
    ) -> Result<Option<usize>> {
        let Some(step) = self.steps.first_mut() else {
            let children = |visit: &mut Children| {
                let _ = (0..len).all(|index| visit(Step::element(index, get_id(index))));
            };
            return self.visit_target(type_name, Shape::List, &children).map(|()| None);
        };
        match (&mut *step, self.relocator.as_deref_mut()) {
            (Step::Identified { index, id }, Some(relocator)) => {
                *index = relocator.find((address, len), *id, get_id)?.unwrap_or(*index);
            }
            (Step::Element(_), _) if self.is_quiet => return Err(create_absent_error()),
            _ => {}
        }
        let index = step.position(len, get_id)?;
        match get_id(index) {
            Some(BUSY_IDENTITY) => return Err(busy()),
            id => self.advance_as(Step::element(index, id)),
        }
        Ok(Some(index))
    }

    /// The value has children with keys. Returns the key to continue with, which `bind` creates from
    /// the text on the first walk only, so a key that is a handle follows its object.
    ///
    /// `children` lists the keys, and `shape` is [`Shape::Map`] or, for fixed names, [`Shape::Record`].
    ///
    /// # Errors
    /// Fails if `bind` does, or if the walk ends here and its operation fails.
    #[inline]
    pub fn keyed<K: Any + Send + Sync>(
        &mut self,
        (type_name, shape): (&str, Shape),
        children: impl Fn(&mut Children),
        bind: impl FnOnce(&str) -> Result<K>,
    ) -> Result<Option<Bound<K>>> {
        self.respelled((type_name, shape), children, |text| Ok(Step::bound_key(text, bind(text)?)))
    }

    /// [`Walk::keyed`] for keys that have several spellings. `bind` returns the
    /// [bound key](Step::bound_key) as `children` spells it, so that equal paths compare equal.
    ///
    /// # Errors
    /// Fails like [`Walk::keyed`].
    #[inline]
    pub fn respelled<K: Any + Send + Sync>(
        &mut self,
        (type_name, shape): (&str, Shape),
        children: impl Fn(&mut Children),
        bind: impl FnOnce(&str) -> Result<Step<'static>>,
    ) -> Result<Option<Bound<K>>> {
        let Some(step) = self.steps.first_mut() else {
            return self.visit_target(type_name, shape, &children).map(|()| None);
        };
        if let Step::All = step {
            return Err(static_error!(Syntax, "has a `*`, but a single place is needed here"));
        }
        if step.as_key::<K>().is_none() {
            *step = bind(&step.text()).map_err(|error| step.attach_to(error))?;
        }
        let key = Bound { step: step.to_static(), is_quiet: self.is_quiet, key: PhantomData };
        self.advance();
        Ok(Some(key))
    }

    /// [`Walk::record`] for a struct with `flattened` members, whose children count as its own.
    /// They are numbered after the record's members, and entering one consumes no step.
    ///
    /// # Errors
    /// Fails like [`Walk::record`].
    pub fn flattened(
        &mut self,
        record: &'static Record,
        flattened: &[&WalkSource],
    ) -> Result<Option<usize>> {
        let find_owner = |name: &str| {
            let index = flattened.iter().position(|source| has_child(source, name))?;
            Some(record.members.len() + index)
        };
        if let Some(Edit::Remove(step)) = self.pending_edit()
            && let Some(index) = find_owner(&step.text())
        {
            return Ok(Some(index));
        }
        let Some(name) = self.peek().map(Step::text) else {
            self.visit_target(record.name, Shape::Record(record.variant), &|visit| {
                list_members(record, visit);
                flattened.iter().for_each(|source| Self::children_of(source, visit));
            })?;
            return Ok(None);
        };
        match record.find_member(&name).is_none().then(|| find_owner(&name)).flatten() {
            Some(index) => Ok(Some(index)),
            None => self.record(record),
        }
    }
}

/// The key that [`Walk::keyed`] bound. It derefs to the key.
pub struct Bound<K> {
    step: Step<'static>,
    is_quiet: bool,
    key: PhantomData<K>,
}

impl<K> Bound<K> {
    /// The error for a key that the collection does not currently contain.
    #[cold]
    pub fn missing(&self) -> Error {
        if self.is_quiet {
            return create_absent_error();
        }
        let key = self.step.text();
        Error::new(ErrorKind::Missing, format_args!("there is no key \"{}\"", excerpt(&key)))
    }
}

impl<K: Any> std::ops::Deref for Bound<K> {
    type Target = K;

    #[inline]
    fn deref(&self) -> &K {
        self.step.as_key().expect("the step was bound to a key of this type")
    }
}

fn list_members(record: &'static Record, visit: &mut Children) {
    let _ = (0..record.members.len()).all(|index| visit(Step::Member(record, index)));
}

fn create_absent_error() -> Error {
    static_error!(Missing, "is absent")
}

#[cold]
fn create_member_error(record: &Record, step: &Step, is_quiet: bool) -> Error {
    // A later variant may have the member, so it is only missing, and a freeze on it stays.
    let kind = match (record.variant, is_quiet) {
        (Some(_), true) => return create_absent_error(),
        (None, true) => return static_error!(UnknownName, "is not a member"),
        (Some(_), false) => ErrorKind::Missing,
        (None, false) => ErrorKind::UnknownName,
    };
    let (owner, name) = (record.variant.unwrap_or(record.name), step.text());
    let mut error = Error::new(kind, format_args!("{owner} has no member \"{}\"", excerpt(&name)));
    let members: Vec<_> = record.members.iter().map(|member| member.name).collect();
    if (1..=MAX_LISTED_MEMBERS).contains(&members.len()) {
        error = error.with_hint(format_args!("it has {}", members.join(", ")));
    }
    step.attach_to(error.suggesting(&name, members))
}
