//! Any serde type, as JSON.

use std::marker::PhantomData;

use convar_core::{ConsoleType, Error, FieldData, Heap, Result, Words};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::TypeFor;

/// `#[console(with = Json)]`: any serde type, written as JSON.
pub struct Json;

impl<T: Serialize + DeserializeOwned + Clone + Send + Sync + 'static> TypeFor<T> for Json {
    type Type = InJson<T>;
}

pub struct InJson<T>(PhantomData<T>);

impl<T: Serialize + DeserializeOwned + Clone + Send + Sync + 'static> ConsoleType for InJson<T> {
    type Value = T;
    type Cell = Heap<T>;
    const NAME: &'static str = "Json";

    fn get(value: &T, _: &FieldData, out: &mut String) {
        out.push_str(&serde_json::to_string(value).unwrap_or_else(|error| format!("<{error}>")));
    }

    /// JSON's quotes are part of it, unless one pair holds all of it.
    fn set(words: Words, _: &FieldData) -> Result<T> {
        let quoted = !words.is_verbatim() && words.iter().count() == 1;
        let unquoted = quoted.then(|| serde_json::from_str(&words.text()).ok()).flatten();
        unquoted.map_or_else(|| serde_json::from_str(words.source()).map_err(Error::invalid), Ok)
    }

    /// NaN, for one, is written as `null` and would not come back.
    fn check(value: &T, _: &FieldData) -> Result<()> {
        let text = serde_json::to_string(value).map_err(Error::invalid)?;
        serde_json::from_str::<T>(&text).map(drop).map_err(Error::invalid)
    }
}
