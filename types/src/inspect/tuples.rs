//! Paths through tuples.

use convar_core::internal::walk::Builder;
use convar_core::{Data, Result, Walk};

use super::{Fields, Inspect};
use crate::vector;

macro_rules! inspect_tuple {
    ($record:ident: $($m:ident $i:tt),+) => {
        impl<$($m: Inspect),+> Inspect for ($($m,)+) {
            fn walk(&self, walk: &mut Walk) -> Result<()> {
                match walk.record(&vector::$record)? {
                    $(Some($i) => self.$i.walk(walk),)+
                    _ => Ok(()),
                }
            }

            fn walk_mut(&mut self, walk: &mut Walk) -> Result<()> {
                match walk.record(&vector::$record)? {
                    $(Some($i) => self.$i.walk_mut(walk),)+
                    _ => Ok(()),
                }
            }

            fn build(data: &Data, builder: &Builder) -> Result<Self> {
                let fields = Fields::of(&vector::$record, data, false)?;
                Ok(($(fields.build(stringify!($i), $i, |data| $m::build(data, builder), || None)?,)+))
            }
        }
    };
}

inspect_tuple!(TUPLE_2_RECORD: A 0, B 1);
inspect_tuple!(TUPLE_3_RECORD: A 0, B 1, C 2);
inspect_tuple!(TUPLE_4_RECORD: A 0, B 1, C 2, D 3);
inspect_tuple!(TUPLE_5_RECORD: A 0, B 1, C 2, D 3, E 4);
inspect_tuple!(TUPLE_6_RECORD: A 0, B 1, C 2, D 3, E 4, F 5);
