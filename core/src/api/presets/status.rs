//! What a menu and `why` ask about presets.

use super::table::get_table;
use crate::error::Result;
use crate::model::layer::Layer;
use crate::registry::lookup::find;
use crate::value::erased::Value;
use crate::variable::assignments::{Assignment, Assignments};
use crate::variable::erased::{ErasedAccess, Variable};

/// The presets of one selector, and whether the selected one is fully in effect.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PresetStatus {
    /// The selector's values that have a preset, in the order of definition.
    pub presets: Vec<String>,
    /// The selector's value, whether or not it has a preset.
    pub selected: String,
    /// The names of the covered variables whose own value differs from that preset's.
    pub deviations: Vec<&'static str>,
}

impl PresetStatus {
    /// Whether any covered variable deviates.
    pub fn is_custom(&self) -> bool {
        !self.deviations.is_empty()
    }
}

/// The presets of the variable `selector`, and the deviations from the selected one.
///
/// # Errors
/// Fails if the name is unknown, or if the variable is a secret.
pub fn get_preset_status(selector: &str) -> Result<PresetStatus> {
    compute_status(find(selector)?, &Assignments::default())
}

/// The status as it would be once `staged` is applied.
pub(crate) fn compute_status(selector: &Variable, staged: &Assignments) -> Result<PresetStatus> {
    selector.flags().check_readable().map_err(|error| error.about(selector.name()))?;
    let (table, ty, preview) = (get_table(), selector.ty(), expand_choices(staged));
    let get_staged = |variable: &Variable| preview.get(variable).map(|staged| staged.value.clone());
    let value = get_staged(selector).unwrap_or_else(|| selector.get_value_at(Layer::Server));
    let covered = table.collect_covered(selector, &value);
    let deviates = |Assignment { variable, value, .. }: &&Assignment| {
        let own = get_staged(variable).or_else(|| get_own_value(variable));
        own.is_some_and(|own| variable.ty().text(&own) != variable.ty().text(value))
    };
    let deviations = covered.as_slice().iter().filter(deviates);
    let presets = table.find_selector(selector).into_iter().flat_map(|entry| &entry.presets);
    Ok(PresetStatus {
        presets: presets.map(|preset| ty.text(&preset.value)).collect(),
        selected: ty.text(&value),
        deviations: deviations.map(|assignment| assignment.variable.name()).collect(),
    })
}

fn get_own_value(variable: &Variable) -> Option<Value> {
    variable.get_entry(Layer::Override).value.or_else(|| variable.get_entry(Layer::User).value)
}

/// `assignments` in the order in which the player's writes must be made: choosing a preset drops
/// deviations, so the selectors come first.
pub fn order_choices(assignments: &Assignments) -> Vec<&Assignment> {
    let mut ordered = assignments.as_slice().iter().collect();
    get_table().sort_selectors_first(&mut ordered, |assignment| assignment.variable);
    ordered
}

/// `assignments`, and the values that the presets they choose give to the variables that those cover.
pub fn expand_choices(assignments: &Assignments) -> Assignments {
    let (table, mut expanded) = (get_table(), Assignments::default());
    for assignment in order_choices(assignments) {
        expanded.insert(assignment.clone());
        let covered = table.collect_covered(assignment.variable, &assignment.value);
        expanded.extend(covered.as_slice().iter().cloned());
    }
    expanded
}

/// The value of `variable` in [`expand_choices`]. Its time does not depend on how many other variables
/// have an assignment.
pub(crate) fn find_chosen_value(assignments: &Assignments, variable: &Variable) -> Option<Value> {
    let mut relevant = Assignments::default();
    let variables = list_selectors().into_iter().chain([variable]);
    relevant.extend(variables.filter_map(|variable| assignments.get(variable)).cloned());
    expand_choices(&relevant).get(variable).map(|assignment| assignment.value.clone())
}

/// The selector and the value of the preset that supplies the Preset layer of `variable`.
pub fn find_preset_name(variable: &Variable) -> Option<(&'static str, String)> {
    let table = get_table();
    let (selector, preset, _) = table.find_source(variable)?;
    Some((selector.variable.name(), selector.variable.ty().text(&preset.value)))
}

/// The variables that have presets.
pub fn list_selectors() -> Vec<&'static Variable> {
    get_table().selectors.iter().map(|selector| selector.variable).collect()
}

/// The assignments of the preset for `value` of `selector`.
pub fn get_preset(selector: &Variable, value: &Value) -> Option<Assignments> {
    Some(get_table().find_selector(selector)?.find_preset(value)?.assignments.clone())
}
