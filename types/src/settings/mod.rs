//! Variables for the leaves of one struct.

mod callbacks;
pub mod handle;
mod member_names;
pub mod record_source;

use std::ops::Deref;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use convar_core::internal::Declaration;
use convar_core::internal::walk::{LeafMut, Node, Operation, Shape, Step, Traversal};
use convar_core::internal::{
    Constraints, ErasedAccess, Privilege, Type, TypeInfo, Validator, Value, limits, lock, registry,
};
use convar_core::{Error, Result, Variable};

use self::member_names::MemberNames;
use self::record_source::RecordSources;
use crate::Inspect;

/// A game's tuning as one plain struct, with a variable for each of its leaves.
///
/// It derefs to a copy that changes only in [`Settings::refresh`], so values stay the same
/// throughout a step. Options and doc comments on the members carry over to the variables.
/// With `#[console(default = …)]` on the members, pass `T::default()`.
pub struct Settings<T> {
    copy: T,
    leaves: Vec<Leaf>,
    /// The leaves form up to 64 groups of this length. A change sets its group's bit in `changed_groups`.
    group_length: usize,
    changed_groups: &'static AtomicU64,
    /// The groups with a variable that signals its changes to another `Settings`.
    polled_groups: u64,
}

#[derive(Clone)]
struct Leaf {
    variable: &'static Variable,
    steps: Vec<Step<'static>>,
    copied_change_count: Option<u64>,
}

impl<T: Inspect + Clone + Send + 'static> Settings<T> {
    /// Declares `prefix.member` for each leaf of `defaults`, or just `member` if the prefix is empty.
    /// A leaf whose name is taken follows that variable if its type fits, and the console logs the clash.
    #[track_caller]
    pub fn new(prefix: &str, defaults: T) -> Self {
        let (settings, problems) = Self::declare(prefix, defaults);
        problems.into_iter().for_each(registry::report_problem);
        settings
    }

    /// Like [`Settings::new`], but a name that is taken is an error.
    #[track_caller]
    pub fn try_new(prefix: &str, defaults: T) -> Result<Self> {
        let (settings, problems) = Self::declare(prefix, defaults);
        problems.into_iter().next().map_or(Ok(settings), Err)
    }

    /// Brings the copy up to date, and says whether anything changed.
    pub fn refresh(&mut self) -> bool {
        let mut groups = self.polled_groups;
        if self.changed_groups.load(Ordering::Relaxed) != 0 {
            groups |= self.changed_groups.swap(0, Ordering::Acquire);
        }
        let mut has_changed = false;
        while groups != 0 {
            let start = groups.trailing_zeros() as usize * self.group_length;
            groups &= groups - 1;
            for leaf in self.leaves[start..].iter_mut().take(self.group_length) {
                has_changed |= leaf.refresh(&mut self.copy);
            }
        }
        has_changed
    }

    fn from_leaves(mut copy: T, mut leaves: Vec<Leaf>) -> Self {
        let group_length = leaves.len().div_ceil(u64::BITS as usize);
        let (changed_groups, mut polled_groups) = (&*Box::leak(Box::new(AtomicU64::new(0))), 0);
        for (index, leaf) in leaves.iter_mut().enumerate() {
            let bit = 1 << (index / group_length);
            if !leaf.variable.set_change_signal((changed_groups, bit)) {
                polled_groups |= bit;
            }
            leaf.refresh(&mut copy);
        }
        Self { copy, leaves, group_length, changed_groups, polled_groups }
    }

    #[track_caller]
    fn declare(prefix: &str, defaults: T) -> (Self, Vec<Error>) {
        let (mut leaves, mut problems) = (Vec::new(), Vec::new());
        let (sources, mut callback_indices) = (RecordSources::new(), Vec::new());
        #[cfg(feature = "source")]
        let _guard = crate::provenance::DeclarationGuard::new();
        let mut pending = vec![(Vec::<Step>::new(), MemberNames::new(prefix))];
        // The members' validators are part of the struct, so each value is tried on a copy of it.
        let trial = &*Box::leak(Box::new(Mutex::new(defaults.clone())));
        while let Some((mut steps, mut names)) = pending.pop() {
            let (parent, mut found) = (steps.clone(), None);
            let visit = &mut |node: &Node| {
                limits::check_depth("the struct", parent.len())?;
                let segment = parent.last().map(Step::text).unwrap_or_default();
                names = names.to_child(&segment, &node.constraints.metadata);
                (node.children)(&mut |child| {
                    pending.push(([parent.as_slice(), &[child]].concat(), names.clone()));
                    true
                });
                if let Shape::Leaf(leaf) = node.shape {
                    let range = node.constraints.get_narrowest_range();
                    let constraints = Constraints {
                        flags: node.constraints.flags,
                        range,
                        field: *leaf.ty.field,
                        metadata: names.leak_metadata(),
                    };
                    found =
                        Some((leaf.ty, leaf.value(), constraints, node.constraints.has_callback));
                }
                Ok(())
            };
            let traversal = Traversal::new(Privilege::Game);
            let result =
                traversal.run(&mut steps, Operation::Read(visit), |walk| defaults.walk(walk));
            problems.extend(result.err().map(Error::from));
            let Some((ty, default, constraints, has_callback)) = found else { continue };

            let help = steps.last().and_then(Step::member).map_or("", |member| member.help);
            let validate = create_validator(trial, parent, ty);
            let declaration = Declaration { name: &names.name, help, constraints, validate };
            let is_new =
                has_callback && !registry::find(&names.name).is_ok_and(Variable::is_declared);
            match declaration.declare_erased(ty.info, default, sources.find_location(&steps)) {
                Ok(variable) => {
                    #[cfg(feature = "source")]
                    crate::provenance::add_member_path(
                        variable,
                        crate::provenance::MemberPath {
                            call: std::panic::Location::caller(),
                            prefix: prefix.into(),
                            segments: steps
                                .iter()
                                .map(|step| sources.describe_step(step))
                                .collect(),
                        },
                    );
                    callback_indices.extend(is_new.then_some(leaves.len()));
                    leaves.push(Leaf { variable, steps, copied_change_count: None });
                }
                Err(error) => {
                    // A copy that no longer followed its variable would be a wrong value.
                    let taken = registry::find(declaration.name)
                        .ok()
                        .filter(|taken| taken.ty().info.is_same_type(ty.info));
                    leaves.extend(taken.map(|variable| Leaf {
                        variable,
                        steps,
                        copied_change_count: None,
                    }));
                    problems.push(error);
                }
            }
        }
        if !callback_indices.is_empty() {
            callbacks::subscribe_callbacks(&defaults, &leaves, &callback_indices);
        }
        (Self::from_leaves(defaults, leaves), problems)
    }
}

