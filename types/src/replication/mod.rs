//! Carries `replicated` variables from a server to its clients, over the game's own netcode.

mod message;
mod publisher;
mod replica;

use convar_core::internal::Type;
use convar_core::{FieldData, Flags, Variable};
pub use message::{Message, set_process_id};
pub use publisher::Publisher;
pub use replica::{Received, Replica};

/// Whether a variable is sent, and may be received.
fn travels(variable: &Variable) -> bool {
    variable.flags() & (Flags::REPLICATED | Flags::SECRET) == Flags::REPLICATED
}

/// The type that prints and parses a variable's whole value. With a mask, its own shows one bit.
fn wire_type(variable: &Variable) -> Type {
    match variable.ty() {
        Type { info, field: FieldData::Mask(_) } => Type { info, field: &FieldData::None },
        whole => whole,
    }
}
