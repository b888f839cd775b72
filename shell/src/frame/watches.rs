//! Samples the watches.

use convar_core::internal::catch_panic;
use convar_core::internal::walk::Shape;
use convar_core::{Kind, Number, Result};

use crate::call::Call;
use crate::expr::eval::Evaluator;
use crate::expr::value::Value;
use crate::path::read::ReadOptions;
use crate::stores::watches::{MAX_WATCHES, Watch};

pub fn sample_watches(call: &mut Call) {
    if call.runtime.watches.is_empty() {
        return;
    }
    let mut watches = std::mem::take(&mut call.runtime.watches);
    for watch in &mut watches {
        let place = watch.place.as_mut().filter(|_| watch.is_plain_number);
        match place.and_then(|place| place.read_number(call.state, &mut call.runtime.relocator)) {
            Some(number) => watch.record_number(number),
            None => {
                let result = sample_watch(&mut call.with_context(watch.context), watch, true);
                watch.is_plain_number &= result.is_err();
            }
        }
    }
    // A command in a watch may have added another.
    watches.append(&mut call.runtime.watches);
    watches.truncate(MAX_WATCHES);
    call.runtime.watches = watches;
    call.runtime.journal.open.clear();
}

/// With `is_quiet`, an error has no details.
pub fn sample_watch(call: &mut Call, watch: &mut Watch, is_quiet: bool) -> Result<()> {
    let mut text = std::mem::take(&mut call.runtime.output.buffer);
    text.clear();
    let sample = catch_panic(|| read_watch(call, watch, is_quiet, &mut text));
    watch.record_sample(&sample, &text);
    call.runtime.output.buffer = text;
    sample.map(drop)
}

/// Returns the value's number, and prints the value to `text` unless that number is unchanged.
fn read_watch(
    call: &mut Call,
    watch: &mut Watch,
    is_quiet: bool,
    text: &mut String,
) -> Result<Option<Number>> {
    let last_number = watch.get_number();
    let has_changed = |number: Option<Number>| number.is_none() || number != last_number;
    let Some(place) = &mut watch.place else {
        let value =
            Evaluator { host: call, bindings: &[], is_quiet }.evaluate(&mut watch.expression)?;
        let number = if let Value::Bool(value) = value {
            Some(Number::Int(value.into()))
        } else {
            value.as_number()
        };
        match &watch.format {
            _ if !has_changed(number) => {}
            Some(format) => format.write(&value, text)?,
            None => value.push_to(text),
        }
        return Ok(number);
    };
    let options =
        ReadOptions { is_quiet, relocator: Some(&mut call.runtime.relocator), opens_leaf: false };
    let leaf_number = place.read_with(call.state, options, |node| {
        node.constraints.flags.check_readable()?;
        let Shape::Leaf(leaf) = node.shape else { return Ok(None) };
        let number = leaf.number().filter(|_| leaf.ty.kind() != Kind::Flags);
        if has_changed(number) {
            leaf.print(text);
        }
        Ok(Some(number))
    })?;
    leaf_number.map_or_else(|| place.print(call.state, text).map(|()| None), Ok)
}
