//! One root, or several with names.

use std::any::{Any, TypeId, type_name};

use convar_core::internal::walk::{Children, Shape, Step, shorten_type_name};
use convar_core::{Error, ErrorKind, Result, Walk};
use convar_types::Inspect;

/// What a console call is given to work on. Every `'static` type with [`Inspect`] is one, and so is
/// [`Roots`]. An engine whose world is a foreign type implements it on a wrapper.
#[diagnostic::on_unimplemented(
    message = "the console cannot look into `{Self}`",
    note = "add `#[derive(Inspect)]` to it; a program with no state of its own passes `&mut ()`"
)]
pub trait State {
    /// Passes a reading walk to the state.
    ///
    /// # Errors
    /// Returns the error of the walk.
    fn read(&self, walk: &mut Walk) -> Result<()>;

    /// Passes a walk that may write to the state.
    ///
    /// # Errors
    /// Returns the error of the walk.
    fn write(&mut self, walk: &mut Walk) -> Result<()>;

    /// Lends each root, for the commands that ask for one by type.
    fn lend<'a>(&'a mut self, each: &mut dyn FnMut(&'a mut dyn Any));

    /// The root of this type, for a `complete` function. By default there is none.
    fn find_root(&self, root: TypeId) -> Option<&dyn Any> {
        let _ = root;
        None
    }

    /// The first step of paths into the root of this type. It is empty where paths start inside
    /// that root, and `None` where there is no such root.
    fn root_name(&self, root: TypeId) -> Option<&'static str>;
}

impl<T: Inspect + Any> State for T {
    #[inline]
    fn read(&self, walk: &mut Walk) -> Result<()> {
        self.walk(walk)
    }

    #[inline]
    fn write(&mut self, walk: &mut Walk) -> Result<()> {
        self.walk_mut(walk)
    }

    fn lend<'a>(&'a mut self, each: &mut dyn FnMut(&'a mut dyn Any)) {
        each(self);
    }

    fn find_root(&self, root: TypeId) -> Option<&dyn Any> {
        (root == TypeId::of::<T>()).then_some(self)
    }

    fn root_name(&self, root: TypeId) -> Option<&'static str> {
        (root == TypeId::of::<T>()).then_some("")
    }
}

/// Several roots for one call: `console.run(&mut Roots::new().with("game", &mut game).with("ui", &mut ui), line)`.
///
/// A path starts with a root's name. That may be left out, and then the first root that has such a
/// member is meant.
#[derive(Default)]
pub struct Roots<'a>(smallvec::SmallVec<[(&'static str, &'a mut dyn State); 4]>);

impl<'a> Roots<'a> {
    /// No roots yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a root.
    pub fn with(mut self, name: &'static str, root: &'a mut impl State) -> Self {
        self.0.push((name, root));
        self
    }

    fn select_root(&self, walk: &mut Walk) -> Result<Option<usize>> {
        let Some(step) = walk.peek() else {
            let children = |each: &mut Children| {
                let _ = self.0.iter().all(|(name, _)| each(Step::Name(name)));
            };
            return walk.keyed(("state", Shape::Record(None)), children, |_| Ok(())).map(|_| None);
        };
        let text = step.text();
        if let Some(index) = self.0.iter().position(|(name, _)| name.eq_ignore_ascii_case(&text)) {
            walk.advance_as(Step::Name(self.0[index].0));
            return Ok(Some(index));
        }
        let owner = self.0.iter().position(|(_, root)| walk.is_child_of(&|walk| root.read(walk)));
        owner.map(Some).ok_or_else(|| Error::unknown("name", &text))
    }
}

impl State for Roots<'_> {
    fn read(&self, walk: &mut Walk) -> Result<()> {
        self.select_root(walk)?.map_or(Ok(()), |index| self.0[index].1.read(walk))
    }

    fn write(&mut self, walk: &mut Walk) -> Result<()> {
        self.select_root(walk)?.map_or(Ok(()), |index| self.0[index].1.write(walk))
    }

    fn lend<'a>(&'a mut self, each: &mut dyn FnMut(&'a mut dyn Any)) {
        self.0.iter_mut().for_each(|(_, root)| root.lend(each));
    }

    fn find_root(&self, root: TypeId) -> Option<&dyn Any> {
        self.0.iter().find_map(|(_, state)| state.find_root(root))
    }

    fn root_name(&self, root: TypeId) -> Option<&'static str> {
        self.0.iter().find(|(_, state)| state.root_name(root).is_some()).map(|(name, _)| *name)
    }
}

/// The type of a root that a command or field needs.
#[derive(Clone, Copy)]
pub struct RootType {
    id: TypeId,
    name: fn() -> &'static str,
    is_shared: bool,
}

impl RootType {
    /// The root type `T`.
    pub const fn of<T: Any>() -> Self {
        Self { id: TypeId::of::<T>(), name: type_name::<T>, is_shared: false }
    }

    /// The root type `T`, for a command that takes `&T`.
    pub const fn shared<T: Any>() -> Self {
        Self { is_shared: true, ..Self::of::<T>() }
    }

    pub(crate) fn is_shared(&self) -> bool {
        self.is_shared
    }

    pub(crate) fn find_name(&self, state: &dyn State) -> Result<&'static str> {
        state.root_name(self.id).ok_or_else(|| self.create_unavailable_error())
    }

    fn create_unavailable_error(&self) -> Error {
        let name = shorten_type_name((self.name)());
        Error::new(ErrorKind::Missing, format_args!("is unavailable here: it needs a {name}"))
    }
}

/// The roots that a command has not taken yet.
pub struct BorrowedRoots<'a>(smallvec::SmallVec<[&'a mut dyn Any; 4]>);

impl<'a> BorrowedRoots<'a> {
    pub(crate) fn new(state: &'a mut dyn State) -> Self {
        let mut roots = smallvec::SmallVec::new();
        state.lend(&mut |root| roots.push(root));
        Self(roots)
    }

    /// The root of type `T`.
    ///
    /// # Errors
    /// Fails if there is none, or if it was taken already.
    pub fn take<T: Any>(&mut self) -> Result<&'a mut T> {
        let root = self.0.iter().position(|root| root.is::<T>()).map(|index| self.0.remove(index));
        root.and_then(|root| root.downcast_mut())
            .ok_or_else(|| RootType::of::<T>().create_unavailable_error())
    }
}
