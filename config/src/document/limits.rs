//! Limits that bound the memory and stack of a parse. They are checked on the token stream, before
//! the parser builds a tree that is hundreds of times larger than the text.

use convar_core::internal::limits::MAX_DEPTH;

use super::parse_error::ParseError;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    max_depth: usize,
    max_token_count: usize,
    /// The maximum number of keys, tables and arrays.
    max_node_count: usize,
}

impl Limits {
    /// For a JSON file of settings.
    pub const SETTINGS: Self =
        Self { max_depth: MAX_DEPTH, max_token_count: 1_000_000, max_node_count: 150_000 };
    /// For a TOML file. In a debug build its parser takes about 6 KiB of stack for each level.
    #[cfg(feature = "toml")]
    pub const TOML: Self = Self { max_depth: 16, ..Self::SETTINGS };
    /// For the JSON files of the `load` command, which hold game state.
    #[cfg(feature = "json")]
    pub const STATE: Self =
        Self { max_depth: MAX_DEPTH, max_token_count: 4_000_000, max_node_count: 1_000_000 };
}

pub(super) struct TokenCounter {
    limits: Limits,
    token_count: usize,
    node_count: usize,
}

impl TokenCounter {
    pub fn new(limits: Limits) -> Self {
        Self { limits, token_count: 0, node_count: 0 }
    }

    /// Counts the token at `offset`, which is nested `depth` levels deep. `is_node` is true for one
    /// token of each key, table and array.
    #[inline]
    pub fn count_token(
        &mut self,
        offset: usize,
        depth: usize,
        is_node: bool,
    ) -> Result<(), ParseError> {
        self.token_count += 1;
        self.node_count += usize::from(is_node);
        let Limits { max_depth, max_token_count, max_node_count } = self.limits;
        if depth <= max_depth
            && self.token_count <= max_token_count
            && self.node_count <= max_node_count
        {
            return Ok(());
        }
        Err(self.create_error(offset, depth))
    }

    #[cold]
    fn create_error(&self, offset: usize, depth: usize) -> ParseError {
        let checks = [
            (depth, self.limits.max_depth, "levels of nesting"),
            (self.token_count, self.limits.max_token_count, "tokens"),
            (self.node_count, self.limits.max_node_count, "keys, tables and arrays"),
        ];
        let exceeded = checks.into_iter().find(|(count, maximum, _)| count > maximum);
        let (_, maximum, unit) = exceeded.unwrap_or(checks[0]);
        ParseError { offset, reason: format!("the file is past the limit of {maximum} {unit}") }
    }
}
