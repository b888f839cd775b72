//! Single values that have no console type of their own, and are reached through a copy.
//!
//! `#[inline]` keeps a type's code out of the build until a game uses it.

use std::borrow::Cow;
use std::sync::atomic::{self, Ordering};

use convar_core::internal::walk::Builder;
use convar_core::{Data, Result, Walk};

use super::Inspect;

/// It can be read, but there is nothing to write into.
impl Inspect for &str {
    #[inline]
    fn walk(&self, walk: &mut Walk) -> Result<()> {
        String::from(*self).walk(walk)
    }
}

impl Inspect for Cow<'_, str> {
    #[inline]
    fn walk(&self, walk: &mut Walk) -> Result<()> {
        (&**self).walk(walk)
    }

    #[inline]
    fn walk_mut(&mut self, walk: &mut Walk) -> Result<()> {
        self.to_mut().walk_mut(walk)
    }

    #[inline]
    fn build(data: &Data, builder: &Builder) -> Result<Self> {
        String::build(data, builder).map(Cow::Owned)
    }
}

macro_rules! atomics {
    ($($atomic:ident)+) => {$(
        impl Inspect for atomic::$atomic {
            #[inline]
            fn walk(&self, walk: &mut Walk) -> Result<()> {
                let mut copy = self.load(Ordering::SeqCst);
                if !walk.is_write() {
                    return copy.walk(walk);
                }
                copy.walk_mut(walk).map(|()| self.store(copy, Ordering::SeqCst))
            }

            #[inline]
            fn build(data: &Data, builder: &Builder) -> Result<Self> {
                Inspect::build(data, builder).map(Self::new)
            }
        }
    )+};
}

atomics!(AtomicBool AtomicI32 AtomicI64 AtomicU8 AtomicU32 AtomicU64 AtomicUsize);
