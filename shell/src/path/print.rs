//! Prints the value at a path.

use convar_core::internal::walk::{Shape, shorten_type_name};
use convar_core::{Flags, Kind, Result};

use super::place::Place;
use super::read::{NodeKind, list_children};
use crate::state::roots::State;
use crate::support::redaction::MASK;
use crate::support::staged_reads::find_staged_value;

// A struct or collection is truncated at any of these.
const MAX_CHILDREN: usize = 100;
const MAX_BYTES: usize = 8 << 10;
const MAX_DEPTH: usize = 8;

impl Place<'_> {
    /// Appends the value. A secret is an error, and one inside a struct is masked.
    #[inline]
    pub(crate) fn print(&mut self, state: &dyn State, out: &mut String) -> Result<()> {
        match self.whole_variable() {
            Some(variable)
                if variable.flags().contains(Flags::SECRET)
                    || find_staged_value(variable).is_none() =>
            {
                variable.get_into(out)
            }
            _ => self.print_nested(state, out, 0, out.len() + MAX_BYTES),
        }
    }

    /// Appends the value, or the mask for a secret.
    pub(crate) fn print_masked(&mut self, state: &dyn State, out: &mut String) -> Result<()> {
        if self.get_flags(state)?.contains(Flags::SECRET) {
            out.push_str(MASK);
            return Ok(());
        }
        self.print(state, out)
    }

    /// The value's text, or the mask for a secret.
    pub(crate) fn format_masked(&mut self, state: &dyn State) -> Result<String> {
        let mut text = String::new();
        self.print_masked(state, &mut text).map(|()| text)
    }

    fn print_nested(
        &mut self,
        state: &dyn State,
        out: &mut String,
        depth: usize,
        max_length: usize,
    ) -> Result<()> {
        let container = self.read(state, |node| {
            let flags = node.constraints.flags;
            match node.shape {
                _ if flags.contains(Flags::SECRET) && depth > 0 => out.push_str(MASK),
                _ if flags.contains(Flags::SECRET) => flags.check_readable()?,
                Shape::Leaf(leaf) if depth > 0 && leaf.ty.kind() == Kind::Text => {
                    let start = out.len();
                    out.push('"');
                    leaf.print(out);
                    out.truncate(out.floor_char_boundary(start + MAX_BYTES));
                    out.push('"');
                }
                Shape::Leaf(leaf) => leaf.print(out),
                Shape::Absent => out.push_str("none"),
                Shape::Opaque => out.extend(["<", &shorten_type_name(node.type_name), ">"]),
                _ => {
                    return Ok(Some((
                        NodeKind::from_node(node),
                        list_children(node, MAX_CHILDREN + 1),
                    )));
                }
            }
            Ok(None)
        })?;
        let Some((kind, children)) = container else { return Ok(()) };
        if let NodeKind::Record(Some(variant)) = kind {
            out.push_str(variant);
            if children.is_empty() {
                return Ok(());
            }
            out.push(' ');
        }
        out.push(if kind == NodeKind::List { '[' } else { '{' });
        for (index, step) in children.into_iter().enumerate() {
            out.push_str(if index > 0 { ", " } else { "" });
            if index == MAX_CHILDREN || depth == MAX_DEPTH || out.len() > max_length {
                out.push('…');
                break;
            }
            if kind != NodeKind::List {
                out.extend([&step.text(), ": "]);
            }
            if let Err(error) = self.to_child(step).print_nested(state, out, depth + 1, max_length)
            {
                out.extend(["<", error.message(), ">"]);
            }
        }
        out.push(if kind == NodeKind::List { ']' } else { '}' });
        Ok(())
    }
}
