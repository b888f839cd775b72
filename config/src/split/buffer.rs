//! The text of one statement, which is borrowed from the script until a range is replaced.

use std::borrow::Cow;
use std::ops::Range;

use convar_core::internal::words::trim;

pub(super) struct StatementBuffer<'a> {
    script: &'a str,
    /// The text up to the end of the last replacement, if there was one.
    replaced_text: Option<String>,
    /// The offset in `script` of the first byte that `replaced_text` does not cover.
    copied_end: usize,
    /// The end of the last word before the last block comment.
    end_before_comment: usize,
    /// The end of the last block comment, or the statement's start.
    comment_end: usize,
}

impl<'a> StatementBuffer<'a> {
    pub fn new(script: &'a str, start: usize) -> Self {
        Self {
            script,
            replaced_text: None,
            copied_end: start,
            end_before_comment: start,
            comment_end: start,
        }
    }

    /// Replaces `range` of the script by the output of `write`. Ranges must be in ascending order.
    pub fn replace_range(&mut self, range: Range<usize>, write: impl FnOnce(&mut String)) {
        let text = self.replaced_text.get_or_insert_default();
        text.push_str(&self.script[self.copied_end..range.start]);
        write(text);
        self.copied_end = range.end;
    }

    /// Replaces `comment` by as many spaces, so that offsets in the text match the script's.
    pub fn erase_comment(&mut self, comment: Range<usize>) {
        self.end_before_comment = self.find_last_word_end(comment.start);
        self.comment_end = comment.end;
        self.replace_range(comment.clone(), |text| text.extend(comment.map(|_| ' ')));
    }

    /// The end of the last word before `end`, ignoring whitespace and block comments.
    pub fn find_last_word_end(&self, end: usize) -> usize {
        let after_comment = &self.script.as_bytes()[self.comment_end..end];
        let last_index = after_comment.iter().rposition(|&byte| byte > b' ');
        last_index.map_or(self.end_before_comment, |index| self.comment_end + index + 1)
    }

    /// The text up to `end`, without trailing whitespace.
    pub fn into_text(self, end: usize) -> Cow<'a, str> {
        let remainder = &self.script[self.copied_end..end];
        match self.replaced_text {
            None => trim(remainder).into(),
            Some(text) => trim(&(text + remainder)).to_owned().into(),
        }
    }
}
