//! Paths through `Option`, boxes, shared pointers and locks. A lock that is in use is an error,
//! never a wait.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock, TryLockError, TryLockResult};

use convar_core::internal::catch_panic;
use convar_core::internal::walk::{Builder, Edit, Held, busy};
use convar_core::{Data, Result, Walk};

use convar_core::internal::link::registered;

use super::{Inspect, cannot_build};
use crate::edits::edit_whole;

/// Makes the walk's pending edit to an enum.
pub fn replace_variant<T: Inspect + 'static>(value: &mut T, walk: &mut Walk) -> Result<()> {
    walk.edit(|edit, builder| match edit {
        Edit::Add(None, data) => {
            edit_whole(value, Edit::Swap(Held::new(T::build(&data, builder)?)), || None)
        }
        other => edit_whole(value, other, || None),
    })
}

/// Leads a writing walk into an `Option`. Filling and emptying it are its own edits; any other is
/// for what it holds.
#[inline]
pub(crate) fn edit_option<T: 'static>(
    option: &mut Option<T>,
    walk: &mut Walk,
    build: impl FnOnce(&Data, &Builder) -> Result<T>,
    inside: impl FnOnce(&mut T, &mut Walk) -> Result<()>,
) -> Result<()> {
    match (walk.pending_edit(), &mut *option) {
        (Some(Edit::Swap(held)), Some(value)) if !held.is::<Option<T>>() => inside(value, walk),
        (Some(Edit::Clear | Edit::Swap(_)), _) | (Some(Edit::Add(None, _)), None) => {
            walk.edit(|edit, builder| match edit {
                Edit::Add(_, data) => {
                    let filled = Some(build(&data, builder)?);
                    edit_whole(option, Edit::Swap(Held::new(filled)), || None)
                }
                other => edit_whole(option, other, || Some(None)),
            })
        }
        (_, Some(value)) => inside(value, walk),
        (_, None) => walk.absent(std::any::type_name::<Option<T>>()),
    }
}

impl<T: Inspect + 'static> Inspect for Option<T> {
    #[inline]
    fn walk(&self, walk: &mut Walk) -> Result<()> {
        match self {
            Some(value) => {
                walk.optional();
                value.walk(walk)
            }
            None => walk.absent(std::any::type_name::<Self>()),
        }
    }

    #[inline]
    fn walk_mut(&mut self, walk: &mut Walk) -> Result<()> {
        edit_option(self, walk, T::build, T::walk_mut)
    }

    #[inline]
    fn identity(&self) -> Option<u64> {
        self.as_ref()?.identity()
    }

    fn build(data: &Data, builder: &Builder) -> Result<Self> {
        if *data == Data::Null { Ok(None) } else { T::build(data, builder).map(Some) }
    }
}

/// The constructor of a `Box<T>`.
pub struct BoxBuilder {
    boxed: TypeId,
    build: fn(&Data, &Builder) -> Result<Box<dyn Any>>,
}

impl BoxBuilder {
    /// The constructor of a `Box<T>`.
    pub const fn of<T: Inspect + 'static>() -> Self {
        Self {
            boxed: TypeId::of::<Box<T>>(),
            build: |data, builder| Ok(Box::new(Box::new(T::build(data, builder)?))),
        }
    }
}

impl<T: Inspect + ?Sized + 'static> Inspect for Box<T> {
    #[inline]
    fn walk(&self, walk: &mut Walk) -> Result<()> {
        T::walk(self, walk)
    }

    #[inline]
    fn walk_mut(&mut self, walk: &mut Walk) -> Result<()> {
        T::walk_mut(self, walk)
    }

    #[inline]
    fn identity(&self) -> Option<u64> {
        T::identity(self)
    }

    fn build(data: &Data, builder: &Builder) -> Result<Self> {
        // A trait object has no constructor, so generic code cannot name `T`'s. Derived types register theirs.
        let own = registered::<BoxBuilder>().find(|own| own.boxed == TypeId::of::<Self>());
        let built = (own.ok_or_else(cannot_build::<Self>)?.build)(data, builder)?;
        built.downcast().map(|boxed| *boxed).map_err(|_| cannot_build::<Self>())
    }
}

macro_rules! shared {
    ($($pointer:ident)+) => {$(
        impl<T: Inspect> Inspect for $pointer<T> {
            fn walk(&self, walk: &mut Walk) -> Result<()> {
                T::walk(self, walk)
            }

            fn walk_mut(&mut self, walk: &mut Walk) -> Result<()> {
                match $pointer::get_mut(self) {
                    Some(only) => only.walk_mut(walk),
                    None => T::walk(self, walk),
                }
            }


            fn identity(&self) -> Option<u64> {
                T::identity(self)
            }

            fn build(data: &Data, builder: &Builder) -> Result<Self> {
                T::build(data, builder).map(Self::new)
            }
        }
    )+};
}

shared!(Rc Arc);

/// A debugger should still reach state whose owner panicked, so poison is ignored.
fn acquired<G>(attempt: TryLockResult<G>) -> Option<G> {
    match attempt {
        Ok(guard) => Some(guard),
        Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => None,
    }
}

macro_rules! lock {
    ($($lock:ident |$this:ident| $read:expr, $write:expr;)+) => {$(
        impl<T: Inspect> Inspect for $lock<T> {
            fn walk(&self, walk: &mut Walk) -> Result<()> {
                let $this = self;
                // A panic that passed the guard would poison the game's lock.
                if walk.is_write() {
                    let mut guard = $write.ok_or_else(busy)?;
                    catch_panic(|| guard.walk_mut(walk))
                } else {
                    let guard = $read.ok_or_else(busy)?;
                    catch_panic(|| guard.walk(walk))
                }
            }

            fn identity(&self) -> Option<u64> {
                let $this = self;
                $read.map_or(Some(convar_core::internal::walk::BUSY_IDENTITY), |guard| guard.identity())
            }

            fn build(data: &Data, builder: &Builder) -> Result<Self> {
                T::build(data, builder).map(Self::new)
            }
        }
    )+};
}

lock! {
    RefCell |cell| cell.try_borrow().ok(), cell.try_borrow_mut().ok();
    Mutex |mutex| acquired(mutex.try_lock()), acquired(mutex.try_lock());
    RwLock |lock| acquired(lock.try_read()), acquired(lock.try_write());
}

impl<T: Inspect + Copy> Inspect for Cell<T> {
    fn walk(&self, walk: &mut Walk) -> Result<()> {
        let mut copy = self.get();
        if !walk.is_write() {
            return copy.walk(walk);
        }
        copy.walk_mut(walk).map(|()| self.set(copy))
    }

    fn build(data: &Data, builder: &Builder) -> Result<Self> {
        T::build(data, builder).map(Self::new)
    }
}
