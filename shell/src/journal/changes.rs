//! The events of a group of writes that are reverted together.

use convar_core::internal::walk::{Edit, Step};
use convar_core::internal::{EventLog, TypeInfo, Value};
use convar_core::{Layer, Variable};

use crate::path::place::Place;
use crate::path::read::NodeKind;
use crate::stores::freezes::Freeze;
use crate::stores::scopes::ScopeChange;
use crate::stores::staging::StagedValue;

/// A cleared change set keeps buffers of up to this many elements.
const MAX_REUSED_CAPACITY: usize = 64;

/// What one write to the game's state changed, and so what it takes to revert it.
pub enum StateEvent {
    Leaf {
        info: &'static TypeInfo,
        old: Value,
        /// The value afterward. It is recorded in a transaction, to detect a later write.
        new: Option<Box<Value>>,
    },
    /// Writes to one member of many elements, and the index of the wildcard in the event's path.
    Column(Box<(Column, usize)>),
    Edit {
        inverse: Box<Edit>,
        /// The node's kind afterward. It is recorded in a transaction, to detect a later edit.
        new_kind: Option<Box<NodeKind>>,
    },
    /// An edit removed the target of this freeze.
    FreezeEnded(Box<Freeze>),
    /// Reverting `FreezeEnded` started the freeze on this path again.
    FreezeRestored,
    Scope(Box<ScopeChange>),
    /// A reload staged a value for this layer, and replaced this one.
    Staged(&'static Variable, Layer, Option<Box<StagedValue>>),
}

/// The old values of one member in the elements of a sequence. They are of a type that fits a word.
pub struct Column {
    pub info: &'static TypeInfo,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub index: usize,
    pub id: Option<u64>,
    pub old: u64,
}

impl Column {
    pub fn new(info: &'static TypeInfo, capacity: usize) -> Self {
        Self { info, rows: Vec::with_capacity(capacity) }
    }
}

/// The writes to variables and those to the state are independent, so each kind has its own list.
#[derive(Default)]
pub struct ChangeSet {
    pub variable_events: EventLog,
    /// Each event, with the number of steps in its path.
    state_events: Vec<(StateEvent, usize)>,
    /// The paths of `state_events`, concatenated.
    steps: Vec<Step<'static>>,
    /// The number of rows in the columns among `state_events`.
    row_count: usize,
}

impl ChangeSet {
    #[inline]
    pub fn len(&self) -> usize {
        self.variable_events.len() + self.state_events.len() + self.row_count
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.variable_events.is_empty() && self.state_events.is_empty()
    }

    #[inline]
    pub fn push_state_event(&mut self, event: StateEvent, steps: &[Step]) {
        self.state_events.push((event, steps.len()));
        self.steps.extend(steps.iter().map(Step::to_static));
    }

    /// Adds the writes to the matches of the path `steps`, whose wildcard follows the bound `sequence`.
    pub fn push_column(&mut self, mut column: Column, steps: &[Step], sequence: &Place) {
        if !column.rows.is_empty() {
            column.rows.shrink_to_fit();
            self.row_count += column.rows.len();
            let wildcard_index = sequence.steps.len();
            let steps = [&sequence.steps, &steps[wildcard_index..]].concat();
            self.push_state_event(StateEvent::Column(Box::new((column, wildcard_index))), &steps);
        }
    }

    /// Removes the latest state event, and returns it with its path. A column yields a leaf for each row.
    pub fn pop_state_event(&mut self) -> Option<(StateEvent, Place<'static>)> {
        let ((event, step_count), mut place) = (self.state_events.last_mut()?, Place::for_state());
        let start = self.steps.len() - *step_count;
        let StateEvent::Column(column) = event else {
            place.steps.extend(self.steps.drain(start..));
            return Some((self.state_events.pop()?.0, place));
        };
        let (Column { info, rows }, wildcard_index) = &mut **column;
        let Row { index, id, old } = rows.pop()?;
        self.row_count -= 1;
        place.steps.extend(self.steps[start..].iter().cloned());
        place.steps[*wildcard_index] = Step::element(index, id);
        let event = StateEvent::Leaf { info, old: Value::from_word(old), new: None };
        if rows.is_empty() {
            self.state_events.pop();
            self.steps.truncate(start);
        }
        Some((event, place))
    }

    /// The state events with their paths, oldest first.
    pub fn iter_state_events(&self) -> impl Iterator<Item = (&StateEvent, &[Step<'static>])> {
        let mut steps = &self.steps[..];
        self.state_events
            .iter()
            .map(move |(event, step_count)| (event, steps.split_off(..*step_count).unwrap_or(&[])))
    }

    pub fn iter_state_events_mut(
        &mut self,
    ) -> impl Iterator<Item = (&mut StateEvent, &[Step<'static>])> {
        let mut steps = &self.steps[..];
        self.state_events
            .iter_mut()
            .map(move |(event, step_count)| (event, steps.split_off(..*step_count).unwrap_or(&[])))
    }

    /// Moves the events of `later` to the end of this set.
    pub fn append(&mut self, later: &mut Self) {
        if self.is_empty() {
            return std::mem::swap(self, later);
        }
        self.variable_events.append(&mut later.variable_events);
        self.state_events.append(&mut later.state_events);
        self.steps.append(&mut later.steps);
        self.row_count += std::mem::take(&mut later.row_count);
    }

    #[inline]
    pub fn clear(&mut self) {
        if self.variable_events.capacity() > MAX_REUSED_CAPACITY {
            self.variable_events = EventLog::new();
        }
        self.variable_events.clear();
        if !self.state_events.is_empty() {
            self.clear_state_events();
        }
    }

    fn clear_state_events(&mut self) {
        if self.state_events.capacity() > MAX_REUSED_CAPACITY {
            (self.state_events, self.steps) = (Vec::new(), Vec::new());
        }
        self.state_events.clear();
        self.steps.clear();
        self.row_count = 0;
    }
}
