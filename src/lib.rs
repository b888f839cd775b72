//! Typed console variables for games and engines.
//!
//! Declare a variable next to the code that reads it. Then get, set, watch and freeze it by name:
//! from config files, the command line, an in-game console or a remote one.
//!
//! ```standalone_crate
//! convar::console_field! {
//!     /// Downward pull, in metres per second squared.
//!     #[console(range = 0.0..=100.0, archive)]
//!     static GRAVITY: f32 = 9.81;
//! }
//!
//! convar::Console::new().run(&mut (), "gravity = 10; gravity *= 2")?;
//! assert_eq!(GRAVITY.get(), 20.0);
//! # Ok::<(), convar::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | declare variables | [`console_field!`], [`declare`], [`Settings`] |
//! | read and write them | [`Var`] in game code; [`get`] and [`set`] by name |
//! | give a type a text form | [`ConsoleValue`](macro@ConsoleValue), [`ConsoleType`], [`types`] |
//! | reach live state by path | [`Inspect`](macro@Inspect), [`inspect`] |
//! | run lines, load and save files | [`Console`], [`Config`] |
//! | add commands | [`console_command`], [`Command`] |
//! | build an options menu | [`Draft`], [`get_preset_status`], [`apply_latch_group`] |
//! | test | [`test_guard`] |
//!
//! The manual is in the package's `docs` folder.

#[cfg(feature = "shell")]
pub use convar_config::{Config, Dialect};
pub use convar_core::variable_count;
pub use convar_core::{
    Choice, ConsoleType, Draft, Error, ErrorKind, FieldData, Flags, Heap, Kind, Layer, Number,
    Origin, Outcome, PendingChanges, PresetStatus, Printable, Range, Ref, Result, Subscription,
    TestGuard, Var, Variable, Word, Words, Written, apply_latch_group, apply_latched, get,
    get_into, get_preset_status, list_pending, quote, set, test_guard, variable, variables,
};
#[cfg(feature = "shell")]
pub use convar_macros::console_command;
pub use convar_macros::{ConsoleValue, Inspect};
#[cfg(feature = "editor")]
pub use convar_shell::editor;
#[cfg(feature = "shell")]
pub use convar_shell::{
    Argument, Arguments, Call, Candidate, Command, Console, Expression, Handler, Interval, Level,
    LogLine, Logger, Name, Place, Reply, Report, Response, Rest, Roots, State, View, Watch,
    mask_secrets,
};
pub use convar_types::{
    CHEATS, CellOf, Color, Color8, ConsoleValue, Inspect, MemberHandle, Settings, VarOf,
    console_type, console_value, declare, declare_with,
};

/// The built-in console types, for `#[console(with = …)]`, and Torque's geometry.
pub mod types {
    #[cfg(feature = "json")]
    pub use convar_types::Json;
    pub use convar_types::{
        AffineMatrix, AngleAxis, Array, Bool, Box3, Char, Degrees, Ease, EaseCurve, EaseDirection,
        Enum, FilePath, FlagSet, Float, Hdr, Hex, Int, List, Matrix3, Matrix4, MatrixPosition,
        NonZeroInt, Optional, Parse, Parsed, Percent, Point2, Point3, Point4, Rect, Rgba, Rgba8,
        Rotation, Text, Time, Transform, Tuple, TypeFor,
    };
}

/// What it takes to write [`Inspect`](trait@Inspect) or an [`Adapter`](inspect::Adapter) by hand.
pub mod inspect {
    pub use convar_core::{Data, Walk};
    pub use convar_types::inspect::{
        Adapter, Bound, Builder, Children, Edit, Held, Member, Record, Shape, Step, gone,
        identity_of,
    };
}

/// Carries `replicated` variables from a server to its clients, over the game's own netcode.
#[cfg(feature = "serde")]
pub mod replication {
    pub use convar_types::replication::{Message, Publisher, Received, Replica, set_process_id};
}

/// Where config files are kept, for a game that has no disk.
#[cfg(feature = "shell")]
pub mod storage {
    pub use convar_config::{DiskStorage, Edit, MemoryStorage, Replacement, Storage};
}

