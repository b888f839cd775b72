//! Console types for other crates' types, each behind the feature of that name.

#[cfg(feature = "glam")]
mod glam;
#[cfg(feature = "json")]
pub mod json;
#[cfg(feature = "mint")]
mod mint;
#[cfg(feature = "slotmap")]
mod slotmap;

#[cfg(feature = "uuid")]
mod uuid {
    use uuid::Uuid;

    use crate::Parsed;
    use crate::cells::{StoredCell, stored};

    stored!(Uuid as u128, |id| id.as_u128(), |bits| Some(Uuid::from_u128(bits)));
    crate::console_value!(Uuid => Parsed<Uuid, StoredCell<Uuid>>);
}

#[cfg(feature = "jiff")]
mod jiff {
    use jiff::civil::{Date, DateTime, Time};
    use jiff::{SignedDuration, Timestamp};

    use crate::Parsed;

    crate::console_value!(
        Timestamp => Parsed<Timestamp>,
        Date => Parsed<Date>,
        Time => Parsed<Time>,
        DateTime => Parsed<DateTime>,
        SignedDuration => Parsed<SignedDuration>,
    );
}
