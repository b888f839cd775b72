//! Variables that are declared at run time. Like statics, they live until the process ends.

use std::any::Any;
use std::collections::BTreeMap;
use std::panic::Location;
use std::sync::Mutex;

use super::var::Var;
use crate::console_type::definition::ConsoleType;
use crate::console_type::vtables::{erase, get_type_info};
use crate::error::Result;
use crate::limits;
use crate::model::constraints::Constraints;
use crate::model::context::Origin;
use crate::model::layer::Layer;
use crate::reflect::type_info::{Type, TypeInfo};
use crate::registry::lookup::{create_duplicate_error, find_declared};
use crate::registry::placeholder::migrate_placeholder;
use crate::registry::tables::lock_tables;
use crate::support::lock::lock;
use crate::text::names;
use crate::value::erased::Value;
use crate::variable::erased::{ErasedAccess, Options, StateFlags, Validator, Variable};
use crate::variable::layers::Entry;
use crate::variable::store::Store;

type Caller = &'static Location<'static>;

/// The handle of each variable that was declared here and the call that declared it, by name.
static HANDLES: Mutex<BTreeMap<&str, (&(dyn Any + Sync), Caller)>> = Mutex::new(BTreeMap::new());

/// A declaration at run time.
pub struct Declaration<'a> {
    /// The variable's name.
    pub name: &'a str,
    /// What `help` shows.
    pub help: &'a str,
    /// Its flags, range and field data.
    pub constraints: Constraints,
    /// Its validator.
    pub validate: Option<&'static Validator>,
}

impl Declaration<'_> {
    /// Declares a variable of the console type `M`. It supersedes a placeholder of its name.
    ///
    /// # Errors
    /// Fails if the name is invalid, or taken by a different declaration; if `default` violates the
    /// constraints; or if there are too many variables.
    #[track_caller]
    pub fn declare_typed<M: ConsoleType>(&self, default: M::Value) -> Result<&'static Var<M>> {
        self.declare(get_type_info::<M>(), erase::<M>(default), None, Var::from_erased, |var| {
            &var.erased
        })
    }

    /// Declares a variable whose type is only known at run time. Its `location` defaults to the caller's.
    ///
    /// # Errors
    /// Fails like [`Declaration::declare_typed`].
    #[track_caller]
    pub fn declare_erased(
        &self,
        info: &'static TypeInfo,
        default: Value,
        location: Option<&'static Location<'static>>,
    ) -> Result<&'static Variable> {
        self.declare(info, default, location, |variable| variable, |variable| variable)
    }

    #[track_caller]
    fn declare<Handle: Sync + 'static>(
        &self,
        info: &'static TypeInfo,
        default: Value,
        location: Option<&'static Location<'static>>,
        wrap: fn(Variable) -> Handle,
        unwrap: fn(&Handle) -> &Variable,
    ) -> Result<&'static Handle> {
        let (name, caller) = (self.name, Location::caller());
        names::check(name)?;
        let mut tables = lock_tables();
        if let Some(first) = find_declared(name) {
            drop(tables);
            // A mod that is reloaded repeats its declaration.
            let (handle, first_caller) = lock(&HANDLES).get(first.name()).copied().unzip();
            let is_repeated = first_caller == Some(caller)
                && first.info.is_same_type(info)
                && first.ty().are_equal(&first.get_value_at(Layer::Default), &default);
            let handle = handle
                .filter(|_| is_repeated)
                .and_then(|handle| (handle as &dyn Any).downcast_ref());
            return handle.ok_or_else(|| {
                create_duplicate_error(name, vec![first_caller.unwrap_or(first.location()), caller])
            });
        }
        if tables.declared.len() >= limits::MAX_VARIABLES {
            return Err(limits::exceeded("the number of variables", "500,000"));
        }
        let handle = &*Box::leak(Box::new(wrap(self.create_variable(
            info,
            default,
            location.unwrap_or(caller),
        )?)));
        let variable = unwrap(handle);
        lock(&HANDLES).insert(variable.name(), (handle, caller));
        tables.add_declared(variable);
        drop(tables);
        migrate_placeholder(variable);
        Ok(handle)
    }

    fn create_variable(
        &self,
        info: &'static TypeInfo,
        default: Value,
        location: &'static Location<'static>,
    ) -> Result<Variable> {
        let Self { name, help, constraints, validate } = *self;
        let options = &*Box::leak(Box::new(Options { constraints, validate, on_change: None }));
        let ty = Type { info, field: &options.constraints.field };
        ty.check(&default, constraints.range.as_slice()).map_err(|error| error.about(name))?;
        let labels = (&*name.to_owned().leak(), &*help.to_owned().leak());
        let store = Store::with_value(info.values.storage, &default);
        let mut variable = Variable::new(labels, info, options, None, store);
        variable.location = location;
        variable.set_state(StateFlags::REGISTERED, true);
        let entry = Entry { value: Some(default), origin: Origin::Code(location), ..Entry::EMPTY };
        variable.lock().layers.replace(Layer::Default, entry);
        Ok(variable)
    }
}