/// Declares variables, and global names for members of the game's state.
///
/// ```
/// # use convar::console_field;
/// console_field! {
///     #![console(prefix = "sv_", replicated)] // for the whole block
///
///     /// Downward pull, in metres per second squared.
///     #[console(range = 0.0..=100.0, archive)]
///     pub static GRAVITY: f32 = 9.81;
/// }
///
/// convar::set("sv_gravity", "1.6")?;
/// assert_eq!(GRAVITY.get(), 1.6);
/// # Ok::<(), convar::Error>(())
/// ```
///
/// A variable's name is that of its static in lower case, and its help is its doc comment. The
/// default is a constant: `&'static str` for a `String`, and `&'static [_]` for a `Vec`.
///
/// | `#[console(…)]` | meaning |
/// |---|---|
/// | `name = "r.fog"` | another name |
/// | `range = a..=b` | the numbers that it accepts; for a vector, in each component |
/// | `with = Type` | another [console type](types) |
/// | `validate = path` | a `fn(&T) -> Result<(), impl Display>` that may refuse a value |
/// | `on_change = path` | a `fn(&T)` that is called after each change |
/// | `choices = [("low", 0), …]`, `bits = [("solid", 1), …]`, `mask = 4` | Torque's field data, for an integer |
/// | `latch = "video"` | a latch that [`apply_latch_group`] applies |
/// | `renamed_from = "old"`, `renamed_from("old", convert = path)` | an old name in full, and a `fn(&str) -> Result<impl Display, impl Display>` for its values |
/// | `label = "…"`, `step = N`, `logarithmic` | hints for editors |
/// | `complete = path` | a `fn(&Game) -> Vec<String>` that lists candidates for the value |
/// | `archive`, `readonly`, `init`, `latch`, `cheat`, `secret`, `replicated`, `hidden`, `dev` | [flags](Flags) |
///
/// `field hp: i32 = Game.player.hp;` gives a path in the root `Game` a short name and help.
#[macro_export]
macro_rules! console_field {
    ($($declarations:tt)*) => {
        $crate::__private::declare_fields! { $crate $($declarations)* }
        $crate::__private::register_source_anchor!();
    };
}

/// Makes each page's examples doctests.
macro_rules! manual {
    ($($name:ident $page:literal,)+) => {$(
        #[cfg(doctest)]
        #[doc = include_str!($page)]
        mod $name {}
    )+};
}

manual! {
    readme "../README.md",
    config_page "../docs/config.md",
    editor_page "../docs/editor.md",
    platforms_page "../docs/platforms.md",
    migrating_page "../docs/migrating.md",
    shipping_page "../docs/shipping.md",
    state_page "../docs/state.md",
    tuning_page "../docs/tuning.md",
    types_page "../docs/types.md",
    variables_page "../docs/variables.md",
}

/// What the macros expand to. None of it is public API.
#[doc(hidden)]
pub mod __private {
    pub use core::option::Option::{None, Some};
    pub use core::result::Result::Ok;

    pub use convar_core::internal::link::Registration;
    pub use convar_core::internal::walk::{Builder, Member, Record};
    pub use convar_core::internal::{
        Bound, CandidateSource, Constant, Constraints, Converted, FallbackCell, InitOf, Metadata,
        NO_OPTIONS, Options, Rename, downcast, if_shipping, register, word_cell,
    };
    pub use convar_core::{
        Choice, ConsoleType, Data, FieldData, Flags, Number, Range, Result, Var, Walk,
    };
    pub use convar_macros::declare_fields;
    #[cfg(feature = "shell")]
    pub use convar_shell::__private::{
        Definition, Field, Reply, RootType, borrow_roots, check_precondition, create_param,
        finish_arguments, read_optional, read_required,
    };
    pub use convar_types::inspect::select::{self, Verdict};
    pub use convar_types::inspect::{
        BoxBuilder, Fields, cannot_build, identity_of, replace_variant, variant_of,
    };
    pub use convar_types::{
        ConsoleValue, Enum, EnumTable, FlagSet, FlagTable, Inspect, Parsed, RecordSource, TypeWith,
        VarOf, console_type, console_value, register_source_anchor,
    };
}
