//! What convar's other crates and its macros need from this one. None of it is stable API.

pub use crate::api::constant::Constant;
pub use crate::api::declare::Declaration;
pub use crate::console_type::vtables::{InitOf, get_type, get_type_info};
pub use crate::error::catch_panic;
pub use crate::model::constraints::{Constraints, add_error_context};
pub use crate::model::context::{Privilege, Reason, SourceName, TextSource, Timing, WriteContext};
pub use crate::model::json::JsonWriter;
pub use crate::model::metadata::{CandidateSource, Completer, Converted, Metadata, Rename};
pub use crate::model::number::AsNumber;
pub use crate::model::range::Bound;
pub use crate::reflect::type_info::{Type, TypeInfo, WalkTarget};
pub use crate::support::lock::lock;
pub use crate::support::printable::excerpt;
pub use crate::support::sort::sort_by;
pub use crate::support::suggest::find_nearest;
pub use crate::text::search::{ByteClass, find_byte};
pub use crate::value::cell::{Cell, ConstDefault, FallbackCell};
pub use crate::value::erased::{Value, downcast};
pub use crate::variable::erased::{
    EntrySet, ErasedAccess, EventLog, NO_OPTIONS, Options, Validator, WriteEvent,
};
pub use crate::variable::layers::Entry;
pub use crate::{byte_class, if_shipping, register, word_cell};

/// Whether cheats are enabled, and what follows when that changes.
pub mod cheats {
    pub use crate::api::cheats::synchronize;
    pub use crate::model::flags::{are_cheats_enabled, get_revocation_count};
}

/// The Rust type behind a console type.
#[cfg(feature = "source")]
pub mod composition {
    pub use crate::console_type::vtables::{erase, get_type, with_typed};
    pub use crate::reflect::composition::*;
}

/// The maximum sizes of input.
pub mod limits {
    pub use crate::limits::*;
}

/// Registration at link time.
pub mod link {
    pub use crate::registry::link::*;
}

/// Validation and case-insensitive comparison of names.
pub mod names {
    pub use crate::text::names::*;
}

/// Presets, and the sets of assignments that scopes and drafts share with them.
pub mod presets {
    pub use crate::api::draft::get_staged;
    pub use crate::api::presets::define::define_preset;
    pub use crate::api::presets::status::{
        expand_choices, find_preset_name, get_preset, list_selectors, order_choices,
    };
    pub use crate::variable::assignments::{Assignment, Assignments, fill_layer, repeat_callbacks};
}

/// Lookup and enumeration of variables.
pub mod registry {
    pub use crate::api::by_name::find_with_text;
    pub use crate::registry::lookup::*;
    pub use crate::registry::placeholder::{get_or_create_placeholder, set_number_converter};
    pub use crate::registry::problems::*;
    pub use crate::registry::renames::*;
    pub use crate::registry::statics::ensure_registered;
}

/// Which variables a save has to record.
pub mod saving {
    pub use crate::variable::derivation::{find_derived_value, get_value_below};
    pub use crate::variable::saving::*;
}

/// Path traversal.
pub mod walk {
    pub use crate::reflect::containers::Bound;
    pub use crate::reflect::edit::{Builder, Edit, Held};
    pub use crate::reflect::elements::Elements;
    pub use crate::reflect::node::{Children, InheritedConstraints, Leaf, LeafMut, Node, Shape};
    pub use crate::reflect::relocate::Relocator;
    pub use crate::reflect::step::{BUSY_IDENTITY, Member, Record, Step, busy, gone};
    pub use crate::reflect::traversal::{Failure, Mode, Traversal};
    pub use crate::reflect::walk::{Operation, shorten_type_name};
}

/// Tokenizing and quoting.
pub mod words {
    pub use crate::text::words::*;
}

/// Every way to change a variable.
pub mod write {
    pub use crate::api::var::write_layer;
    pub use crate::variable::cause::{CauseScope, drain_caused_events};
    pub use crate::variable::commit::{Update, commit, is_untrusted_text, validate};
    pub use crate::variable::derivation::protect_entries;
    pub use crate::variable::revert::{Restoration, convert_value, restore_entries, revert_events};
    pub use crate::variable::subscription::subscribe_changes;
    pub use crate::variable::update::{edit_value, modify, write_value, write_words};
}
