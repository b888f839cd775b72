//! Where a console's presets were defined, so that a reload can update them. `core` has the presets.

use std::collections::BTreeMap;

use convar_core::Variable;
use convar_core::internal::Value;
use convar_core::internal::presets::Assignments;

use super::scopes::FileScript;
use crate::support::context::Context;

/// The selector's name, and the text of its value.
pub type PresetKey = (&'static str, String);

#[derive(Clone)]
pub struct PresetSource {
    pub selector: &'static Variable,
    pub value: Value,
    /// The context of the statement that defined it.
    pub context: Context,
    pub script: Option<FileScript>,
}

impl PresetSource {
    pub fn create_key(&self) -> PresetKey {
        (self.selector.name(), self.selector.ty().text(&self.value))
    }
}

#[derive(Default)]
pub struct PresetSources {
    pub defined: BTreeMap<PresetKey, PresetSource>,
    /// The definitions that the running reload has read. One that failed has no assignments.
    pub staged: Vec<(PresetSource, Option<Assignments>)>,
}
