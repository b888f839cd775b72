//! The macros of [convar](https://docs.rs/convar). Use them through the `convar` crate.

mod attributes;
mod command;
mod defaults;
mod field;
mod inspect;
mod members;
mod rules;
mod value;

use proc_macro::TokenStream;
use syn::{DeriveInput, Error, ItemFn, parse_macro_input};

/// What `convar::console_field!` expands to, with the path of the crate in front.
#[doc(hidden)]
#[proc_macro]
pub fn declare_fields(input: TokenStream) -> TokenStream {
    parse_macro_input!(input as field::Block).expand().into()
}

/// Gives a type of yours its console type.
///
/// | on | attribute | the text is |
/// |---|---|---|
/// | an enum without fields | none; `#[console(alias = "…")]` on a variant adds a name | a variant in snake_case, or its discriminant |
/// | a `bitflags!` struct | `#[console(flags)]` | `a\|b`, or `none` |
/// | any `FromStr + Display` type | `#[console(from_str)]` | what those two say |
///
/// The type must be `Clone`. If the `convar` crate is renamed, add `#[console(crate = name)]`.
#[proc_macro_derive(ConsoleValue, attributes(console))]
pub fn derive_console_value(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    value::expand(&input).unwrap_or_else(Error::into_compile_error).into()
}

/// Lets paths lead into a struct or enum. A member whose type cannot be looked into is opaque.
///
/// | `#[console(…)]` on a member | meaning |
/// |---|---|
/// | `name = "…"`, `skip`, `flatten` | renames it, hides it, or lifts its members up |
/// | `id` | it identifies its struct in a list, so that freezes and watches follow it |
/// | `range = a..=b`, `readonly`, `cheat`, `secret` | rules for it and all beneath it |
/// | `archive`, `latch`, `init`, `replicated`, `hidden` | flags for the variables of `Settings` |
/// | `latch = "group"`, `renamed_from = "old"` | a latch group and an old name, for `Settings` |
/// | `label = "…"`, `step = N`, `logarithmic`, `complete = path` | hints for editors, and completion |
/// | `default = value` | its default. The struct then implements `Default`, with `Default::default()` for the other members |
/// | `on_change = path` | a `fn(&T)` that is called after each change of a variable of `Settings` at or beneath it |
/// | `dev` | a shipping build skips it |
/// | `with = Type` | another console type, or an `Adapter` |
/// | `validate = path` | a `fn(&T) -> Result<(), impl Display>` that may refuse a write |
/// | `get = path`, `set = path` | reads and writes go through these methods |
/// | `choices = [("low", 0), …]`, `bits = [("solid", 1), …]`, `mask = 4` | Torque's field data |
/// | `bit(visible = 1)` | a further bool member for one bit of this integer |
///
/// On the type itself go flags, `range`, editor hints and `on_change` for all members, `crate = name`, and
/// `property(speed: f32, get = path, set = path, help = "…")` for a member that is only methods.
#[proc_macro_derive(Inspect, attributes(console))]
pub fn derive_inspect(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    inspect::expand(&input).unwrap_or_else(|error| inspect::stub(&input, error)).into()
}

/// Makes a function a command of every console. Its doc comment is the help.
///
/// | parameter | takes |
/// |---|---|
/// | `&mut Game`, `&Game` | the root of that type; without one the command is unavailable |
/// | `&mut Call` | the console itself, in place of any roots |
/// | any type with a console type, or `&str` | a word; the last one takes all that is left |
/// | `Option<T>` | a `T` that may be left out |
/// | `Place`, `Expression`, `Name`, `Rest` | a path, an expression, a bare word, the raw remainder |
///
/// It returns nothing, a reply, or a `Result` of either. Options: `name = "…"`, `alias = "…"`,
/// `example = "…"`, `when = path` (a `fn(&Game) -> Result<(), impl Display>` that must pass first),
/// `renamed_from = "…"`, `cheat`, `hidden`, `dev`, and `crate = name`. On a parameter,
/// `#[console(complete = path)]` names a `fn(&Game) -> Vec<String>` that lists its candidates.
#[proc_macro_attribute]
pub fn console_command(options: TokenStream, item: TokenStream) -> TokenStream {
    let function = parse_macro_input!(item as ItemFn);
    let command =
        command::expand(options.into(), &function).unwrap_or_else(Error::into_compile_error);
    let function = command::strip_attributes(function);
    quote::quote!(#function #command).into()
}
