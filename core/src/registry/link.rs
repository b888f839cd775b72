//! Registration at link time: linker sections where they work, and constructors elsewhere.

use std::any::Any;

// A feature cannot remove a dependency, so this silences `cargo::unused_dependencies`.
#[cfg(all(
    feature = "inventory",
    any(target_os = "linux", target_os = "macos", target_env = "msvc")
))]
use linkme as _;

use crate::variable::erased::Variable;

/// What one use of a macro adds to the program.
pub enum Registration {
    /// The variables of one `console_field!`.
    Variables(&'static [&'static Variable]),
    /// A console type's name and size. Its table of functions is only compiled where it is used.
    Type(fn() -> String, usize),
    /// The names of a struct's `secret` members.
    SecretNames(&'static [&'static str]),
    /// Something that only a higher crate understands, such as a command.
    Other(&'static (dyn Any + Sync)),
}

#[cfg(all(
    not(feature = "inventory"),
    any(target_os = "linux", target_os = "macos", target_env = "msvc")
))]
mod backend {
    pub use linkme as library;

    /// Every registration in the program.
    #[linkme::distributed_slice]
    pub static CONVAR_REGISTRATIONS: [super::Registration];

    /// Every registration in the program.
    pub fn registrations() -> impl Iterator<Item = &'static super::Registration> {
        CONVAR_REGISTRATIONS.iter()
    }

    /// Registers a constant `Registration`.
    #[doc(hidden)]
    #[macro_export]
    macro_rules! register {
        ($registration:expr) => {
            const _: () = {
                #[$crate::internal::link::library::distributed_slice(
                    $crate::internal::link::CONVAR_REGISTRATIONS
                )]
                #[linkme(crate = $crate::internal::link::library)]
                static REGISTRATION: $crate::internal::link::Registration = $registration;
            };
        };
    }
}

#[cfg(not(all(
    not(feature = "inventory"),
    any(target_os = "linux", target_os = "macos", target_env = "msvc")
)))]
mod backend {
    pub use inventory as library;

    inventory::collect!(super::Registration);

    /// Every registration in the program.
    pub fn registrations() -> impl Iterator<Item = &'static super::Registration> {
        inventory::iter::<super::Registration>.into_iter()
    }

    /// Registers a constant `Registration`.
    #[doc(hidden)]
    #[macro_export]
    macro_rules! register {
        ($registration:expr) => {
            $crate::internal::link::library::submit!($registration);
        };
    }
}

pub use backend::*;

/// The registered items of type `T`.
pub fn registered<T: Any>() -> impl Iterator<Item = &'static T> {
    registrations().filter_map(|registration| match registration {
        Registration::Other(item) => (*item as &dyn Any).downcast_ref(),
        _ => None,
    })
}
