//! The categories of console types.

/// The category of a console type. Help, completion and inspectors depend only on this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// True or false.
    Bool,
    /// A whole number.
    Integer,
    /// A real number.
    Float,
    /// A length of time.
    Duration,
    /// Free text.
    Text,
    /// One of the type's choices.
    Choice,
    /// Any set of the type's choices, each of which is also a bool part.
    Flags,
    /// A colour with the parts `r`, `g`, `b` and `a`.
    Color,
    /// A fixed number of parts.
    Vector,
    /// Any number of parts.
    List,
    /// `none`, or a value of another type.
    Optional,
    /// Anything else; it is edited as text.
    Other,
}
