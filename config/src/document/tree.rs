//! The tree that TOML and JSON documents are converted to.

use convar_core::{Data, Result};

use crate::text::check_decoded;

/// A key of a table, with its offset in the document and its value.
pub(crate) struct Member {
    pub key: String,
    pub offset: usize,
    pub value: Node,
}

pub(crate) enum Node {
    Table(Vec<Member>),
    Value(Result<Data>),
}

impl Node {
    pub fn from_items(items: impl Iterator<Item = Self>) -> Self {
        Self::Value(collect_exact(items.map(Self::into_data)).map(Data::List))
    }

    /// A string, or an error if its `source` has bytes that did not decode.
    pub fn from_string(text: &str, source: &str) -> Self {
        Self::Value(check_decoded(source).map(|()| Data::Text(text.into())))
    }

    pub fn into_data(self) -> Result<Data> {
        let to_entry = |member: Member| Ok((member.key, member.value.into_data()?));
        match self {
            Self::Value(data) => data,
            Self::Table(members) => collect_exact(members.into_iter().map(to_entry)).map(Data::Map),
        }
    }
}

/// Unlike `collect`, allocates no spare capacity, which would multiply the size of a large tree.
fn collect_exact<T>(items: impl Iterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut collected = Vec::with_capacity(items.size_hint().0);
    for item in items {
        collected.push(item?);
    }
    Ok(collected)
}
