//! Places as an inspector sees them. It changes them by running `set`, so there is one write path.

use convar_core::internal::walk::{Shape, Step, shorten_type_name};
use convar_core::internal::{Completer, ErasedAccess, Metadata, Type, add_error_context};
use convar_core::{Flags, Kind, Layer, Number, Printable, Range, Result, Words, quote};

use crate::path::place::Place;
use crate::runtime::Runtime;
use crate::state::roots::State;

/// All that is known about a place.
#[non_exhaustive]
pub struct View {
    /// Its path, spelt as the console spells it.
    pub path: String,
    /// The name of its console type, or of its Rust type.
    pub type_name: String,
    /// Its category, if it is a single value. `None` for a struct, a collection or an opaque member.
    pub kind: Option<Kind>,
    /// Its value as text, with control characters as they are. A secret's is a mask.
    pub value: String,
    /// A variable's default.
    pub default: Option<String>,
    /// What a `latch` variable, or a part of one, is waiting to become.
    pub pending: Option<String>,
    /// The pending value, or else the value, as a number in the unit that it is shown in.
    pub number: Option<Number>,
    /// What has to follow `number` when it is set, such as `%`.
    pub unit: &'static str,
    /// Whether it cannot be looked into.
    pub is_opaque: bool,
    /// The layer that gives a variable its value.
    pub layer: Option<Layer>,
    /// Its doc comment.
    pub help: &'static str,
    /// Its flags, and those above it.
    pub flags: Flags,
    /// The narrowest range on it.
    pub range: Option<&'static Range>,
    /// The `label` to show in place of its name.
    pub label: Option<&'static str>,
    /// The `step` by which an editor changes `number`.
    pub step: Option<Number>,
    /// Whether a slider for it should have a logarithmic scale.
    pub is_logarithmic: bool,
    /// Its latch group, or else the empty string.
    pub latch_group: &'static str,
    /// Words that stand for a value, or for a flag.
    pub choices: Vec<String>,
    /// Whether it has members, elements or parts.
    pub has_children: bool,
    /// Whether it, or something above or beneath it, is frozen.
    pub is_frozen: bool,
    ty: Option<Type>,
    pub(crate) completer: Option<Completer>,
}

impl View {
    pub(crate) fn new(runtime: &Runtime, state: &dyn State, place: &mut Place) -> Result<Self> {
        let (type_name, leaf, flags, range, is_opaque) = place.read(state, |node| {
            let leaf = if let Shape::Leaf(leaf) = node.shape {
                Some((leaf.ty, leaf.number()))
            } else {
                None
            };
            let type_name =
                leaf.map_or_else(|| shorten_type_name(node.type_name), |(ty, _)| ty.info.name());
            let is_opaque = matches!(node.shape, Shape::Opaque);
            Ok((
                type_name,
                leaf,
                node.constraints.flags,
                node.constraints.get_narrowest_range(),
                is_opaque,
            ))
        })?;
        let ((ty, number), value) = (leaf.unzip(), place.format_masked(state)?);
        let (variable, is_secret) = (place.whole_variable(), flags.contains(Flags::SECRET));
        let pending =
            place.variable().filter(|_| !is_secret).and_then(ErasedAccess::get_pending_value);
        let pending = pending.and_then(|whole| place.read_part(&whole).ok());
        let field_help = runtime
            .fields
            .get(place.text)
            .map(|fields| fields[0].help)
            .filter(|help| !help.is_empty());
        let member_help =
            place.steps.last().and_then(Step::member).map_or("", |member| member.help);
        let metadata = read_metadata(state, place)?;
        Ok(Self {
            path: place.to_prefix(place.steps.len()).to_string(),
            type_name,
            ty,
            kind: ty.map(Type::kind),
            unit: ty.map_or("", Type::unit),
            default: variable
                .filter(|variable| variable.is_declared() && !is_secret)
                .map(|variable| variable.ty().text(&variable.get_value_at(Layer::Default))),
            pending: pending
                .as_ref()
                .map(|pending| pending.to_text())
                .filter(|text| *text != value),
            number: pending
                .map_or(number.flatten(), |pending| pending.ty.number(&pending.value))
                .filter(|_| !is_secret),
            value,
            is_opaque,
            layer: variable.map(|variable| variable.layer()),
            help: variable.map(|variable| variable.help()).or(field_help).unwrap_or(member_help),
            flags,
            range,
            label: metadata.label,
            step: metadata.get_step(),
            is_logarithmic: metadata.is_logarithmic,
            latch_group: metadata.latch_group,
            completer: metadata.complete,
            choices: ty.map(Type::choices).unwrap_or_default(),
            has_children: !is_secret
                && place.list_children(state, 1).is_ok_and(|children| !children.is_empty()),
            is_frozen: runtime.freezes.has_overlapping(&place.get_key()),
        })
    }

    /// The words with which `set` gives the place the value whose text is `text`. Plain quotes would
    /// make a list of strings one item, and `none` a string.
    ///
    /// # Errors
    /// Fails if `text` is not a value of the place's type.
    pub fn literal(&self, text: &str) -> Result<String> {
        let Some(ty) = self.ty else { return Ok(quote(text)) };
        let words = Words::verbatim(text);
        let value = ty
            .parse(words)
            .map_err(|error| add_error_context(error, self.flags, Some(words)).about(&self.path))?;
        Ok(ty.literal(&value))
    }

    /// The lines that a bare name prints.
    pub(crate) fn describe(&self, label: &str) -> Vec<String> {
        let mut properties = vec![self.type_name.clone()];
        properties.extend(self.default.iter().map(|default| {
            format!("default {}", if default.is_empty() { "\"\"" } else { default })
        }));
        properties.extend(self.range.map(|range| format!("range {range}")));
        properties.extend((!self.flags.is_empty()).then(|| self.flags.to_string()));
        let group = self.latch_group;
        properties.extend((!group.is_empty()).then(|| format!("latch group {group}")));
        properties.extend(self.step.map(|step| format!("step {step}")));
        properties.extend(self.is_logarithmic.then(|| "logarithmic".into()));
        properties.extend(self.is_frozen.then(|| "frozen".into()));
        let mut lines = vec![
            format!("{label} = {}", Printable(&self.value)),
            format!("  {}", properties.join(", ")),
        ];
        if matches!(self.kind, Some(Kind::Choice | Kind::Flags)) {
            lines.push(format!("  choices: {}", self.choices.join(", ")));
        }
        lines.extend(self.pending.iter().map(|pending| format!("  pending: {pending}")));
        lines.extend(self.label.map(|label| format!("  label: {label}")));
        lines.extend(self.help.lines().map(|line| format!("  {line}")));
        lines
    }
}

pub(super) fn read_metadata(state: &dyn State, place: &mut Place) -> Result<Metadata> {
    let path = place.read(state, |node| Ok(node.constraints.metadata.clone()))?;
    let parent_count = match place.steps.len().checked_sub(1).filter(|_| !path.is_empty()) {
        Some(length) => {
            place.to_prefix(length).read(state, |node| Ok(node.constraints.metadata.len()))?
        }
        None => 0,
    };
    Ok(Metadata::merge(&path, parent_count))
}
