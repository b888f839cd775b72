//! Reflected enums: options, plain choices, and variants with fields.

use std::any::TypeId;
use std::sync::{LazyLock, Mutex, PoisonError};

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::reflect::enums::{DynamicEnum, DynamicVariant, Enum, EnumInfo, VariantInfo};
use bevy::reflect::tuple::DynamicTuple;
use convar::inspect::{Builder, Data, Edit, Held, Walk};
use convar::{Choice, Error, FieldData, Inspect, Result};

use super::leaves::Leaf;
use super::values::{Next, field};

enum Form {
    Option,
    /// No variant has fields, so the enum is a single value.
    Choice(&'static EnumInfo),
    Variants,
}

impl Form {
    fn of(value: &dyn Enum) -> Self {
        match value.get_represented_enum_info() {
            _ if is_option(value) => Self::Option,
            Some(info) if info.iter().all(is_unit) => Self::Choice(info),
            _ => Self::Variants,
        }
    }
}

fn is_option(value: &dyn PartialReflect) -> bool {
    value.reflect_type_path().starts_with("core::option::Option<")
}

fn is_unit(variant: &VariantInfo) -> bool {
    matches!(variant, VariantInfo::Unit(_))
}

/// The variants as an enum table. Like the type's own information, it lasts as long as the process.
fn choices(info: &'static EnumInfo) -> &'static FieldData {
    static TABLES: LazyLock<Mutex<HashMap<TypeId, &FieldData>>> = LazyLock::new(Mutex::default);
    let mut tables = TABLES.lock().unwrap_or_else(PoisonError::into_inner);
    tables.entry(info.ty().id()).or_insert_with(|| {
        let rows = (0..).zip(info.variant_names()).map(|(value, name)| Choice { name, value });
        Box::leak(Box::new(FieldData::Choices(rows.collect::<Vec<_>>().leak())))
    })
}

pub(super) fn step(value: &dyn Enum, walk: &mut Walk) -> Result<Next> {
    let name = value.reflect_short_type_path();
    match Form::of(value) {
        Form::Option if value.field_len() == 0 => walk.absent(name).map(|()| Next::Nowhere),
        Form::Option => {
            walk.optional();
            Ok(Next::At(0))
        }
        Form::Choice(info) => {
            walk.set_field(choices(info));
            value.variant_index().walk(walk).map(|()| Next::Nowhere)
        }
        Form::Variants => {
            let info = value.get_represented_enum_info();
            let variant = info.and_then(|info| info.variant_at(value.variant_index()));
            let labels = (name, variant.map(VariantInfo::name));
            field(walk, labels, value.field_len(), |at| value.name_at(at))
        }
    }
}

/// Makes a write that is for the enum itself, and says whether it changed. `None` if the write is
/// for something inside.
pub(super) fn write(value: &mut dyn Enum, walk: &mut Walk) -> Result<Option<bool>> {
    let is_for_whole = match (Form::of(value), walk.pending_edit()) {
        (Form::Choice(info), _) => return write_choice(value, info, walk).map(Some),
        (_, None) => false,
        (Form::Option, Some(Edit::Swap(held))) => held.is::<OldOption>(),
        // Undo could not tell an option from the option in it, so the inner one gets no edits.
        (Form::Option, Some(edit)) => {
            matches!(edit, Edit::Clear) || value.field_at(0).is_none_or(is_option)
        }
        (Form::Variants, Some(_)) => true,
    };
    if !is_for_whole {
        return Ok(None);
    }
    walk.edit(|edit, builder| replace(value, edit, builder)).map(|()| Some(true))
}

fn write_choice(value: &mut dyn Enum, info: &'static EnumInfo, walk: &mut Walk) -> Result<bool> {
    let mut index = value.variant_index();
    walk.set_field(choices(info));
    index.walk_mut(walk)?;
    match info.variant_names().get(index).filter(|_| index != value.variant_index()) {
        Some(name) => value.try_apply(&unit(name)).map(|()| true).map_err(Error::invalid),
        None => Ok(false),
    }
}

fn unit(variant: &str) -> DynamicEnum {
    DynamicEnum::new(variant, DynamicVariant::Unit)
}

// An option and the enum in it have one path, so undo tells them apart by what it holds.
struct OldOption(Box<dyn PartialReflect>);
struct OldVariant(Box<dyn PartialReflect>);

fn replace(value: &mut dyn Enum, edit: Edit, builder: &Builder) -> Result<Edit> {
    let is_option = is_option(value);
    let unsupported = edit.unsupported(value.reflect_short_type_path());
    let new: Box<dyn PartialReflect> = match (edit, value.get_represented_enum_info()) {
        (Edit::Swap(held), _) if is_option => held.take::<OldOption>()?.0,
        (Edit::Swap(held), _) => held.take::<OldVariant>()?.0,
        (Edit::Clear, _) if is_option => Box::new(unit("None")),
        (Edit::Add(None, data), Some(info)) if is_option => {
            let mut fields = DynamicTuple::default();
            fields.insert_boxed((content(info).ok_or(unsupported)?.build)(&data, builder)?);
            Box::new(DynamicEnum::new("Some", fields))
        }
        (Edit::Add(None, Data::Text(text)), Some(info)) => Box::new(unit(unit_named(info, &text)?)),
        _ => return Err(unsupported),
    };
    let exact = value.reflect_clone().map(PartialReflect::into_partial_reflect);
    let old = exact.or_else(|_| value.to_dynamic()).map_err(Error::invalid)?;
    value.try_apply(&*new).map_err(Error::invalid)?;
    Ok(Edit::Swap(if is_option { Held::new(OldOption(old)) } else { Held::new(OldVariant(old)) }))
}

/// The single value that an option holds when it is filled.
fn content(option: &EnumInfo) -> Option<&'static Leaf> {
    let VariantInfo::Tuple(some) = option.variant("Some")? else { return None };
    Leaf::of_type(some.field_at(0)?.ty().id())
}

fn unit_named(info: &EnumInfo, text: &str) -> Result<&'static str> {
    let units: Vec<_> =
        info.iter().filter(|variant| is_unit(variant)).map(VariantInfo::name).collect();
    units.iter().copied().find(|name| name.eq_ignore_ascii_case(text)).ok_or_else(|| {
        Error::expected("a variant without fields").suggesting(text, &units).quoting(text)
    })
}