impl Leaf {
    /// Copies the variable's value to `target` if it has changed, and returns whether it did.
    #[inline]
    fn refresh(&mut self, target: &mut impl Inspect) -> bool {
        let (variable, change_count) = (self.variable, Some(self.variable.changes()));
        std::mem::replace(&mut self.copied_change_count, change_count) != change_count
            && store(target, &mut self.steps, variable.ty().info, &variable.get_value())
                .map_err(|error| registry::report_problem(variable.add_error_context(error, None)))
                .is_ok()
    }
}

/// A validator that tries each value at `steps` in a copy of `trial`. It is `None` for a leaf that is
/// written in place under one range: a validator or a setter on its path would work on a copy.
fn create_validator<T: Inspect + Clone + Send>(
    trial: &'static Mutex<T>,
    steps: Vec<Step<'static>>,
    ty: Type,
) -> Option<&'static Validator> {
    let (mut copy, mut is_direct) = (lock(trial).clone(), false);
    let address = &raw const copy;
    let probe = &mut |leaf: &mut LeafMut| {
        is_direct = leaf.is_inside(address) && leaf.constraints.get_range_count() <= 1;
        Ok(())
    };
    let (traversal, mut bound_steps) = (Traversal::new(Privilege::Game), steps.clone());
    let result =
        traversal.run(&mut bound_steps, Operation::Write(probe), |walk| copy.walk_mut(walk));
    if result.is_ok() && is_direct {
        return None;
    }
    Some(Box::leak(Box::new(move |value: &dyn std::any::Any| {
        store(&mut lock(trial).clone(), &mut steps.clone(), ty.info, &ty.copy_live(value))
    })))
}

fn store(
    target: &mut impl Inspect,
    steps: &mut [Step],
    info: &'static TypeInfo,
    value: &Value,
) -> Result<()> {
    let operation = Operation::Store(info, value);
    Traversal::new(Privilege::Game).run(steps, operation, |walk| target.walk_mut(walk))?;
    Ok(())
}

impl<T> Deref for Settings<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.copy
    }
}
