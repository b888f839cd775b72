//! The model behind [convar](https://docs.rs/convar): console types, variables, layers, paths and
//! the write path. Games use the `convar` crate, which re-exports what they need.
//!
//! Each module imports only from those that are listed before it.

mod support;

mod error;
mod limits;

mod text;

mod model;

mod value;

mod reflect;

mod console_type;

mod variable;

mod registry;

mod api;

pub mod internal;

pub use api::by_name::{get, get_into, set, variable, variables};
pub use api::draft::Draft;
pub use api::guard::{TestGuard, test_guard};
pub use api::latch::{PendingChanges, apply_latch_group, apply_latched, list_pending};
pub use api::presets::status::{PresetStatus, get_preset_status};
pub use api::var::Var;
pub use console_type::definition::ConsoleType;
pub use error::{Error, ErrorKind, Result};
pub use model::constraints::{Choice, FieldData};
pub use model::context::Origin;
pub use model::data::Data;
pub use model::flags::Flags;
pub use model::kind::Kind;
pub use model::layer::Layer;
pub use model::number::Number;
pub use model::outcome::Outcome;
pub use model::range::Range;
pub use reflect::walk::Walk;
pub use registry::lookup::variable_count;
pub use support::printable::Printable;
pub use text::words::{Word, Words, quote};
pub use value::cell::Heap;
pub use variable::erased::Variable;
pub use variable::store::Ref;
pub use variable::subscription::{Subscription, Written};
